"""Parses a line as a person typed it. A line that cannot be read is refused with a suggestion."""

from collections.abc import Iterator

from camel_tui.errors import CamelError, MalformedError, printable
from camel_tui.notation.lines import (
    COMMANDS,
    USAGE,
    Command,
    Line,
    OpenRoll,
    OpenStart,
    command_word,
    format_entry,
    parse_exact,
)
from camel_tui.notation.moves import (
    NearMissError,
    UnknownLineError,
    UsageError,
    format_move,
)
from camel_tui.notation.respelling import (
    may_start_with_a_name,
    respellings,
    without_step,
    without_typos,
)
from camel_tui.notation.typos import did_you_mean
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.state import Table


def parse_line(text: str, state: Table) -> Line:
    """Read a tidy line. `state` supplies the names, the edition and whose turn it is."""
    try:
        return _parse_any_spelling(text, state)
    except NearMissError:
        raise
    except MalformedError as error:
        if not (hint := did_you_mean(_guesses(text, state))):
            raise
        if isinstance(error, UnknownLineError | UsageError):
            raise UnknownLineError(text, hint) from None
        raise MalformedError(f"{error}{hint}") from None


def _parse_any_spelling(text: str, state: Table) -> Line:
    """Tries the standard spelling first, so that no synonym can change what a saved line means."""
    found: list[Line] = []
    try:
        found.append(parse_exact(without_step(text), state))
    except MalformedError as error:
        refusal = error
    else:
        if not isinstance(found[0], Turn) or not may_start_with_a_name(text):
            return found[0]
        refusal = UnknownLineError(text)
    for other in respellings(text, state.names):
        try:
            found.append(parse_exact(other, state))
        except NearMissError as miss:
            refusal = miss
        except MalformedError as error:
            refusal = error if isinstance(refusal, UnknownLineError) else refusal
    if not found:
        raise refusal
    if len(set(found)) > 1:
        raise NearMissError(text, [_spell(line, state, text) for line in found])
    return found[0]


def _guesses(text: str, state: Table) -> Iterator[str]:
    if command := command_word(text.strip("/:()").partition(" ")[0]):  # `/help`, `undo 2`
        yield command
    for fixed in [*without_typos(text, state.names, [*USAGE, *COMMANDS]), f"setup {text}"]:
        try:
            yield _spell(_parse_any_spelling(fixed, state), state, fixed)
        except NearMissError as miss:
            yield from miss.guesses
        except CamelError:
            continue


def _spell(line: Line, state: Table, typed: str) -> str:
    match line:
        case Turn(seat, action) if seat == state.turn:
            return format_move(action, state.names)
        case Entry():
            return format_entry(line, state.names)
        case OpenRoll(seat):
            return "roll" if seat == state.turn else f"{state.names[seat]}: roll"
        case OpenStart():
            return "setup random"
        case Command(word):
            return word
    return printable(typed)
