"""Tells the parts of the story that are about the whole table, and picks each player's line."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, takewhile
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.analysis.story.feats import Feat, feats_of
from camel_tui.analysis.story.story import Line, Order, RunningScore, Story
from camel_tui.analysis.totals import own_moves, totals_by_seat
from camel_tui.analysis.voice import Voice, round_coins
from camel_tui.notation.prose import counted, listed, percent
from camel_tui.rules.movement import move_camels, possible_rolls
from camel_tui.rules.moves import PlayCard, Roll
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_ONE_ROW = 76  # characters. At a big table a player's line should fit one row of a small window

_BIG_TABLE = 6  # with more players than this, the story has to be shorter
_LEAST_SWING, _BIG_SWING = 0.05, 0.15  # in a chance to win
_WRITTEN_OFF = 0.3  # a win is a comeback from below this much of an equal chance
_RUNAWAY = 10  # coins
_LEAST_MOVES = 3  # moves needed to judge a player's skill
_LEVEL = 0.5  # coins lost, within which two players played equally well
_TIDY = 0.3  # losing less than this many coins a move is tidy play
_LEAST_LUCK = 1.0  # coins


def tell_story(
    decisions: Sequence[Decision], end: View, score: RunningScore | None = None
) -> Story:
    """The story of a game, or its story so far, in at most 14 sentences.

    `decisions` is the whole review up to `end`. The same game always gets the same words.
    """
    return _Teller(decisions, end).tell(score) if decisions else Story([], {})


class _Teller:
    def __init__(self, decisions: Sequence[Decision], end: View) -> None:
        self._decisions, self._end, self._names = decisions, end, end.names
        self._winners = end.leaders if end.settled else []
        self._totals = totals_by_seat(decisions, end.names)
        self._random = Random(repr([it.action for it in decisions if isinstance(it.action, Roll)]))

    def tell(self, score: RunningScore | None) -> Story:
        race = self._race()
        lines = [self._result(), *self._turning_points()]
        if len(self._names) <= _BIG_TABLE and (camels := self._camels(race)):
            lines.append(camels)
        lines += filter(None, [self._skill(), self._luck(), *self._players()])
        return Story([*lines, self._evening(score)] if score else lines, race)

    def _one_of(self, *wordings: str) -> str:
        return self._random.choice(wordings)

    # The result

    def _result(self) -> Line:
        end, last = self._end, self._decisions[-1].number
        who, most = self._listed(end.leaders), counted(end.players[end.leaders[0]].coins, "coin")
        if not end.settled:
            when = "Before the cards are paid" if end.over else f"So far, in leg {end.leg}"
            lead = "leads" if len(end.leaders) == 1 else "share the lead"
            level = len(end.leaders) == len(end.players)
            who, lead = ("everyone", "is level") if level else (who, lead)
            return Line(f"{when}, {who} {lead} with {most}.", last)
        if len(self._winners) > 1:
            return Line(f"{who} shared the win, with {most} each.", last)
        return self._comeback(most) or Line(self._by_the_cards(most) or self._margin(most), last)

    def _comeback(self, most: str) -> Line | None:
        """Tells of a win from far behind. An upset by the last die is a turning point instead."""
        (winner,) = self._winners
        low = min(self._decisions, key=lambda it: it.win_chances[winner])
        name, chance = self._names[winner], low.win_chances[winner]
        if chance >= _WRITTEN_OFF / len(self._names) or low in self._decisions[-2:]:
            return None
        odds = f"{_chance(chance)} in leg {low.before.leg}"
        text = self._one_of(
            f"{name}'s chance was down to {odds}, but {name} won with {most}.",
            f"{name} came back from a chance of {odds} to win with {most}.",
        )
        return Line(text, low.number)

    def _by_the_cards(self, most: str) -> str:
        assert self._end.last_leg
        (winner,), purses = self._winners, self._end.last_leg.coins
        if purses[winner] == max(purses) or purses.count(max(purses)) > 1:
            return ""
        name, led = self._names[winner], self._names[purses.index(max(purses))]
        return self._one_of(
            f"{led} led until the cards were turned up, and then {name} won with {most}.",
            f"The cards decided it: {name} overtook {led}, and won with {most}.",
        )

    def _margin(self, most: str) -> str:
        purses = [player.coins for player in self._end.players]
        *_, second, first = sorted(purses)
        name, margin = self._names[self._winners[0]], first - second
        chasers = [seat for seat, purse in enumerate(purses) if purse == second]
        chaser = self._listed(chasers) if len(chasers) <= 2 else "the nearest rivals"
        if margin == 1:
            return f"{name} beat {chaser} by a single coin, {first} to {second}."
        if margin >= _RUNAWAY:
            return f"{name} ran away with it: {most}, and {margin} clear of {chaser}."
        return f"{name} won with {most}, {margin} ahead of {chaser}."

    def _evening(self, score: RunningScore) -> Line:
        leader, who = score.leaders[0], self._listed(score.leaders)
        lead = "leads the evening" if len(score.leaders) == 1 else "share the evening's lead"
        tally = f"{counted(score.wins[leader], 'win')} and {counted(score.coins[leader], 'coin')}"
        return Line(f"After {score.games} games, {who} {lead}, with {tally}.")

    # The turning point

    def _turning_points(self) -> list[Line]:
        """The move that changed the standings most. If that is the finish, as it often is, the
        biggest change before it is told too."""
        pairs = pairwise(self._decisions)
        # A correction between two moves may have changed the standings itself.
        swings = [_Swing(a.win_chances, b) for a, b in pairs if b.number == a.number + 1]
        swings = sorted((it for it in swings if it.size >= _LEAST_SWING), key=lambda it: -it.size)
        if swings and self._end.settled and swings[0].decision is self._decisions[-1]:
            earlier = [it for it in swings[1:2] if it.size >= _BIG_SWING]
            return [*map(self._turning_point, earlier), self._the_finish(swings[0])]
        return [*map(self._turning_point, swings[:1])]

    def _turning_point(self, swing: _Swing) -> Line:
        decision, (seat, was, became) = swing.decision, swing.most_telling()
        view, action, name = decision.before, decision.action, self._names[seat]
        figures = f"from {_chance(was)} to {_chance(became)}"
        effect = f"{'took' if became > was else 'dropped'} {name} {figures}"
        if not isinstance(action, Roll):
            seen = PlayCard(action.pile, None) if isinstance(action, PlayCard) else action
            move = Voice(self._names, None).move(view, seen)
            move = move if seat == view.turn else f"{view.mover.name}'s choice of {move}"
            return Line(f"In leg {view.leg}, {move} {effect}.", decision.number)
        die, odds = _die(action), _one_in(dict(possible_rolls(view.position))[action])
        wordings = [
            f"In leg {view.leg}, {die} was a {odds} shot, and {effect}.",
            f"The game swung in leg {view.leg}, when {die}, a {odds} shot, {effect}.",
        ]
        if seat != view.turn:
            rolled = f"{view.mover.name} rolled {die} in leg {view.leg}"
            wordings.append(f"{rolled}, a {odds} shot that {effect}.")
        return Line(self._one_of(*wordings), decision.number)

    def _the_finish(self, swing: _Swing) -> Line:
        decision, winner = swing.decision, min(self._winners, key=lambda it: swing.before[it])
        name, was = self._names[winner], swing.before[winner]
        if not isinstance(decision.action, Roll):  # a correction ended the race
            return self._turning_point(swing)
        die, cards = _die(decision.action), bool(self._end.cards)
        odds = _odds_of_the_finish(decision.before, decision.action)
        if was < max(swing.before):
            text = self._one_of(
                f"It came down to the last die: {name} stood at {_chance(was)} until {die}"
                f" ended the race{odds}.",
                f"{name}'s chance was only {_chance(was)} when {die} ended the race{odds}.",
            )
        else:
            text = (
                f"At the finish, {die}{odds}{' and the cards' * cards} took {name}"
                f" from {_chance(was)} to the win."
            )
        return Line(text, decision.number)

    # The camels

    def _race(self) -> dict[int, list[Order]]:
        race: dict[int, list[Order]] = {}
        for it in self._decisions:
            if isinstance(it.action, Roll):
                ranking = move_camels(it.before.position, it.action).position.ranking
                race.setdefault(it.before.leg, []).append(Order(it.number, tuple(ranking)))
        return race

    def _camels(self, race: dict[int, list[Order]]) -> Line | None:
        first, *_, last = self._end.position.ranking
        camel, rolls = first.capitalize(), [(leg, it) for leg in race for it in race[leg]]
        if not self._end.over:
            return Line(f"{camel} is in front, and {last} is last.", self._decisions[-1].number)
        if not rolls or rolls[-1][1].racers[0] != first:  # the board was corrected
            return None
        if at_the_back := [(leg, it) for leg, it in rolls if leg > 1 and it.racers[-1] == first]:
            leg, order = at_the_back[-1]
            return Line(f"{camel} was last in leg {leg}, and still won the race.", order.number)
        in_front = [*takewhile(lambda it: it[1].racers[0] == first, reversed(rolls))]
        leg, order = in_front[-1]
        if len(in_front) == len(rolls):
            text = f"{camel} led the race all the way."
        elif len(in_front) == 1:
            text = f"{camel} snatched the race from {rolls[-2][1].racers[0]} with the last die."
        else:
            text = self._one_of(
                f"{camel} took the lead for good in leg {leg}, and {last} came last.",
                f"{camel} passed {rolls[-len(in_front) - 1][1].racers[0]} in leg {leg},"
                " and was never caught.",
            )
        return Line(text, order.number)

    # Skill and luck

    def _skill(self) -> Line | None:
        best = self._played_best()
        who = self._listed(best)
        if len(best) == 2:
            return Line(f"{who} played best, with nothing to choose between them.")
        if len(best) != 1:
            return None
        totals = self._totals[best[0]]
        only = "only " * (0.05 <= totals.coins_lost <= _TIDY * totals.decisions)
        lost = f"{only}{round_coins(totals.coins_lost)} in {totals.decisions} moves"
        if best == self._winners:
            text = self._one_of(
                f"{who} won and played best, giving away {lost}.",
                f"The best player won: {who}'s slips cost {lost}.",
            )
        else:
            text = self._one_of(
                f"{who} played best, and gave away {lost}.",
                f"Nobody outplayed {who}, whose slips cost {lost}.",
            )
        finest = max(
            own_moves(self._decisions, best[0]), key=lambda it: it.played.ev - it.loss.coins
        )
        return Line(text, finest.number)

    def _played_best(self) -> list[int]:
        """The seats that lost the fewest coins a move, with any that are about level."""
        rates = {
            seat: it.coins_lost / it.decisions
            for seat, it in enumerate(self._totals)
            if it.decisions >= _LEAST_MOVES
        }
        if len(rates) < 2:
            return []
        least = min(rates.values())
        level = (it for it in rates if (rates[it] - least) * self._totals[it].decisions < _LEVEL)
        return sorted(level, key=lambda seat: rates[seat])

    def _luck(self) -> Line | None:
        seat = max(range(len(self._names)), key=lambda it: self._totals[it].luck)
        name, luck = self._names[seat], self._totals[seat].luck
        if luck < _LEAST_LUCK:
            return None
        worth, best = round_coins(luck), self._played_best()
        if seat in self._winners:
            also = " also" * (seat in best)
            text = self._one_of(
                f"The dice{also} liked the winner best, and gave {name} {worth}.",
                f"{name}{also} had the most luck: the dice were worth {worth}.",
            )
        elif len(self._winners) == 1 and best and self._winners[0] not in best:
            winner = self._names[self._winners[0]]
            text = (
                f"{winner} won without being the best or the luckiest:"
                f" the dice were kindest to {name}, by {worth}."
            )
        else:
            text = self._one_of(
                f"The dice were kindest to {name}, by {worth}.",
                f"{name} had the most luck, worth {worth}.",
            )
        return Line(text, max(self._decisions, key=lambda it: it.luck[seat]).number)

    # The players

    def _players(self) -> list[Line]:
        """A line for each player, richest first. Each gets their best feat of a kind that nobody
        else has, or failing that, in a wording that nobody else has."""
        seats = sorted(range(len(self._names)), key=lambda it: -self._end.players[it].coins)
        feats = [feat for seat in seats for feat in feats_of(self._decisions, self._end, seat)]
        feats.sort(key=lambda it: -it.interest * self._random.uniform(0.8, 1.2))
        lines: dict[int, Line] = {}
        used: dict[str, set[int]] = {}  # by kind of feat: the wordings used so far
        for may_repeat_a_kind in (False, True):
            for feat in feats:
                taken = used.setdefault(feat.kind, set())
                free = [it for it in self._wordings_that_fit(feat) if it not in taken]
                if feat.seat in lines or not free:
                    continue
                if may_repeat_a_kind or (feat.is_notable and not taken):
                    taken.add(wording := self._random.choice(free))
                    lines[feat.seat] = Line(feat.wordings[wording], feat.number, feat.seat)
        return [lines[seat] for seat in seats if seat in lines]

    def _wordings_that_fit(self, feat: Feat) -> list[int]:
        """The indices of the wordings that fit one row, or of all of them at a small table. A long
        name gets extra room, since no wording could make it fit."""
        room = _ONE_ROW + max(0, len(self._names[feat.seat]) - 8)
        crowded = len(self._names) > _BIG_TABLE
        return [n for n, text in enumerate(feat.wordings) if len(text) <= room or not crowded]

    def _listed(self, seats: Sequence[int]) -> str:
        return listed([self._names[seat] for seat in seats])


class _Swing(NamedTuple):
    before: list[float]  # the standings
    decision: Decision

    @property
    def changes(self) -> list[float]:
        return [new - old for old, new in zip(self.before, self.decision.win_chances, strict=True)]

    @property
    def size(self) -> float:
        return max(map(abs, self.changes))

    def most_telling(self) -> tuple[int, float, float]:
        """The seat to tell of, with its chance before and after. That is the biggest rise, unless
        the biggest fall was shared out among several rivals."""
        changes = self.changes
        seat = changes.index(max(changes) if max(changes) > self.size / 2 else min(changes))
        return seat, self.before[seat], self.decision.win_chances[seat]


def _die(roll: Roll) -> str:
    return f"{roll.colour}'s {roll.pips}"


def _one_in(chance: float) -> str:
    return f"1 in {round(1 / chance)}"


def _odds_of_the_finish(view: View, roll: Roll) -> str:
    """The odds of any roll that ends the race as this one did: ' (a 1 in 6 shot)'. Empty if that
    was no surprise."""

    def result(it: Roll) -> object:
        after = move_camels(view.position, it).position
        return after.finished, after.ranking

    finish = result(roll)
    chance = sum(share for it, share in possible_rolls(view.position) if result(it) == finish)
    return f" (a {_one_in(chance)} shot)" if chance < 0.4 else ""


def _chance(share: float) -> str:
    return percent(share).replace("<", "under ")
