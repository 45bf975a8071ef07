"""A whole table as the short text fields of the board editor, and back."""

import re
from typing import NamedTuple

from camel_tui.errors import IllegalError, blaming
from camel_tui.notation.lines import parse_cards, parse_ticket
from camel_tui.notation.words import LETTERS, parse_colour, parse_number, parse_seat
from camel_tui.rules import entries
from camel_tui.rules.moves import PILES
from camel_tui.rules.position import Position, arrange
from camel_tui.rules.state import Player, View


class PlayerFields(NamedTuple):
    coins: str
    tickets: str
    pyramid_tickets: str
    booster: str
    ally: str


class BoardFields(NamedTuple):
    track: Position  # not yet checked, and without its dice
    rolled: str
    leg: str
    turn: int
    players: list[PlayerFields]
    piles: list[str]


def format_fields(view: View) -> BoardFields:
    players = [
        PlayerFields(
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
    return BoardFields(view.position, rolled, str(view.leg), view.turn, players, piles)


def parse_fields(fields: BoardFields, view: View) -> View:
    """The table that the fields describe, with the names and the settings of `view`."""
    track, rolled = fields.track, map(parse_colour, fields.rolled.replace(",", " ").split())
    goal = view._replace(
        position=arrange(track.edition, dict(track.stacks), dict(track.boosters), rolled),
        players=tuple(Player(player.name, bot=player.bot) for player in view.players),
        cards=(),
        leg=parse_number(fields.leg.strip(), "the leg"),
        turn=fields.turn,
    )
    for seat, player in enumerate(fields.players):
        with blaming(view.names[seat]):
            goal = _parse_player(goal, seat, player, view.players[seat])
    for pile, text in zip(PILES, fields.piles, strict=True):
        cards = parse_cards([card.split() for card in text.split(",")], view.names)
        goal = entries.SetPile(pile, cards).apply(goal)
    return goal


def _parse_player(goal: View, seat: int, fields: PlayerFields, before: Player) -> View:
    typed = (ticket.split() for ticket in re.split(r",|(?<=[0-9]) ", fields.tickets))
    rolls = parse_number(fields.pyramid_tickets.strip() or "0", "a count")
    goal = entries.SetTickets(seat, tuple(map(parse_ticket, filter(None, typed)))).apply(goal)
    goal = entries.SetCoins(seat, parse_number(fields.coins.strip(), "coins")).apply(goal)
    goal = entries.SetPyramidTickets(seat, rolls).apply(goal)
    if fields.booster.strip():
        tile = parse_number(fields.booster.strip(), "a booster's tile")
        if goal.booster_owner(tile) is not None:
            raise IllegalError(f"the booster on tile {tile} already has an owner")
        # An owner's old tile is ignored if that booster has been taken off the track.
        if tile in dict(goal.position.boosters) or tile != before.booster:
            goal = entries.SetOwner(tile, seat).apply(goal)
    if fields.ally.strip():  # an alliance need only be typed for one of its two players
        partner = parse_seat(fields.ally, goal.names)
        if {goal.players[seat].ally, goal.players[partner].ally} - {None, seat, partner}:
            raise IllegalError("a player can have only one ally")
        goal = entries.SetPartner(seat, partner).apply(goal)
    return goal
