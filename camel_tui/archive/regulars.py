"""What the finished saves show of the people who play again and again.

Each game is read once, which needs the engine but no review, and the reading is then cached.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from camel_tui.archive.reviews import expert_digest
from camel_tui.errors import CamelError, blaming
from camel_tui.rivals.memory import GAMES_RECALLED, is_placeholder, remembered
from camel_tui.rules.style import STRANGER, Style
from camel_tui.storage.cache import Shelf
from camel_tui.storage.files import digest
from camel_tui.storage.record import Log, Tell
from camel_tui.storage.saves import SavedGame, load_game, read_save, saved_games
from camel_tui.storage.session import Session

_MOST_REPLAYS = 100  # the most uncached saves to replay; the next start does more
_READINGS = Shelf(
    "readings",
    lambda kept: {name: Style._make(map(tuple, style)) for name, style in kept.items()},
    expert_digest,
)


class _Forgotten(NamedTuple):
    """A person who was forgotten, and the saves that must no longer count for them."""

    name: str
    files: list[str]
    contents: dict[int, list[str]]  # digests of those files, by their number of lines

    def covers(self, path: Path) -> bool:
        """Whether a save is one of these, by name or by its first lines. Both are needed: a save
        may be renamed, copied or extended, or rewritten in a newer format."""
        if path.name in self.files:
            return True
        lines = _lines(path)
        return any(_digest(lines[:count]) in known for count, known in self.contents.items())


_FORGOTTEN = Log(
    "forgotten",
    lambda name, files, contents=(): _Forgotten(
        str(name),
        [str(it) for it in files],
        {int(count): list(known) for count, known in dict(contents).items()},
    ),
)


def recall(names: Iterable[str], tell: Tell, *, read: bool = True) -> dict[str, Style]:
    """The style of each of these people who is in the saves. Without `read`, it uses only the
    cache."""
    return [*_recalling(names, saved_games(_MOST_REPLAYS), tell, read)][-1]


def recalling_for(session: Session) -> Iterator[dict[int, Style]]:
    """Recalls the styles of a new game's people, by seat, skipping any that have a style.

    Only the last result holds them. The earlier ones are empty, and let the caller pause.
    """
    table = session.game.table
    unsaid = [it.name for it in table.players if not it.bot and not it.style]
    earlier = (it for it in saved_games(_MOST_REPLAYS) if it.path.name != session.file.path.name)
    for styles in _recalling(unsaid, earlier, session.notify, read=True):
        yield {table.names.index(name): style for name, style in styles.items()}


def forget(name: str) -> int:
    """Forgets a person's style, and returns how many finished games they were in. The saves are
    kept. Raises a `CamelError` if this cannot be recorded."""
    paths = [save.path for save in saved_games() if _finished_by(save, name)]
    contents: dict[int, list[str]] = {}
    for lines in filter(None, map(_lines, paths)):
        contents.setdefault(len(lines), []).append(_digest(lines))
    if paths:
        with blaming(f"{name} is not forgotten"):
            _FORGOTTEN.write(_Forgotten(name.casefold(), [it.name for it in paths], contents))
    return len(paths)


def _lines(path: Path) -> list[bytes]:
    with suppress(CamelError):
        return read_save(path).splitlines()
    return []


def _digest(lines: list[bytes]) -> str:
    return digest(b"\n".join(lines))


def _recalling(
    names: Iterable[str], saves: Iterable[SavedGame], tell: Tell, read: bool
) -> Iterator[dict[str, Style]]:
    games: dict[str, list[Style]] = {name: [] for name in names if not is_placeholder(name)}
    forgotten = _FORGOTTEN.entries(tell)
    for save in saves if games else ():
        wanted = [
            name
            for name, found in games.items()
            if len(found) < GAMES_RECALLED
            and _finished_by(save, name)
            and not any(it.name == name.casefold() and it.covers(save.path) for it in forgotten)
        ]
        if wanted:
            yield {}
            styles = _reading(save, read)
            for name in wanted:
                games[name] += filter(None, [styles.get(name.casefold())])
        if all(len(found) == GAMES_RECALLED for found in games.values()):
            break
    yield {name: remembered(found) for name, found in games.items() if found}


def _finished_by(save: SavedGame, name: str) -> bool:
    summary = save.summary
    return bool(
        summary and summary.finished and name.casefold() in map(str.casefold, summary.names)
    )


def _reading(save: SavedGame, read: bool) -> dict[str, Style]:
    """Each person's style as this game alone shows it. It skips seats that a bot ever played."""
    if (styles := _READINGS.get(save.digest, any_version=not read)) is None and read:
        from camel_tui.expert.observing import readings_from

        with suppress(CamelError):
            end = load_game(save.path).table
            tables = [*(past.before for past in end.moves), end]
            seats = zip(
                end.names, readings_from(end.past, (STRANGER,) * len(end.names)), strict=True
            )
            styles = {
                name.casefold(): style
                for seat, (name, style) in enumerate(seats)
                if not any(table.players[seat].bot for table in tables)
            }
            _READINGS.put(save.digest, styles)
    return styles or {}
