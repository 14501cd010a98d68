import gzip
import io
import json
import random
import tracemalloc

import pytest
from sqlalchemy import update

from rollwright.errors import NotAllowed, Refusal
from rollwright.referee import GM, PLAYER, Referee, Speaker
from rollwright.referee.maintenance import delete_table, export_table, restore_table
from rollwright.rules import Rulebook
from rollwright.store import archive, backups, codec, schema
from rollwright.store.members import hash_key
from rollwright.store.restoring import restore
from tests.store.helpers import every_row, fight, picture
from tests.support import new_table, play


def backup_of(referee):
    file = io.BytesIO()
    backups.save(referee.database, file)
    return file.getvalue()


def lines_of(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def packed(lines):
    lines = [*lines[:-1], {"rows": len(lines) - 2}]
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


@pytest.fixture
def source(tmp_path):
    with Referee(f"sqlite:///{tmp_path / 'source.db'}") as referee:
        yield referee


@pytest.fixture
def target(database_url):
    with Referee(database_url) as referee:
        yield referee


def test_a_backup_restores_every_row_into_either_database_and_back(source, target, tmp_path):
    table = fight(source)
    new_table(source, "ds20")
    member, key = table.admit(GM, "Zoë")
    first = table.say("roll d20", Speaker(GM, member.id), "once")
    play(table, "npc Rat", "retire Rat", "undo", "retire Rat", "Lia attack rolled 20")
    source.notes.put("owner", "k", {"until": 1.5})
    source.notes.put("channel", "7", "here", table.id, due=3.25)
    restore(target.database, io.BytesIO(backup_of(source)))
    assert every_row(target.database, "snapshots") == every_row(source.database, "snapshots")
    twin = target.by_id(table.id)
    assert picture(twin) == picture(table)
    assert twin.members.with_key(key) == member
    assert twin.say("roll d20", Speaker(GM, member.id), "once") == first
    with Referee(f"sqlite:///{tmp_path / 'back.db'}") as back:
        restore(back.database, io.BytesIO(backup_of(target)))
        assert every_row(back.database, "snapshots") == every_row(source.database, "snapshots")


def test_a_backup_is_of_one_moment_and_does_not_hold_up_play(target, source, monkeypatch):
    tables = [fight(target), fight(target)]
    before, write = every_row(target.database, "snapshots"), archive.write

    def playing_between(rows):
        for row in rows:
            yield row
            for table in tables:
                play(table, "npc Rat x1")

    monkeypatch.setattr(archive, "write", lambda file, kind, rows: write(file, kind, playing_between(rows)))
    restore(source.database, io.BytesIO(backup_of(target)))
    assert every_row(source.database, "snapshots") == before != every_row(target.database, "snapshots")


def test_backing_up_and_restoring_hold_few_rows_in_memory(target, source, tmp_path):
    table = fight(target)
    rows = [{"table_id": table.id, "member": "", "request_id": str(n), "reply": "x" * 4000} for n in range(5000)]
    with target.database.transaction() as connection:
        connection.execute(schema.answers.insert(), rows)
    with (tmp_path / "big").open("w+b") as file:
        tracemalloc.start()
        backups.save(target.database, file)
        file.seek(0)
        restore(source.database, file)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert len(every_row(source.database)["answers"]) == 5000
    assert peak < 5000 * 4000 / 4


def test_a_restore_that_meets_a_table_already_here_restores_nothing(source, target):
    names = [fight(source).name for _ in range(3)]
    data = backup_of(source)
    last = [line[1]["name"] for line in lines_of(data)[1:-1] if line[0] == "tables"][-1]
    restore(target.database, io.BytesIO(data), only=last)
    before = every_row(target.database)
    with pytest.raises(Refusal, match=f"already a table called {last}"):
        restore(target.database, io.BytesIO(data))
    with pytest.raises(Refusal, match="Pick one with --table"):
        restore(target.database, io.BytesIO(data), name="Other")
    with pytest.raises(Refusal, match=f"Did you mean {names[0]}"):
        restore(target.database, io.BytesIO(data), only="Tset")
    assert every_row(target.database) == before


def test_one_table_of_a_backup_can_stand_beside_its_original_without_its_keys(target):
    table = fight(target)
    _, key = table.admit(GM)
    data, then = backup_of(target), picture(table)
    play(table, "end")
    assert restore(target.database, io.BytesIO(data), only="test", name="Then").copied
    assert picture(target.open("Then")) == then
    assert target.open("Then").members.with_key(key) is None


def test_settings_already_here_outlast_a_restore(source, target):
    source.notes.put("serve", "address", "old")
    target.notes.put("serve", "address", "new")
    assert restore(target.database, io.BytesIO(backup_of(source))).settings_kept == 1
    assert target.notes.get("serve", "address") == "new"


def test_an_open_table_notices_that_it_was_restored_to_an_earlier_day(target, database_url):
    table = fight(target)
    data = backup_of(target)
    play(table, "sheet Later STR=2")
    with Referee(database_url) as other:
        delete_table(other, other.open("Test"))
        restore(other.database, io.BytesIO(data))
        play(other.open("Test"), "sheet Instead STR=2")
    assert set(table.say("status")["characters"]) == {"Bram", "Lia", "Gnoll 1", "Gnoll 2", "Instead"}


def test_an_export_carries_no_keys_accounts_or_answers(source):
    table = fight(source)
    member, key = table.admit(GM, "Private Label")
    table.member_for("445566778899", PLAYER)
    table.say("status", Speaker(GM, member.id), "private-request")
    source.notes.put("link", table.id, "private-link", table.id)
    text = gzip.decompress(export_table(table)).decode()
    assert "Bram" in text
    for private in (key, hash_key(key), "Private Label", "445566778899", "private-request", "private-link"):
        assert private not in text


def test_an_export_is_restored_as_a_new_table_that_plays_on(source, target):
    table = fight(source)
    source.notes.put("chat patterns", table.id, ["taught"], table.id)
    data = export_table(table)
    copy = restore_table(target, data)
    assert copy.id != table.id and picture(copy) == picture(table)
    assert target.notes.get("chat patterns", copy.id) == ["taught"]
    assert play(copy, "Lia attack rolled 20")["scene"]["winner"] == "party"
    with pytest.raises(Refusal, match="already a table called Test"):
        restore_table(target, data)
    assert picture(restore_table(target, data, "Again")) == picture(table)


def test_the_characters_of_a_restored_export_can_be_claimed_again(source):
    table = fight(source)
    play(table, "invite Bram")
    with restore_table(source, export_table(table), "Copy").held() as held:
        assert [character.owner for character in held.state.characters()] == [None] * 4


def test_only_someone_who_may_see_everything_can_export(source):
    table = new_table(source, "darkmoon", gm=False)
    host, player = (Speaker(role, table.admit(role)[0].id) for role in (GM, PLAYER))
    with pytest.raises(NotAllowed):
        export_table(table, player)
    play(table, "secret roll d20", speaker=host)
    assert export_table(table, host)
    play(table, "secret roll d20", speaker=player)
    with pytest.raises(NotAllowed, match="secret"):
        export_table(table, host)


def test_a_backup_is_not_taken_for_an_export(source, referee):
    fight(source)
    with pytest.raises(Refusal, match="backup of every table"):
        restore_table(referee, backup_of(source))


def changed(part, **values):
    def change(lines):
        next(line for line in reversed(lines[1:-1]) if line[0] == part)[1].update(values)
        return lines

    return change


def without(part, index):
    def change(lines):
        lines.remove([line for line in lines[1:-1] if line[0] == part][index])
        return lines

    return change


def oversized_rules(lines):
    row = next(line[1] for line in lines[1:-1] if line[0] == "rulebooks")
    book = Rulebook(row["source"], json.dumps(json.loads(row["document"]) | {"advice": ["Be kind."] * 10_000}))
    return [*lines[:-1], ["rulebooks", row | vars(book) | {"digest": book.digest}], lines[-1]]


SPOILED = {
    "newer": (lambda lines: [lines[0] | {"format": 99}, *lines[1:]], "newer Rollwright"),
    "newer entry": (changed("entries", format=99), "newer Rollwright"),
    "changed entry": (changed("entries", body="{}"), "entry 6"),
    "unknown command": (changed("entries", **codec.sealed({"kind": "Nope"})), "entry 6"),
    "senseless events": (changed("entries", **codec.sealed({"kind": "Undo", "events": [[1, 2, 3, 4]]})), "damaged"),
    "missing entry": (without("entries", 2), "entry 3"),
    "missing rules": (without("rulebooks", 0), "rules"),
    "changed rules": (changed("rulebooks", document="{}"), "rules"),
    "rules past a limit": (oversized_rules, "rules"),
    "no name": (changed("tables", name=""), "name is unreadable"),
    "no entries": (lambda lines: [line for line in lines if isinstance(line, dict) or line[0] != "entries"], "log"),
    "no table": (without("tables", 0), "belongs to no table"),
    "nothing": (lambda lines: [lines[0], lines[-1]], "exactly one table"),
    "another table's row": (changed("names", table_id="other"), "belongs to no table"),
    "wrong type": (changed("entries", number="6"), "unreadable"),
    "huge number": (changed("names", number=2**31), "unreadable"),
    "impossible time": (changed("entries", time=1e300), "unreadable"),
    "not text": (changed("names", text="\ud800"), "unreadable"),
    "extra column": (changed("entries", extra=1), "unreadable"),
    "twice": (lambda lines: [*lines[:-1], lines[-2], lines[-1]], "twice"),
}


def test_a_spoiled_archive_is_refused_with_its_cause_and_leaves_nothing(source, target):
    data, empty = export_table(fight(source)), every_row(target.database)
    for name, (spoil, cause) in SPOILED.items():
        with pytest.raises(Refusal, match=cause):
            restore_table(target, packed(spoil(lines_of(data))))
        assert every_row(target.database) == empty, name


@pytest.mark.parametrize(
    "data", [b"", b"Name,STR\n", b"PK\3\4", gzip.compress(b"[1]\n"), gzip.compress(b"[" * 5000), b"SQLite format 3\0"]
)
def test_a_foreign_file_is_refused(referee, data):
    with pytest.raises(Refusal, match="not a Rollwright export"):
        restore_table(referee, data)


def test_no_cut_or_changed_byte_gets_through(source, referee):
    data, chance = export_table(fight(source)), random.Random(1)
    # The first ten bytes are gzip's own header, of which several mean nothing.
    for at in [*chance.sample(range(10, len(data)), 60), *range(len(data) - 9, len(data))]:
        for spoiled in (data[:at], data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]):
            with pytest.raises(Refusal, match=r"damaged|not a Rollwright export"):
                restore_table(referee, spoiled)
    with pytest.raises(Refusal, match="past its end"):
        restore_table(referee, data + data)
    assert referee.tables() == []


def test_a_row_past_the_limit_is_refused_unread(source, referee, monkeypatch):
    monkeypatch.setattr(archive, "LONGEST_ROW", 1000)
    with pytest.raises(Refusal, match="unreadable"):
        restore_table(referee, export_table(fight(source)))


def test_a_backup_names_a_damaged_table_and_still_saves_the_others(source, referee):
    bad, good = fight(source), fight(source)
    source.database.write(update(schema.entries).filter_by(table_id=bad.id, number=3).values(body="{}"))
    file = io.BytesIO()
    assert backups.save(source.database, file).damaged == [bad.name]
    restore(referee.database, io.BytesIO(file.getvalue()), only=good.name)
    assert picture(referee.open(good.name)) == picture(good)
