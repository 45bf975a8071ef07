"""How a reason speaks of people, chances and coins."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from camel_tui.notation.prose import percent


class Voice(NamedTuple):
    """One seat is "you", and the others go by name."""

    names: Sequence[str]
    you: int | None

    def who(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str, *, first: bool = False) -> str:
        """'you get', 'Bo gets'."""
        if seat == self.you:
            return f"{'You' if first else 'you'} {verb}"
        return f"{self.names[seat]} {_THIRD_PERSON.get(verb, f'{verb}s')}"

    def urges(self, seat: int, deed: str) -> str:
        """'Wait.', 'Bo should wait.'"""
        return (
            f"{deed[0].upper()}{deed[1:]}."
            if seat == self.you
            else f"{self.names[seat]} should {deed}."
        )


_THIRD_PERSON = {"are": "is", "have": "has", "miss": "misses", "ally": "allies"}


def coins(amount: float) -> str:
    if abs(amount) < 0.05:
        return "next to nothing"
    figure = f"{amount:.1f}".removesuffix(".0")
    return f"{figure} coin" if figure == "1" else f"{figure} coins"


def often(chance: float) -> str:
    """A forecast, so never all of the time, or none of it."""
    if chance < 0.005:
        return "under 1% of the time"
    return "over 99% of the time" if chance > 0.995 else f"{percent(chance)} of the time"


def times(chance: float) -> str:
    """Of the faces of one roll: '4 times in 9'."""
    share = Fraction(chance).limit_denominator(36)
    if share == Fraction(1, 2):
        return "half the time"
    if share == 1:
        return "whatever the die shows"
    count = {1: "once", 2: "twice"}.get(share.numerator, f"{share.numerator} times")
    return f"{count} in {share.denominator}"
