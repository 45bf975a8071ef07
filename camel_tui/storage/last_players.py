"""Who played last time, for the forms. A real table and the computer each have their own."""

from contextlib import suppress
from typing import Any

from camel_tui.game import Setup
from camel_tui.notation.words import parse_bot, parse_names
from camel_tui.rules.editions import Edition
from camel_tui.rules.state import check_player_count
from camel_tui.storage import settings


def remember_players(setup: Setup) -> None:
    kept = {
        "seats": [[name, bot or "none"] for name, bot in setup.seats],
        "me": setup.me,
        "edition": setup.edition.number,
        "allies": setup.allies,
    }
    settings.remember({_key(on_computer=setup.seed is not None): kept})


def last_players(*, on_computer: bool) -> Setup | None:
    kept: dict[str, Any] = settings.recall(_key(on_computer), {})
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        check_player_count(len(kept["seats"]))
        names = parse_names([name for name, _ in kept["seats"]])
        return Setup(
            names,
            bots=tuple(parse_bot(bot) for _, bot in kept["seats"]),
            me=int(kept["me"]) if kept["me"] in range(len(names)) else None,
            edition=Edition(kept["edition"]),
            allies=None if kept["allies"] is None else bool(kept["allies"]),
        )
    return None


def _key(on_computer: bool) -> str:
    return "last players on the computer" if on_computer else "last players at a table"
