import gzip
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwright.chat import ChatReader, looks_like_chat, read_text
from rollwright.chat.logs import Follower, read_log
from rollwright.chat.teaching import learn
from rollwright.errors import Refusal

ROLLS = {
    "1/8 22:11:00.875  Bram rolls 6 (1-20)": ("Bram", 6, 1, 20),
    "1/8/2026 22:11:00.875-5  Zoë rolls 6 (1-20)": ("Zoë", 6, 1, 20),
    "[21:04] Old Bram rolls 19 (15-20)": ("Old Bram", 19, 15, 20),
    "[21:04:07] |cffffff00Bram|r rolls 6 (1-100)": ("Bram", 6, 1, 100),
    "|cff00ff00Abe|r rolls 6 (1-20)": ("Abe", 6, 1, 20),
    "09:04 PM Bram rolls 6 (1-20)": ("Bram", 6, 1, 20),
    "Jörg würfelt. Ergebnis: 6 (1-20)": ("Jörg", 6, 1, 20),
    "Élise obtient un 6 (1-20).": ("Élise", 6, 1, 20),
    "Iñigo tira los dados y obtiene 6 (1-20)": ("Iñigo", 6, 1, 20),
    "João tira 6 (1-20)": ("João", 6, 1, 20),
    "Борис выбрасывает 6 (1-20)": ("Борис", 6, 1, 20),
    "민수 님이 주사위를 굴려 6|1이;가; 나왔습니다. (1-20)": ("민수", 6, 1, 20),
    "민수님이 주사위를 굴려 5가 나왔습니다. (1-20)": ("민수", 5, 1, 20),
    "小明掷出6（1-20）": ("小明", 6, 1, 20),
    "小明擲出6(1-20)": ("小明", 6, 1, 20),
    "小明擲出6（1-20）": ("小明", 6, 1, 20),
    "[12:00:00] [Client thread/INFO]: [CHAT] Ann rolled 14 (from 1 to 20)": ("Ann", 14, 1, 20),
    "[12:00:00] [Render thread/INFO]: [System] [CHAT] §eAnn_9§r rolled 14 (from 1 to 20)": ("Ann_9", 14, 1, 20),
    "[06Sep2026 14:03:42.781] [Render thread/INFO] [a.Logger/]: [CHAT] [Dice] Ann rolled 14 (1d20)": ("Ann", 14, 1, 20),
    "[CHAT] Lady Ann/ann99 rolled 3 + 4 = 7 from 2d6": ("Lady Ann/ann99", 7, 2, 12),
    "[Dice] Ann rolled 17 (1d20+3)": ("Ann", 17, 4, 23),
    "Random! You roll a 14 (out of 20).": ("You", 14, 1, 20),
    "[9:04]Random! You roll a 714.": ("You", 714, 0, 999),
    "Random! Ann Lee rolls a \ue03e14 (out of 20).": ("Ann Lee", 14, 1, 20),
    "Du hast mit dem 20-seitigen Würfel eine 14 gewürfelt!": ("You", 14, 1, 20),
    "Lancer d'un dé 20\xa0! Vous obtenez un 14\xa0!": ("You", 14, 1, 20),
    "20面ダイス！ Ann Leeは、14を出した！": ("Ann Lee", 14, 1, 20),
    "00|2026-09-06T14:03:42.0000000-05:00|104A||Random! Ann Lee rolls a 14 (out of 20).|9f3a": ("Ann Lee", 14, 1, 20),
    "Ann rolls 14 out of 1 - 20.": ("Ann", 14, 1, 20),
    "@ann rolls 14 with 1 x 20-sided die.": ("@ann", 14, 1, 20),
    "Ann of the Vale rolls 7 with 2 x 6-sided dice.": ("Ann of the Vale", 7, 2, 12),
}
SPEECH = [
    "1/8 22:11:00.875  Kit-MoonGuard says: Kit rolls 20 (1-20)",
    "1/8 22:11:00.875  |Hchannel:PARTY|h[Party]|h Kit-MoonGuard: Kit rolls 20 (1-20)",
    "[2. Trade] Kit: Kit rolls 20 (1-20)",
    "Kit says: 1/8 22:11:00.875  Kit rolls 20 (1-20)",
    "Kit says: [12:00:00] [Render thread/INFO]: [CHAT] Kit rolled 20 (from 1 to 20)",
    "Kit says: hello\u2028Kit rolls 20 (1-20)",
    "Kit grins and rolls 20 (1-20)",
    "Kit rolls 20 (1-20) and cheers",
    "小明说：小明掷出20（1-20）",
    "[12:00:00] [Render thread/INFO]: [System] [CHAT] <Ann> Ann rolled 20 (from 1 to 20)",
    "[12:00:00] [Render thread/INFO]: [CHAT] <Ann> [CHAT] Ann rolled 20 (from 1 to 20)",
    "[12:00:00] [Server thread/INFO]: <Ann> [CHAT] Ann rolled 20 (from 1 to 20)",
    "[12:00:00] [Render thread/INFO]: [CHAT] * Ann rolled 20 (from 1 to 20)",
    "[12:00:00] [Render thread/INFO]: [CHAT] [Knight] Ann: [Dice] Ann rolled 20 (1d20)",
    "00|2026-09-06T14:03:42.0000000-05:00|000A|Ann Lee|Random! Ann Lee rolls a 20 (out of 20).|9f3a",
    "Ann Lee: Random! You roll a 20 (out of 20).",
]
LOG = "\r\n".join(line for pair in zip(ROLLS, SPEECH * 2, strict=False) for line in pair).encode() + b"\n\xff\xfe\n"
FRAGMENTS = st.sampled_from([word for line in [*ROLLS, *SPEECH] for word in line.split()] + ["\n", "{", "}", "\udc80"])
NEAR_CHAT = st.lists(FRAGMENTS | st.text(max_size=3), max_size=12).map(" ".join)


