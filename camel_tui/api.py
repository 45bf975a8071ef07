"""The public Python API. Everything else in the package is private, and may change."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from camel_tui.analysis import adviser
from camel_tui.analysis.ranked_moves import RankedMove, ranked_moves
from camel_tui.bots.public_view import PublicView
from camel_tui.engine import leg_odds, race_odds
from camel_tui.errors import CamelError
from camel_tui.expert.search import MOST_DEPTH
from camel_tui.game import Seat, Setup
from camel_tui.notation import positions
from camel_tui.notation.words import parse_names
from camel_tui.rules import position as rules
from camel_tui.storage.saves import load_game


@dataclass(frozen=True, repr=False)
class Position:
    """Camels, boosters and dice. Made by `parse_position`; `str` gives the notation back."""

    _position: rules.Position

    @property
    def ranking(self) -> list[str]:
        """The racers, from first to last."""
        return self._position.ranking

    @property
    def finished(self) -> bool:
        """Whether a camel is past a finish line."""
        return self._position.finished

    def __str__(self) -> str:
        return positions.format_position(self._position)

    def __repr__(self) -> str:
        return f"parse_position({str(self)!r})"


@dataclass(frozen=True)
class Odds:
    leg: dict[str, list[float]]  # each racer's chance of each place, first to fifth
    landings: list[float]  # rolls expected to reach tiles 1 to 16
    ends_this_leg: float
    winner: dict[str, float] | None  # None with `leg_only`, like the next two
    loser: dict[str, float] | None
    margin: float | None  # the widest 95% half-interval of the race odds, 0 when exact


@dataclass(frozen=True)
class Advice:
    moves: list[RankedMove]  # every legal move, the recommended one first
    win_chances: list[float]  # by seat, if everyone plays on as they have been playing
    depth: int = 0  # how deep the search went
    win_chance_with_advice: float | None = None  # the viewer's, if they follow the advice


class Game:
    """A game, played with the lines of a game file."""

    def __init__(
        self,
        players: Sequence[str],
        setup: str | Position | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        """Without `setup`, the start is random. `seed` makes it and every bare `roll`
        repeatable."""
        position = None if setup is None else positions.parse_position(str(setup))
        self._game = Setup(parse_names(players), position=position).start(chance=Random(seed))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """Read a game file, or a save of the jswang/camelup solver. It is never written to."""
        game = cls.__new__(cls)
        game._game = load_game(Path(path))
        return game

    def play(self, line: str) -> None:
        """Carry out one line, or raise `CamelError` and change nothing."""
        Seat.usual(self._game).enter(line)

    @property
    def view(self) -> PublicView:
        """The table as `me` knows it, or else as the seat to move does, unless that is a bot."""
        return PublicView(Seat.usual(self._game).view)

    @property
    def text(self) -> str:
        """The game as a game file, with every card's colour."""
        return self._game.text


def parse_position(text: str) -> Position:
    return Position(positions.parse_position(text, or_finished=True))


def odds(position: str | Position, *, leg_only: bool = False) -> Odds:
    """Exact leg odds, and race odds that are exact or within 0.1 points."""
    board = _read(position)
    racers, leg = board.edition.racers, leg_odds(board)
    winner = loser = margin = None
    if not leg_only:
        race = race_odds(board)
        winner, loser = (dict(zip(racers, row, strict=True)) for row in race.chances.tolist())
        margin = race.margin
    places = dict(zip(racers, leg.places.tolist(), strict=True))
    return Odds(places, leg.landings.tolist(), leg.ends, winner, loser, margin)


def advise(
    game: Game | PublicView, *, think: float | None = None, depth: int | None = None
) -> Advice:
    """Rank the moves as the dashboard does, with the same answer on any machine.

    To choose the effort yourself, give `think` in seconds, or a `depth`. If either is 0, the moves
    are ranked by `ev` alone.
    """
    if think is not None and not think >= 0:
        raise CamelError(f"'think' must be 0 or more seconds, not {think}")
    if depth is not None and (not isinstance(depth, int) or not 0 <= depth <= MOST_DEPTH):
        raise CamelError(f"'depth' must be a whole number from 0 to {MOST_DEPTH}, not {depth}")
    view = (game.view if isinstance(game, Game) else game)._state
    advice = adviser.advise(view, think, depth)
    moves = ranked_moves(view, advice)
    return Advice(moves, advice.win_chances or [], advice.depth, advice.with_advice)


def _read(position: str | Position) -> rules.Position:
    return (parse_position(position) if isinstance(position, str) else position)._position
