"""Finds the crib's thresholds: those that would have gained most in some recorded games.

Each turn is judged on its own, and the rest of the game stays as it went. A ticket, booster or ally
gains what the expert says, which has no luck in it. A card gains what it would have been paid,
since that depends on the cards that the rivals played later.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from camel_tui.analysis.grades import Loss
from camel_tui.analysis.judge import ruling_on
from camel_tui.coach.crib.counting import Count, count
from camel_tui.coach.crib.maxims import Record, Thresholds, first_to_apply, maxims_of
from camel_tui.expert.lines import finish
from camel_tui.expert.search import rank
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import Move, PlayCard, Throw
from camel_tui.rules.scoring import CARD_PRIZES
from camel_tui.rules.state import State, View
from camel_tui.rules.steps import Step

CHOICES = [Thresholds(racers, tile) for racers in range(2, 6) for tile in range(6, 17)]
_A_ROLL = 0.8  # what a roll adds to the final lead, in coins, compared with passing


class Turn(NamedTuple):
    counted: Count  # with every card still in hand
    gains: dict[Move, float]  # what each move adds to the final lead, compared with passing


def turns_by_seat(game: list[Step]) -> list[list[Turn]]:
    end = game[-1].after
    seats: list[list[Turn]] = [[] for _ in end.players]
    for step in game:
        view = step.before.seen_by(step.before.turn)
        leads = {it.move: it.lead for it in rank(view, 1).verdicts}
        seats[view.turn].append(turn_of(view, leads, end))
    return seats


def turn_of(view: View, leads: dict[Move, float], end: State) -> Turn:
    counted = count(view._replace(cards=tuple(it for it in view.cards if it.seat != view.turn)))
    gains = {move: lead - leads[Throw()] + _A_ROLL for move, lead in leads.items()}
    return Turn(counted, gains | {card: _paid(view, card, end) for card in counted.cards})


def _paid(view: View, card: PlayCard, end: State) -> float:
    """What a card would have paid, plus a share of what it would have cost later right cards."""
    if card.racer != end.position.ranking[0 if card.pile == "winner" else -1]:
        return -1
    right = [
        number >= len(view.cards)
        for number, it in enumerate(end.cards)
        if it.seat != view.turn and (it.pile, it.racer) == (card.pile, card.racer)
    ]
    prize, last_prize = CARD_PRIZES[right.count(False)], CARD_PRIZES[len(right)]
    return prize + (prize - last_prize) / (len(view.players) - 1)


def gain(turns: Iterable[Turn], thresholds: Thresholds) -> float:
    """What one seat would have gained in one game by following these thresholds."""
    total, spent = 0.0, set[str | None]()
    for counted, gains in turns:
        if spent:
            hand = [card for card in counted.cards if card.racer not in spent]
            counted = counted._replace(cards=hand)
        _, move = first_to_apply(counted, thresholds)
        if isinstance(move, PlayCard):
            spent.add(move.racer)
        total += gains[move]
    return total


def fit(seats: Sequence[Sequence[Turn]]) -> Thresholds:
    return max(CHOICES, key=lambda it: sum(gain(turns, it) for turns in seats))


def marks(views: Iterable[View], thresholds: Thresholds) -> list[tuple[str, bool]]:
    """For each turn, the maxim that applies, and whether it is about as good as the best move."""
    followed = ((view, *first_to_apply(count(view), thresholds)) for view in views)
    costs = ((it.name, finish(ruling_on(view, move)).costs[move]) for view, it, move in followed)
    return [(name, Loss(cost).slight) for name, cost in costs]


def records(marked: Sequence[tuple[str, bool]], edition: Edition) -> dict[str, Record]:
    turns, right = Counter(name for name, _ in marked), Counter(name for name, it in marked if it)
    return {
        name: Record(
            round(turns[name] / len(marked), 3), round(right[name] / max(1, turns[name]), 3)
        )
        for name in (maxim.name for maxim in maxims_of(edition))
    }
