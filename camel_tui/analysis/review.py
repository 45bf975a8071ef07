"""A game in hindsight: what each decision cost, and what the dice gave."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.reasons import explain
from camel_tui.analysis.values import Valued
from camel_tui.expert.chances import luck, win_chances
from camel_tui.expert.search import QUICK_DEPTH
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View

GRADES = (
    (0.08, "blunder"),
    (0.04, "mistake"),
    (0.015, "inaccuracy"),
    (0.0005, "good"),
    (0, "best"),
)


class Decision(NamedTuple):
    number: int  # in the history
    before: View
    after: View
    action: Action
    played: Valued
    best: Valued
    why: str  # for the best move
    luck: list[float]  # by seat: the chance to win after a roll, less the mean over all rolls
    win_chances: list[float]  # by seat, after the move

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def cost(self) -> float:
        """How much of the mover's chance to win the move gave away."""
        return max(0.0, (self.best.win_chance or 0) - (self.played.win_chance or 0))

    @property
    def coins_lost(self) -> float:
        """How much of the mover's final lead it gave away. This counts in a decided game too."""
        return self.played.coins_lost or 0.0

    @property
    def grade(self) -> str:
        return next(grade for least, grade in GRADES if self.cost >= least)


class Report(NamedTuple):
    """One player's game."""

    name: str
    decisions: int
    best_moves: int
    cost: float
    luck: float
    coins_lost: float


def review(steps: Sequence[SeenStep], end: View) -> Iterator[Decision]:
    """Before the finish, a review knows no more about the cards than the dashboard does."""
    parts = ((n, part) for n, step in enumerate(steps, start=1) for part in step.entry.parts)
    rewritten = [number for number, part in parts if isinstance(part, SetPile)]
    for number, step in enumerate(steps, start=1):
        entry = step.entry
        if step.fault or not isinstance(entry, Turn):
            continue
        same_cards = number > max(rewritten, default=0)
        before, after = (_in_hindsight(it, end, same_cards) for it in (step.before, step.after))
        before, action = before._replace(turn=entry.seat), entry.action
        if isinstance(action, PlayCard):
            action = PlayCard(action.pile, after.cards[-1].racer)
        view = before.seen_by(entry.seat)
        advice = advise(view, depth=QUICK_DEPTH)
        best, played = advice.moves[0], _find(advice, action)
        why = explain(view, advice, best)
        swing = luck(before, action) if isinstance(action, Roll) else [0.0] * len(end.players)
        yield Decision(number, before, after, action, played, best, why, swing, win_chances(after))


def reports(decisions: Sequence[Decision], names: Sequence[str]) -> list[Report]:
    table = []
    for seat, name in enumerate(names):
        own = [decision for decision in decisions if decision.seat == seat]
        best_moves = sum(decision.grade == "best" for decision in own)
        cost, fortune = sum(d.cost for d in own), sum(d.luck[seat] for d in decisions)
        coins_lost = sum(decision.coins_lost for decision in own)
        table.append(Report(name, len(own), best_moves, cost, fortune, coins_lost))
    return table


def worst_first(decisions: Sequence[Decision]) -> list[Decision]:
    return sorted((d for d in decisions if d.grade != "best"), key=lambda d: -d.cost)


def _in_hindsight(state: View, end: View, same_cards: bool) -> View:
    """An earlier state, with the colours that the reviewer knows."""
    if not end.over:
        return state
    if state.over:
        return end
    return state._replace(cards=end.cards[: len(state.cards)]) if same_cards else state


def _find(advice: Advice, action: Action) -> Valued:
    """A card whose colour we don't know is given the benefit of the doubt."""

    def matches(move: Move) -> bool:
        if isinstance(action, PlayCard) and isinstance(move, PlayCard):
            return move.pile == action.pile and action.racer in (None, move.racer)
        return move == (Throw() if isinstance(action, Roll) else action)

    return next(valued for valued in advice.moves if matches(valued.move))
