"""The picture of the island, for any state of the game. It is laid out on a grid of 80 by 26, which
fits the smallest window, and stretched for larger ones."""

from math import pi, sin
from random import Random

from camel_tui.karuba.game import PIRATE_STEPS, TREASURES_TO_WIN, Game
from camel_tui.ui.karuba import art
from camel_tui.ui.karuba.pixels import Pixels, Sprite, mirrored

_GRID = 80, 26
_HORIZON, _WATERLINE, _BEACH = 13, 21, 18
_FIRST_BOW, _STEP = 16, 3
_TIGERS = (60, 51, 69)
_MOST_ROADS = 14
_BANNERS = {"win": "HOORAY!", "pirates": "ARRR!", "blocked": "OH NO!", "undecided": "END"}


class Picture:
    """One frame of the island. `moment` runs from 0 to 1 through the last tile's animation."""

    def __init__(self, game: Game, moment: float, width: int, height: int) -> None:
        self.pixels = Pixels(width, height, "1")
        self._game, self._moment = game, moment
        self._last = game.drawn[-1] if game.drawn and moment < 1 else None
        self._across = width / _GRID[0]
        self._down = min(height / _GRID[1], self._across * 1.4)
        self._top = height - self._down * _GRID[1]  # a tall window gets more sky
        self._scale = max(1, int(2 * min(self._across, self._down) + 0.3) / 2)
        self._sky()
        self._sea()
        self._jungle()
        self._roads()
        self._ship()
        self._treasures()
        self._ending()

    def _sky(self) -> None:
        for colour, top in (("1", 0), ("2", 5), ("3", 10)):
            self._box(0, top, 80, _HORIZON - top, colour)
        ending, size = self._game.ending, 3 * self._scale
        if ending == "blocked":
            stars = Random(1)
            for _ in range(16):
                self.pixels.box(*self._at(stars.uniform(44, 80), stars.uniform(0, 10)), 1, 1, "w")
            self.pixels.oval(*self._at(39, 4), size, size, "s")
        elif ending == "win":
            for ring, colour in enumerate("roylbp3"):  # a rainbow
                self._oval(61, _HORIZON, 22 - ring * 1.2, 13 - ring * 0.8, colour)
        else:
            self.pixels.oval(*self._at(*((10, 11) if ending else (38, 4))), size, size, "y")
        for x, y in () if ending else ((22, 3), (60, 2)):
            self.pixels.oval(*self._at(x, y + 0.5), 1.8 * size, size / 3, "w")
            self.pixels.oval(*self._at(x - 1, y - 0.3), size, size / 2.2, "w")

    def _sea(self) -> None:
        self._box(0, _HORIZON, 80, 14, "b")
        ripples = Random(2)
        for row in range(_HORIZON + 1, 26, 2):
            for x in range(ripples.randrange(-6, 6), 80, 13):
                drift = sin(2 * pi * self._moment) * (row % 4 - 1)
                self.pixels.box(*self._at(x + drift, row), 3 * self._scale, 1, "B")
        self._oval(63, 22, 25, 8.5, "B")
        self._oval(63, 21.5, 22.8, 7.4, "w")
        self._oval(63, 21.3, 22, 7, "s")

    def _jungle(self) -> None:
        self._stamp(art.PALM, 46, 14)
        self._stamp(mirrored(art.PALM), 76, 13)
        for x, y, size in ((49, 14, 5), (54, 11, 6), (62, 10, 7), (70, 11, 6), (76, 14, 5)):
            self._oval(x, y, size, size * 0.62, "l")
            self._oval(x + 0.4, y + 0.8, size, size * 0.62, "G")
        self._oval(63, 15, 18.5, 3.4, "g")
        tigers = _TIGERS[: self._game.drawn.count("tiger")]
        for x in tigers:
            leap = self._hop(2) * 3 if self._last == "tiger" and x == tigers[-1] else 0
            self._stamp(art.TIGER, x + 2, 11 + abs(x - 60) / 9 - leap)

    def _roads(self) -> None:
        """Draws each open road, from the beach into the trees. A new road tile makes them grow."""
        count = min(self._game.progress.roads, _MOST_ROADS)
        reach = self._moment if self._last in ("road", "fork", "crossroads") else 1
        for road in range(count):
            x = 62.5 + (road - (count - 1) / 2) * min(7, 30 / count)
            for step in range(int(5 + 20 * reach)):
                bend = sin(step / 4) * 0.7 * (1 if count < 8 else 0.5)
                width = self._scale * (2 if count < 9 and step < 19 else 1)
                left, top = self._at(x + bend, _BEACH - step / 4.5)
                self.pixels.box(left - width / 2, top, width, 1, "s")

    def _ship(self) -> None:
        steps = min(self._game.progress.pirates, PIRATE_STEPS)
        for step in range(1, PIRATE_STEPS + 1):
            x, y = self._at(_FIRST_BOW + step * _STEP - 4, 24)
            top = int(y) // 2 * 2
            self.pixels.box(int(x), top, 1, 2, "r" if step <= steps else "b")
            self.pixels.write(str(step), int(x), top, "w")
        ship, sailed = art.SHIP, float(steps)
        if self._game.ending == "win":  # they give up, and sail home
            ship, sailed = mirrored(ship), steps - (steps + 2) * self._moment
        elif self._last:
            before = self._game._replace(drawn=self._game.drawn[:-1]).progress.pirates
            sailed -= (steps - before) * (1 - min(1, self._moment * self._haste)) ** 2
        bow, keel = self._at(_FIRST_BOW + sailed * _STEP, _WATERLINE + 1)
        middle = bow - len(ship[0]) * self._scale / 2
        self.pixels.stamp(ship, middle, keel - self._hop(3) * (sailed != steps), self._scale)
        self.pixels.box(middle - 7 * self._scale, keel, 13 * self._scale, 1, "3")

    def _treasures(self) -> None:
        found, won = self._game.progress.treasures, self._game.ending == "win"
        for place in range(TREASURES_TO_WIN):
            x, shirt = 51.5 + place * 12.2, art.SHIRTS[place]
            new = self._last == "treasure" and place == found - 1
            jump = self._hop(7 if won else 3) * 2 if new or won else 0
            if place < found:
                self._stamp(art.CHEST, x, 25 - (self._hop(1) * 4 if new and not won else 0))
            else:
                self._stamp(art.MARK, x, 24.5)
            body = art.CHEERING if place < found and (new or won) else art.EXPLORER
            self._stamp(art.dyed(body, shirt), x - 5.7, 25 - jump)
            for spark in range(3) if new else ():
                self._stamp(art.SPARKLE, x + (spark - 1) * 7 * self._moment, 19 - 6 * self._moment)

    def _ending(self) -> None:
        if not (ending := self._game.ending):
            return
        if ending == "pirates":
            self._stamp(art.FLAG, 71, 8 - 30 * (1 - min(1, self._moment * 1.5)) ** 2)
        confetti = Random(3)
        for _ in range(int(30 * self._scale)) if ending == "win" else ():
            x, y, fall = confetti.uniform(0, 80), confetti.uniform(7, 17), confetti.uniform(30, 70)
            left, top = self._at(x + sin(y + 9 * self._moment), y - fall * (1 - self._moment))
            self.pixels.box(left, top, 1, 1, confetti.choice("ryplow"))
        words = art.lettering(_BANNERS[ending])
        scale = max(1, min(int(self._scale + 0.5), int(40 * self._across / len(words[0]))))
        x = 2 * self._across + len(words[0]) * scale / 2
        bottom = (self._down + 5 * scale) * min(1, self._moment * 4) - self._hop(4) * scale
        ink = "w" if ending in ("pirates", "blocked") else "r"
        self.pixels.stamp(art.dyed(words, ink), x, bottom, scale)

    @property
    def _haste(self) -> float:
        """How much to speed the ship up. An ending's animation is longer than a tile's, and the
        ship must arrive before the flag goes up."""
        return 3 if self._game.ending else 1

    def _hop(self, times: int) -> float:
        return abs(sin(pi * times * self._moment)) if self._moment < 1 else 0

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return x * self._across, self._top + y * self._down

    def _box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pixels.box(*self._at(x, y), width * self._across, (height + 0.5) * self._down, colour)

    def _oval(self, x: float, y: float, across: float, up: float, colour: str) -> None:
        self.pixels.oval(*self._at(x, y), across * self._across, up * self._down, colour)

    def _stamp(self, sprite: Sprite, x: float, bottom: float) -> None:
        self.pixels.stamp(sprite, *self._at(x, bottom), self._scale)
