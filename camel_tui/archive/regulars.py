"""What the finished saves show of the people who play again and again.

Each game is read once, which needs the engine but no review, and the reading is then cached.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from camel_tui.archive.reviews import expert_digest
from camel_tui.errors import CamelError
from camel_tui.rivals.memory import GAMES_RECALLED, is_placeholder, remembered
from camel_tui.rules.style import STRANGER, Style
from camel_tui.storage.cache import Shelf
from camel_tui.storage.record import Log, Tell
from camel_tui.storage.saves import SavedGame, load_game, saved_games
from camel_tui.storage.session import Session

_MOST_REPLAYS = 100  # of saves that were never listed; the next start takes as many more
_READINGS = Shelf(
    "readings",
    lambda kept: {name: Style._make(map(tuple, style)) for name, style in kept.items()},
    expert_digest,
)
_FORGOTTEN = Log("forgotten", lambda name, files: (str(name), [str(it) for it in files]))


def recall(names: Iterable[str], tell: Tell, *, read: bool = True) -> dict[str, Style]:
    """The styles of those names that the saves know. Without `read`, only what is cached counts."""
    return [*_recalling(names, saved_games(_MOST_REPLAYS), tell, read)][-1]


def recalling_for(session: Session) -> Iterator[dict[int, Style]]:
    """By seat, for the people of whom a new game says nothing. All but the last are empty, so that
    whoever asks can pause between them."""
    table = session.game.table
    unsaid = [it.name for it in table.players if not it.bot and not it.style]
    earlier = (it for it in saved_games(_MOST_REPLAYS) if it.path.name != session.file.path.name)
    for styles in _recalling(unsaid, earlier, session.notify, read=True):
        yield {table.names.index(name): style for name, style in styles.items()}


def forget(name: str, tell: Tell) -> int:
    """From now on, no game that has finished so far says anything of this person. The games stay.
    Returns how many there are."""
    files = [save.path.name for save in saved_games() if _finished_by(save, name)]
    if files:
        _FORGOTTEN.add((name.casefold(), files), tell=tell)
    return len(files)


def _recalling(
    names: Iterable[str], saves: Iterable[SavedGame], tell: Tell, read: bool
) -> Iterator[dict[str, Style]]:
    games: dict[str, list[Style]] = {name: [] for name in names if not is_placeholder(name)}
    ignored = {(name, file) for name, files in _FORGOTTEN.entries(tell) for file in files}
    for save in saves if games else ():
        wanted = [
            name
            for name, found in games.items()
            if len(found) < GAMES_RECALLED
            and (name.casefold(), save.path.name) not in ignored
            and _finished_by(save, name)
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
    """What the game makes of each person, taken as a stranger. No bot played any part of theirs."""
    if (styles := _READINGS.get(save.digest, any_version=not read)) is None and read:
        from camel_tui.expert.reading import readings_from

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
