"""What a leg paid."""

from rich.cells import cell_len
from textual.content import Content

from camel_tui.rules.state import LegResult
from camel_tui.ui.paint import (
    MUTED,
    PLACES,
    chip,
    fit,
    line,
    signed,
    spaced,
    ticket,
)


def finishing_order(result: LegResult) -> Content:
    places = zip(PLACES, result.ranking, strict=True)
    return Content("  ").join(line((f"{place} ", MUTED), chip(racer)) for place, racer in places)


def leg_table(result: LegResult) -> list[Content]:
    width = max(cell_len(player.name) for player in result.players)
    allies = any(player.ally is not None for player in result.players)
    rows = [line((f"{'':{width}}  bets rolls{'  ally' * allies} coins", MUTED))]
    for player, earned, coins in zip(result.players, result.earnings, result.coins, strict=True):
        amounts = map(amount, earned[: 2 + allies])
        tickets = spaced(ticket(racer, face) for racer, face in player.tickets[:8])
        rows.append(
            line(fit(player.name, width), *amounts, (f"{coins:>6}", "bold $warning"), "  ", tickets)
        )
    return rows


def amount(coins: int) -> Content:
    style = "$success" if coins > 0 else "$error" if coins < 0 else MUTED
    return line((f"{signed(coins, 0) if coins else '·':>6}", style))
