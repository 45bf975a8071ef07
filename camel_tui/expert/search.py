"""The expert's verdict on every move of a position, ever deeper.

Depth 1 asks the model after each move. Each further depth follows the best few moves for two more
turns, along lines that are less likely. Near the finish, each depth also tries to prove a win.
"""

import threading
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats
from camel_tui.engine.packing import pack_move, pack_table, unpack_move
from camel_tui.engine.piles import EVERY_SEAT, read_piles
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import CARD, COLOURS, THROW, UNKNOWN
from camel_tui.expert.lines import END, Follower, Work, model_error
from camel_tui.expert.lookahead import branch, merits
from camel_tui.expert.model import CHANCE, LEAD, Evaluator, Forecasts, Model
from camel_tui.expert.network import total
from camel_tui.expert.proof import MOST_TURNS
from camel_tui.expert.prover import Proof, Prover
from camel_tui.expert.shortlist import Choices, shortlist
from camel_tui.expert.weights import shipped_model
from camel_tui.rules.moves import Move
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View

QUICK_DEPTH = 2  # for bots and reviews, which have many moves to get through
MOST_DEPTH = 12
WIDENING = 2.5  # each depth follows lines that are this many times less likely
ERRORS_BEHIND = 8  # a move this many times `model_error` behind the best is still searched deeper
PROOF_STEPS = 20_000  # at depth 1; a few milliseconds
HOPEFUL, HOPELESS_TURNS = 0.4, 2  # a player with a lower chance gets only such short proofs
LEAST_CONTENDERS, MORE_AT_THE_FINISH = 2, 3  # and one more for each depth


class Verdict(NamedTuple):
    move: Move
    chance: float  # the mover's to win, once the move is played
    chances: list[float]  # everyone's
    lead: float  # the mover's, over the rivals' mean at the end
    line: tuple[Move, ...]  # the moves to expect next, up to a throw
    proof: Proof | None


class Ranking(NamedTuple):
    verdicts: list[Verdict]  # the best first
    depth: int


class _Evaluators(threading.local):
    """Keeps each model's evaluator, and with it the boards that it has seen."""

    def __init__(self) -> None:
        self._by_model: dict[int, Evaluator] = {}

    def __call__(self, model: Model | None = None) -> Evaluator:
        model = model or shipped_model()
        if id(model) not in self._by_model:
            self._by_model[id(model)] = Evaluator(model)
        return self._by_model[id(model)]


evaluator_for = _Evaluators()


def rank(view: View, depth: int, model: Model | None = None) -> Ranking:
    *_, ranking = filter(None, deepen(view, depth, model))
    return ranking


def deepen(view: View, depth: int, model: Model | None = None) -> Iterator[Ranking | None]:
    """A ranking for each depth up to `depth`, with a None for each few milliseconds between. It
    stops sooner if the best move's result is proven. The race must still be on."""
    search, movers_own = _Search(view, evaluator_for(model)), None
    if any(card.racer and card.seat != view.turn for card in view.cards):
        # The viewer knows what the mover doesn't. That may price the moves, but not choose one.
        movers_own = _Search(view.seen_by(view.turn)._replace(seat=None), evaluator_for(model))
    for reached in range(1, depth + 1):
        if movers_own:
            yield from movers_own.go_to(reached)
            search.insist_on(movers_own.verdicts()[0].move)
        yield from search.go_to(reached)
        ranking = Ranking(search.verdicts(), reached)
        yield ranking
        if ranking.verdicts[0].proof and reached >= 3:  # by now the other moves are judged too
            return


