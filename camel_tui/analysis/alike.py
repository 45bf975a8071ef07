"""Which moves are the same in effect, so that a list can show them as one."""

from collections.abc import Hashable, Iterable

from camel_tui.analysis.situation import is_a_pass
from camel_tui.analysis.values import ally_payouts
from camel_tui.engine import RaceOdds, leg_odds
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, PlayCard
from camel_tui.rules.state import View

LONG_SHOT = 0.03  # a ticket or a card with less chance to pay counts as dead


def effects(view: View, moves: Iterable[Move], race: RaceOdds | None) -> dict[Move, Hashable]:
    """A key for each move, equal for moves that are alike. Only cards need `race`."""
    edition, leg = view.position.edition, leg_odds(view.position)

    def effect(move: Move) -> Hashable:
        match move:
            case Boost() if is_a_pass(view, move):
                return "a pass"
            case Bet(racer) if leg.places[edition.racers.index(racer), :2].sum() < LONG_SHOT:
                return "a dead ticket"
            case Ally(partner):
                return ally_payouts(edition, view.players[partner]).tobytes()
            case PlayCard(pile, str(racer)) if race:
                right = race.chances[PILES.index(pile), edition.racers.index(racer)]
                return "a dead card" if right < LONG_SHOT else move
        return move

    return {move: effect(move) for move in moves}
