"""The expert's verdict on every move of a position, ever deeper.

Depth 1 asks the model after each move. Each further depth follows the best few moves for two more
turns, along lines that are less likely. Near the finish, each depth also tries to prove a win.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats
from camel_tui.engine.packing import pack_move, unpack_move
from camel_tui.engine.portable import total
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import CARD, COLOURS, THROW
from camel_tui.expert.lines import END, Follower, Work
from camel_tui.expert.lookahead import branch, merits, model_error
from camel_tui.expert.model import CHANCE, LEAD, Evaluator, Forecasts, Model, unproven
from camel_tui.expert.observing import table_of
from camel_tui.expert.proof import MOST_TURNS
from camel_tui.expert.prover import Proof, Prover
from camel_tui.expert.shortlist import Choices, shortlist
from camel_tui.expert.weights import evaluator_for
from camel_tui.rivals.habits import mean_foresight, seated_styles
from camel_tui.rivals.inference import SURE_FOOTED
from camel_tui.rules.editions import PIPS
from camel_tui.rules.moves import Move
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View

QUICK_DEPTH = 2  # for bots, which have many moves to get through
MOST_DEPTH = 12
WIDENING = 2.5  # each depth follows lines that are this many times less likely
ERRORS_BEHIND = 8  # a move this many times `model_error` behind the best is still searched deeper
PROOF_STEPS = 20_000  # at depth 1; a few milliseconds
WORTH_A_PROOF = 0.2  # proofs are tried once the race is this likely to end in this leg
HOPEFUL, HOPELESS_TURNS = 0.4, 2  # below this chance, only proofs of this many turns are tried
LEAST_CONTENDERS, MORE_AT_THE_FINISH = 2, 3  # and one more for each depth
NEWS_AFTER_A_THROW = 0.25  # a roll gets only this share of `_spread_the_news`
LONG_SHOT, GOOD_CARD = 0.03, 0.5  # chances that a card is right


class Verdict(NamedTuple):
    move: Move
    chance: float  # the mover's to win, once the move is played
    chances: list[float]  # everyone's
    lead: float  # the mover's, over the rivals' mean at the end
    line: tuple[Move, ...]  # the moves to expect next, up to a throw
    proof: Proof | None
    merit: float  # what the moves are ranked by


class Ranking(NamedTuple):
    verdicts: list[Verdict]  # the best first
    depth: int


def rank(view: View, depth: int, model: Model | None = None) -> Ranking:
    search = _Search(view, evaluator_for(model))
    *_, reached = filter(None, search.go_as_far_as(depth))
    return Ranking(search.verdicts(), reached)


def deepen(view: View, depth: int, model: Model | None = None) -> Iterator[Ranking | None]:
    """A ranking for each depth up to `depth`, with a None for each few milliseconds between. It
    stops sooner if the best move's result is proven. The race must still be on."""
    search = _Search(view, evaluator_for(model))
    for reached in search.go_as_far_as(depth):
        yield Ranking(search.verdicts(), reached) if reached else None


def _proof_steps(depth: int) -> int:
    """The steps that a seat's proofs may take in all, by the end of this depth."""
    return int(PROOF_STEPS * WIDENING ** (depth - 1)) if depth else 0


