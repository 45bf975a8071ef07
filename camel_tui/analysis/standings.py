"""The chances to win that stand beside the players, on every screen and in the review's chart.

They favour nobody: everyone plays on as they have been playing, and nobody follows the advice.
"""

from collections.abc import Sequence
from functools import lru_cache

from camel_tui.analysis.judge import settled
from camel_tui.engine import leg_odds
from camel_tui.expert.chances import win_chances
from camel_tui.expert.search import Verdict, rank
from camel_tui.rules.state import View

_PROVABLE = 0.5  # look for a forced win if the finish and the favourite are both this likely


def standings(view: View, verdicts: Sequence[Verdict] = ()) -> list[float]:
    """Each seat's chance to win. It uses only the cards of `me`, so the figures do not jump as the
    turn passes. Pass the judge's `verdicts` on the next move, since a deep search proves more."""
    if (winner := _proven_winner(view, verdicts or _quick_verdicts(view))) is not None:
        return [float(seat == winner) for seat in range(len(view.players))]
    known = view if view.over else view.seen_by(view.me)
    return list(_onlookers(known._replace(seat=None)))


def chance_with_advice(view: View, verdicts: Sequence[Verdict] = ()) -> float | None:
    """The viewer's own chance to win, if they follow the advice from here on."""
    if view.over or view.seat is None:
        return None
    if view.seat == view.turn and verdicts:
        return verdicts[0].chance
    standing = standings(view, verdicts)[view.seat]
    return standing if standing == 1 else win_chances(view)[view.seat]


@lru_cache(16)
def _onlookers(view: View) -> tuple[float, ...]:
    chances = win_chances(view)
    favourite = chances.index(max(chances))
    if not view.over and min(chances[favourite], leg_odds(view.position).ends) >= _PROVABLE:
        verdicts = rank(view._replace(seat=favourite), depth=1).verdicts
        if _proven_winner(view, verdicts) == favourite:
            return tuple(float(seat == favourite) for seat in range(len(chances)))
    return tuple(chances)


def _quick_verdicts(view: View) -> Sequence[Verdict]:
    """The verdicts that the dashboard shows first, if they might prove a win."""
    if view.over or leg_odds(view.position).ends < _PROVABLE:
        return ()
    return settled(view.seen_by(view.turn if view.me is None else view.me), depth=1).verdicts


def _proven_winner(view: View, verdicts: Sequence[Verdict]) -> int | None:
    """The mover, if their best move forces the win, or a rival who can force it after any move."""
    winners = [it.proof.seat if it.proof else None for it in verdicts]
    return winners[0] if winners and (winners[0] == view.turn or len(set(winners)) == 1) else None
