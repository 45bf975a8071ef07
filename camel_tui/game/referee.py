"""What a game on the computer refuses, though a record of a real table has to allow it."""

from camel_tui.errors import IllegalError
from camel_tui.notation.lines import Line, OpenRoll
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import Table


def check_move(line: Line | None, table: Table) -> None:
    """A repeated card is refused as far as `table` shows it, and without naming its colour."""
    if table.over or not isinstance(line, Turn | OpenRoll):
        return
    if line.seat != table.turn:
        raise IllegalError(f"it is {table.mover.name}'s turn")
    match line:
        case Turn(_, PlayCard(pile, None)):
            raise IllegalError(f"say which card, as in '{pile} blue'")
        case Turn(seat, PlayCard(_, racer)):
            if any((card.seat, card.racer) == (seat, racer) for card in table.cards):
                raise IllegalError(f"{table.mover.name} has already played that card")