class _Search:
    """Every legal move gets a forecast, but only an eligible one may come out on top."""

    def __init__(self, view: View, evaluator: Evaluator) -> None:
        self._view, self._evaluator, self._table = view, evaluator, table_of(view)
        self._table["detail"] = MOST_BATCHES
        self._legal, odds = legal_moves(view), evaluator.odds(self._table)
        self._moves = np.array([pack_move(move, view.position.edition) for move in self._legal])
        self._eligible = shortlist(self._table, odds, np.zeros(1, bool))[1][0, self._moves]
        self._ends, self._race = float(odds["ends"][0]), odds["race"][0]
        self._knows_hand = view.movers_hand_is_known
        self._forecasts = np.zeros((len(self._moves), 2, len(view.players)))
        self._lines: list[list[int]] = [[] for _ in self._moves]
        self._follower = Follower(evaluator, view.seat, least_chance=1)
        self._prover = Prover(self._table, self._moves)

    def go_as_far_as(self, most: int) -> Iterator[int | None]:
        """Yields each depth as it is finished, and None at the pauses in between."""
        for depth in range(1, most + 1):
            yield from self._follow_the_best(depth)
            if self._ends >= WORTH_A_PROOF:
                yield from self._try_proofs(_proof_steps(depth) - _proof_steps(depth - 1))
            yield depth
            if depth >= 3 and self.verdicts()[0].proof:  # by now the other moves are judged too
                return

    def _follow_the_best(self, depth: int) -> Work[None]:
        """Search the moves that may be the best. If another comes out on top, search that too."""
        follower = self._follower
        follower.least_chance = WIDENING**-depth
        chosen = self._contenders(depth) if depth > 1 else np.ones(len(self._moves), bool)
        # A throw whose faces are all too unlikely to follow would only be judged as before.
        face = 1 / (len(PIPS) * len(self._view.position.pyramid))
        shallow = (self._moves == THROW) & (depth > 1 and face < follower.least_chance)
        chosen, searched = chosen & ~shallow, np.zeros_like(chosen)
        while chosen.any():
            moves = self._moves[chosen]
            branches = branch(self._evaluator, self._table, np.zeros_like(moves), moves)
            lines = yield from follower.after(branches, np.ones(len(moves)), 2 * (depth - 1))
            if depth > 1 and not searched.any():
                self._spread_the_news(chosen, lines.forecasts)
            self._forecasts[chosen], searched = lines.forecasts, searched | chosen
            for index, line in zip(np.flatnonzero(chosen), lines.moves.tolist(), strict=True):
                self._lines[index] = [move for move in line if move != END]
            merit = self._merits()
            chosen = merit > merit[searched | shallow].max()

    def _spread_the_news(self, chosen: Choices, deeper: Forecasts) -> None:
        """Shifts all the forecasts by the mean change in the moves that were searched deeper. A
        change that those share says more about the position than about the moves, so the other
        moves should stay as far behind as they were."""
        both = np.stack([self._forecasts[chosen], deeper], axis=-1)
        before, after = total(both.transpose(3, 1, 2, 0))[..., 0] / len(deeper)
        change = np.tile(after - before, (len(chosen), 1, 1))
        # A small chance changes in proportion, so that none falls below 0 or leaps.
        change[:, CHANCE] *= np.minimum(self._forecasts[:, CHANCE] / unproven(before[CHANCE]), 1)
        change[self._moves == THROW] *= NEWS_AFTER_A_THROW * (1 - self._ends)  # the rest was exact
        self._forecasts += change
        self._forecasts[:, CHANCE] /= total(self._forecasts[:, CHANCE])

    def _try_proofs(self, steps: int) -> Work[None]:
        """Tries to prove a win for the mover, and then for the favourite. If the mover has a sure
        win, the question is which moves throw it away, so the second try is for the rival who could
        gain most."""
        mover, chances = self._view.turn, self._forecasts[self._merits().argmax(), CHANCE]
        yield from self._try_to_prove(mover, chances[mover], steps)
        if any(proof.seat == mover for proof in self._prover.proofs.values()):
            chances = self._judged()[:, CHANCE].max(axis=0)
            chances[mover] = 0
        if (favourite := int(chances.argmax())) != mover:
            yield from self._try_to_prove(favourite, chances[favourite], steps)

    def _try_to_prove(self, seat: int, chance: float, steps: int) -> Work[None]:
        order = np.argsort(-self._merits(), kind="stable").tolist()
        turns = MOST_TURNS if chance >= HOPEFUL else HOPELESS_TURNS
        if seat == self._view.turn:  # a card that may not be in the hand proves nothing
            order = [it for it in order if self._knows_hand or self._moves[it] < CARD]
        elif mean_foresight(seated_styles(self._table, seat))[0] < SURE_FOOTED:
            # They may miss a win that takes a move of theirs.
            order, turns = [it for it in order if self._moves[it] == THROW], 0
        yield from self._prover.attempt(seat, order, turns, steps)

    def verdicts(self) -> list[Verdict]:
        mover, edition, forecasts = self._view.turn, self._view.position.edition, self._judged()
        proofs = self._prover.proofs

        def precedence(merit: Floats, index: int) -> tuple[float, float]:
            proof = proofs.get(index)
            if not proof:
                return MOST_TURNS + 1, -merit[index]
            return proof.turns if proof.seat == mover else np.inf, -merit[index]

        indices, chances = range(len(forecasts)), forecasts[:, CHANCE]
        best = min(np.flatnonzero(self._eligible).tolist(), key=partial(precedence, self._merits()))
        merit = merits(forecasts, mover)
        others = sorted(indices, key=partial(precedence, merit))
        order = [best, *(index for index in others if index != best)]
        return [
            Verdict(
                self._legal[index],
                float(chances[index, mover]),
                chances[index].tolist(),
                float(forecasts[index, LEAD, mover]),
                tuple(unpack_move(move, edition) for move in self._line_after(index)),
                proofs.get(index),
                float(merit[index]),
            )
            for index in order
        ]

    def _line_after(self, index: int) -> list[int]:
        """The moves to expect after this one. The model's line ignores proofs, so after a proven
        move it is cut at the winner's next turn. If that turn ends the proof, it must be a
        throw."""
        line, proof, mover = self._lines[index], self._prover.proofs.get(index), self._view.turn
        if not proof or self._moves[index] == THROW:
            return line
        replies = (proof.seat - mover - 1) % len(self._view.players)
        line, turns_left = line[:replies], proof.turns - (proof.seat == mover)
        gets_there = len(line) == replies and THROW not in line
        return [*line, THROW] if gets_there and turns_left == 1 else line

    def _judged(self) -> Forecasts:
        """The forecasts, corrected by the proofs."""
        forecasts = self._forecasts.copy()
        forecasts[:, CHANCE] = unproven(forecasts[:, CHANCE])
        if self._knows_hand:
            self._demote_long_shots(forecasts)
        for index, proof in self._prover.proofs.items():
            forecasts[index, CHANCE] = np.arange(len(self._view.players)) == proof.seat
        return forecasts

    def _demote_long_shots(self, forecasts: Forecasts) -> None:
        """Ranks a card that is almost surely wrong below one that is probably right. The first is
        only a way to pass, and the second does that just as well."""
        mover, cards = self._view.turn, np.flatnonzero(self._moves >= CARD)
        right = self._race[np.divmod(self._moves[cards] - CARD, COLOURS)]
        merit = merits(forecasts, mover)
        if len(good := cards[right >= GOOD_CARD]):
            least = good[merit[good].argmin()]
            for card in cards[(right < LONG_SHOT) & (merit[cards] >= merit[least])]:
                forecasts[card] = forecasts[least]
                forecasts[card, LEAD, mover] -= 0.01

    def _merits(self) -> Floats:
        return np.where(self._eligible, merits(self._judged(), self._view.turn), -np.inf)

    def _contenders(self, depth: int) -> Choices:
        merit = self._merits()
        near: Choices = merit >= merit.max() - ERRORS_BEHIND * model_error(merit.max(), self._ends)
        most = LEAST_CONTENDERS + depth + int(MORE_AT_THE_FINISH * self._ends)
        near[np.argsort(-merit, kind="stable")[most:]] = False
        near[self._forecasts[:, LEAD, self._view.turn].argmax()] = True  # it brings the most coins
        return near
