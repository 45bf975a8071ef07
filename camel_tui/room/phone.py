"""What the lines from a phone do. A phone may make its own moves, and ask for a few things."""

from camel_tui.errors import CamelError, quoted
from camel_tui.notation.lines import Line
from camel_tui.room.answers import Answer, Done, NotAllowedError, Show, TooLateError
from camel_tui.room.completion import with_whole_name
from camel_tui.room.look import Look


def make_move(look: Look, given: str | Line) -> Answer:
    seat = look.seat
    given = with_whole_name(given, seat.view.names) if isinstance(given, str) else given
    if (move := seat.move_in(given)) is None:
        raise CamelError(f"{quoted(str(given))} is not a move")
    seat.enter(seat.line_for(move))  # as a value, so that no text from a phone reaches the save
    return Done()


def answer_word(look: Look, word: str) -> Answer:
    view = look.seat.view
    if word in ("hint", "optimal", "hand") and view.seat is None:
        raise NotAllowedError("take a seat first")
    if word in ("hint", "optimal", "odds") and not look.advice:
        raise NotAllowedError("the host has not allowed odds and hints")
    match word:
        case "hint" | "optimal" if look.waiting or view.over:
            raise TooLateError("it is not your turn")
        case "hint" | "optimal":
            return Show("advice", view)
        case "hand" | "odds" | "rules":
            return Show(word, view)
    raise NotAllowedError(f"'{word}' is for the host")
