"""A style in a few phrases, each of which could follow the player's name."""

from camel_tui.rules.style import HABITS, UNIT, Style

MOST_PHRASES = 3
_LEAST, _EXTREME = 0.6 * UNIT, 1.5 * UNIT  # how far from usual a habit is
_SURE = 1.65  # doubts from usual, which leaves one chance in twenty that it leans the other way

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


def phrases(style: Style) -> list[str]:
    """Only for habits that are clearly unusual, the most marked first."""
    marked = {  # by the least that each is likely to be
        habit: mean - doubt if mean > 0 else mean + doubt
        for habit, mean, doubt in zip(HABITS, *style, strict=True)
        if abs(mean) >= max(_LEAST, _SURE * doubt)
    }
    if marked.get("foresight", 0) >= _EXTREME:  # their other habits never show
        marked = {"foresight": marked["foresight"]}
    if marked.get("cards", 0) <= -_EXTREME:  # which is not waiting
        marked.pop("patience", None)
    said = (
        _PHRASES[habit][(mean > -_EXTREME) + (mean > 0) + (mean >= _EXTREME)]
        for habit, mean in sorted(marked.items(), key=lambda item: -abs(item[1]))
    )
    return list(filter(None, said))[:MOST_PHRASES]
