import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument
from odf import table as odf_table
from odf import text as odf_text

from rollwright import limits
from rollwright.referee import PLAYER, SPECTATOR, Speaker
from rollwright.referee.uploads import import_roster
from rollwright.roster import looks_like_roster
from rollwright.rules import load_rules
from rollwright.views.readers import Reader
from rollwright.views.table.spreadsheets import pouches_csv, sheets_csv
from tests.support import new_table, play

CLEAN = "Name,STR,INT,AGI\nBram,3,-1,\nZoë,,3,-1\n"
ROWS = [["Guild roster"], [], ["Name", "STR", "INT", "AGI"], ["Bram", 3, -1.0, ""], ["Zoë", "", "+3", -1]]
EXPECTED = {"Bram": {"STR": 3, "INT": -1}, "Zoë": {"INT": 3, "AGI": -1}}


def xlsx(rows=ROWS, **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Roster")
    for row in rows:
        sheet.append(row)
    for reference, value in cells.items():
        sheet[reference] = value
    book.save(file)
    return file.getvalue()


def ods(repeats=1, padded=0):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), odf_table.Table(name="Roster"), io.BytesIO()
    for values in ROWS:
        sheet.addElement(row := odf_table.TableRow(numberrowsrepeated=repeats))
        for value in values:
            row.addElement(cell := odf_table.TableCell(valuetype="string", numbercolumnsrepeated=repeats))
            cell.addElement(odf_text.P(text=str(value) + "." * padded))
    # LibreOffice pads a styled sheet to its full size.
    sheet.addElement(padding := odf_table.TableRow(numberrowsrepeated=1_048_000))
    padding.addElement(odf_table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


def sheets(table):
    with table.held() as held:
        return {character.name: character.sheet for character in held.state.characters()}


def exported(table, view=sheets_csv, reader=None):
    with table.held() as held:
        return view(held.state, reader or held.reader)


def load(table, data, **more):
    return import_roster(table, data.encode() if isinstance(data, str) else data, "roster", **more)


@pytest.fixture
def table(referee):
    return new_table(referee, "darkmoon")


FORMS = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    **{f"split by {mark!r}": CLEAN.replace(",", mark) for mark in (";", "\t", "|", ", ")},
    **{f"lines end in {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n,,,\n")},
    "a title": "Character\nOur guild; 2026, spring\n\n" + CLEAN,
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "numbers": "Character;Strength;intelligence ;Agi\nBram;+3;−1;-\nZoë;;3,0;(1)\n",
    "decimals": CLEAN.replace("3", "3.0"),
    "players' names too": "Name,Character,STR,INT,AGI\nJo,Bram,3,-1\nAl,Zoë,,3,-1",
    "a total": CLEAN + "Total,3,2,-1\n",
    "markdown": "| Name | STR | INT | AGI |\n|---|--:|---|---|\n| Bram | 3 | -1 | |\n| Zoë | | 3 | -1 |",
    "forum": "[b]Name:[/b] Bram\nHistory: Born, then fought.\n- STR: +3\n- INT: -1\n\n**Name**: Zoë\nINT = 3\nAGI: –1",
    "xlsx": xlsx(),
    "ods": ods(),
}


@pytest.mark.parametrize("form", FORMS)
def test_rosters_as_people_save_them_read_as_clean_ones(table, form):
    assert load(table, FORMS[form])["ok"]
    assert sheets(table) == EXPECTED


@pytest.mark.parametrize(
    ("name", "encoding"), [("Борис Иванов", "cp1251"), ("さくら", "cp932"), ("王小明", "gb18030"), ("김민수", "cp949")]
)
def test_other_alphabets_are_read_and_shown(table, name, encoding):
    assert name in load(table, f"Name,STR\n{name},2\n".encode(encoding))["text"]


def test_an_encoding_can_be_named(table, tmp_path):
    (path := tmp_path / "our roster.csv").write_bytes("Name,STR\nŁucja,2\n".encode("cp1250"))
    assert "no encoding" in table.say(f"import {path} encoding=klingon")["text"]
    assert "Łucja" in play(table, f"import {path} encoding=cp1250")["text"]


def test_a_forum_sheet_may_start_with_the_bare_name(table):
    text = "Ann Lee\nAge: 31\nSTR: -2\nCHA: 4"
    assert looks_like_roster(text, load_rules("darkmoon").rules)
    assert '"Age"' in load(table, text)["warnings"][0] and sheets(table) == {"Ann Lee": {"STR": -2, "CHA": 4}}
    assert not looks_like_roster("sheet Ann STR=2\nsheet Bo STR=2\nAnn: waves", load_rules("darkmoon").rules)


def test_every_bad_row_is_named_and_nothing_is_imported(table):
    rows = [
        "Name,STR,INT",
        "Bram,2,0",
        "Kit,1,2",
        "Lia,two,0",
        ",1,1",
        "bram,2,0",
        "Max,1.5,0.5",
        "Ned,1.000",
        "A,B,2,0",
    ]
    reply = load(table, "\n".join(rows))
    assert [number for number in range(1, 10) if f"Row {number} " in reply["text"]] == list(range(3, 10))
    assert not reply["ok"] and sheets(table) == {}
    assert "Row 4 (Bram)" in load(table, xlsx(B4="#DIV/0!"))["text"]


