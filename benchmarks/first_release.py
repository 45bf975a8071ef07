"""The first release's expert as an arena bot, to measure today's advice against.

    camel-tui arena benchmarks/first_release.py:advice benchmarks/first_release.py:expert

Run as a script, it times that expert's games beside today's training games. It needs a git clone,
from which it unpacks the first release under the name `first`.
"""

import atexit
import io
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from importlib import import_module
from pathlib import Path

import camel_tui

COMMIT = "8429564"
THINK = 0.1  # seconds a move


def unpack(folder):
    """Its kernels are cached by the path and the age of their sources, so those stay the same."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:camel_tui"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    atexit.register(shutil.rmtree, draft, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(draft)
    for source in draft.rglob("*.py"):
        source.write_text(
            source.read_text("utf-8").replace("from camel_tui", "from first"), "utf-8"
        )
    if not folder.exists():  # another worker may have been quicker
        draft.rename(folder)


FOLDER = Path(__file__).parents[1] / ".first-release"
FOLDER.mkdir(exist_ok=True)
if not (FOLDER / "first").exists():
    unpack(FOLDER / "first")
sys.path.append(str(FOLDER))
bots, arena = import_module("first.bots.strategies"), import_module("first.bots.arena")
rules, moves = import_module("first.rules.state"), import_module("first.notation.moves")
editions = import_module("first.rules.editions")


def advice(view):
    return camel_tui.advise(view, think=THINK).moves[0].move


def expert(view):
    def position(new):
        return rules.Position(editions.Edition(new.edition.number), *new[1:])

    table = view._state
    state = rules.State(
        tuple(rules.Player(*player) for player in table.players),
        position(table.position),
        table.allies,
        table.turn,
        cards=tuple(rules.Card(*card[:3], position(card.played_at)) for card in table.cards),
        lull=table.boosts_in_a_row,
    )
    return moves.format_move(bots.ask(bots.BOTS["expert"], state), state.names)


def games_a_second(play, games):
    play(1)  # loads the kernels
    start = time.process_time()
    play(games)
    return games / (time.process_time() - start)


if __name__ == "__main__":
    from camel_tui.expert.training.selfplay import play_games
    from camel_tui.expert.weights import shipped_model

    four = arena.Tournament(("expert",) * 4, seed=1)
    then = games_a_second(lambda n: [arena.play_game(four, n + game) for game in range(n)], 8)
    now = games_a_second(lambda n: play_games(shipped_model(), 4, n, seed=n, hindsight=0.9), 100)
    print(f"Four-expert games a CPU second: {then:.2f} then, {now:.1f} now, {now / then:.0f} times")
