"""The one judge of moves. The advice, the tutor, the puzzles and the review all ask it.

It searches ever deeper, and rules on every move at each depth. A move that has fallen too far
behind is *out*: it will not be recommended, and its cost is final. So whoever asks about one move
can stop early, and still agree with the full search.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from camel_tui.analysis.cost import ExchangeRate
from camel_tui.analysis.grades import GRADES
from camel_tui.engine import leg_odds
from camel_tui.expert.lines import Work
from camel_tui.expert.search import Ranking, Verdict, deepen
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.state import View

SETTLED_DEPTH = 6
"""The advice stops here, within about a second, so that a laptop stays cool and quiet."""

OUT = {2: 1.0, 3: 0.8, 4: 0.6, 5: 0.2}
"""By depth: the cost from which a move is out. A deeper search seldom prefers such a move."""

DOUBT = {3: 0.5, 4: 0.325, 5: 0.275}
"""By depth: how many coins a deeper search may add to the cost of a move that looks good."""

# A proof can put any move on top, so no move is ruled out while one is possible. That takes at
# least this chance that the race ends this leg, and this chance to win.
_PROVABLE_ENDS, _PROVABLE_CHANCE = 0.4, 0.3
_VIEWS_KEPT = 32


class Ruling(NamedTuple):
    verdicts: list[Verdict]  # the recommended move first, and then by their costs
    costs: Mapping[Move, float]  # in coins
    depth: int
    out: frozenset[Move] = frozenset()

    @property
    def best(self) -> Verdict:
        return self.verdicts[0]

    @property
    def is_final(self) -> bool:
        """Whether every move but the best is out, so that a deeper search would change no cost."""
        return len(self.out) == len(self.verdicts) - 1

    def cost_of(self, action: Move | Action) -> float:
        """A card of unknown colour costs as little as the best one for its pile."""
        return min(cost for move, cost in self.costs.items() if stands_for(action, move))


_kept: dict[View, list[Ruling]] = {}
"""Recent rulings, since the dashboard, the tutor and the review ask about the same tables."""


def rulings(view: View, depth: int | None = None) -> Iterator[Ruling | None]:
    """Yields a ruling for each depth, and None every few milliseconds in between.

    Without `depth`, the last ruling is the settled advice. The race must still be on. The moves
    are judged from the mover's seat, whoever is looking on.
    """
    view, depth = view.seen_by(view.turn), depth or SETTLED_DEPTH
    known = _kept.get(view, [])[:depth]
    yield from known
    if len(known) == depth:
        return
    rate = ExchangeRate.at(view)
    for ranking in deepen(view, depth):
        if not ranking or ranking.depth <= len(known):
            yield None
            continue
        known = [*known, _rule(view, ranking, rate, known[-1] if known else None)]
        _keep(view, known)
        yield known[-1]


def settled(view: View, depth: int | None = None) -> Ruling:
    *_, last = filter(None, rulings(view, depth))
    return last


def ruling_on(view: View, action: Move | Action) -> Work[Ruling]:
    """A ruling that is deep enough to show whether one move is plainly bad or plainly good.

    A plainly good move is put on top at no cost, since the full search may recommend it. For a bad
    one, the search goes on until the top move is plainly good, since that is named as better.
    """
    for ruling in rulings(view):
        if not ruling:
            yield
            continue
        last, own = ruling, [it for it in ruling.verdicts if stands_for(action, it.move)]
        is_bad = all(it.move in ruling.out for it in own)
        if ruling.is_final or (is_bad and _is_plainly_good([ruling.best], ruling)):
            break
        if _is_plainly_good(own, ruling):
            others = [it for it in ruling.verdicts if it is not own[0]]
            costs = {**ruling.costs, own[0].move: 0.0}
            return ruling._replace(verdicts=[own[0], *others], costs=costs)
    return last


def final_costs(view: View) -> Ruling:
    """A ruling with the same top move and costs as the settled advice. It is often quicker, since
    it stops once all the other moves are out."""
    for ruling in filter(None, rulings(view)):
        if ruling.is_final:
            break
    return ruling


def stands_for(action: Move | Action, move: Move) -> bool:
    """Whether `action` is this `move`. Any die matches `Throw`, and a face-down card matches any
    card for its pile."""
    if isinstance(action, PlayCard) and isinstance(move, PlayCard):
        return move.pile == action.pile and action.racer in (None, move.racer)
    return move == (Throw() if isinstance(action, Roll) else action)


def _rule(view: View, ranking: Ranking, rate: ExchangeRate, earlier: Ruling | None) -> Ruling:
    final = {move: earlier.costs[move] for move in earlier.out} if earlier else {}
    best = next(it for it in ranking.verdicts if it.move not in final)
    if best.proof or ranking.verdicts[0].proof:  # a proof outweighs earlier estimates
        final, best = {}, ranking.verdicts[0]
    costs = {it.move: rate.cost(it, best) for it in ranking.verdicts} | final
    verdicts = sorted(ranking.verdicts, key=lambda it: (it is not best, costs[it.move]))
    out = set(final)
    provable = best.chance >= _PROVABLE_CHANCE and leg_odds(view.position).ends >= _PROVABLE_ENDS
    if ranking.depth in OUT and not provable:
        out |= {move for move, cost in costs.items() if cost >= OUT[ranking.depth]}
    return Ruling(_with_falling_chances(verdicts), costs, ranking.depth, frozenset(out))


def _with_falling_chances(verdicts: list[Verdict]) -> list[Verdict]:
    """Caps each unproven chance to win, so that no move shows more than one above it."""
    shown, most = [], 1.0
    for it in verdicts:
        most = most if it.proof else min(most, it.chance)
        shown.append(it if it.proof else it._replace(chance=most))
    return shown


def _is_plainly_good(own: list[Verdict], ruling: Ruling) -> bool:
    """Whether no deeper search is likely to call the best of these moves an inaccuracy."""
    if ruling.depth not in DOUBT or ruling.depth >= SETTLED_DEPTH:
        return False
    rivals = (cost for move, cost in ruling.costs.items() if all(move != it.move for it in own))
    behind = ruling.costs[own[0].move] - min(rivals, default=0.0)
    return behind + DOUBT[ruling.depth] < GRADES["inaccuracy"]


def _keep(view: View, found: list[Ruling]) -> None:
    _kept[view] = found
    for oldest in list(_kept)[:-_VIEWS_KEPT]:
        _kept.pop(oldest, None)
