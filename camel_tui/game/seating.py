"""Seats people and bots from a list of words, such as `Ann Bo steady expert`."""

from collections.abc import Sequence
from itertools import count

from camel_tui.game.setup import Setup
from camel_tui.notation.words import BOT_NAMES, parse_names
from camel_tui.rules.state import check_player_count


def seat(words: Sequence[str], setup: Setup) -> Setup:
    """A bot's name seats that bot, and any other word a person."""
    bots = [word if (word := it.strip().lower()) in BOT_NAMES else None for it in words]
    return seat_named(["" if bot else it for it, bot in zip(words, bots, strict=True)], bots, setup)


def seat_named(names: Sequence[str], bots: Sequence[str | None], setup: Setup) -> Setup:
    """A bot with no name is called after its kind. A person alone with bots is `me`."""
    check_player_count(len(names))
    people = [index for index, bot in enumerate(bots) if not bot]
    return setup._replace(
        names=parse_names(with_bots_named(names, bots)),
        bots=tuple(bots),
        me=people[0] if len(people) == 1 else None,
    ).by_the_rulebook()


def with_bots_named(names: Sequence[str], bots: Sequence[str | None]) -> list[str]:
    """Steady, Steady 2, and so on."""
    named = [name.strip() for name in names]
    for index, bot in enumerate(bots):
        if bot and not named[index]:
            taken = {name.lower() for name in named}
            offers = (bot if number == 1 else f"{bot} {number}" for number in count(1))
            named[index] = next(it for it in offers if it not in taken).capitalize()
    return named
