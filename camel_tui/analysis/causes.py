"""Why the search prefers its best move to another, where their `ev`s do not show it.

A cause is named only if it holds on the table, and the search's figures agree: the rival who is
said to gain does gain, or the move that is said to follow is in the expected line.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from camel_tui.analysis.ideas import GAMBLE, Choice, at_stake
from camel_tui.analysis.situation import NOTABLE_COINS, NOTHING, Situation
from camel_tui.analysis.values import Valued
from camel_tui.analysis.voice import Voice, coins, times
from camel_tui.notation.prose import percent
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw

_SURPRISING = 0.1  # how much more a move must be worth for a player to expect it
_CARD_DISCOUNT = 0.4  # coins: a card's worth is harder to see at the table than a ticket's
_WORTH_KEEPING = 0.5  # coins: the trouble with a poorer card is not its timing
_NOTABLE_GAIN = 0.25  # coins, to a rival
_ENOUGH_OF_THE_GAP = 1 / 3  # the share that a cause must explain, of what `ev` does not
_NOISE = 0.003  # a difference in the chance to win that is too small to count
_TELLING = 0.025  # a difference in the chance to win that is worth quoting
_LIKELY_ENOUGH = 0.2  # how likely a roll's bad outcome must be to earn a warning


class Cause(NamedTuple):
    """Why one move beats another, as phrases that start with a verb. Empty if unknown."""

    flaw: str = ""  # what is wrong with the other move, without hinting at the best
    merit: str = ""  # what is good about the best move
    is_the_point: bool = False  # the merit is the main thing that the best move does


def obvious_move(table: Situation, moves: Sequence[Valued]) -> Valued | None:
    """The move that a player would expect instead of the best one, because its `ev` is higher.

    It is never a booster, since nobody sees a booster's worth at a glance.
    """
    best = moves[0]
    if tempting := at_stake(table, moves, best)[1].other:  # matches the idea that is shown
        return tempting

    def lure(it: Valued) -> float:
        unlike = isinstance(it.move, PlayCard) and not isinstance(best.move, PlayCard)
        return it.ev - _CARD_DISCOUNT * unlike

    obvious = max((it for it in moves if not isinstance(it.move, Boost)), key=lure)
    return obvious if lure(obvious) >= best.ev + _SURPRISING else None


def find_cause(table: Situation, voice: Voice, best: Valued, other: Valued) -> Cause:
    if best.win_chance is None:  # nothing was searched
        return Cause()
    return next(_Comparison(table, voice, best, other).causes(), Cause())


class _Comparison:
    def __init__(self, table: Situation, voice: Voice, best: Valued, other: Valued) -> None:
        self._table, self._voice, self._best, self._other = table, voice, best, other
        self._view, self._mover = table.view, table.view.turn
        self._rivals = [seat for seat in range(len(self._view.players)) if seat != self._mover]
        self._gap = other.ev - best.ev

    def causes(self) -> Iterator[Cause]:
        """The causes that apply, the most convincing first."""
        yield from self._the_finish()
        if not isinstance(self._best.move, PlayCard):
            yield from self._card_can_wait()
        unexplained = self._gap if self._gap > 0 else self._gap + (self._other.coins_lost or 0)
        enough = max(_ENOUGH_OF_THE_GAP * unexplained, NOTABLE_COINS / 2)
        for_rivals = [*self._what_rivals_get(), *self._what_the_next_player_finds()]
        yield from (cause for size, cause in sorted(for_rivals, reverse=True) if size >= enough)
        yield from self._the_last_die()
        yield from self._best_will_not_wait()
        if isinstance(self._best.move, PlayCard):
            yield from self._card_can_wait()
        yield from self._other_will_keep()
        yield from self._cover()
        yield from self._the_gamble()
        yield from self._the_chance_to_win()

    def _the_finish(self) -> Iterator[Cause]:
        table, best, you = self._table, self._best, self._voice.who(self._mover)
        if not table.roll_ends:
            return
        ends = f"ends the race {times(table.roll_ends)}"
        if self._other.move == Throw() and table.wins_by_ending < (best.win_chance or 0) - _NOISE:
            yield Cause(flaw=f"{ends}, which is too soon for {you}")
        if best.move == Throw() and table.ending_suits(best.win_chance):
            yield Cause(merit=f"{ends}, which suits {you}", is_the_point=True)

    def _what_rivals_get(self) -> Iterator[tuple[float, Cause]]:
        """Causes about what the moves give or take from rivals, each with its size in coins."""
        voice, other = self._voice, self._other.move
        by_best, by_other = map(self._table.pays_rivals, (self._best.move, other))
        for rival in filter(self._gains_by_the_other, self._rivals):
            size = (by_other[rival] - by_best[rival]) * self._threat(rival)
            if by_other[rival] >= max(_NOTABLE_GAIN, 2 * by_best[rival]):
                shares = rival == self._view.mover.ally and not isinstance(other, Boost)
                ally = f"{voice.whose(self._mover)} ally " * (shares and rival != voice.you)
                gets = f"{coins(by_other[rival])} to {ally}{self._rival(rival)}"
                yield size, Cause(flaw=f"{'also gives' if self._other.ev > 0 else 'gives'} {gets}")
            elif -by_best[rival] >= max(_NOTABLE_GAIN, -2 * by_other[rival]):
                loses = f"takes {coins(-by_best[rival])} off {self._rival(rival)}"
                yield size, Cause(merit=loses, is_the_point=True)

    def _what_the_next_player_finds(self) -> Iterator[tuple[float, Cause]]:
        table, following = self._table, self._table.following
        by_best, by_other = table.leaves(self._best.move), table.leaves(self._other.move)
        if by_other - by_best >= 2 * NOTABLE_COINS and self._gains_by_the_other(following):
            size = (by_other - by_best) * self._threat(following)
            yield size, Cause(flaw=self._gift())

    def _gift(self) -> str:
        table, name = self._table, self._voice.who(self._table.following)
        if self._other.move != Throw():
            return f"leaves {name} a ticket worth {coins(table.leaves(self._other.move))}"
        for worth in (4, 3, 2):
            chance = sum(chance for ev, chance in table.offers if ev > worth + NOTHING)
            if chance >= _LIKELY_ENOUGH:
                return f"hands {name} a ticket worth over {worth} coins, {times(chance)}"
        return f"may show {name} which camel to back"

    def _the_last_die(self) -> Iterator[Cause]:
        table, last = self._table, self._view.position.rolls_left == 1
        if self._other.move == Throw() and last and table.roll_ends < 0.5:
            name = self._voice.who(table.following)
            yield Cause(flaw=f"ends the leg, and gives {name} first pick of the new tickets")

    def _best_will_not_wait(self) -> Iterator[Cause]:
        best, voice = self._best.move, self._voice
        for seat, move in self._replies(self._other):
            if isinstance(best, Bet) and move == best and self._is_last_of_its_face(best):
                yield Cause(merit=f"will not wait: {voice.who(seat)} would take it")
            if isinstance(best, Ally) and move == best:
                yield Cause(merit=f"will not wait: {voice.does(seat, 'want')} the same ally")
            if isinstance(best, PlayCard) and isinstance(move, PlayCard) and move.pile == best.pile:
                yield Cause(merit=f"will not wait: {voice.who(seat)} may play on that pile")
        only_card = isinstance(best, PlayCard) and not isinstance(self._other.move, PlayCard)
        if only_card and self._table.roll_ends >= _LIKELY_ENOUGH:
            yield Cause(merit="will not wait: the next roll may end the race")

    def _card_can_wait(self) -> Iterator[Cause]:
        # The card can wait if the search ends with about as many coins without playing it now.
        kept = (self._other.lead or 0) - (self._best.lead or 0) < max(self._gap, 0) / 2
        good_card = isinstance(self._other.move, PlayCard) and self._other.ev >= _WORTH_KEEPING
        if good_card and kept and self._table.another_turn_is_likely:
            yield Cause(flaw="can wait for a later turn")

    def _other_will_keep(self) -> Iterator[Cause]:
        other, line, turn = self._other.move, self._best.line, len(self._rivals)
        if isinstance(other, Bet | Ally) and other in line and line.index(other) == turn:
            yield Cause(flaw=f"should still be there on {self._voice.whose(self._mover)} next turn")

    def _cover(self) -> Iterator[Cause]:
        """A player who is ahead can keep pace with a rival by backing the same camel."""
        best, other = self._best, self._other
        if not isinstance(best.move, Bet) or best.chances[self._mover] < max(best.chances):
            return
        rival = max(self._rivals, key=lambda it: other.chances[it] - best.chances[it])
        held = [it for it in self._view.players[rival].tickets if it.racer == best.move.racer]
        if held and other.chances[rival] > best.chances[rival] + _NOISE:
            you, whose = self._voice.who(self._mover), self._voice.whose(rival)
            yield Cause(merit=f"covers {you} against {whose} {held[0].racer} {held[0].face}")

    def _the_gamble(self) -> Iterator[Cause]:
        if GAMBLE.at_work(Choice(self._table, self._best, self._other)):
            yield Cause(merit=f"gives {self._voice.who(self._mover)} a better chance to catch up")

    def _the_chance_to_win(self) -> Iterator[Cause]:
        best, other = self._best.win_chance or 0, self._other.win_chance or 0
        if best - other >= _TELLING:
            both = f"{percent(best)} of the time, against {percent(other)}"
            yield Cause(merit=f"wins the game {both}")

    def _replies(self, valued: Valued) -> Iterator[tuple[int, Move]]:
        """What the rivals are expected to do before the mover's next turn."""
        for turn, move in enumerate(valued.line[: len(self._rivals)], start=self._mover + 1):
            yield turn % len(self._view.players), move

    def _is_last_of_its_face(self, bet: Bet) -> bool:
        faces = self._view.tickets_left()[bet.racer]
        return faces.count(faces[0]) == 1

    def _gains_by_the_other(self, rival: int) -> bool:
        return self._other.chances[rival] > self._best.chances[rival] - _NOISE

    def _threat(self, rival: int) -> float:
        """What one coin to this rival costs the mover. It grows with the rival's chances."""
        chances = self._best.chances
        share = chances[rival] / max(NOTHING, 1 - chances[self._mover])
        return max(share, 1 / len(self._rivals))

    def _rival(self, seat: int) -> str:
        """'Bo', or 'Bo, your main rival'. Use it last in a sentence: it has no closing comma."""
        voice = self._voice
        main = len(self._rivals) > 1 and self._threat(seat) > 0.6 and seat != voice.you
        return voice.who(seat) + f", {voice.whose(self._mover)} main rival" * main
