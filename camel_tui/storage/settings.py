"""The few choices remembered between runs. Losing them must never stop the app."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from camel_tui.errors import CamelError
from camel_tui.folders import config_folder
from camel_tui.game import Setup
from camel_tui.notation.words import parse_bot, parse_names
from camel_tui.rules.editions import Edition
from camel_tui.rules.state import check_player_count
from camel_tui.storage.files import is_special, read_text, write_atomically

Value = TypeVar("Value")


class Setting(Generic[Value]):
    """An attribute stored in the settings file. Its name is its key there, so never rename one."""

    def __init__(self, default: Value) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, instance: object, owner: type) -> Value:
        return _recall(self._key, self._default)

    def __set__(self, instance: object, value: Value) -> None:
        if value != _recall(self._key, self._default):
            _remember({self._key: value})


class DrillScore(NamedTuple):
    right: int
    asked: int
    streak: int
    best_streak: int


_DRILL_KEYS = "drill right", "drill asked", "drill streak", "drill best streak"


class Settings:
    __slots__ = ()

    theme = Setting("")
    motion = Setting(True)
    details = Setting(False)  # whether to show every figure and every move
    hidden = Setting(False)  # whether the advice is hidden at a real table
    advice = Setting(False)  # this and the next two are for games that the app runs
    tutor = Setting(False)
    guide = Setting(True)

    @property
    def drill(self) -> DrillScore:
        return DrillScore(*(_recall(key, 0) for key in _DRILL_KEYS))

    @drill.setter
    def drill(self, score: DrillScore) -> None:
        _remember(dict(zip(_DRILL_KEYS, score, strict=True)))


settings = Settings()


def remember_players(setup: Setup) -> None:
    """Remembers the players for the next new-game form. Games at a real table and games on the
    computer are remembered separately."""
    kept = {
        "seats": [[name, bot or "none"] for name, bot in setup.seats],
        "me": setup.me,
        "edition": setup.edition.number,
        "allies": setup.allies,
    }
    _remember({_players_key(on_computer=setup.seed is not None): kept})


def last_players(*, on_computer: bool) -> Setup | None:
    kept: dict[str, Any] = _recall(_players_key(on_computer), {})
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


def _players_key(on_computer: bool) -> str:
    return "last players on the computer" if on_computer else "last players at a table"


def _recall(key: str, default: Value) -> Value:
    value = _read().get(key)
    return value if isinstance(value, type(default)) else default


def _remember(changes: Mapping[str, object]) -> None:
    with suppress(OSError):
        data = json.dumps(_read() | dict(changes), indent=2).encode()
        write_atomically(config_folder() / "settings.json", data)


def _read() -> dict[str, Any]:
    path = config_folder() / "settings.json"
    try:
        settings = {} if is_special(path) else json.loads(read_text(path))
    except (CamelError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}
