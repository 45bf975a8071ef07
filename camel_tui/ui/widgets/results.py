"""Tables of what a leg and the race paid."""

from rich.cells import cell_len
from textual.content import Content

from camel_tui.rules.moves import PILES
from camel_tui.rules.scoring import card_payouts
from camel_tui.rules.state import LegResult, View
from camel_tui.ui.paint import MUTED, STRONG, centred, chip, fit, letter, line, signed, spaced

_PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_STEP_WIDTH = 16


def finishing_order(result: LegResult) -> Content:
    places = zip(_PLACES, result.ranking, strict=True)
    return Content("  ").join(line((f"{place} ", MUTED), chip(racer)) for place, racer in places)


def leg_table(result: LegResult) -> list[Content]:
    width = _name_width([player.name for player in result.players])
    allies = any(player.ally is not None for player in result.players)
    rows = [line((f"{'':{width}}  bets rolls{'  ally' * allies} coins", MUTED))]
    for player, earned, coins in zip(result.players, result.earnings, result.coins, strict=True):
        amounts = (_amount(amount) for amount in earned[: 2 + allies])
        tickets = spaced(
            chip(racer, f"{letter(racer)}{face}") for racer, face in player.tickets[:8]
        )
        rows.append(
            line(fit(player.name, width), *amounts, (f"{coins:>6}", "bold $warning"), "  ", tickets)
        )
    return rows


def final_table(state: View) -> list[Content]:
    assert state.last_leg
    width, payouts = _name_width(state.names), [card_payouts(state, pile) for pile in PILES]
    rows = [line((f"{'':{width + 5}}  race   win  lose coins", MUTED))]
    for seat in _by_coins(state):
        player = state.players[seat]
        cards = (_amount(sum(pay for card, pay in pile if card.seat == seat)) for pile in payouts)
        rows.append(
            line(
                (f"{_rank(state, seat):>3}. ", MUTED),
                (fit(player.name, width), STRONG if seat in state.leaders else ""),
                f"{state.last_leg.coins[seat]:>6}",
                *cards,
                (f"{player.coins:>6}", "bold $warning"),
            )
        )
    return rows


def podium(state: View) -> list[Content]:
    """The first three on their steps, the winner in the middle."""
    top = _by_coins(state)[:3]
    columns = []
    for seat in [top[1], top[0], *top[2:]]:
        rank = _rank(state, seat)
        name = fit(state.names[seat], _STEP_WIDTH - 2).rstrip()
        stone = "bold $background on $primary" if rank == 1 else "bold $sand-ink on $sand-dark"
        column = [centred(line((name, "bold")), _STEP_WIDTH)]
        column += [line((f"{text:^{_STEP_WIDTH}}", stone)) for text in [rank, "", ""][: 4 - rank]]
        columns.append([Content(" " * _STEP_WIDTH)] * (rank - 1) + column)
    return [line(*row) for row in zip(*columns, strict=True)]


def _by_coins(state: View) -> list[int]:
    return sorted(range(len(state.players)), key=lambda seat: -state.players[seat].coins)


def _rank(state: View, seat: int) -> int:
    return 1 + sum(player.coins > state.players[seat].coins for player in state.players)


def _amount(coins: int) -> Content:
    style = "$success" if coins > 0 else "$error" if coins < 0 else MUTED
    return line((f"{signed(coins, 0) if coins else '·':>6}", style))


def _name_width(names: list[str]) -> int:
    return min(24, max(map(cell_len, names)))
