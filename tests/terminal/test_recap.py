from markdown_it import MarkdownIt

from rollwright.referee import PLAYER, Speaker
from rollwright.views.story.recap import recap
from tests.support import new_table


def rendered(name, entries):
    return MarkdownIt("commonmark").enable("strikethrough").render(recap(name, entries))


def test_a_recap_has_results_emotes_and_voided_entries_struck_out(referee):
    table = new_table(referee, "knights", "sheet Ash", "Ash check rolled 3 4: squints", "Ash check rolled 2", "undo")
    page = rendered("The Joust", table.log())
    assert "<h1>The Joust</h1>" in page
    assert "<em>“squints”</em> Ash, check: [3, 4] = 7" in page
    assert page.count("<s>") == 1
    assert "<s>Ash, check: 2" in page


def test_names_and_emotes_never_become_markup(referee):
    emote = "<script>x</script> ![a](http://b) `c` ~~d~~ _e_ &amp; \\"
    table = new_table(referee, "knights", 'sheet "# *Ash*"', f'"# *Ash*" check: {emote}')
    page = rendered("<b>T</b> #", table.log())
    assert not any(tag in page for tag in ("<script", "<img", "<code", "<s>", "<b>", "<em>e", "<em>Ash"))
    assert "![a](http://b) `c` ~~d~~ _e_ &amp;amp; \\" in page


def test_a_players_recap_keeps_secrets(referee):
    table = new_table(referee, "knights", "secret roll d1000 rolled 987")
    assert "987" in recap("T", table.log())
    assert "987" not in recap("T", table.log(Speaker(PLAYER, "someone")))


def test_each_day_has_a_heading(referee):
    first, second, third = new_table(referee, "knights", "sheet Ash", "sheet Bo").log()
    page = recap("T", [first | {"time": 0}, second | {"time": 60}, third | {"time": 86_400}])
    assert [line for line in page.splitlines() if line.startswith("##")] == ["## 1970-01-01", "## 1970-01-02"]
    assert "Nothing has been played" in recap("T", [])
