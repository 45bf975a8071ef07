"""Each player's coins, chance, holdings and style."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from rich.cells import cell_len
from textual.content import Content
from textual.message import Message

from camel_tui.analysis.recommendation import with_advice_note
from camel_tui.rules.moves import PILES, Ally, Pile
from camel_tui.rules.state import View
from camel_tui.ui.motion import Motion
from camel_tui.ui.paint import (
    MUTED,
    STRONG,
    card_face,
    headed,
    key_hints,
    line,
    percent,
    short_names,
    signed,
    spaced,
    ticket,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, MoveClicked, Panel

_USUAL_NAME = 11  # columns, which the frame's title needs
_LEAST_NAME = 7
_PHRASE = 24  # columns for the longest phrase of a style
_COUNTING_FRAMES = 14
_STYLE = f"italic {MUTED}"
_IN_WORDS = key_hints({"^l": "in words"})
_VERBS = {"winner": "win", "loser": "lose"}

Wording = Literal["long", "short", "brief"]


class Players(Panel):
    """Spare rows go first to holdings, then to styles, and then to the piles of cards."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._name_width, self._footnote = _USUAL_NAME, Content()
        self._seats: list[int] = []  # by row
        self._styles: list[list[str]] = []  # kept on screen until the next ones are ready
        self._abbreviated = False  # whether the holdings need a key to explain them
        self._counting, self._before = Motion(self, self.redraw), scene.view

    def depends_on(self, scene: Scene) -> object:
        advice = scene.advice
        figures = advice and (advice.gains, advice.win_chances, advice.with_advice)
        return figures, scene.without_advice, scene.styles

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self._counting.stop()
        if scene.without_advice or scene.view.names != self.scene.view.names:
            self._styles = []
        self._styles = scene.styles or (scene.advice and scene.advice.styles) or self._styles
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
        scene, advice = self.scene, self.scene.advice
        headings = "coins" + "".join(f"{column:>6}" for column in self._columns)
        title = "Players" if self._name_width >= _USUAL_NAME else "Who"
        footnote = self._footnote
        if scene.detailed and advice and advice.with_advice is not None:
            footnote = Content(with_advice_note(scene.view, advice.with_advice))
        notes = [footnote] if footnote else []
        if self._abbreviated:
            has_room = footnote.cell_length + _IN_WORDS.cell_length + 6 <= self.size.width
            notes = [*notes, _IN_WORDS] if has_room else notes if scene.detailed else [_IN_WORDS]
        return headed(Content(title), headings, self._figures_width), Content("  ").join(notes)

    @property
    def _columns(self) -> tuple[str, ...]:
        """The headings of the columns that follow the coins."""
        if self.scene.without_advice:
            return ()
        return ("extra", "wins") if self.scene.detailed else ("wins",)

    @property
    def _figures_width(self) -> int:
        return 4 + self._name_width + 6 * len(self._columns)

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view = self.scene.view
        held = self._fit_holdings(width, height)
        untold = self._add_styles(held, width, height)
        names = short_names(view.names, self._name_width)
        self._seats = [seat for seat, rows in enumerate(held) for _ in rows]
        for seat, (beside, *beneath) in enumerate(held):
            yield line(self._figures(seat, names[seat]), " ", beside)
            yield from (line("  ", row) for row in beneath)

        piles = [row for pile in PILES if (row := _pile(view, pile))]
        wrapped = [row for pile in piles for row in pile.wrap(width - 2)]
        if len(self._seats) + len(wrapped) < height:
            yield from [""] * (height - len(self._seats) - len(wrapped))
            yield from (line(" ", row) for row in wrapped)
            piles = []
        footnote = Content("   ").join(piles)
        self._footnote = footnote if footnote.cell_length < width - 4 else Content()
        # If some styles did not fit, the footnote shows that of the next of them to move.
        for seat in sorted(untold, key=lambda it: (it - view.turn) % len(held))[:1]:
            self._footnote = line((f"{names[seat]} {self._styles[seat][0]}", _STYLE))

    def _fit_holdings(self, width: int, height: int) -> list[list[Content]]:
        """Each seat's holdings as rows: one beside the figures, and any others beneath."""
        view, seats = self.scene.view, range(len(self.scene.view.players))
        longest = max(cell_len(name + self._role(seat)) + 1 for seat, name in enumerate(view.names))
        self._name_width = max(_USUAL_NAME, min(longest, width * 2 // 5 - 2))
        long, short = ([spaced(_holdings(view, s, it)) for s in seats] for it in ("long", "short"))
        room, spare = width - self._figures_width - 1, height - len(seats)
        self._abbreviated = any(
            it.plain != full.plain for it, full in zip(short, long, strict=True)
        )
        if max(it.cell_length for it in long) <= room - _PHRASE * any(self._styles):
            self._abbreviated = False
            return [[it] for it in long]
        if sum(it.cell_length > room for it in short) > spare:
            self._name_width = max(_LEAST_NAME, min(_USUAL_NAME, max(map(cell_len, view.names))))
            room = width - self._figures_width - 1
        held = []
        for seat, row in enumerate(short):
            if row.cell_length <= room:
                held.append([row])
            elif (spare := spare - 1) >= 0:
                held.append([Content(), row])
            else:
                self._abbreviated = True
                held.append([spaced(_holdings(view, seat, "brief"))])
        return held

    def _add_styles(self, held: list[list[Content]], width: int, height: int) -> list[int]:
        """Adds each style beside or beneath the holdings. Returns the seats with no room."""
        room, untold = width - self._figures_width - 1, []
        column = max(room // 3, *(rows[0].cell_length + 2 for rows in held))
        for seat, phrases in enumerate(self._styles):
            if not phrases or seat == self.scene.view.me:
                continue
            rows, taken = held[seat], held[seat][0].cell_length
            if room - column >= _PHRASE:
                told = _as_many_as_fit(phrases, room - column)
                rows[0] = line(rows[0], " " * (column - taken), (told, _STYLE))
            elif told := _as_many_as_fit(phrases[:1], room - taken - bool(taken)):
                rows[0] = line(rows[0], (told.rjust(room - taken), _STYLE))
            elif sum(map(len, held)) < height:
                rows.append(line((_as_many_as_fit(phrases, width - 2), _STYLE)))
            else:
                untold.append(seat)
        return untold

    def _role(self, seat: int) -> str:
        view = self.scene.view
        role = "you" if seat == view.me else view.players[seat].bot
        role = "phone" if seat in self.scene.away else role
        return f" {role}" if role and role != view.names[seat].lower().rstrip(" 2345678") else ""

    def _figures(self, seat: int, name: str) -> Content:
        view, advice, name_width = self.scene.view, self.scene.advice, self._name_width
        player, moving = view.players[seat], seat == view.turn and not view.over
        role = self._role(seat) if cell_len(name + self._role(seat)) <= name_width else ""
        extra = signed(advice.gains[seat], 1) if advice and advice.gains and not view.over else ""
        chance = percent(advice.win_chances[seat]) if advice and advice.win_chances else ""
        figures = {"extra": extra, "wins": chance}
        coins, shine = player.coins, ""
        if self._counting.frame is not None and (had := self._before.players[seat].coins) != coins:
            coins, shine = self._counting.counted(had, coins), " reverse"
        return line(
            ("▸" if moving else " ", STRONG),
            (name, STRONG if moving else "bold"),
            (role.ljust(name_width - cell_len(name)), MUTED),
            (f"{coins:>3}", f"bold $warning{shine}"),
            *(f"{figures[column]:>6}" for column in self._columns),
        )


def _holdings(view: View, seat: int, wording: Wording) -> Iterator[Content]:
    """A player's tickets, ally and cards. Their booster is on the track, with their name."""
    player, long, brief = view.players[seat], wording == "long", wording == "brief"
    for racer, tickets in groupby(sorted(player.tickets, reverse=True), lambda it: it.racer):
        faces = [str(it.face) for it in tickets]
        yield from (ticket(racer, face) for face in (["".join(faces)] if brief else faces))
    if rolls := player.pyramid_tickets:
        yield line((f"▲{rolls}" if brief and rolls > 2 else "▲" * rolls, "$primary"))
    if player.ally is not None:
        name = short_names(view.names, 5 if brief else 12)[player.ally]
        yield line((f"with {name}" if long else f"&{name}", MUTED))
    for pile in PILES:
        if racers := [card.racer for card in view.pile(pile) if card.seat == seat]:
            faces_up = (card_face(racer) for racer in racers if racer)
            label = f"{pile} " if long else pile[0] if brief else f"{_VERBS[pile]} "
            yield line((label, MUTED), *faces_up, "?" * racers.count(None))


def _pile(view: View, pile: Pile) -> Content | None:
    """Who played on a pile, in the order that decides the prizes."""
    played = ", ".join(view.names[card.seat] for card in view.pile(pile))
    return line((f"{pile} pile: {played}", MUTED)) if played else None


def _as_many_as_fit(phrases: list[str], width: int) -> str:
    texts = (", ".join(phrases[:count]) for count in range(len(phrases), 0, -1))
    return next((text for text in texts if len(text) <= width), "")
