"""A game in hindsight: what each decision cost, and what the dice gave."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from camel_tui.analysis.adviser import RACES_AT_FIRST, RACES_FOR_SCRIPTS, Advice, in_order
from camel_tui.analysis.attempts import as_valued, stands_for
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.reasons import Reasons, idea_of
from camel_tui.analysis.values import Appraiser, Valued
from camel_tui.engine import leg_odds, rough_race_odds
from camel_tui.expert.chances import luck, win_chances
from camel_tui.expert.observing import expected
from camel_tui.expert.search import QUICK_DEPTH, Ranking, rank
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, Boost, Move, PlayCard, Roll
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import Past, View

FACE_DOWN = "A face-down card, which is judged as the best one for its pile."


class Decision(NamedTuple):
    number: int  # in the history
    before: View  # as the mover saw it, so far as the reviewer may know
    action: Action
    played: Valued
    best: Valued
    why: str  # the reason for the move that was played; if that is a slip, it hides the best
    best_why: str
    idea: str | None  # that the move carried out, or missed
    luck: list[float]  # by seat: the chance to win after a roll, less the mean over all rolls
    win_chances: list[float]  # by seat, after the move, for an onlooker
    expected: float  # the chance that the model gave to what an onlooker saw of the move
    but_for_cards: "Decision | None" = None  # if the best move is a card that was not played

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def loss(self) -> Loss:
        return Loss.of(self.played, self.best)

    @property
    def cost(self) -> float:
        return self.loss.chance

    @property
    def wasted(self) -> float:
        """Coins, against the recommended move. A move's `coins_lost` is against the richest."""
        return self.loss.coins

    @property
    def grade(self) -> str:
        return self.loss.grade


class Moment(NamedTuple):
    """All that a decision is worked out from, with the colours that the reviewer knows."""

    number: int
    before: View
    action: Action
    after: View

    @property
    def view(self) -> View:
        return self.before.seen_by(self.before.turn)


def moments(steps: Sequence[SeenStep], end: View) -> Iterator[Moment]:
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
        yield Moment(number, before, action, after)


def decide(moment: Moment) -> Decision:
    """By what could be known of the table then, the rivals' styles included."""
    (number, before, action, after), view = moment, moment.view
    advice = weigh(view, rank(view, QUICK_DEPTH), action)
    swing = luck(before, action) if isinstance(action, Roll) else [0.0] * len(view.players)
    facts = swing, win_chances(after), expected(before, Past.of(before, action))
    decision = Decision(number, view, action, *_compare(view, advice, action), *facts)
    if isinstance(action, PlayCard) or not isinstance(decision.best.move, PlayCard):
        return decision
    advice = advice._replace(moves=[it for it in advice.moves if not isinstance(it.move, PlayCard)])
    otherwise = Decision(number, view, action, *_compare(view, advice, action), *facts)
    return decision._replace(but_for_cards=otherwise)


def weigh(view: View, ranking: Ranking, action: Move | Action) -> Advice:
    """As much of the advice as it takes to explain one move and the best. Most of a full one's
    time goes on the price of boosters and cards that nobody would speak of."""
    verdicts = ranking.verdicts
    spoken_of = {
        verdicts[0].move,
        next(it.move for it in verdicts if stands_for(action, it.move)),
        next(it.move for it in verdicts if not isinstance(it.move, PlayCard)),
    }
    of_cards = any(isinstance(move, PlayCard) for move in spoken_of)
    race = rough_race_odds(view.position, RACES_FOR_SCRIPTS if of_cards else RACES_AT_FIRST)
    priced = [it.move for it in verdicts if it.move in spoken_of or not isinstance(it.move, Boost)]
    ev = Appraiser(view, race).ev
    moves = in_order(ranking, {move: ev(move) for move in priced})
    return Advice(leg_odds(view.position), moves, race, depth=ranking.depth)


def _compare(
    view: View, advice: Advice, action: Action
) -> tuple[Valued, Valued, str, str, str | None]:
    """The move that was played, the best one, their reasons, and the idea."""
    played, best = as_valued(advice, action), advice.moves[0]
    reasons, idea = Reasons(view, advice, view.me), idea_of(view, advice, played)
    if isinstance(action, PlayCard) and not action.racer:
        unseen = played._replace(move=action, line=())
        if played is best:
            return unseen, unseen, FACE_DOWN, FACE_DOWN, idea
        return unseen, best, FACE_DOWN, reasons.why(best), idea
    why = reasons.why(played, names_the_best=False)
    return played, best, why, why if played is best else reasons.why(best), idea


def _in_hindsight(state: View, end: View, same_cards: bool) -> View:
    """An earlier state, with the colours that the reviewer knows. Nothing else tells who that is,
    so a decision stays the same as the turn passes."""
    if state.over and end.over:
        state = end
    elif end.over and same_cards:
        state = state._replace(cards=end.cards[: len(state.cards)])
    return state._replace(seat=None)
