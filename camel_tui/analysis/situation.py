"""What a player could notice about a move, besides its `ev`. The ideas and the reasons rest on it.

Each fact is worked out when it is first asked for, since most are never needed.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

from camel_tui.analysis.values import Appraiser, ticket_evs
from camel_tui.engine import leg_odds
from camel_tui.expert.chances import win_chances
from camel_tui.rules.movement import move_camels, possible_rolls
from camel_tui.rules.moves import Ally, Boost, Move, Roll
from camel_tui.rules.play import play
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

NOTABLE_COINS = 0.1
NOTABLE_SHIFT = 0.05  # in the leg's odds
NOTHING = 1e-9  # what is left of an exact 0, once it has been summed in floats
_A_GIFT = 0.25  # coins, on average, above the one that the next player could get by rolling


class Booster(NamedTuple):
    """What laying one changes."""

    landings: float  # on it
    takings: float  # those, less the ones that it would have had where it lay
    on_tickets: float  # the mover's, and their ally's
    rival: int  # whose coins it changes most
    on_rival: float
    sooner: float  # the chance that the race ends this leg
    shift: float  # the most, in any racer's chance of any place

    @property
    def steers(self) -> bool:
        """Whether it is there for the camels' order more than for its own coins."""
        return max(self.on_tickets, 0) + max(-self.on_rival, 0) > max(self.takings, NOTABLE_COINS)

    @property
    def is_a_pass(self) -> bool:
        coins = self.takings + self.on_tickets, self.on_rival
        same_odds = max(self.shift, abs(self.sooner)) < NOTABLE_SHIFT
        return same_odds and max(map(abs, coins)) < NOTABLE_COINS


class Situation:
    def __init__(self, view: View) -> None:
        self.view, self.leg, self.appraiser = view, leg_odds(view.position), Appraiser(view)
        self.following = (view.turn + 1) % len(view.players)
        self.leader = view.position.ranking[0]
        self.favourite = max(view.position.ranking, key=lambda it: round(self.places(it)[0], 9))

    def places(self, racer: str) -> list[float]:
        """Its chances to come first and second in this leg."""
        chances: list[float] = self.leg.places[
            self.view.position.edition.racers.index(racer), :2
        ].tolist()
        return chances

    def booster(self, boost: Boost) -> Booster:
        effects, after = self.appraiser.effects(boost), self.appraiser.leg_after(boost)
        mover, lifted = self.view.turn, self.view.mover.booster
        landings = after.landings.item(boost.tile - 1)
        takings = landings - (self.leg.landings.item(lifted - 1) if lifted else 0)
        rivals = (seat for seat in range(len(effects)) if seat != mover)
        rival = max(rivals, key=lambda seat: abs(effects[seat]))
        odds = after.ends - self.leg.ends, float(abs(after.places - self.leg.places).max())
        return Booster(landings, takings, effects[mover] - takings, rival, effects[rival], *odds)

    def ally_gets(self, partner: int) -> float:
        return Appraiser(self.view._replace(turn=partner)).ev(Ally(self.view.turn))

    @cached_property
    def roll_ends(self) -> float:
        """The chance that the next die ends the race."""
        faces = self._faces if self.leg.ends else []
        return sum(chance for _, after, chance in faces if after.finished)

    @cached_property
    def wins_by_ending(self) -> float:
        """The mover's chance to win, if the next die does end the race."""
        view = self.view
        ends = ((play(view, roll), chance) for roll, after, chance in self._faces if after.finished)
        return sum(win_chances(end)[view.turn] * chance for end, chance in ends) / self.roll_ends

    @cached_property
    def offers(self) -> list[tuple[float, float]]:
        """For each face that does not end the leg, the `ev` of the best ticket that the next
        player would then find, and its chance."""
        return [
            (max([0.0, *ticket_evs(self.view, leg_odds(after)).values()]), chance)
            for _, after, chance in self._faces
            if after.rolls_left
        ]

    @property
    def roll_is_a_gift(self) -> bool:
        return sum(max(ev - 1, 0) * chance for ev, chance in self.offers) >= _A_GIFT

    @cached_property
    def _faces(self) -> list[tuple[Roll, Position, float]]:
        position = self.view.position
        faces = possible_rolls(position)
        return [(roll, move_camels(position, roll).position, chance) for roll, chance in faces]


situation = lru_cache(8)(Situation)


def is_a_pass(view: View, move: Move) -> bool:
    """Whether it is a booster that changes next to nothing."""
    return isinstance(move, Boost) and situation(view).booster(move).is_a_pass