class _Search:
    """Every legal move gets a forecast, but only an eligible one may come out on top."""

    def __init__(self, view: View, evaluator: Evaluator) -> None:
        self._view, self._evaluator, self._table = view, evaluator, pack_table(view)
        self._table["detail"] = MOST_BATCHES
        self._legal, odds = legal_moves(view), evaluator.odds(self._table)
        self._moves = np.array([pack_move(move, view.position.edition) for move in self._legal])
        self._eligible = shortlist(self._table, odds, np.zeros(1, bool))[1][0, self._moves]
        self._ends = float(odds["ends"][0])
        if any(card.seat == view.turn and not card.racer for card in view.cards):
            self._turn_cards_face_down(odds["race"][0])
        self._forecasts = np.zeros((len(self._moves), 2, len(view.players)))
        self._lines: list[list[int]] = [[] for _ in self._moves]
        self._prover = Prover(self._table, self._moves)

    def go_to(self, depth: int) -> Work[None]:
        yield from self._follow_the_best(depth)
        if self._ends:
            yield from self._try_proofs(int(PROOF_STEPS * WIDENING ** (depth - 1)))

    def insist_on(self, move: Move) -> None:
        """Keep this move on top, whatever the others seem to be worth."""
        self._eligible = np.arange(len(self._legal)) == self._legal.index(move)

    def _follow_the_best(self, depth: int) -> Work[None]:
        """Search the moves that may be the best. If another comes out on top, search that too."""
        follower = Follower(self._evaluator, self._view.seat, WIDENING**-depth)
        chosen = self._contenders(depth) if depth > 1 else np.ones(len(self._moves), bool)
        searched = np.zeros_like(chosen)
        while chosen.any():
            moves = self._moves[chosen]
            branches = branch(self._evaluator, self._table, np.zeros_like(moves), moves)
            lines = yield from follower.after(branches, np.ones(len(moves)), 2 * (depth - 1))
            if not searched.any():  # what all of them gain or lose, the others would too
                news = lines.forecasts[:, LEAD] - self._forecasts[chosen, LEAD]
                self._forecasts[:, LEAD] += total(news.T).T / len(news)
            self._forecasts[chosen], searched = lines.forecasts, searched | chosen
            for index, line in zip(np.flatnonzero(chosen), lines.moves.tolist(), strict=True):
                self._lines[index] = [move for move in line if move != END]
            merit = self._merits()
            chosen = merit > merit[searched].max()

    def _try_proofs(self, steps: int) -> Work[None]:
        """For the mover, and for the favourite. Once the mover has a sure win, what is left to find
        out is which moves throw it away, so the favourite is the rival who gains most by one."""
        mover, chances = self._view.turn, self._forecasts[self._merits().argmax(), CHANCE]
        yield from self._try_to_prove(mover, chances[mover], steps)
        if any(proof.seat == mover for proof in self._prover.proofs.values()):
            chances = self._proven_forecasts()[:, CHANCE].max(axis=0)
            chances[mover] = 0
        if (favourite := int(chances.argmax())) != mover:
            yield from self._try_to_prove(favourite, chances[favourite], steps)

    def _try_to_prove(self, seat: int, chance: float, steps: int) -> Work[None]:
        order = np.argsort(-self._merits(), kind="stable").tolist()
        if seat == self._view.turn:  # a card that may not be in the hand proves nothing
            order = [it for it in order if self._eligible[it] or self._moves[it] < CARD]
        turns = MOST_TURNS if chance >= HOPEFUL else HOPELESS_TURNS
        yield from self._prover.attempt(seat, order, turns, steps)

    def verdicts(self) -> list[Verdict]:
        mover, edition = self._view.turn, self._view.position.edition
        forecasts = self._proven_forecasts()

        def precedence(merit: Floats, index: int) -> tuple[float, float]:
            proof = self._prover.proofs.get(index)
            return proof.turns if proof and proof.seat == mover else np.inf, -merit[index]

        indices, chances = range(len(forecasts)), forecasts[:, CHANCE]
        best = min(indices, key=partial(precedence, self._merits()))
        others = sorted(indices, key=partial(precedence, merits(forecasts, mover)))
        order = [best, *(index for index in others if index != best)]
        # A move that is ranked lower, for its coins or as not eligible, shows no higher chance.
        for above, index in pairwise(order):
            if chances[index, mover] > chances[above, mover]:
                chances[index] = chances[above]
        return [
            Verdict(
                self._legal[index],
                float(chances[index, mover]),
                chances[index].tolist(),
                float(forecasts[index, LEAD, mover]),
                tuple(unpack_move(move, edition) for move in self._line_after(index)),
                self._prover.proofs.get(index),
            )
            for index in order
        ]

    def _line_after(self, index: int) -> list[int]:
        """The model knows of no proof, so its line holds only until the winner's next turn. If that
        is the last that the proof needs, it is a throw."""
        line, proof, mover = self._lines[index], self._prover.proofs.get(index), self._view.turn
        if not proof or self._moves[index] == THROW:
            return line
        replies = (proof.seat - mover - 1) % len(self._view.players)
        line, turns_left = line[:replies], proof.turns - (proof.seat == mover)
        gets_there = len(line) == replies and THROW not in line
        return [*line, THROW] if gets_there and turns_left == 1 else line

    def _turn_cards_face_down(self, race: Floats) -> None:
        """For a mover whose hand the viewer doesn't know. On each pile, the likeliest colour stands
        for whichever they would play, and the others cannot come out on top."""
        (known,), _ = read_piles(self._table, np.array([EVERY_SEAT]))
        right, prize = known["right"][self._view.turn], known["prize"][self._view.turn]
        worth, cards = race * (prize + 1) * (1 - right.sum(axis=0)), self._moves >= CARD
        self._eligible[cards] = False
        for named in np.flatnonzero(cards).reshape(2, -1) if cards.any() else ():
            piles, colours = np.divmod(self._moves[named] - CARD, COLOURS)
            likeliest = named[worth[piles, colours].argmax()]
            self._moves[likeliest] = CARD + COLOURS * piles[0] + UNKNOWN
            self._eligible[likeliest] = True

    def _proven_forecasts(self) -> Forecasts:
        forecasts = self._forecasts.copy()
        for index, proof in self._prover.proofs.items():
            forecasts[index, CHANCE] = np.arange(len(self._view.players)) == proof.seat
        return forecasts

    def _merits(self) -> Floats:
        return np.where(self._eligible, merits(self._proven_forecasts(), self._view.turn), -np.inf)

    def _contenders(self, depth: int) -> Choices:
        merit = self._merits()
        near: Choices = merit >= merit.max() - ERRORS_BEHIND * model_error(merit.max(), self._ends)
        most = LEAST_CONTENDERS + depth + int(MORE_AT_THE_FINISH * self._ends)
        near[np.argsort(-merit, kind="stable")[most:]] = False
        near[self._forecasts[:, LEAD, self._view.turn].argmax()] = True  # `coins_lost` is from it
        return near
