"""Facts about a move, besides its `ev`, that the ideas and the reasons are built from.

Each fact is worked out when it is first asked for, since most are never needed.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

from camel_tui.analysis.values import Appraiser, ticket_evs
from camel_tui.engine import LegOdds, leg_odds
from camel_tui.expert.chances import win_chances
from camel_tui.rules.movement import move_camels, possible_rolls
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import play
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

NOTABLE_COINS = 0.1
NOTABLE_SHIFT = 0.05  # in the leg's odds
NOTHING = 1e-9  # anything smaller is 0 with rounding errors
_A_GIFT = 0.25  # a roll is a gift if it offers the next player this much over 1 coin
_ROLLING = 0.5  # about the share of turns near the finish that are rolls
_RISKY = 0.25  # a chance that the race ends before one's next turn
_GLAD = 0.2  # with a smaller chance to win than this, nobody is glad to see the race end


class Booster(NamedTuple):
    """What laying a booster changes."""

    landings: float  # how many times camels should land on it this leg
    takings: float  # `landings`, less those on the tile that it leaves
    on_tickets: float  # coins added to the mover's tickets, and to what their ally pays them
    rival: int  # the seat whose coins it changes most
    on_rival: float
    sooner: float  # the rise in the chance that the race ends this leg
    shift: float  # the largest change in any racer's chance of any place

    @property
    def steers(self) -> bool:
        """Whether it gains more by changing the camels' order than by collecting coins."""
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
        """A racer's chances to come first and second in this leg."""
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

    def pays_rivals(self, move: Move) -> list[float]:
        """By seat: how much more each rival can expect from this leg after the move. An ally
        shares the mover's best ticket, and a booster changes what everybody's are worth."""
        view = self.view
        match move:
            case Boost():
                gains = self.appraiser.effects(move)
            case PlayCard():
                gains = [0.0] * len(view.players)
            case Throw():
                gains = self._gains(view.with_player(view.turn, pyramid_tickets=1))
            case Bet() | Ally():
                gains = self._gains(play(view, move))
        return [0.0 if seat == view.turn else gain for seat, gain in enumerate(gains)]

    def _gains(self, after: View) -> list[float]:
        prospects = zip(self.appraiser.prospects, Appraiser(after).prospects, strict=True)
        return [new - old for old, new in prospects]

    def leaves(self, move: Move) -> float:
        """What the next player can expect after the move, from the best ticket or else a roll."""
        match move:
            case Throw():
                return 1 + sum(max(ev - 1, 0) * chance for ev, chance in self.offers)
            case Bet():
                return max(1, _best_ticket(play(self.view, move), self.leg))
            case Boost():
                return max(1, _best_ticket(self.view, self.appraiser.leg_after(move)))
        return max(1, _best_ticket(self.view, self.leg))

    def ending_suits(self, chance: float | None) -> bool:
        """Whether the mover would gain if the next die ended the race. `chance` is their chance to
        win now."""
        return self.roll_ends > 0 and self.wins_by_ending >= max(_GLAD, chance or 0.5) - NOTHING

    @cached_property
    def roll_ends(self) -> float:
        """The chance that the next die ends the race."""
        faces = self._faces if self.leg.ends else []
        return sum(chance for _, after, chance in faces if after.finished)

    @property
    def another_turn_is_likely(self) -> bool:
        """Whether the mover can count on moving again before the race ends."""
        dice = _ROLLING * len(self.view.players) / self.view.position.rolls_left
        return max(self.roll_ends, self.leg.ends * min(dice, 1)) < _RISKY

    @cached_property
    def wins_by_ending(self) -> float:
        """The mover's chance to win, if the next die does end the race."""
        view = self.view
        ends = ((play(view, roll), chance) for roll, after, chance in self._faces if after.finished)
        return sum(win_chances(end)[view.turn] * chance for end, chance in ends) / self.roll_ends

    @cached_property
    def offers(self) -> list[tuple[float, float]]:
        """For each roll that does not end the leg: the `ev` of the best ticket that the next
        player would then find, and the chance of that roll."""
        return [
            (_best_ticket(self.view, leg_odds(after)), chance)
            for _, after, chance in self._faces
            if after.rolls_left
        ]

    @property
    def roll_is_a_gift(self) -> bool:
        return self.leaves(Throw()) - 1 >= _A_GIFT

    @cached_property
    def _faces(self) -> list[tuple[Roll, Position, float]]:
        position = self.view.position
        faces = possible_rolls(position)
        return [(roll, move_camels(position, roll).position, chance) for roll, chance in faces]


situation = lru_cache(8)(Situation)


def _best_ticket(view: View, leg: LegOdds) -> float:
    return max([0.0, *ticket_evs(view, leg).values()])


def is_a_pass(view: View, move: Move) -> bool:
    """Whether it is a booster that changes next to nothing."""
    return isinstance(move, Boost) and situation(view).booster(move).is_a_pass
