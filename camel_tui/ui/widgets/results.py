"""What a leg paid."""

from rich.cells import cell_len
from textual.content import Content

from camel_tui.notation.prose import ORDINALS
from camel_tui.rules.state import LegResult
from camel_tui.ui.paint import (
    MUTED,
    chip,
    fit,
    line,
    signed,
    spaced,
    ticket,
)

_WIDTH = 74  # the summary's width, inside its frame


def finishing_order(result: LegResult) -> Content:
    places = zip(ORDINALS, result.ranking, strict=True)
    return Content("  ").join(line((f"{place} ", MUTED), chip(racer)) for place, racer in places)


def leg_payouts(result: LegResult, takings: list[int]) -> list[Content]:
    """What each player had, earned and has now. `takings` is what their boosters earned."""
    width = max(cell_len(player.name) for player in result.players)
    allies, boosters = any(it.ally is not None for it in result.players), any(takings)
    headings = f"   had{' booster' * boosters}  bets rolls{'  ally' * allies}   now"
    rows = [line((" " * width + headings, MUTED))]
    for player, taken, earned, coins in zip(
        result.players, takings, result.earnings, result.coins, strict=True
    ):
        row = line(
            fit(player.name, width),
            f"{player.coins - taken:>6}",
            line("  ", amount(taken)) if boosters else "",
            *map(amount, earned[: 2 + allies]),
            (f"{coins:>6}  ", "bold $warning"),
        )
        held = player.tickets[: (_WIDTH - row.cell_length + 1) // 3]
        rows.append(line(row, spaced(ticket(racer, face) for racer, face in held)))
    return rows


def amount(coins: int) -> Content:
    style = "$success" if coins > 0 else "$error" if coins < 0 else MUTED
    return line((f"{signed(coins, 0) if coins else '·':>6}", style))
