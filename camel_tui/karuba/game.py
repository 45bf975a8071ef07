"""The rules: draw tiles until there are three treasures, no open road, or pirates ashore."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from camel_tui.errors import IllegalError, MalformedError, quoted

MAX_TILES = 100
TREASURES_TO_WIN = 3
PIRATE_STEPS = 9


class Progress(NamedTuple):
    """How a game stands, or how a tile changes that."""

    treasures: int = 0
    roads: int = 0
    pirates: int = 0

    def after(self, tile: str) -> "Progress":
        treasures, roads, pirates = EFFECTS[tile]
        return Progress(self.treasures + treasures, self.roads + roads, self.pirates + pirates)

    @property
    def ending(self) -> str | None:
        if self.treasures >= TREASURES_TO_WIN:
            return "win"
        if self.roads <= 0:
            return "blocked"
        return "pirates" if self.pirates >= PIRATE_STEPS else None


START = Progress(roads=4)
EFFECTS = {
    "treasure": Progress(treasures=1, roads=-1),
    "tiger": Progress(roads=-1),
    "road": Progress(),
    "fork": Progress(roads=1),
    "crossroads": Progress(roads=2),
    "pirate1": Progress(pirates=1),
    "pirate2": Progress(pirates=2),
    "pirate3": Progress(pirates=3),
}
NAMES = {tile: tile for tile in EFFECTS} | {
    "pirate1": "1 pirate",
    "pirate2": "2 pirates",
    "pirate3": "3 pirates",
}
"""What the screen calls each tile. Saves and JSON keep the keys."""

_SYNONYMS = {"chest": "treasure", "path": "road", "crossing": "crossroads"}
BOX = dict(zip(EFFECTS, (3, 3, 11, 4, 1, 3, 2, 1), strict=True))
ENDINGS = {
    "win": "three treasures",
    "blocked": "no open road",
    "pirates": "the pirates land",
    "undecided": "the tiles run out",
}


class Game(NamedTuple):
    deck: Mapping[str, int] = BOX
    drawn: tuple[str, ...] = ()

    @property
    def progress(self) -> Progress:
        progress = START
        for tile in self.drawn:
            progress = progress.after(tile)
        return progress

    @property
    def left(self) -> dict[str, int]:
        return {tile: count - self.drawn.count(tile) for tile, count in self.deck.items()}

    @property
    def ending(self) -> str | None:
        return self.progress.ending or (None if any(self.left.values()) else "undecided")

    def draw(self, *tiles: str) -> "Game":
        game = self
        for tile in tiles:
            if ending := game.progress.ending:
                how = f"after {len(game.drawn)} tiles ({ENDINGS[ending]})"
                raise IllegalError(f"no {tile} can be drawn: the game is over {how}")
            if not game.left[tile]:
                what = f"tile with {NAMES[tile]}" if EFFECTS[tile].pirates else tile
                raise IllegalError(f"the deck has no {what} left")
            game = game._replace(drawn=(*game.drawn, tile))
        return game


def parse_tiles(text: str) -> list[str]:
    return [_parse_tile(word) for word in _items(text)]


def parse_deck(changes: Iterable[str]) -> dict[str, int]:
    """The box's deck, with counts such as `fork=3` changed."""
    counts: dict[str, int] = {}
    for change in _items(",".join(changes)):
        name, _, count = change.partition("=")
        if not re.fullmatch("[0-9]{1,18}", count):
            raise MalformedError(f"{quoted(change)} is not a tile and a count, as in fork=3")
        if (tile := _parse_tile(name)) in counts:
            raise MalformedError(f"the deck names {tile} twice")
        counts[tile] = int(count)
    deck = BOX | counts
    if (size := sum(deck.values())) > MAX_TILES:
        raise IllegalError(f"a deck can have at most {MAX_TILES} tiles, not {size:,}")
    return deck


def _items(text: str) -> list[str]:
    text = re.sub(" ?= ?", "=", " ".join(text.lower().split()))
    text = re.sub(r"pirate (?=[0-9])", "pirate", text)
    text = re.sub(r"(?<![\w=])([123]) ?(?:pirate|ship)s?\b", r"pirate\1", text)
    return text.replace(",", " ").split()


def _parse_tile(word: str) -> str:
    for spelling in (word, word.removesuffix("s")):
        if (tile := _SYNONYMS.get(spelling, spelling)) in EFFECTS:
            return tile
    raise MalformedError(f"{quoted(word)} is not one of the tiles {', '.join(EFFECTS)}")
