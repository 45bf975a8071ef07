"""Makes the pictures in this folder from the real app: `python screenshots/make.py`."""

import asyncio
import os
import tempfile
from pathlib import Path
from random import Random

from svg import picture

from camel_tui.game import Seat, Setup, read_game
from camel_tui.karuba.game import Game
from camel_tui.karuba.tracker import Tracker
from camel_tui.rules.editions import Edition
from camel_tui.storage.saves import fresh_path, games_folder
from camel_tui.storage.session import SaveFile, Session
from camel_tui.storage.settings import settings
from camel_tui.ui.app import CamelApp
from camel_tui.ui.base_app import OnePage
from camel_tui.ui.jobs.lessons import CatchUp
from camel_tui.ui.karuba import Karuba
from camel_tui.ui.screens.learn.drill import Drill
from camel_tui.ui.screens.learn.progress import Progress
from camel_tui.ui.screens.learn.puzzles import Puzzles

HERE = Path(__file__).parent
SIZE = 120, 36
SMALL = 80, 24
LINES_SHOWN = 54  # of game.camel, on the dashboard


def open_game(lines=None):
    text = b"\n".join((HERE / "game.camel").read_bytes().splitlines()[:lines])
    return CamelApp(Session(read_game(text, "game.camel"), SaveFile(fresh_path())))


async def snap(pilot, name):
    app = pilot.app
    await pilot.pause(0.5)
    while not app.worker.idle:
        await pilot.pause(0.1)
    await pilot.pause(0.5)
    rows = [list(strip) for strip in app.screen._compositor.render_strips()]
    svg = picture(rows, app.current_theme.background.lower())
    (HERE / f"{name}.svg").write_text(svg, encoding="utf-8")


async def playing():
    async with CamelApp().run_test(size=SMALL) as pilot:
        await snap(pilot, "front-door")
    game = Setup(seed="5").seating(["Maria", "Sam", "easy", "expert"]).start()
    for line in ("roll", "bet red", "roll", "+6", "winner blue", "roll", "bet blue", "bet red"):
        Seat.usual(game).enter(line)
    settings.guide = False
    async with CamelApp(Session(game, SaveFile(fresh_path()))).run_test(size=SMALL) as pilot:
        await snap(pilot, "play")
        await pilot.press("4")
        await snap(pilot, "card")


async def progress():
    """The progress screen, for simulated players: bots play, and are saved as people."""
    for save in games_folder().glob("*.camel"):
        save.unlink()
    for evening in range(8):
        bots = "easy" if evening < 4 else "hard", "medium", "leader", "easy"
        game = Setup(("Ann", "Bo", "Cy", "Di"), bots, seed=str(evening)).start()
        while turn := game.bot_turn():
            game.play_bot(turn)
        Session(game, file := SaveFile(fresh_path())).save()
        lines = game.export().splitlines(keepends=True)
        file.path.write_text("".join(it for it in lines if not it.startswith(("bot ", "seed "))))
    async with OnePage(lambda: Progress(print)).run_test(size=SIZE) as pilot:
        while pilot.app.screen.query_one(CatchUp).busy:
            await pilot.pause(0.5)
        await snap(pilot, "progress")


async def main():
    settings.motion = False
    await playing()
    async with open_game(LINES_SHOWN).run_test(size=SIZE) as pilot:
        await pilot.press("r", "2")
        await snap(pilot, "game")
        await pilot.app.push_screen(Drill(Random(32), Edition.FIRST))
        await pilot.press("b")
        await snap(pilot, "drill")
    async with open_game(LINES_SHOWN).run_test(size=SMALL) as pilot:
        await snap(pilot, "small")
        await pilot.app.push_screen(Puzzles())
        await snap(pilot, "puzzle")
    await progress()  # its games give the podium a running score
    async with open_game().run_test(size=SMALL) as pilot:
        await snap(pilot, "podium")
        await pilot.press("enter")
        await snap(pilot, "story")
    async with open_game().run_test(size=SIZE) as pilot:
        await pilot.pause(0.5)
        await pilot.press("v", "s", "up", "up")
        await snap(pilot, "review")
    tracker = Tracker()
    tracker.go_to(Game().draw("road", "pirate2", "fork", "treasure", "road", "tiger", "pirate1"))
    async with OnePage(lambda: Karuba(tracker)).run_test(size=SIZE) as pilot:
        await snap(pilot, "karuba")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CAMEL_TUI_HOME"] = home
        asyncio.run(main())
