"""The bots' styles. A level uses the same habits as a person, so it makes human mistakes."""

from bisect import bisect

from camel_tui.rules.editions import PLAYER_COUNTS
from camel_tui.rules.state import Player
from camel_tui.rules.style import EXPERT, HABITS, STRANGER, UNIT, Style

LEVELS = {
    "easy": {"sharpness": -0.3, "foresight": -1, "whim": 0.1, "leader": 0.3, "rolling": 0.1},
    "medium": {"sharpness": 0.4, "foresight": -1, "whim": -0.4, "leader": 0.1},
    "hard": {"sharpness": 1.2, "foresight": 0.8, "whim": -1.1, "leader": -0.3},
}
_LADDER = [*LEVELS, "expert"]
_SKILL_FROM = 0.2, 2, 4  # the skill at which each level gives way to the next

CHARACTERS: dict[str, dict[str, float]] = {
    "Dusty": {"rolling": 0.7},
    "Mirage": {"boosters": 1.1},
    "Sultan": {"leader": 0.9},
    "Sphinx": {"patience": 0.9},
    "Sirocco": {"patience": -0.8, "cards": 0.6},
    "Fennec": {"leader": -0.8},
    "Scarab": {"rolling": -0.8},
    "Oasis": {"allies": 1.1, "boosters": 0.5},
}
"""What a bot of this name adds to its level's habits."""

# The other bots follow rules of their own, which are described here and not fitted.
_EXACT = {"sharpness": 2, "foresight": -1, "whim": -2, "leader": -0.4, "rolling": 0.2}
_TICKETS_ONLY = {"foresight": -2, "whim": -2, "boosters": -2.5, "allies": -2.5, "cards": -2.5}
_OTHERS = {
    "expert": EXPERT,
    "steady": Style.of(0.5, **_EXACT, boosters=0.5, allies=0.4, patience=0.7),
    "crib": Style.of(0.5, sharpness=1.2, foresight=-1, whim=-2, allies=0.4, cards=0.5),
    "greedy": Style.of(0.5, **_EXACT, boosters=0.5, allies=0.4, patience=-1),
    "classic": Style.of(0.5, **_EXACT, boosters=0.5, allies=0.4, cards=-2.5),
    "thumb": Style.of(0.5, **_TICKETS_ONLY, sharpness=1),
    "leader": Style.of(0.5, **_TICKETS_ONLY, leader=2.5),
    "roller": Style.of(0.5, **_TICKETS_ONLY, rolling=3.5),
    "random": Style.of(0.5, sharpness=-3, foresight=-2, whim=3, rolling=-2, boosters=2),
}


def bot_style(bot: str, name: str = "") -> Style:
    if bot not in LEVELS:
        return _OTHERS[bot]
    level, quirks = LEVELS[bot], CHARACTERS.get(name, {})
    return Style.of(0, **{it: level.get(it, 0) + quirks.get(it, 0) for it in level | quirks})


def names_for(bot: str) -> list[str]:
    """Enough for any table, in the order to try them. Each level starts elsewhere in the cast."""
    if bot not in _LADDER:
        return [bot.capitalize(), *(f"{bot.capitalize()} {n}" for n in PLAYER_COUNTS)]
    names, first = [*CHARACTERS], 2 * _LADDER.index(bot)
    return names[first:] + names[:first]


def fitting_level(style: Style) -> str:
    """The level that plays about as well as this person."""
    habits = dict(zip(HABITS, style.means, strict=True))
    skill = (habits["sharpness"] - habits["whim"] + 2.5 * max(0, habits["foresight"])) / UNIT
    return _LADDER[bisect(_SKILL_FROM, skill)]


def prior(player: Player) -> Style:
    """What to expect of a player before they move."""
    return bot_style(player.bot, player.name) if player.bot else player.style or STRANGER
