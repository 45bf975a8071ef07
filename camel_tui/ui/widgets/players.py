"""Each player's coins, prospects and holdings."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.message import Message

from camel_tui.notation.words import SIGNS
from camel_tui.rules.moves import PILES, Ally
from camel_tui.rules.state import View
from camel_tui.ui.motion import Motion
from camel_tui.ui.paint import (
    MUTED,
    STRONG,
    card_face,
    headed,
    line,
    percent,
    short_names,
    signed,
    spaced,
    ticket,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, MoveClicked, Panel

_LEAST_NAME = 11  # columns, which the frame's title needs
_COUNTING_FRAMES = 14


class _Plan(NamedTuple):
    name_width: int
    columns: tuple[str, ...]  # after the coins
    packed: bool = False  # holdings that would take another row are as brief as can be
    beneath: bool = False  # holdings start on a row of their own

    @property
    def width(self) -> int:
        return 4 + self.name_width + 6 * len(self.columns)


class Players(Panel):
    """Names and holdings stay whole. When they are crowded, the forecasts give way."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._plan = _Plan(_LEAST_NAME, ())
        self._seats: list[int] = []  # by row
        self._counting, self._before = Motion(self, self.redraw), scene.view

    def depends_on(self, scene: Scene) -> object:
        advice = scene.advice
        return (advice.gains, advice.win_chances) if advice else scene.without_advice

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self._counting.stop()
        super().show(scene)

    def count_up(self, before: View) -> None:
        now = self.scene.view.players
        if any(old.coins != new.coins for old, new in zip(before.players, now, strict=True)):
            self._before = before
            self._counting.start(_COUNTING_FRAMES)

    def clicked(self, x: int, y: int) -> Message | None:
        allies = self.scene.view.allies and y < len(self._seats)
        return MoveClicked(Ally(self._seats[y])) if allies else None

    def labels(self) -> tuple[Label, Label]:
        headings = "coins" + "".join(f"{column:>6}" for column in self._plan.columns)
        title = "Players" if self._plan.name_width >= _LEAST_NAME else "Who"
        return headed(Content(title), headings, self._plan.width), ""

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        seats = range(len(self.scene.view.players))
        for plan in self._plans(width, height):
            self._plan = plan
            held = [self._held_rows(seat, width) for seat in seats]
            if sum(map(len, held)) <= height:
                break
        else:
            held = [[line(*self._holdings(seat, packed=True))] for seat in seats]
        self._seats = [seat for seat in seats for _ in held[seat]]
        names = short_names(self.scene.view.names, self._plan.name_width)
        for seat, (beside, *beneath) in enumerate(held):
            yield line(self._figures(seat, names[seat]), " ", beside)
            yield from (line("  ", row) for row in beneath)

    def _plans(self, width: int, height: int) -> Iterator[_Plan]:
        """From the roomiest to the tightest."""
        names = self.scene.view.names
        columns = () if self.scene.without_advice else ("extra", "wins")
        longest = max(_LEAST_NAME, *map(cell_len, names))
        room = width - 2 - _Plan(0, columns).width
        if longest <= room and height >= 2 * len(names):
            yield _Plan(min(room, longest + 12), columns, beneath=True)
        narrow = min(longest, max(2, *map(cell_len, names)) + len(" you "))
        for kept in (columns, columns[1:]):
            plans = [
                it for it in (_Plan(longest, kept), _Plan(narrow, kept)) if it.width < width - 1
            ]
            yield from (*plans, *(plan._replace(packed=True) for plan in plans))
        for name_width in range(min(longest, width - 12), _LEAST_NAME - 1, -1):
            yield _Plan(name_width, columns[1:], packed=True)
        yield _Plan(min(narrow, _LEAST_NAME), (), packed=True)

    def _held_rows(self, seat: int, width: int) -> list[Content]:
        """The first stands beside the figures."""
        rows, parts = [Content()] * (1 + self._plan.beneath), list(self._holdings(seat, False))
        packed = self._plan.packed and spaced(parts).cell_length >= width - self._plan.width
        for part in self._holdings(seat, True) if packed else parts:
            room = width - (2 if rows[1:] else self._plan.width + 1)
            longer = line(rows[-1], " " if rows[-1] and not packed else "", part)
            rows[-1:] = [longer] if longer.cell_length <= room else [rows[-1], part]
        return rows

    def _figures(self, seat: int, name: str) -> Content:
        view, advice, name_width = self.scene.view, self.scene.advice, self._plan.name_width
        player, moving = view.players[seat], seat == view.turn and not view.over
        role = "you" if seat == view.me else player.bot
        role = None if role == name.lower().rstrip(" 2345678") else role
        role = f" {role}" if role and cell_len(name) + len(role) < name_width else ""
        extra = signed(advice.gains[seat], 1) if advice and advice.gains and not view.over else ""
        chance = percent(advice.win_chances[seat]) if advice and advice.win_chances else ""
        figures = {"extra": (f"{extra:>6}", MUTED), "wins": (f"{chance:>6}", "")}
        coins, shine = player.coins, ""
        if self._counting.frame is not None and (had := self._before.players[seat].coins) != coins:
            coins, shine = self._counting.counted(had, coins), " reverse"
        return line(
            ("▸" if moving else " ", STRONG),
            (name, STRONG if moving else "bold"),
            (role.ljust(name_width - cell_len(name)), MUTED),
            (f"{coins:>3}", f"bold $warning{shine}"),
            *(figures[column] for column in self._plan.columns),
        )

    def _holdings(self, seat: int, packed: bool) -> Iterator[Content]:
        view = self.scene.view
        player = view.players[seat]
        for racer, tickets in groupby(sorted(player.tickets, reverse=True), lambda it: it.racer):
            faces = [str(it.face) for it in tickets]
            for face in ["".join(faces)] if packed else faces:
                yield ticket(racer, face)
        if player.pyramid_tickets:
            yield line((_several("▲", player.pyramid_tickets, packed), "$primary"))
        if player.booster:
            side = dict(view.position.boosters)[player.booster]
            yield line((f"{SIGNS[side]}{player.booster}", "$success" if side > 0 else "$error"))
        if player.ally is not None:
            name = view.names[player.ally]
            yield line((f"&{_start_of(name, view.names) if packed else name}", MUTED))
        for pile in PILES:
            if racers := [card.racer for card in view.pile(pile) if card.seat == seat]:
                known = (card_face(racer) for racer in racers if racer)
                yield line((pile[0], MUTED), *known, _several("?", racers.count(None), packed))


def _several(sign: str, count: int, packed: bool) -> str:
    return f"{sign}{count}" if packed and count > 2 else sign * count


def _start_of(name: str, names: list[str]) -> str:
    """As much of it as tells it from the others."""
    starts = (set_cell_size(name, width).rstrip() for width in range(3, cell_len(name)))
    return next((it for it in starts if sum(other.startswith(it) for other in names) == 1), name)
