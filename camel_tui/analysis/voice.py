"""How reasons and stories speak of people, moves, chances and coins."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from camel_tui.notation.prose import counted, percent
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.state import Table


class Voice(NamedTuple):
    """Speaks of one seat as "you", and of the others by name."""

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

    def move(self, table: Table, move: Move) -> str:
        """A move on that table, as a noun: 'the blue 3'."""
        match move:
            case Throw():
                return "a roll"
            case Bet(racer):
                return f"the {racer} {table.tickets_left()[racer][0]}"
            case Boost(tile, side):
                return f"a {side:+} booster on {tile}"
            case Ally(partner):
                return f"an alliance with {self.who(partner)}"
            case PlayCard(pile, racer):
                return f"a {pile} card on {racer}" if racer else f"a {pile} card"


_THIRD_PERSON = {"are": "is", "ally": "allies"}


def coins(amount: float) -> str:
    if abs(amount) < 0.05:
        return "next to nothing"
    figure = f"{amount:.1f}".removesuffix(".0")
    return f"{figure} coin" if figure == "1" else f"{figure} coins"


def round_coins(amount: float) -> str:
    """Coins for reading aloud: from 3 up, without the tenths."""
    return coins(round(amount) if amount >= 3 else amount)


def often(chance: float) -> str:
    """A chance as '40% of the time'. It is a forecast, so it never says 0% or 100%."""
    if chance < 0.005:
        return "under 1% of the time"
    return "over 99% of the time" if chance > 0.995 else f"{percent(chance)} of the time"


def times(chance: float) -> str:
    """The chance of something on the next roll: '4 times in 9'."""
    share = Fraction(chance).limit_denominator(36)
    if share == Fraction(1, 2):
        return "half the time"
    if share == 1:
        return "whatever the die shows"
    if share.numerator > 1 and share.denominator > 10:  # nobody can picture 7 in 18
        return often(chance)
    return f"{counted(share.numerator, 'time')} in {share.denominator}"
