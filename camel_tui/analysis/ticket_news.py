"""What the latest rolls did to a player's leg tickets."""

from typing import NamedTuple

from camel_tui.engine import leg_odds
from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import Roll
from camel_tui.rules.position import Position
from camel_tui.rules.state import Ticket, View

# A ticket's health runs from 0, if it is sure to cost a coin, to 1, if it is sure to pay in full.
MADE, WRECKED = 0.75, 0.35
SWING = 0.2  # the least change in health, from one roll, that is news


class News(NamedTuple):
    ticket: Ticket
    made: bool  # False if the roll wrecked the ticket
    roll: Roll


def ticket_news(view: View, seat: int) -> list[News]:
    """The tickets that a roll has made or wrecked since the seat's last turn, best first. News that
    a later roll has undone is left out."""
    best = {it.racer: it for it in sorted(view.players[seat].tickets)}  # one for each racer
    news, past = [], view.past
    while best and past and past.before.leg == view.leg:
        if isinstance(roll := past.action, Roll):
            before = past.before.position
            after = move_camels(before, roll).position
            for ticket in set(best.values()).intersection(past.before.players[seat].tickets):
                was, became, now = (_health(ticket, it) for it in (before, after, view.position))
                made = min(became, now) >= MADE and became - was >= SWING
                if made or (max(became, now) <= WRECKED and was - became >= SWING):
                    news.append(News(best.pop(ticket.racer), made, roll))
        past = None if past.before.turn == seat else past.before.past
    return sorted(news, key=lambda it: (-it.ticket.face, it.ticket.racer))


def _health(ticket: Ticket, position: Position) -> float:
    first, second = leg_odds(position).places[position.edition.racers.index(ticket.racer), :2]
    return float(first + second * 2 / (ticket.face + 1))
