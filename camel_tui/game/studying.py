"""Games that need no setting up: from a shared line, or from a bare position."""

from camel_tui.game.game import Game
from camel_tui.game.reading import read_game
from camel_tui.game.setup import Setup
from camel_tui.notation.positions import parse_position
from camel_tui.notation.sharing import is_share, parse_share, shared_lines
from camel_tui.notation.words import numbered_names
from camel_tui.rules.position import Position

SEATS = 4


def typed_game(text: str) -> Game:
    return read_shared(text) if is_share(text) else game_at(parse_position(text))


def read_shared(line: str) -> Game:
    parse_share(line)  # refuses what a game file may hold and a table may not, such as mends
    return read_game("\n".join(shared_lines(line)).encode(), "the shared line")


def game_at(position: Position) -> Game:
    """With players who hold nothing."""
    return Setup(numbered_names(SEATS), edition=position.edition, position=position).start()
