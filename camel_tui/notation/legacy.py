"""The JSON set-up files and saves of the jswang/camelup solver."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.words import MAX_NUMBER, lowered, numbered_names, parse_colour
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import PILES
from camel_tui.rules.position import Position, arrange
from camel_tui.rules.state import Card, Player, State, Ticket, new_state

Value = TypeVar("Value")

_CODES = ("red", "yellow", "blue", "green", "purple", "white", "black", "grey", "+", "-")
_KINDS = {int: "a whole number", list: "a list", dict: "an object"}


def is_legacy(text: str) -> bool:
    return text.lstrip().startswith("{")


def parse_legacy_position(text: str, edition: Edition = Edition.SECOND) -> Position:
    """Reads the position from a set-up file or from a save."""
    with _document(text) as document:
        if "board" in document:
            return _saved_position(document)
        return _position(document, lambda key: our_word(lowered(key).strip()), edition, rolled=[])


def parse_legacy_save(text: str) -> State:
    with _document(text) as save:
        if "board" not in save and "players" not in save:
            raise MalformedError("this holds no game: it has no 'players' and no 'board'")
        if save.get("game_over"):
            raise MalformedError("this old save's game is over, and its result was not saved")
        seats = _expect(save["players"], list, "'players'")
        state = new_state(numbered_names(len(seats)), _saved_position(save))
        players = tuple(map(_player, state.players, seats, [state] * len(seats)))
        _check_links(players)
        cards = tuple(
            Card(_below(len(seats), seat, f"a seat in '{pile}_bets'"), pile, None, state.position)
            for pile in PILES
            for seat in _expect(save[f"{pile}_bets"], list, f"'{pile}_bets'")
        )
        allies = state.allies or any(player.ally is not None for player in players)
        return state._replace(players=players, cards=cards, allies=allies)


@contextmanager
def _document(text: str) -> Iterator[dict[str, Any]]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"this is not valid JSON: {error}") from None
    try:
        yield _expect(document, dict, "the file")
    except KeyError as error:
        raise MalformedError(f"{error} is missing from this old save") from None


def _saved_position(save: dict[str, Any]) -> Position:
    edition = Edition.SECOND
    pyramid = [_decode(code) for code in _expect(save["dice"], list, "'dice'")]
    if strays := [die for die in pyramid if die not in edition.dice]:
        raise MalformedError(f"'dice' lists {strays[0]}, which is not a die")
    rolled = [die for die in edition.dice if die not in pyramid]
    return _position(_expect(save["board"], dict, "'board'"), _decode, edition, rolled)


def _position(
    board: dict[str, Any], name_of: Callable[[str], str], edition: Edition, rolled: list[str]
) -> Position:
    stacks: dict[int, list[str]] = defaultdict(list)
    boosters: dict[int, int] = {}
    for key, value in board.items():
        if (name := name_of(key)) not in ("+", "-"):
            stacks[_expect(value, int, f"the tile of {quoted(name)}")].append(parse_colour(name))
            continue
        for tile in _expect(value, list, f"'{name}'"):
            if _expect(tile, int, "a booster's tile") in boosters:
                raise MalformedError(f"tile {tile} has two boosters")
            boosters[tile] = 1 if name == "+" else -1
    return arrange(edition, stacks, boosters, rolled)


def _player(player: Player, saved: object, state: State) -> Player:
    fields: dict[str, Any] = _expect(saved, dict, player.name)
    ally, boost = fields["ally"], fields["boost"]
    if ally is not None:
        _below(len(state.players), ally, f"{player.name}'s ally")
    # Unlike the board, a player's booster counts tiles from 0.
    tile = None if boost is None else _expect(boost, int, f"{player.name}'s boost") + 1
    if tile is not None and tile not in dict(state.position.boosters):
        raise MalformedError(f"{player.name} has a booster on tile {tile}, but the board has none")
    # The old solver has no floor at 0 coins.
    coins = max(0, _expect(fields["points"], int, f"{player.name}'s points"))
    _below(MAX_NUMBER + 1, coins, f"{player.name}'s points")  # or our save could not be read back
    tickets = tuple(map(_ticket, _expect(fields["bets"], list, f"{player.name}'s bets")))
    return player._replace(coins=coins, tickets=tickets, ally=ally, booster=tile)


def _ticket(bet: object) -> Ticket:
    if not isinstance(bet, list) or len(bet) != 2:
        raise MalformedError(f"a bet must be a colour and a value, not {quoted(str(bet))}")
    return Ticket(_decode(bet[0]), _expect(bet[1], int, "a bet's value"))


def _check_links(players: tuple[Player, ...]) -> None:
    for seat, player in enumerate(players):
        if player.ally is not None and players[player.ally].ally != seat:
            raise MalformedError(f"{player.name}'s ally is not allied with them in return")
        if player.booster and any(other.booster == player.booster for other in players[:seat]):
            raise MalformedError(f"two players own the booster on tile {player.booster}")


def _decode(code: object) -> str:
    if str(code) not in map(str, range(len(_CODES))):
        raise MalformedError(f"{quoted(str(code))} is not a colour code from 0 to 9")
    return _CODES[int(str(code))]


def _below(limit: int, value: object, meaning: str) -> int:
    number = _expect(value, int, meaning)
    if not 0 <= number < limit:
        raise MalformedError(f"{meaning} must be from 0 to {limit - 1}, not {quoted(str(value))}")
    return number


def _expect(value: object, kind: type[Value], meaning: str) -> Value:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise MalformedError(f"{meaning} must be {_KINDS[kind]}, not {quoted(json.dumps(value))}")
    return value