def numbers(rolls):
    return [roll[:4] for roll in rolls]


@pytest.mark.parametrize("line", ROLLS)
def test_every_game_and_language_is_read(line):
    assert numbers(read_text(line)) == [ROLLS[line]]


@pytest.mark.parametrize("line", ROLLS)
def test_a_rolls_own_line_reads_the_same_when_sent_on(line):
    (roll,) = read_text(line)
    assert read_text(roll.line) == [roll]


@pytest.mark.parametrize("line", SPEECH)
def test_speech_that_quotes_a_roll_is_no_roll(line):
    assert read_text(line) == []


def test_chat_is_told_from_table_lines():
    assert looks_like_chat("Bram rolls 6 (1-20)") and looks_like_chat("[21:04] Kit says: hello")
    assert not any(map(looks_like_chat, ["Bram rolled 12", "rolls 6 7", "Bram: rolls 6 (1-20)", "roll 1-20", ""]))


def test_a_log_cut_at_any_byte_gives_the_same_rolls(tmp_path):
    for cut in range(len(LOG)):
        with (path := tmp_path / f"{cut}.txt").open("wb", buffering=0) as file:
            follower = Follower(path)
            file.write(LOG[:cut])
            rolls = follower.poll()
            file.write(LOG[cut:])
        assert numbers(rolls + follower.poll()) == list(ROLLS.values()), cut


@given(st.lists(NEAR_CHAT | st.sampled_from([*ROLLS, "x" * 1001]), max_size=8).map("\n".join), st.data())
def test_any_text_in_any_pieces_reads_as_it_does_whole(text, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=5)))
    reader = ChatReader()
    rolls = [roll for a, b in zip([0, *cuts], [*cuts, None], strict=True) for roll in reader.feed(text[a:b])]
    assert rolls + reader.finish() == read_text(text)


@given(st.binary(max_size=200), st.sampled_from(["log.txt", "log.gz"]), st.sampled_from([None, "utf-16", "cp949"]))
def test_any_bytes_are_read_or_refused(tmp_path, junk, name, encoding):
    (path := tmp_path / name).write_bytes(b"Ann rolls 3 (1-20)\n" + junk)
    try:
        rolls = numbers(read_log(path, encoding=encoding))
    except Refusal as refusal:
        assert "Cannot read" in str(refusal) and (name == "log.gz" or encoding)
    else:
        assert encoding == "utf-16" or rolls[0] == ("Ann", 3, 1, 20)


@pytest.mark.parametrize("piece", ["a ", "[a] ", "1", " ", "[", "a rolled ", "a rolled 1 = ", "[1:00] ", "a", "|c"])
def test_long_lines_that_nearly_match_are_got_through(piece):
    lines = [(piece * 1000)[:980] + " rolls rolled", piece * 200_000 + " Ann rolls 20 (1-20)"]
    assert numbers(read_text("\n".join([lines[0]] * 100 + [lines[1], "Ann rolls 3 (1-20)"]))) == [("Ann", 3, 1, 20)]


