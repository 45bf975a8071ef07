"""The things that could be said of one player's game, each true, particular and kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.analysis.totals import own_moves
from camel_tui.analysis.voice import Voice, coins, round_coins
from camel_tui.notation.prose import PLACES_IN_WORDS, counted, percent
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, PlayCard, Roll, Throw
from camel_tui.rules.scoring import booster_takings, card_payouts
from camel_tui.rules.state import Ticket, View

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_NOTABLE = 2.0


class Feat(NamedTuple):
    kind: str
    seat: int
    interest: float  # from 1 for what anybody does, to 10 for the talk of the evening
    number: int | None  # the number of the move that it is about
    wordings: tuple[str, ...]  # each a whole sentence

    @property
    def is_notable(self) -> bool:
        return self.interest >= _NOTABLE


def feats_of(decisions: Sequence[Decision], end: View, seat: int) -> list[Feat]:
    """All that could be said of one player, leaving out moves that a bot made for them."""
    return [*_Player(decisions, end, seat).feats()]


class _Player:
    def __init__(self, decisions: Sequence[Decision], end: View, seat: int) -> None:
        self._all, self._own = decisions, own_moves(decisions, seat)
        self._end, self._seat, self._name = end, seat, end.names[seat]
        self._won = end.settled and seat in end.leaders
        tables = (*(it.before for it in decisions), end)
        self._legs = {it.last_leg.leg: it.last_leg for it in tables if it.last_leg}

    def feats(self) -> Iterator[Feat]:
        if self._end.settled:
            yield from self._cards()
            yield from self._so_close()
        yield from self._long_shots()
        yield from self._alliances()
        yield from self._booster()
        yield from self._best_leg()
        yield from self._best_call()
        yield from self._streak()
        yield from self._costliest_miss()
        yield from self._bad_luck()
        yield from self._rolling()
        yield from self._plain_facts()

    def _feat(self, kind: str, interest: float, at: Decision | None, *wordings: str) -> Feat:
        return Feat(kind, self._seat, interest, at.number if at else None, wordings)

    def _cards(self) -> Iterator[Feat]:
        end, name = self._end, self._name
        paid = {it[:3]: pay for pile in PILES for it, pay in card_payouts(end, pile)}
        right = []
        for it in self._own:
            if not isinstance(card := it.action, PlayCard) or not card.racer:
                continue
            pay, leg = paid.get((self._seat, card.pile, card.racer), 0), it.before.leg
            # Count places from the front for the winner pile, and from the back for the loser.
            order = 1 if card.pile == "winner" else -1
            then, now = (t.position.ranking[::order].index(card.racer) for t in (it.before, end))
            result = "win" if card.pile == "winner" else "come last"
            call, place = f"{card.racer} to {result}", _place(it.before, card.racer)
            right += [(pay, it)] * (pay > 0)
            if pay >= 3 and then >= (2 if leg > 2 else 3):
                yield self._feat(
                    "nerve", 4 + then + pay / 4, it,
                    f"{name} had the nerve to call {call} when it was {place}, for {pay} coins.",
                    f"With {card.racer} running {place}, {name} called it to {result}, "
                    "and was right.",
                )  # fmt: skip
            elif pay >= 5:
                early = end.leg - leg
                yield self._feat(
                    "early card" if early >= 2 else "card", 2 + pay / 4 + min(early, 3) / 2, it,
                    f"{name} called {call} in leg {leg}, and that card paid {pay} coins.",
                    f"{name} picked {call} {'back ' * (early >= 2)}in leg {leg}, "
                    f"and collected {pay} coins.",
                )  # fmt: skip
            elif pay < 0 and now == 1 and not self._won:
                yield self._feat(
                    "near miss", 2.5, it,
                    f"{name} backed {call}, and it missed by one place.",
                    f"{name}'s card on {call} was out by just one place.",
                )  # fmt: skip
        if len(right) == 2 and (total := sum(pay for pay, _ in right)) >= 6:
            yield self._feat(
                "both piles", 2 + total / 3, right[0][1],
                f"{name} called both the winner and the loser, for {total} coins.",
                f"{name} read both ends of the race, and the two cards paid {total} coins.",
            )  # fmt: skip

    def _so_close(self) -> Iterator[Feat]:
        peak = max(self._all, key=lambda it: it.win_chances[self._seat])
        chance, name, leg = peak.win_chances[self._seat], self._name, peak.before.leg
        if not self._won and 0.6 <= chance < 1:
            yield self._feat(
                "so close", 7 * chance, peak,
                f"{name} had one hand on the trophy, at {percent(chance)} in leg {leg}.",
                f"{name} came close, and in leg {leg} had a {percent(chance)} chance to win.",
            )  # fmt: skip

    def _long_shots(self) -> Iterator[Feat]:
        for it in self._own:
            result, name = self._legs.get(it.before.leg), self._name
            if not isinstance(bet := it.action, Bet) or not result:
                continue
            racer, face = ticket = Ticket(bet.racer, it.before.tickets_left()[bet.racer][0])
            behind = it.before.position.ranking.index(racer)
            came_in = result.ranking[0] == racer and ticket in result.players[self._seat].tickets
            if came_in and behind >= 2 and face >= 3:
                place = _place(it.before, racer)
                yield self._feat(
                    "long shot", behind + face / 2, it,
                    f"{name} took the {racer} {face} when {racer} was {place}, "
                    f"and it won leg {result.leg}.",
                    f"{name} spotted {racer} in {place} place in leg {result.leg}, "
                    f"and its {face} paid in full.",
                )  # fmt: skip

    def _alliances(self) -> Iterator[Feat]:
        for it in self._own:
            result = self._legs.get(it.before.leg)
            if not isinstance(it.action, Ally) or not result:
                continue
            partner, pay = it.action.partner, result.earnings[self._seat].ally
            if pay >= 3 and result.players[self._seat].ally == partner:
                name, friend, leg = self._name, self._end.names[partner], result.leg
                yield self._feat(
                    "alliance", pay * 0.9, it,
                    f"{name} picked the right friend in leg {leg}: {friend} was worth {pay} coins.",
                    f"{name} rode along with {friend} in leg {leg}, and it paid {pay} coins.",
                )  # fmt: skip

    def _booster(self) -> Iterator[Feat]:
        laid = {it.before.leg: it for it in self._own if isinstance(it.action, Boost)}
        takings = {leg: booster_takings(self._end, leg)[self._seat] for leg in laid}
        if (total := sum(takings.values())) >= 3:
            yield self._feat(
                "booster", 1.5 + total * 0.7, laid[max(takings, key=lambda leg: takings[leg])],
                f"{self._name} ran a toll booth: camels landed on that booster {total} times.",
                f"{self._name} kept a booster in the camels' way, and it took {total} coins.",
            )  # fmt: skip

    def _best_leg(self) -> Iterator[Feat]:
        gains = {leg: sum(it.earnings[self._seat]) for leg, it in self._legs.items()}
        moves = {it.before.leg: it for it in self._own if it.before.leg in gains}
        leg = max(moves, key=lambda it: gains[it], default=None)
        if leg is None or gains[leg] < 6:
            return
        everyones = sorted(sum(earned) for it in self._legs.values() for earned in it.earnings)
        name, gain = self._name, gains[leg]
        if everyones[-2] < gain:
            yield self._feat(
                "record leg", 1 + gain / 2.5, moves[leg],
                f"{name} had the best payday of the game, with {gain} coins for leg {leg}.",
                f"Nobody matched the {gain} coins that leg {leg} paid {name}.",
            )  # fmt: skip
        else:
            yield self._feat(
                "good leg", gain / 3, moves[leg],
                f"{name} had a fine leg {leg}, which paid {gain} coins.",
                f"Leg {leg} was {name}'s best, and paid {gain} coins.",
            )  # fmt: skip

    def _best_call(self) -> Iterator[Feat]:
        """A turn on which they found the best move, favouring valuable and unexpected ones."""
        found = (it for it in self._own if it.grade == "best" and it.played.ev >= 1.2)
        calls = [it for it in found if not isinstance(it.action, PlayCard)]
        if call := max(calls, key=lambda it: it.played.ev * (1 - it.expected), default=None):
            name, leg, worth = self._name, call.before.leg, coins(call.played.ev)
            move = Voice(self._end.names, None).move(call.before, call.played.move)
            yield self._feat(
                "best call", 1.5 + call.played.ev * (1 - call.expected), call,
                f"{name}'s best call was {move} in leg {leg}, worth {worth} on average.",
                f"{name} found {move} in leg {leg}, the best move on the board.",
                f"The expert would have chosen {move} in leg {leg}, and so did {name}.",
            )  # fmt: skip

    def _streak(self) -> Iterator[Feat]:
        runs = [[*run] for best, run in groupby(self._own, lambda it: it.grade == "best") if best]
        if len(run := max(runs, key=len, default=[])) >= 4:
            yield self._feat(
                "streak", len(run) * 0.7, run[0],
                f"{self._name} found the best move {len(run)} turns in a row.",
                f"For {len(run)} turns running, {self._name} matched the expert.",
            )  # fmt: skip

    def _costliest_miss(self) -> Iterator[Feat]:
        miss = max(self._own, key=lambda it: it.loss.coins, default=None)
        if not miss or not miss.loss.costly or self._won or miss.best.move == Throw():
            return
        if isinstance(miss.best.move, PlayCard) and not self._end.settled:
            return  # it would tell what is still in their hand
        name, leg = self._name, miss.before.leg
        move = Voice(self._end.names, None).move(miss.before, miss.best.move)
        yield self._feat(
            "miss", min(1 + miss.loss.coins * 0.7, 4), miss,
            f"The one that got away from {name} was {move} in leg {leg}.",
            f"{name} may dream tonight of {move} in leg {leg}.",
            f"{name} would like leg {leg} back, to try {move}.",
        )  # fmt: skip

    def _bad_luck(self) -> Iterator[Feat]:
        lucks = [sum(it.luck[seat] for it in self._all) for seat in range(len(self._end.names))]
        luck, name = lucks[self._seat], self._name
        worst = min(self._all, key=lambda it: it.luck[self._seat])
        if luck == min(lucks) and luck <= -3 and not self._won:
            yield self._feat(
                "bad luck", min(1 - luck / 2.5, 6), worst,
                f"{name} can fairly blame the dice, which took away {round_coins(-luck)}.",
                f"The dice owe {name} an apology, and {round_coins(-luck)}.",
            )  # fmt: skip

    def _rolling(self) -> Iterator[Feat]:
        every, own = (
            [it for it in moves if isinstance(it.action, Roll)] for moves in (self._all, self._own)
        )
        if len(own) >= max(4, 1.5 * len(every) / len(self._end.names)):
            share = f"{len(own)} of the {len(every)}"
            yield self._feat(
                "rolling", 3, own[-1],
                f"{self._name} kept the camels moving, with {share} rolls.",
                f"{self._name} did the hard work, and rolled {share} dice.",
            )  # fmt: skip

    def _plain_facts(self) -> Iterator[Feat]:
        """Fallbacks, for when there is nothing better to say of a player."""
        name, purses = self._name, [player.coins for player in self._end.players]
        if best := [it for it in self._own if it.grade == "best"]:
            count = f"{len(best)} of {counted(len(self._own), 'turn')}"
            yield self._feat(
                "best moves", 1, best[-1],
                f"{name} found the best move on {count}.",
                f"On {count}, {name} did just what the expert would.",
            )  # fmt: skip
        if self._own:
            last = self._own[-1]
            seen = PlayCard(last.action.pile, None) if isinstance(last.action, PlayCard) else None
            move = Voice(self._end.names, None).move(last.before, seen or last.played.move)
            yield self._feat(
                "last move", 0.1, last,
                f"{name}'s last move was {move}.",
                f"{name} last went for {move}.",
                f"For {name}, the last word was {move}.",
            )  # fmt: skip
        purse = counted(purses[self._seat], "coin")
        place = PLACES_IN_WORDS[sum(other > purses[self._seat] for other in purses)]
        if self._end.settled:
            yield self._feat(
                "place", 0.5, None,
                f"{name} finished {place}, with {purse}.",
                f"{name} goes home with {purse}.",
                f"{name} came {place}, on {purse}.",
            )  # fmt: skip
        else:
            yield self._feat("place", 0.5, None, f"{name} has {purse}.", f"{name} is on {purse}.")


def _place(view: View, racer: str) -> str:
    ranking = view.position.ranking
    return "last" if racer == ranking[-1] else PLACES_IN_WORDS[ranking.index(racer)]
