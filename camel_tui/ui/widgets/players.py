"""Each player's coins, prospects and holdings."""

from collections.abc import Iterator

from rich.cells import cell_len
from textual.content import Content

from camel_tui.notation.words import SIGNS
from camel_tui.rules.moves import PILES
from camel_tui.ui.paint import MUTED, STRONG, chip, fit, letter, line, percent, signed, spaced
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel

_FIGURES = 14  # columns for coins, what is due, and the chance to win


class Players(Panel):
    def follows(self, scene: Scene) -> object:
        return scene.advice and scene.advice.gains

    @property
    def _has_heading(self) -> bool:
        count = len(self.scene.view.players)
        return self.size.height not in (count, 2 * count)

    def labels(self) -> tuple[Label, Label]:
        return "Players" if self._has_heading else "Players · coins, due, win", ""

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view = self.scene.view
        seats = range(len(view.players))
        two_rows = height >= 2 * len(seats)
        longest = max(map(cell_len, view.names))
        name_width = (
            width - _FIGURES - 2 if two_rows else min(longest, max(4, width - _FIGURES - 14))
        )
        if self._has_heading:
            yield line((f"{'coins':>{name_width + 4}}{'due':>6}{'win':>5}", MUTED))
        for seat in seats:
            row, holdings = self._figures(seat, name_width), self._holdings(seat, two_rows)
            yield from (row, line("  ", holdings)) if two_rows else [line(row, " ", holdings)]

    def _figures(self, seat: int, name_width: int) -> Content:
        view, advice = self.scene.view, self.scene.advice
        player, moving = view.players[seat], seat == view.turn and not view.over
        role = "you" if seat == view.me else player.bot
        role = f" {role}" if role and cell_len(player.name) + len(role) < name_width else ""
        due = signed(advice.gains[seat], 1) if advice and advice.gains and not view.over else ""
        chance = percent(advice.win_chances[seat]) if advice and advice.win_chances else ""
        name = fit(player.name, name_width).rstrip()
        return line(
            ("▸" if moving else " ", STRONG),
            (name, STRONG if moving else "bold"),
            (role.ljust(name_width - cell_len(name)), MUTED),
            (f"{player.coins:>3}", "bold $warning"),
            (f"{due:>6}", MUTED),
            f"{chance:>5}",
        )

    def _holdings(self, seat: int, roomy: bool) -> Content:
        view = self.scene.view
        player = view.players[seat]
        tickets = [chip(racer, f"{letter(racer)}{face}") for racer, face in player.tickets]
        parts = tickets if roomy and len(tickets) < 5 else [line(*tickets)] * bool(tickets)
        if player.pyramid_tickets:
            parts.append(line(("▲" * player.pyramid_tickets, "$sand")))
        if player.booster:
            side = dict(view.position.boosters)[player.booster]
            parts.append(
                line((f"{SIGNS[side]}{player.booster}", "$success" if side > 0 else "$error"))
            )
        if player.ally is not None:
            parts.append(
                line((f"&{fit(view.names[player.ally], 8 if roomy else 4).rstrip()}", MUTED))
            )
        for pile in PILES:
            racers = [card.racer for card in view.pile(pile) if card.seat == seat]
            cards = (chip(racer, letter(racer)) if racer else "?" for racer in racers)
            parts += [line((pile[0], MUTED), *cards)] * bool(racers)
        return spaced(parts)