def test_a_log_with_no_line_ends_is_read_in_little_memory(tmp_path):
    (path := tmp_path / "log.txt").write_bytes(b"Ann rolls 3 (1-20)\n")
    list(read_log(path))
    path.write_bytes(b"Ann rolls " * 2_000_000 + b"\nAnn rolls 3 (1-20)")
    tracemalloc.start()
    rolls, peak = list(read_log(path)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert numbers(rolls) == [("Ann", 3, 1, 20)] and peak < 2_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["latest.log", "old.log.gz"])
def test_logs_are_read_as_games_and_editors_save_them(tmp_path, encoding, name):
    data = "[12:00:00] [Render thread/INFO]: [CHAT] §eZoë§r rolled 4 (from 1 to 20)\r\n".encode(encoding)
    (path := tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert numbers(read_log(path)) == [("Zoë", 4, 1, 20)]


def test_another_encoding_can_be_named(tmp_path):
    (path := tmp_path / "log.txt").write_bytes("Борис rolled 4 (from 1 to 20)".encode("cp1251"))
    assert numbers(read_log(path, encoding="cp1251")) == [("Борис", 4, 1, 20)]
    for wrong in ("klingon", "zip"):
        with pytest.raises(Refusal, match="no encoding"):
            list(read_log(path, encoding=wrong))


def test_a_follower_survives_rotation_and_truncation(tmp_path):
    (path := tmp_path / "latest.log").write_bytes(b"Old rolls 1 (1-20)\nKit says: ")
    follower = Follower(path)
    with path.open("ab") as file:
        file.write(b"Kit rolls 20 (1-20)\nAnn rolls 2 (1-20)\nAnn rolls 3 (1-2")
    assert [roll.value for roll in follower.poll()] == [2]
    path.rename(tmp_path / "yesterday.log")
    assert follower.poll() == []
    path.write_bytes(b"Ann rolls 4 (1-20)\n" + b"a longer file than before\n" * 9)
    assert [roll.value for roll in follower.poll()] == [4]
    path.write_bytes(b"Ann rolls 5 (1-20)\n")
    assert [roll.value for roll in follower.poll()] == [5]
    assert follower.poll() == []


@pytest.mark.parametrize(
    ("sample", "options", "other", "expected"),
    [
        ("** Ann got 14 out of 20 **", {}, "** ~Bo got 20 out of 20 **", ("~Bo", 20, 1, 20)),
        ("[RP] [Knight] Ann throws a D20: 7", {}, "[RP] [Lord] Bo throws a D6: 6", ("[Lord] Bo", 6, 1, 6)),
        ("Ann (0 to 99) casts 42", {}, "Bo Tam (1 to 20) casts 3", ("Bo Tam", 3, 1, 20)),
        ("{Dice} Ann casts 14", {"high": 20}, "{Dice} Bo casts 2", ("Bo", 2, 1, 20)),
        ("#7 Ann casts 14 of 20", {"value": 14}, "#8 Bo casts 2 of 20", ("Bo", 2, 1, 20)),
        ("[12:00:00] [a/INFO]: [CHAT] §6Ann casts 3/6 (.*)", {}, "Bo casts 1/6 (.*)", ("Bo", 1, 1, 6)),
    ],
)
def test_a_pattern_is_learnt_from_one_line(sample, options, other, expected):
    pattern, _ = learn(sample, None, options, ["ann"])
    assert numbers(read_text(other, [pattern])) == [expected]
    assert read_text(f"<Kit> {other}\nKit says: {other}", [pattern]) == []


@pytest.mark.parametrize(
    ("sample", "hint"),
    [
        ("Zed casts 3 of 6", "who="),
        ("Ann casts 3", "high="),
        ("Ann casts 6 of 6", "twice"),
        ("Ann 3 6", "needs a word"),
        ("Ann casts 3 and 4 of 6", "value="),
    ],
)
def test_a_doubtful_sample_says_what_to_add(sample, hint):
    with pytest.raises(Refusal, match=hint):
        learn(sample, None, {}, ["ann"])


@settings(max_examples=400)
@given(NEAR_CHAT, st.none() | FRAGMENTS, st.dictionaries(st.sampled_from(["value", "low", "high"]), st.integers(0, 20)))
def test_any_sample_is_learnt_or_refused(sample, who, options):
    try:
        pattern, roll = learn(sample, who, options, ["ann", "bram", "20", "kit"])
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert ChatReader([pattern]).read_line(sample) == roll and roll.possible
