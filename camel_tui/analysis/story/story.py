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
    number: int | None = None  # the number of the move that it is about
    seat: int | None = None  # set if this is that player's own line


class Order(NamedTuple):
    """How the racers stood after one roll."""

    number: int
    racers: tuple[str, ...]  # from first to last


class RunningScore(NamedTuple):
    """The score of a group that has played more than one game this evening."""

    games: int
    wins: list[int]  # by seat; a shared win counts for each
    coins: list[int]

    @property
    def leaders(self) -> list[int]:
        scores = list(zip(self.wins, self.coins, strict=True))
        return [seat for seat, score in enumerate(scores) if score == max(scores)]


class Story(NamedTuple):
    lines: list[Line]
    race: dict[int, list[Order]]  # by leg: the order after each roll, for the picture

    @property
    def sentences(self) -> list[str]:
        return [line.text for line in self.lines]

    def as_text(self) -> str:
        """The story for a terminal. Its picture has a row for each place, a column a roll."""
        legs = self.race.items()
        rows = [["leg", *(f"{leg:<{len(orders)}}" for leg, orders in legs)]]
        for place, label in enumerate(ORDINALS):
            cells = ("".join(LETTERS[it.racers[place]] for it in orders) for _, orders in legs)
            rows.append([label, *map(str.upper, cells)])
        picture = ["", *(" ".join(row).rstrip() for row in rows)] if self.race else []
        return "\n".join([*self.sentences, *picture])

    def for_a_chat(self) -> str:
        """The story for a chat. Letters do not line up there, so it draws coloured squares."""
        ends = [orders[-1].racers for orders in self.race.values()]
        rows = ["".join(_SQUARES[racer] for racer in place) for place in zip(*ends, strict=True)]
        picture = ["", "The camels after each leg, with the leader on top:", *rows] if rows else []
        return "\n".join(["🐪 Camel Up", *self.sentences, *picture])
