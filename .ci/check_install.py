"""Starts the installed dashboard without a terminal, and waits for the expert's advice."""

import asyncio
from pathlib import Path

import camel_tui
from camel_tui.coach.puzzles import shipped
from camel_tui.game import Setup
from camel_tui.notation.positions import parse_position
from camel_tui.ui.app import CamelApp
from camel_tui.web.server import STATIC

CHECKOUT = Path(__file__).resolve().parents[1]
OPENING = parse_position("2:purple,red,blue 3:yellow,green 14:black 16:white")


async def check():
    assert Path(camel_tui.__file__).parent != CHECKOUT / "camel_tui", (
        "this is not an installed copy"
    )
    app = CamelApp(flags=Setup(("Ann", "Bo", "Cy", "Di"), position=OPENING))
    assert set(app.themes) == {path.stem for path in (CHECKOUT / "themes").glob("*.toml")}
    assert {path.name for path in (CHECKOUT / "camel_tui/web/static").iterdir()} == set(STATIC)
    assert shipped()[0].view.players
    async with app.run_test() as pilot, asyncio.timeout(120):
        await pilot.pause()
        while not (advice := app.screen.scene.advice) or advice.progress < 1:
            await pilot.pause(0.1)
    assert advice.moves[0].win_chance is not None
    print("The installed dashboard runs.")


asyncio.run(check())
