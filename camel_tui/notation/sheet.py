"""A whole state as a form with short text fields, for the board editor."""

import re
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError
from camel_tui.notation.lines import parse_line
from camel_tui.notation.words import LETTERS, parse_colour, parse_number, parse_seat, tidy
from camel_tui.rules.entries import Entry, SetPartner, SetPile
from camel_tui.rules.moves import PILES
from camel_tui.rules.position import Position, arrange
from camel_tui.rules.state import Player, State, View


class PlayerLine(NamedTuple):
    coins: str
    tickets: str
    pyramid_tickets: str
    booster: str
    ally: str


class Sheet(NamedTuple):
    board: Position  # not yet checked, and without its dice
    rolled: str
    leg: str
    turn: int
    players: list[PlayerLine]
    piles: list[str]


def fill_in(view: View) -> Sheet:
    players = [
        PlayerLine(
            str(player.coins),
            " ".join(f"{LETTERS[racer]}{face}" for racer, face in player.tickets),
            str(player.pyramid_tickets),
            str(player.booster or ""),
            "" if player.ally is None else view.names[player.ally],
        )
        for player in view.players
    ]
    piles = [
        ", ".join(f"{view.names[card.seat]} {card.racer or '?'}" for card in view.pile(pile))
        for pile in PILES
    ]
    rolled = ", ".join(sorted(view.position.rolled))
    return Sheet(view.position, rolled, str(view.leg), view.turn, players, piles)


def read_sheet(sheet: Sheet, state: State) -> State:
    """The state that the sheet describes. Colours that it shows as `?` are kept from `state`."""
    board, rolled = sheet.board, map(parse_colour, sheet.rolled.replace(",", " ").split())
    goal = state._replace(
        position=arrange(board.edition, dict(board.stacks), dict(board.boosters), rolled),
        players=tuple(Player(player.name, bot=player.bot) for player in state.players),
        cards=(),
        leg=parse_number(sheet.leg.strip(), "the leg"),
        turn=sheet.turn,
    )
    for seat, fields in enumerate(sheet.players):
        try:
            goal = _read_player(goal, seat, fields, state.players[seat])
        except CamelError as error:
            raise CamelError(f"{state.names[seat]}: {error}") from None
    for pile, text in zip(PILES, sheet.piles, strict=True):
        entry = _entry(goal, f"pile {pile} {text}")
        assert isinstance(entry, SetPile)
        goal = SetPile(pile, _with_known_colours(entry, state)).apply(goal)
    return goal


def _read_player(goal: State, seat: int, fields: PlayerLine, before: Player) -> State:
    tickets = re.sub(r"(?<=[0-9]) +(?=[^ ,])", ",", fields.tickets).strip(" ,")
    goal = _entry(goal, f"tickets {seat}{',' * bool(tickets)}{tickets}").apply(goal)
    goal = _entry(goal, f"coins {seat} {fields.coins}").apply(goal)
    goal = _entry(goal, f"pyramid {seat} {fields.pyramid_tickets.strip() or 0}").apply(goal)
    if fields.booster.strip():
        tile = parse_number(fields.booster.strip(), "a booster's tile")
        if goal.booster_owner(tile) is not None:
            raise IllegalError(f"the booster on tile {tile} already has an owner")
        if tile in dict(goal.position.boosters) or tile != before.booster:  # else it was lifted
            goal = _entry(goal, f"owner {tile} {seat}").apply(goal)
    if fields.ally.strip():  # one of the two is enough to name an alliance
        partner = parse_seat(fields.ally, goal.names)
        if {goal.players[seat].ally, goal.players[partner].ally} - {None, seat, partner}:
            raise IllegalError("a player can have only one ally")
        goal = SetPartner(seat, partner).apply(goal)
    return goal


def _with_known_colours(pile: SetPile, state: State) -> tuple[tuple[int, str | None], ...]:
    """Each `?` of a player takes the next of their old colours that the pile does not name."""
    spare: dict[int, list[str | None]] = {seat: [] for seat, _ in pile.cards}
    for seat, _, racer, _ in state.pile(pile.pile):
        if seat in spare and not (racer and (seat, racer) in pile.cards):
            spare[seat].append(racer)
    colours = {seat: iter(racers) for seat, racers in spare.items()}
    return tuple((seat, racer or next(colours[seat], None)) for seat, racer in pile.cards)


def _entry(state: State, text: str) -> Entry:
    entry = parse_line(tidy(text), state)
    assert isinstance(entry, Entry)
    return entry
