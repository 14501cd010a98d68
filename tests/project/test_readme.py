import re

from tests.support import ROOT, new_table, play

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_first_fight_plays_as_written(referee):
    table = new_table(referee, re.search(r"--rules (\w+)", README)[1])
    assert play(table, *re.findall(r"^> (.*)", README, re.M))["odds"]["method"] == "exact"


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
