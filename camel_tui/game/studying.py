"""Games that need no setting up: from a shared line, or from a bare position."""

from camel_tui.game.game import Game
from camel_tui.game.setup import Setup
from camel_tui.notation.positions import parse_position
from camel_tui.notation.sharing import is_share, parse_shared_entries
from camel_tui.notation.words import numbered_names
from camel_tui.rules.position import Position

SEATS = 4


def typed_game(text: str) -> Game:
    return read_shared(text) if is_share(text) else game_at(parse_position(text))


def read_shared(line: str) -> Game:
    start, entries = parse_shared_entries(line)
    history = Setup(tuple(start.names), position=start.position).history()
    for entry in entries:
        history.apply(entry)
    return Game(history)


def game_at(position: Position) -> Game:
    """With players who hold nothing."""
    return Setup(numbered_names(SEATS), edition=position.edition, position=position).start()
