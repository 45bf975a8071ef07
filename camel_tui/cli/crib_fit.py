"""`camel-tui crib --fit`"""

from functools import partial
from pathlib import Path

from camel_tui.cli.output import with_progress
from camel_tui.coach.crib.maxims import Crib, Thresholds, encode, follow
from camel_tui.errors import CamelError, blaming
from camel_tui.lab.crib_fit import Turn, fit, marks, records, turns_by_seat
from camel_tui.lab.ordinary_games import ordinary_game
from camel_tui.parallel import process_pool
from camel_tui.rules.editions import Edition
from camel_tui.storage.files import write_atomically

_FITTED_TO_MEASURED = 4  # games fitted on, for each game measured on


def fitted(path: Path, games: int, seed: int, cores: int | None) -> Crib:
    if not path.resolve().parent.is_dir() or path.is_dir():  # before the work, not after it
        raise CamelError(f"{path}: a file cannot be written there")
    fitted_on = [f"fit {seed} {number}" for number in range(games)]
    measured_on = [f"measure {seed} {number}" for number in range(-(-games // _FITTED_TO_MEASURED))]
    with process_pool(cores) as spread:
        played = with_progress(spread(_turns, fitted_on), "Games to fit on", games)
        crib = Crib(fit([seat for game in played for seat in game]), {})
        for edition in Edition:
            marked = spread(partial(_marks, crib.thresholds, edition), measured_on)
            marked = with_progress(marked, f"Games of the {edition}", len(measured_on))
            turns = [mark for game in marked for mark in game]
            crib.records[str(edition.number)] = records(turns, edition)
    command = f"camel-tui crib --fit FILE --games {games} --seed {seed}"
    with blaming(path):
        write_atomically(path, encode(crib, command))
    return crib


def _turns(seed: str) -> list[list[Turn]]:
    return turns_by_seat(ordinary_game(seed))


def _marks(thresholds: Thresholds, edition: Edition, seed: str) -> list[tuple[str, bool]]:
    game = ordinary_game(seed, edition, guest=partial(follow, thresholds=thresholds))
    return marks((step.before.seen_by(0) for step in game if step.before.turn == 0), thresholds)
