"""Rohan Rao's rule of thumb: which camel will most likely win the leg, by mental arithmetic."""

from typing import NamedTuple

from camel_tui.rules.position import Position


class Weights(NamedTuple):
    tile: int
    under: int
    draft: int


RULE = Weights(2, 2, 1)


class Score(NamedTuple):
    racer: str
    basis: str  # unrolled, rider, leader (rolled, and riding on no unrolled camel) or out
    tile: int
    under: int = 0  # unrolled camels beneath it
    draft: int = 0  # how many of the next three tiles hold an unrolled camel
    carrier: str | None = None  # whose terms a rider takes

    def total(self, weights: Weights = RULE) -> int | None:
        """None for a camel that cannot win."""
        if self.basis == "out":
            return None
        tile = self.tile - 2 if self.basis == "leader" else self.tile
        return weights.tile * tile + weights.under * self.under + weights.draft * self.draft

    def working(self) -> str:
        match self.basis:
            case "out":
                return "rolled, and not carried"
            case "leader":
                return f"2·({self.tile}−2), rolled leader"
            case "rider":
                return f"rides on {self.carrier}"
        return f"2·{self.tile} + 2·{self.under} + {self.draft}"


def scores(position: Position) -> list[Score]:
    """From the leader back. The rule knows no crazy camels and no boosters, and ignores them."""
    racers, leader = position.edition.racers, position.ranking[0]
    unrolled = {racer for racer in racers if racer not in position.rolled}
    live_tiles = {tile for tile, stack in position.stacks if unrolled.intersection(stack)}
    result = []
    for tile, stack in position.stacks:
        draft = sum(tile + step in live_tiles for step in (1, 2, 3))
        carrier: Score | None = None
        for racer in (camel for camel in stack if camel in racers):
            if racer in unrolled:
                carrier = Score(racer, "unrolled", tile, carrier.under + 1 if carrier else 0, draft)
                result.append(carrier)
            elif carrier:
                result.append(carrier._replace(racer=racer, basis="rider", carrier=carrier.racer))
            else:
                result.append(Score(racer, "leader" if racer == leader else "out", tile))
    return result[::-1]


def pick(position: Position) -> str:
    return best_of(scores(position)).racer


def best_of(scores: list[Score], weights: Weights = RULE) -> Score:
    """A tie goes to the farthest tile back, and there to the highest camel."""
    totals = {score: total for score in scores if (total := score.total(weights)) is not None}
    top = max(totals.values())
    tied = [score for score, total in totals.items() if total == top]
    if tied[0].basis == "leader" and (len(tied) == 1 or _leader_keeps_ties(scores)):
        return tied[0]
    return min((score for score in tied if score.basis != "leader"), key=lambda score: score.tile)


def _leader_keeps_ties(scores: list[Score]) -> bool:
    """The other four are unrolled, and three form a stack within three tiles of the last."""
    _, *middle, last = scores
    return (
        all(score.basis == "unrolled" for score in scores[1:])
        and len({score.tile for score in middle}) == 1
        and middle[0].tile - last.tile <= 3
    )
