"""The odds, for the parent: a bar that is always there, and a table one key away."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate

from textual.content import Content

from camel_tui.karuba.game import NAMES, Game
from camel_tui.ui.paint import MUTED, STRONG, line, percent, signed

Odds = Mapping[str, Fraction]

STYLES = {"win": "$success", "blocked": "$warning", "pirates": "$error", "undecided": MUTED}
_LABELS = {"win": "we win", "blocked": "no road", "pirates": "pirates", "undecided": "no end"}
_FILLS = {"win": "█", "blocked": "▒", "pirates": "░", "undecided": "·"}


def odds_bar(odds: Odds, width: int) -> Content:
    shown = [ending for ending in odds if odds[ending] or ending != "undecided"]
    legend = Content("  ").join(
        line((_FILLS[end], STYLES[end]), f" {_LABELS[end]} ", (f"{float(odds[end]):.1%}", "bold"))
        for end in shown
    )
    room = max(0, width - legend.cell_length - 2)
    edges = [0, *(round(total * room) for total in accumulate(odds[end] for end in shown))]
    bar = (
        (_FILLS[end] * (right - left), STYLES[end])
        for end, left, right in zip(shown, edges, edges[1:], strict=False)
    )
    return line(legend, "  ", *bar)


def odds_table(game: Game, now: Odds, after: Mapping[str, Odds]) -> Iterator[Content]:
    columns = f"{'left':>5}{'next':>7}{'then win':>10}{'change':>8}{'no road':>9}{'pirates':>9}"
    yield line((f"{'tile':<14}{columns}", MUTED))
    for tile, count in game.left.items():
        row = line((f"{NAMES[tile]:<14}", "" if count else MUTED), (f"{count:>5}", STRONG))
        if then := after.get(tile):
            change = float(then["win"] - now["win"]) * 100
            style = "$success" if change > 0.05 else "$error" if change < -0.05 else MUTED
            row = line(
                row,
                f"{percent(count / sum(game.left.values())):>7}",
                (f"{float(then['win']):>10.1%}", "bold"),
                (f"{signed(change, 1):>8}", style),
                (f"{float(then['blocked']):>9.1%}{float(then['pirates']):>9.1%}", MUTED),
            )
        yield row
    if drawn := ", ".join(NAMES[tile] for tile in reversed(game.drawn)):
        yield line("\n", (f"Drawn, latest first: {drawn}", MUTED))
