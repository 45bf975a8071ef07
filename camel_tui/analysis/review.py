"""A game in hindsight: what each decision cost, and what the dice gave."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from camel_tui.analysis.adviser import Advice, advice_about
from camel_tui.analysis.attempts import as_valued
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.judge import ruling_on
from camel_tui.analysis.reasons import Reasons, idea_of
from camel_tui.analysis.standings import standings
from camel_tui.analysis.values import Valued
from camel_tui.expert.chances import luck
from camel_tui.expert.lines import Work
from camel_tui.expert.observing import expected
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, PlayCard, Roll
from camel_tui.rules.state import Past, View
from camel_tui.rules.steps import SeenStep

FACE_DOWN = "A face-down card, which is judged as the best one for its pile."


class Decision(NamedTuple):
    number: int  # the move's number in the history
    before: View  # the mover's view, without colours that the reviewer may not know
    action: Action
    played: Valued
    best: Valued
    why: str  # the played move's reason, which never names a better move
    best_why: str
    idea: str | None  # the idea that the move carried out, or missed
    luck: list[float]  # by seat: the coins that a roll gave, less the mean over all rolls
    win_chances: list[float]  # by seat: the standings after the move
    expected: float  # how likely the model found the move, as an onlooker saw it

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def loss(self) -> Loss:
        return Loss.of(self.played, self.best)

    @property
    def grade(self) -> str:
        return self.loss.grade


class Moment(NamedTuple):
    """The input for judging one move, with only the colours that the reviewer knows."""

    number: int
    before: View
    action: Action
    after: View

    @property
    def view(self) -> View:
        return self.before.seen_by(self.before.turn)

    @property
    def is_final(self) -> bool:
        """Whether its verdict will stand when the cards are turned up."""
        face_down = isinstance(self.action, PlayCard) and not self.action.racer
        return self.before.movers_hand_is_known and not face_down


def moments(steps: Sequence[SeenStep], end: View) -> Iterator[Moment]:
    """A `Moment` for each move. Before the finish, it knows only the dashboard's colours."""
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


def decide(moment: Moment) -> Work[Decision]:
    """Judges the move by what its player could know then, the rivals' styles included."""
    (number, before, action, _), view = moment, moment.view
    advice = advice_about(view, (yield from ruling_on(view, action)), action)
    foreseen = expected(before, Past.of(before, action))
    verdict = _compare(view, advice, action)
    return Decision(number, view, action, *verdict, *aftermath(moment), foreseen)


def aftermath(moment: Moment) -> tuple[list[float], list[float]]:
    """A move's luck, and the standings after it. Unlike its verdict, these use everyone's cards."""
    _, before, action, after = moment
    swing = luck(before, action) if isinstance(action, Roll) else [0.0] * len(before.players)
    return swing, standings(after)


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
    """An earlier table, with the colours that the reviewer knows. Its `seat` is cleared, so that a
    decision stays the same when the viewer changes."""
    if state.over and end.over:
        state = end
    elif end.over and same_cards:
        state = state._replace(cards=end.cards[: len(state.cards)])
    return state._replace(seat=None)
