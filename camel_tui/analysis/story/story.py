"""What a story is made of, and its forms as plain text."""

from typing import NamedTuple

from camel_tui.notation.prose import ORDINALS
from camel_tui.notation.words import LETTERS

_SQUARES = {
    "blue": "🟦", "green": "🟩", "red": "🟥", "yellow": "🟨",
    "purple": "🟪", "orange": "🟧", "white": "⬜",
}  # fmt: skip


class Line(NamedTuple):
    text: str  # one sentence
    number: int | None = None  # in the history, of the move that it is about
    seat: int | None = None  # if it is that player's own line


class Order(NamedTuple):
    """How the racers stood after one roll."""

    number: int
    racers: tuple[str, ...]  # from first to last


class RunningScore(NamedTuple):
    """Of a group that has played more than one game this evening."""

    games: int
    wins: list[int]  # by seat; a shared win counts for each
    coins: list[int]

    @property
    def leaders(self) -> list[int]:
        scores = list(zip(self.wins, self.coins, strict=True))
        return [seat for seat, score in enumerate(scores) if score == max(scores)]


class Story(NamedTuple):
    lines: list[Line]
    race: dict[int, list[Order]]  # by leg: what the picture of the race shows

    @property
    def sentences(self) -> list[str]:
        return [line.text for line in self.lines]

    def as_text(self) -> str:
        """For a terminal. The picture has a row for each place, and a column for each roll."""
        legs = self.race.items()
        rows = [["leg", *(f"{leg:<{len(orders)}}" for leg, orders in legs)]]
        for place, label in enumerate(ORDINALS):
            cells = ("".join(LETTERS[it.racers[place]] for it in orders) for _, orders in legs)
            rows.append([label, *map(str.upper, cells)])
        picture = ["", *(" ".join(row).rstrip() for row in rows)] if self.race else []
        return "\n".join([*self.sentences, *picture])

    def for_a_chat(self) -> str:
        """A chat's letters do not line up, so the picture is of coloured squares, one for a leg."""
        ends = [orders[-1].racers for orders in self.race.values()]
        rows = ["".join(_SQUARES[racer] for racer in place) for place in zip(*ends, strict=True)]
        picture = ["", "The camels after each leg, with the leader on top:", *rows] if rows else []
        return "\n".join(["🐪 Camel Up", *self.sentences, *picture])
