"""Rules files built to cost as much as they can: some past the limits, some just within them."""

HEAD = 'name = "Hostile"\n'
HP = '[tracks.hp]\nmax = 1000000\n[statuses.down]\nwhen = "hp == 0"\nout = true\n'
FIGHT = '[scenes.fight]\nturns = "in-turn"\nactions = ["a0"]\n'


def repeated(template, count, joiner="\n"):
    return joiner.join(template.replace("N", str(number)) for number in range(count))


def long_sum(term, length):
    return "+".join([term] * (length // (len(term) + 1)))


ROWS = repeated('{ name = "rN", from = N, to = N }', 199, ",") + ', { name = "rest" }'

# Each with words from its refusal.
PAST_THE_LIMITS = {
    "bands times actions times sides": (
        HEAD
        + f"[bands]\nb = [{ROWS}]\n"
        + repeated(
            '[actions.aN]\nroll = "d6"\noutcomes = "b"\nsides = {' + ",".join(f"s{i}={{}}" for i in range(200)) + "}",
            100,
        ),
        "the limit is",
    ),
    "many long formulas": (
        HEAD + repeated(f'[actions.aN]\nroll = "d6+{long_sum("1", 990)}"', 100),
        "the limit is 50,000",
    ),
    "many actions": (HEAD + repeated('[actions.aN]\nroll = "d6"', 5000), "the limit is 100"),
    "a long dotted key": ("a." * 100_000 + "a = 1", "nest at most"),
    "a long heading": ("[" + '"a".' * 50_000 + "a]", "nest at most"),
    "nested lists": ("a = " + "[" * 100_000 + "]" * 100_000, "nest at most"),
    "nested tables": ("a = " + "{a=" * 200 + "1" + "}" * 200, "nest at most"),
    "nested parentheses": (HEAD + f'[actions.a]\nroll = "{"(" * 400}d6{")" * 400}"', "nest at most"),
    "a long number": ("a = " + "9" * 200_000, "too long"),
    "a long hexadecimal number": ("a = 0x" + "f" * 200_000, "too long"),
    "giant dice": (HEAD + '[actions.a]\nroll = "999999d999999"', "1,000 dice"),
    "giant dice from a formula": (HEAD + '[actions.a]\nroll = "(999 * 999)d6"', "1,000 dice"),
    "numbers that grow": (HEAD + f'[actions.a]\nroll = "d6{"*999999" * 100}"', "too large"),
    "too large a file": ("#" * 300_000, "256 KiB"),
    "another file": ('extends = "../systems/knights.toml"', "cannot extend another file"),
    "code": (HEAD + "[actions.a]\nroll = \"d6 + __import__('os')\"", "no function"),
    "terminal codes": (HEAD + 'about = "\\u001b[2J"\n[actions.a]\nroll = "d6"', "control character"),
    "a mistake in every key": (
        HEAD + repeated("[actions.aN]\n" + "\n".join(f"k{i}=1" for i in range(190)), 100),
        "no key",
    ),
}

WITHIN_THE_LIMITS = {
    "long tables of large dice": HEAD + f"[bands]\nb = [{ROWS}]\n" + repeated(
        '[actions.aN]\nroll = "1d1000000 - 1"\noutcomes = "b"', 20
    ),
    "a thousand dice, counted": HEAD + repeated(
        f'[actions.aN]\nroll = "1000d1000000"\ntotal = "{long_sum("dice_at_least(9)", 480)}"', 100
    ),
    "deep parentheses": HEAD + repeated(f'[actions.aN]\nroll = "{"max(1,1+1*-" * 49}d6{")" * 49}"', 60),
    "many stats and budgets": HEAD
    + "[sheet]\nmin = 0\nmax = 9\nbuild = [" + repeated('{ stats = ["sN", "s199"], at_most = 9 }', 199, ",") + "]\n"
    + "[sheet.stats]\n" + repeated("sN = {}", 200) + "\n" + repeated('[actions.aN]\nroll = "(stat)d6"', 100),
    "many scenes and options": HEAD + HP + "[options]\n" + repeated("oN = true", 50) + "\n"
    + repeated('[actions.aN]\nroll = "0-999999"', 100) + "\n"
    + repeated(
        '[scenes.cN]\nturns = "together"\ntie = "nobody"\nactions = [' + ",".join(f'"a{i}"' for i in range(100))
        + ']\noutcomes = [{ name = "x", effects = ["loser.hp -= 1"] }]', 50
    ),
    "many effects": HEAD + HP + FIGHT + '[actions.a0]\nroll = "d6"\ntarget = "enemy"\neffects = ['
    + repeated(f'"target.hp -= min(1, {long_sum("hp", 210)})"', 200, ",") + "]",
    "endless calls for rolls": HEAD + HP + FIGHT + '[actions.a0]\nroll = "d6"\ntarget = "enemy"\neffects = ['
    + repeated('"actor owes a0"', 199, ",") + ', "target.hp -= 1"]',
}  # fmt: skip
