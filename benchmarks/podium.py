"""How long the story of a game keeps a table waiting at the podium.

    python benchmarks/podium.py [GAME] [--pace SECONDS]

It types a finished game into the dashboard as a host would: a move every few seconds, the rivals'
cards face down, and their colours at the end. It needs a pseudo-terminal.
"""

import argparse
import os
import re
from pathlib import Path

from camel_tui.lab.stopwatch import EV, RANKED, launch_dashboard
from camel_tui.notation.moves import format_move
from camel_tui.notation.summary import status
from camel_tui.notation.words import LETTERS
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PILES, PlayCard
from camel_tui.storage.saves import load_game

SAMPLE = Path(__file__).parents[1] / "screenshots" / "game.camel"
HOST = 0  # the seat whose colours are typed as they are played


def type_the_game(terminal, steps, pace):
    names = steps[0].before.names
    terminal.send(f"me {names[HOST]}\r")
    for turn in (step.entry for step in steps if isinstance(step.entry, Turn)):
        face_down = isinstance(turn.action, PlayCard) and turn.seat != HOST
        move = PlayCard(turn.action.pile, None) if face_down else turn.action
        terminal.watch(pace)
        terminal.send(f"{names[turn.seat]}: {format_move(move, names)}\r")
    terminal.watch(pace)
    terminal.send("\r")  # past the last leg's payout
    for pile in PILES:
        if cards := [card for card in steps[-1].after.pile(pile) if card.seat != HOST]:
            terminal.wait_for(f"Turn up the {pile} pile")
            terminal.watch(pace * len(cards))
            terminal.send("".join(LETTERS[card.racer] for card in cards) + "\r")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", type=Path, default=SAMPLE)
    parser.add_argument("--pace", type=float, default=2.0)
    options = parser.parse_args()
    history = load_game(options.game).history
    with launch_dashboard(history.start, os.environ) as terminal:
        terminal.wait_for(f"{EV} *{RANKED}")
        type_the_game(terminal, history.steps, options.pace)
        ceremony = terminal.wait_for(re.escape(status(history.state)))
        print(f"{ceremony:5.1f} s  from the last colour typed to the podium")
        terminal.send("s")
        story = terminal.wait_for("(?s)The story of the game.*coins")
        print(f"{story:5.1f} s  from there to the story")
