"""The running score of a group that plays again, read from the saves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from camel_tui.analysis.story import RunningScore
from camel_tui.errors import CamelError
from camel_tui.game import Game
from camel_tui.storage.saves import load_game, saved_game, saved_paths
from camel_tui.storage.session import SaveFile, Session

LONGEST_BREAK = timedelta(hours=6)  # from one finish to the next


def running_score(session: Session) -> RunningScore | None:
    """The evening's score, by this game's seats. None until the group has finished two games."""
    if not session.game.table.settled or session.game.began_midway:
        return None
    if len(games := [session.game, *_earlier_games(session)]) < 2:
        return None
    wins, coins = Counter[str](), Counter[str]()
    for table in (game.table for game in games):
        wins.update(table.names[seat].casefold() for seat in table.leaders)
        coins.update({player.name.casefold(): player.coins for player in table.players})
    names = [name.casefold() for name in session.game.table.names]
    return RunningScore(len(games), [wins[it] for it in names], [coins[it] for it in names])


def score_after(game: Game, path: Path) -> RunningScore | None:
    """The evening's score after a saved game. None for a file outside the games folder."""
    is_saved_here = path.resolve() in (it.resolve() for it in saved_paths())
    return running_score(Session(game, SaveFile(path))) if is_saved_here else None


def _earlier_games(session: Session) -> Iterator[Game]:
    """The group's earlier finished games: any that led to this one by rematches, wherever they are
    saved, and the others from the same evening."""
    group, own = _group(session.game.table.names), session.file.path.resolve()
    rematched = {path.resolve() for path in session.follows}
    folder = {path.resolve(): saved for path, saved in saved_paths().items()}
    for path in (rematched | {*_same_evening(folder, own, group)}) - {own}:
        with suppress(CamelError):
            game = load_game(path)
            if game.table.settled and not game.began_midway and _group(game.table.names) == group:
                yield game


def _same_evening(folder: dict[Path, datetime], own: Path, group: set[str]) -> Iterator[Path]:
    """The group's saves, going back from `own` until there is a long break."""
    following = folder.get(own, datetime.now())
    for path, saved in folder.items():
        if following - saved > LONGEST_BREAK:
            return
        summary = saved_game(path, saved).summary if saved <= following else None
        if summary and _group(summary.names) == group:
            following = saved
            yield path


def _group(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}
