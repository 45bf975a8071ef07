"""Exact odds, by dynamic programming.

The jungle tiles and the pirate tiles never affect each other, and plain roads affect nothing. So
each of the two is solved alone, and what remains is to ask which ends the game first.
"""

from collections import Counter
from fractions import Fraction
from math import comb, perm

from camel_tui.karuba.game import EFFECTS, ENDINGS, Game, Progress

Endings = dict[tuple[int, str], Fraction]
"""The chance of each (number of tiles drawn, ending)."""


def odds(game: Game) -> dict[str, Fraction]:
    """The chance of each of `ENDINGS`."""
    chances = dict.fromkeys(ENDINGS, Fraction(0))
    if game.ending:
        return chances | {game.ending: Fraction(1)}
    jungle = {tile: count for tile, count in game.left.items() if EFFECTS[tile].roads}
    pirates = {tile: count for tile, count in game.left.items() if EFFECTS[tile].pirates}
    sizes = sum(jungle.values()), sum(pirates.values())
    finishes, landings = _endings(game.progress, jungle), _endings(game.progress, pirates)
    for (ours, ending), chance in finishes.items():
        too_late = sum(
            landing * _pirates_come_first(ours, theirs, *sizes)
            for (theirs, _), landing in landings.items()
        )
        chances[ending] += chance * (1 - too_late)
    chances["undecided"] = Fraction((1 - sum(finishes.values())) * (1 - sum(landings.values())))
    chances["pirates"] = 1 - sum(chances.values(), Fraction(0))
    return chances


def _endings(start: Progress, deck: dict[str, int]) -> Endings:
    """How and when the game would end if only these tiles were drawn."""
    size, endings = sum(deck.values()), Endings()
    ways = {(start, tuple(deck.values())): 1}  # ways to reach each (progress, tiles left)
    for drawn in range(1, size + 1):
        onward, ended = Counter[tuple[Progress, tuple[int, ...]]](), Counter[str]()
        for (progress, left), count in ways.items():
            for i, tile in enumerate(deck):
                if not left[i]:
                    continue
                after = progress.after(tile)
                if ending := after.ending:
                    ended[ending] += count * left[i]
                else:
                    onward[after, (*left[:i], left[i] - 1, *left[i + 1 :])] += count * left[i]
        for ending, count in ended.items():
            endings[drawn, ending] = Fraction(count, perm(size, drawn))
        ways = onward
    return endings


def _pirates_come_first(ours: int, theirs: int, jungle: int, pirates: int) -> Fraction:
    """The chance that pirate tile number `theirs` is drawn before jungle tile number `ours`.

    That happens if at least `theirs` of the top `ours + theirs - 1` of these tiles are pirates.
    """
    top = ours + theirs - 1
    ways = sum(comb(pirates, n) * comb(jungle, top - n) for n in range(theirs, top + 1))
    return Fraction(ways, comb(jungle + pirates, top))
