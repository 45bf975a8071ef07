"""The ideas that account for what ordinary players lose. This loads no engine.

An idea says why a good move beats another that one might make instead. `benchmarks/ideas.py`
measures what each is worth.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.analysis.grades import falls_short
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Throw

if TYPE_CHECKING:
    from camel_tui.analysis.situation import Situation
    from camel_tui.analysis.values import Valued

_TEMPTING, _TEMPTING_CARD = 0.1, 0.8  # how much more `ev` makes another move tempting
_STAKE, _PAYOFF = 0.2, 0.01  # a gamble gives up this many coins for this much chance
_BEHIND = 0.8  # a player is behind with less than this much of an equal chance to win
_BUSY = 0.3  # expected landings that make a tile busy


class Choice(NamedTuple):
    """A good move, and another that one might make instead."""

    table: Situation
    good: Valued
    other: Valued | None  # None if nothing else is tempting

    def wants(self, kind: type) -> bool:
        return isinstance(self.good.move, kind)

    def shuns(self, kind: type) -> bool:
        return bool(self.other and isinstance(self.other.move, kind)) and not self.wants(kind)

    def is_among(self, kind: type) -> bool:
        return self.wants(kind) and bool(self.other and isinstance(self.other.move, kind))


class Idea(NamedTuple):
    name: str
    lesson: str
    slip: str  # describes missing it, as in 'Bo failed to wait'
    at_work: Callable[[Choice], bool]


def _counts_the_finish(it: Choice) -> bool:
    proven = it.good.proof and it.good.win_chance == 1
    ends_it = it.wants(Throw) and it.table.ending_suits(it.good.win_chance)
    return bool(proven) or ends_it or (it.table.roll_ends > 0 and it.shuns(Throw))


def _gambles(it: Choice) -> bool:
    if not it.other or it.good.win_chance is None:
        return False
    stake = (it.other.lead or 0) - (it.good.lead or 0)
    payoff = it.good.win_chance - (it.other.win_chance or 0)
    behind = it.good.win_chance < _BEHIND / len(it.table.view.players)
    return behind and stake >= _STAKE and payoff >= _PAYOFF


def _picks_a_card(it: Choice) -> bool:
    first, *_, last = it.table.view.position.ranking
    obvious = PlayCard("winner", first), PlayCard("loser", last)
    return it.is_among(PlayCard) or (
        it.wants(PlayCard) and not it.other and it.good.move not in obvious
    )


def _steers(it: Choice) -> bool:
    return isinstance(boost := it.good.move, Boost) and it.table.booster(boost).steers


def _collects(it: Choice) -> bool:
    return isinstance(boost := it.good.move, Boost) and it.table.booster(boost).takings >= _BUSY


def _waits(it: Choice) -> bool:
    if isinstance(boost := it.good.move, Boost) and it.table.booster(boost).is_a_pass:
        return True
    return it.shuns(Throw) and it.good.ev < 1 and it.table.view.position.rolls_left == 1


def _gives_no_gift(it: Choice) -> bool:
    return it.shuns(Throw) and it.good.ev < 1 and it.table.roll_is_a_gift


def _looks_behind(it: Choice) -> bool:
    leader = Bet(it.table.leader)
    backs_another = it.wants(Bet) and it.good.move != leader
    if it.other:
        return backs_another and it.other.move == leader
    return backs_another and it.good.move == Bet(it.table.favourite)


def _picks_a_ticket(it: Choice) -> bool:
    outsider = it.wants(Bet) and it.good.move != Bet(it.table.favourite) and it.good.ev >= 1
    return it.is_among(Bet) or (outsider and not it.other)


FINISH = Idea(
    "count the finish",
    "When a die can end the race, see who would win before you roll.",
    "misjudged the finish",
    _counts_the_finish,
)
GAMBLE = Idea(
    "gamble if behind",
    "When you are behind, a long shot that can win beats a safe coin.",
    "played safe from behind",
    _gambles,
)
HOLD = Idea(
    "hold your cards",
    "A card is spent for good, so keep it until its moment has come.",
    "spent a card too soon",
    lambda it: it.shuns(PlayCard) and it.table.another_turn_is_likely,
)
RIGHT_CARD = Idea(
    "the right card",
    "Weigh both piles, and the camels just behind the obvious ones.",
    "played the wrong card",
    _picks_a_card,
)
CARD = Idea(
    "card in time",
    "Earlier right cards pay more, so play yours before a rival does.",
    "sat on a good card",
    lambda it: it.wants(PlayCard),
)
WAIT = Idea(
    "waiting move",
    "When a roll would only help a rival, mark time and let them roll.",
    "failed to wait",
    _waits,
)
NO_GIFTS = Idea(
    "no gifts",
    "A roll shows the next player what to back, so a thin move may beat it.",
    "rolled into a rival's bet",
    _gives_no_gift,
)
ALLY = Idea(
    "share a winner",
    "Ally with whoever holds the best ticket, and it pays you too.",
    "passed up a good ally",
    lambda it: it.wants(Ally),
)
STEER = Idea(
    "steer the leg",
    "A booster can lift the camel that you backed, or trip a rival's.",
    "passed up a telling booster",
    _steers,
)
BUSY = Idea(
    "busy tile",
    "A booster just ahead of camels that have yet to move collects coins.",
    "passed up a paying booster",
    _collects,
)
BEHIND = Idea(
    "past the leader",
    "The camel in front is not always the best buy: see who has yet to move.",
    "overrated the leader",
    _looks_behind,
)
PRICE = Idea(
    "price the ticket",
    "Weigh each camel's chance against the ticket that it has left.",
    "took the wrong ticket",
    _picks_a_ticket,
)
TICKET = Idea(
    "ticket first",
    "A good ticket pays more than a roll, and will not wait for you.",
    "passed up a good ticket",
    lambda it: it.wants(Bet) and it.good.ev >= 1,
)
COIN = Idea(
    "sure coin",
    "When nothing on offer is worth a coin, roll and take one.",
    "passed up a roll",
    lambda it: it.wants(Throw),
)

IDEAS = {
    idea.name: idea
    for ideas in [
        (FINISH, GAMBLE),
        (HOLD, RIGHT_CARD, CARD),
        (ALLY, STEER, WAIT, NO_GIFTS, BUSY),
        (BEHIND, PRICE, TICKET, COIN),
    ]
    for idea in ideas
}
"""If several ideas fit a choice, the first of them is named."""


def at_stake(
    table: Situation, moves: Sequence[Valued], valued: Valued
) -> tuple[Idea | None, Choice]:
    """The idea that a good move carries out, or that a worse one misses. `moves` are ranked."""
    if falls_short(valued, moves[0]):
        choice = Choice(table, moves[0], valued)
    else:
        choice = Choice(table, valued, _temptation(moves, valued))
    return next((idea for idea in IDEAS.values() if idea.at_work(choice)), None), choice


def _temptation(moves: Sequence[Valued], good: Valued) -> Valued | None:
    """The roll, ticket or card that most tempts a player away from `good`, by its higher `ev`."""

    def lure(it: Valued) -> float:
        return it.ev - good.ev - (_TEMPTING_CARD if isinstance(it.move, PlayCard) else _TEMPTING)

    def misleads(it: Valued) -> bool:
        if isinstance(it.move, PlayCard):
            return falls_short(it, moves[0])
        return isinstance(it.move, Throw | Bet)

    return max((it for it in moves if lure(it) >= 0 and misleads(it)), key=lure, default=None)
