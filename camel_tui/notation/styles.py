"""A style as text: one word, or each habit and its uncertainty, as in `rolling +1.20~0.45`."""

import re

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.prose import listed
from camel_tui.notation.words import lowered
from camel_tui.rules.style import HABITS, MOST, NAMED, STRANGER, UNIT, Style

_NUMBER = r"[0-9](?:\.[0-9]{1,2})?"
_HABIT = re.compile(rf"({'|'.join(HABITS)}) ([-+]?{_NUMBER}) ?~ ?({_NUMBER})")


def parse_style(word: str) -> Style:
    if word.lower() not in NAMED:
        raise MalformedError(f"there is no style {quoted(word)}: they are {listed([*NAMED])}")
    return NAMED[word.lower()]


def parse_habits(items: list[list[str]]) -> Style:
    """Parses habits, each given as a list of words. Any left out are as in `STRANGER`."""
    means, doubts = map(list, STRANGER)
    for text in map(" ".join, items):
        if not (habit := _HABIT.fullmatch(lowered(text))):
            raise MalformedError(f"a habit is written like 'rolling +1.2~0.5', not {quoted(text)}")
        mean, doubt = (round(float(number) * UNIT) for number in habit.groups()[1:])
        if abs(mean) > MOST or doubt > UNIT:
            raise MalformedError(f"a habit runs from -4 to +4, and its doubt to 1: {quoted(text)}")
        means[HABITS.index(habit[1])], doubts[HABITS.index(habit[1])] = mean, doubt
    return Style(tuple(means), tuple(doubts))


def format_style(style: Style) -> str:
    """The part of a `style` line after the player's name."""
    for word, named in NAMED.items():
        if style == named:
            return f" {word}"
    return "".join(
        f", {habit} {mean / UNIT:+.2f}~{doubt / UNIT:.2f}"
        for habit, mean, doubt in zip(HABITS, *style, strict=True)
    )
