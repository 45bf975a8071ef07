"""Reference cases, short ways to write a game, and random positions."""

import json
from pathlib import Path

from hypothesis import strategies as st

from camel_tui.folders import config_folder
from camel_tui.game import Role, read_game
from camel_tui.room.keyboard import Keyboard
from camel_tui.rules.editions import TILES, Edition
from camel_tui.rules.position import arrange
from camel_tui.storage.saves import games_folder

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
OPENING = "2:purple,red,blue 3:yellow,green 14:black 16:white"
LAST_STRETCH = "3:yellow 5:purple 7:green 9:black 10:white 12:blue 16:red"


def cases(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def record(moves="", players="Ann, Bo, Cy, Di", setup=OPENING):
    """The text of a game file. `moves` are separated by semicolons."""
    return "\n".join([f"players {players}", f"setup {setup}", *moves.split(";"), ""])


class Typist:
    """A game and the seat on its keyboard's screen, as one object with the methods of both."""

    def __init__(self, game, role=Role.SCRIBE, hidden=False, on_phones=()):
        self.game = game
        self.keyboard = Keyboard(game, role, lambda: on_phones, not hidden, tutor_on=False)

    def __getattr__(self, name):
        seat = self.keyboard.seat
        return getattr(seat if hasattr(seat, name) else self.game, name)


def game(*arguments, **options):
    return Typist(read_game(record(*arguments, **options).encode(), "game"))


def read(text):
    """A file's whole history, secrets and all, which no front end gets to see."""
    return read_game(text if isinstance(text, bytes) else text.encode(), "file").history


def history(*arguments, **options):
    return read(record(*arguments, **options))


def state(*arguments, **options):
    return history(*arguments, **options).state


def saved(path):
    return read(path.read_bytes()).state


def write_settings(values):
    """Adds values to the settings file, as an earlier release or a text editor might."""
    path = config_folder() / "settings.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | values))


def coins(table):
    return [player.coins for player in table.players]


@st.composite
def positions(draw, fewest_rolled=0):
    """Random positions, crowded so that stacks, crazy camels, boosters and both lines matter."""
    edition = draw(st.sampled_from(Edition))
    start = draw(st.sampled_from([1, 5, 11]))
    nearby = st.integers(start, start + 5)
    stacks, boosters = {}, {}
    for camel in draw(st.permutations(edition.camels)):
        stacks.setdefault(draw(nearby), []).append(camel)
    for tile in draw(st.lists(st.integers(start, start + 7), max_size=4)):
        if tile in TILES[1:] and tile not in stacks and not {tile - 1, tile + 1} & set(boosters):
            boosters[tile] = draw(st.sampled_from([1, -1]))
    rolled = draw(st.permutations(edition.dice))[: draw(st.integers(fewest_rolled, 4))]
    return arrange(edition, stacks, boosters, rolled)


ANN_ERRS = "by;br;r1"
"""Moves from `LAST_STRETCH`. Ann bets on the last camel, and Bo takes the ticket that she
missed."""


def save_game(name, moves, players="Ann, Bo"):
    """Puts a short game among the saved ones. Any roll of red ends it."""
    path = games_folder() / f"{name}.camel"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record(moves, players, LAST_STRETCH), encoding="utf-8")
    return path
