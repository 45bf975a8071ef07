"""A player's style in a few phrases, each of which could follow their name."""

from collections.abc import Mapping, Sequence
from statistics import median

from camel_tui.rules.style import HABITS, UNIT, Style

MOST_PHRASES = 3
_LEAST, _EXTREME = 0.6 * UNIT, 1.5 * UNIT  # how far from usual a habit is
_SURE = 1.65  # doubts from usual, which leaves one chance in twenty that it leans the other way
_APART = 0.3 * UNIT  # how far beyond the rest of the table a habit must go to be told there
_MOST_ALIKE = 2  # players at a table who are told the same habit

# For a habit that is extremely low, low, high and extremely high.
_PHRASES = {
    "sharpness": ("ignores the odds", "plays by feel", "knows the odds", "knows the odds"),
    "foresight": ("", "", "thinks ahead", "plays like the expert"),
    "whim": ("", "", "moves on a whim", "moves on a whim"),
    "leader": ("loves outsiders", "likes outsiders", "backs the leader", "always backs the leader"),
    "rolling": ("hardly ever rolls", "avoids rolling", "likes to roll", "loves to roll"),
    "boosters": ("never lays a booster", "lays few boosters", "likes boosters", "loves boosters"),
    "allies": ("never allies", "seldom allies", "likes an ally", "loves an ally"),
    "cards": ("never plays a card", "seldom plays a card", "likes cards", "loves cards"),
    "patience": ("rushes the cards", "plays cards early", "waits with cards", "waits with cards"),
}  # fmt: skip

# These are told of whoever likes them far more, or far less, than the rest of the table.
_COMPARED = "rolling", "boosters", "allies", "cards"


def phrases(style: Style) -> list[str]:
    """The habits that are clearly unusual among all players, the most marked first."""
    return list(_marked(style).values())[:MOST_PHRASES]


def tags(styles: Sequence[Style]) -> list[list[str]]:
    """By seat: what sets each player apart from the others. A habit that the whole table shares
    is told of nobody."""
    return [_tags(it, [*styles[:seat], *styles[seat + 1 :]]) for seat, it in enumerate(styles)]


def tags_by_name(styles: Mapping[str, Style]) -> dict[str, list[str]]:
    """For a list of friends: what sets each apart, or else the habits that they share."""
    apart = zip(styles.items(), tags(list(styles.values())), strict=True)
    return {name: told or phrases(style) for (name, style), told in apart}


def _tags(style: Style, others: list[Style]) -> list[str]:
    if not others:
        return phrases(style)
    marked, told = _marked(style), dict[str, float]()
    for index, (habit, mean, doubt) in enumerate(zip(HABITS, *style, strict=True)):
        theirs = [other.means[index] for other in others]
        gap = mean - median(theirs)
        further = sum((it - mean) * gap > 0 for it in theirs)  # how many go further the same way
        if habit in marked:
            if abs(gap) >= _APART and gap * mean > 0 and further < _MOST_ALIKE:
                told[marked[habit]] = abs(gap) - doubt
        elif habit in _COMPARED and "foresight" not in marked:
            alone = not further and mean not in theirs and len(others) > 1
            if alone and abs(gap) >= max(_LEAST, _SURE * doubt):
                told[f"likes {habit} {'most' if gap > 0 else 'least'}"] = abs(gap) - doubt
    return sorted(told, key=lambda phrase: -told[phrase])[:MOST_PHRASES]


def _marked(style: Style) -> dict[str, str]:
    """The phrase for each habit that is clearly unusual, the most marked first."""
    marked = {  # each at the least that it is likely to be
        habit: mean - doubt if mean > 0 else mean + doubt
        for habit, mean, doubt in zip(HABITS, *style, strict=True)
        if abs(mean) >= max(_LEAST, _SURE * doubt)
    }
    if marked.get("foresight", 0) >= _EXTREME:  # an expert's other habits never show
        marked = {"foresight": marked["foresight"]}
    if marked.get("cards", 0) <= -_EXTREME:  # who never plays a card is not waiting with one
        marked.pop("patience", None)
    said = {
        habit: _PHRASES[habit][(mean > -_EXTREME) + (mean > 0) + (mean >= _EXTREME)]
        for habit, mean in sorted(marked.items(), key=lambda item: -abs(item[1]))
    }
    return {habit: phrase for habit, phrase in said.items() if phrase}