def test_unknown_columns_are_reported_with_a_near_name(table):
    reply = load(table, "Name,STR,Charsima,Notes,HP\nBram,2,0,tank,5")
    assert '"Charsima" (is it Charisma?) and "Notes"' in reply["warnings"][0] and "hp" in reply["warnings"][1]
    assert sheets(table) == {"Bram": {"STR": 2}}


def test_importing_again_updates_and_blanks_take_the_default(table):
    play(table, "sheet Bram CHA=1 AGI=1 pet=true")
    assert load(table, "Name,STR,AGI,Pet\nBram,1,,\n")["ok"]
    assert sheets(table) == {"Bram": {"CHA": 1, "AGI": 0, "STR": 1, "pet": 0}}
    play(table, "undo")
    assert sheets(table) == {"Bram": {"CHA": 1, "AGI": 1, "pet": 1}}


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("darkmoon", ["sheet Zoë STR=3 INT=-1 pet=true", "npc Gnoll x2 hp=2", 'sheet "=1+1" AGI=2']),
        (
            "knights",
            ['sheet "Ann; -Lee" SWEET=-1 hp=7', 'sheet "\'=x"', 'sheet "@Bo, Jr"', "sheet Name", "sheet Total"],
        ),
        ("ds20", ['sheet Mara "Thin Blades"=11 "Kite Flying"=3 "=cmd"=1', "sheet 007"]),
    ],
)
def test_our_export_imports_again_unchanged(referee, rules, lines):
    first, second = new_table(referee, rules, *lines), new_table(referee, rules)
    text, before = exported(first), sheets(first)
    for table in (first, second):
        assert load(table, text.encode("utf-8-sig"))["ok"]
        assert sheets(table) == before and exported(table) == text
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_exports_hold_only_what_the_reader_may_see(table):
    play(table, "sheet Bram STR=2", "npc Ogre hp=9", 'give Bram 2 "=Ring"', "give Ogre Key")
    assert "Ogre" in exported(table) and "Ogre" not in exported(table, reader=Reader())
    pouches = csv.reader(io.StringIO(exported(table, pouches_csv, Reader())))
    assert list(pouches) == [["Name", "Item", "Count"], ["Bram", "'=Ring", "2"]]


def test_a_player_brings_one_sheet_and_only_the_gm_a_roster(table):
    player = Speaker(PLAYER, table.admit(PLAYER)[0].id)
    assert load(table, CLEAN, speaker=player)["reason"] == "role"
    assert load(table, CLEAN, speaker=Speaker(SPECTATOR))["reason"] == "role"
    assert load(table, "Name: Ann\nSTR: 2", speaker=player)["ok"] and table.say("Ann check", player)["ok"]


def packed(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "hint"),
    [
        (lambda: b"x" * (limits.UPLOAD_BYTES + 1), "10 MiB"),
        (lambda: "Name,STR\n" + "".join(f"P{n},2\n" for n in range(5001)), "5,000"),
        (lambda: "Name,STR\n" + "\n" * 300_000, "200,000 rows"),
        (lambda: "Name" + ",x" * 2000 + "\nBram", "1,000 columns"),
        (lambda: xlsx(XFD1048576="far"), "2,000,000 cells"),
        (lambda: ods(repeats=9000), "2,000,000 cells"),
        (lambda: ods(repeats=200, padded=30_000), "too much text"),
        (lambda: packed(51 << 20), "50 MiB"),
        (lambda: xlsx()[:900], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "old Excel"),
        (lambda: "Who,STR\nBram,2", "headed Name"),
        (lambda: 'Name,STR,Notes\nBram,2,"tank\nKit,2,rogue\n', "never closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(table, make, hint):
    reply = load(table, make())
    assert not reply["ok"] and hint in reply["text"]


PIECES = st.sampled_from(["Name", "STR", "NPC", "hp", "pet", "Bram", "2", "-1", "1e9", *',;\t\n\r":=\0\x1b'])


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Name,STR\n", "Name: "]),
    st.lists(PIECES | st.text(max_size=2), max_size=25),
    st.binary(max_size=2),
)
def test_any_text_is_imported_whole_or_refused(table, start, pieces, junk):
    before = sheets(table)
    reply = load(table, (start + "".join(pieces)).encode() + junk)
    assert reply["ok"] or (reply["reason"] == "rules" and sheets(table) == before)
    assert "\x1b" not in reply["text"] + "".join(reply["warnings"])


@settings(max_examples=200)
@given(st.sampled_from(["xlsx", "ods"]), st.integers(0, 10**6), st.sampled_from([b"", b"9", b"<", b"-", b"Z", b"\xff"]))
def test_any_damage_inside_a_workbook_is_survived(table, form, place, patch):
    with zipfile.ZipFile(io.BytesIO(FORMS[form])) as whole, zipfile.ZipFile(file := io.BytesIO(), "w") as damaged:
        for name in whole.namelist():
            content = whole.read(name)
            if name.endswith(("sheet2.xml", "content.xml")):
                at = len(content) - 1 - place % min(len(content), 1500)
                content = content[:at] + patch + content[at + 1 :]
            damaged.writestr(name, content)
    assert load(table, file.getvalue()).get("reason") in (None, "rules")
