"""Everyone in the saved games, the best first, and how the chosen one has done over time."""

from statistics import fmean

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from camel_tui.coach.progress import Career
from camel_tui.notation.prose import counted
from camel_tui.ui.jobs.lessons import CatchUp
from camel_tui.ui.paint import MUTED, bar, fit, line, lines, signed
from camel_tui.ui.screens.page import Page, title_bar
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.trend import Trend

_NAME = 27  # columns
_LATEST = 5  # games, to set beside as many before them
_HEADINGS = f"{'games':>7}{'wins':>6}{'lost a game':>13}{'a move':>8}{'luck a game':>13}"
_KINDS = {"roll": "rolls", "bet": "bets", "boost": "boosters", "ally": "allies", "card": "cards"}
_LEGEND = (
    "Lost: the coins that a player's moves gave away, against the expert's.\n"
    "Luck: the points of the chance to win that the dice gave."
)
_NOBODY = "Finish a game, and it shows here."


class Progress(Page[None]):
    def __init__(self) -> None:
        super().__init__()
        self._catch_up = CatchUp(unfinished=False)
        self._rows: list[Career | None] = []  # None is a heading
        self._list = OptionList()
        self._trend, self._kinds = Trend(), Static(id="kinds", classes="framed")

    def compose(self) -> ComposeResult:
        yield Horizontal(title_bar("Progress"), self._catch_up, classes="learning title")
        with Vertical(id="careers", classes="framed") as box:
            box.border_title = "Who plays best"
            yield from (Static(line((" " * (_NAME + 1) + _HEADINGS, MUTED))), self._list)
        yield Horizontal(self._trend, self._kinds, id="career")
        yield from (Static(line((_LEGEND, MUTED)), id="legend"), KeyBar())

    def on_mount(self) -> None:
        self._trend.border_title, self._kinds.border_title = "Coins lost a game", "By kind of move"
        self._show()

    @on(CatchUp.Learnt)
    def _show(self) -> None:
        chosen = self._chosen if self._list.highlighted else None  # or else whoever is on top
        careers = self._catch_up.findings.careers
        people, bots = [it for it in careers if not it.bot], [it for it in careers if it.bot]
        self._rows = [*people, None, *bots] if bots else [*people]
        nobody = [] if self._rows or self._catch_up.busy else [Option(f" {_NOBODY}", disabled=True)]
        self._list.set_options([*map(_option, self._rows), *nobody])
        self._list.action_first()
        for row, career in enumerate(self._rows):
            if career and chosen and (career.name, career.bot) == (chosen.name, chosen.bot):
                self._list.highlighted = row

    @property
    def _chosen(self) -> Career | None:
        row = self._list.highlighted
        return self._rows[row] if row is not None and self._rows else None

    @on(OptionList.OptionHighlighted)
    def _show_career(self) -> None:
        if career := self._chosen:
            self._trend.border_title = Content(f"Coins lost a game: {career.name}")
            self._trend.border_subtitle = _change(career.wasted)
            self.query_one("#careers").border_subtitle = _footnote(career)
            self._trend.show(career.wasted)
            self._kinds.update(_by_kind(career))


def _option(career: Career | None) -> Option:
    if not career:
        return Option(line((" Bots", f"bold {MUTED}")), disabled=True)
    says_its_kind = not career.bot or career.name.lower().startswith(career.bot)
    name = career.name if says_its_kind else f"{career.name} ({career.bot})"
    return Option(
        line(
            f" {fit(name, _NAME)}{len(career.games):>7,}{career.wins:>6,}",
            ("*" if career.taken_back else " ", "$warning"),
            f"{career.wasted_per_game:>12.1f}{career.wasted_per_move:>8.2f}",
            f"{signed(career.luck_per_game * 100, 1):>13}",
        )
    )


def _footnote(career: Career) -> Content:
    games = counted(career.taken_back, "game")
    note = f"* {games} with a die taken back, or a fix   " if career.taken_back else ""
    return line((note, "$warning"), "↑ ↓ choose")


def _change(lost: list[float]) -> str:
    if (count := min(_LATEST, len(lost) // 2)) < 2:
        return ""
    latest, before = fmean(lost[-count:]), fmean(lost[-2 * count : -count])
    return f"last {count}: {latest:.1f}, the {count} before: {before:.1f}"


def _by_kind(career: Career) -> Content:
    most = max(*career.by_kind.values(), 1.0)
    return lines(
        line(f"{_KINDS[kind]:<9}{lost:>4.1f} ", (bar(lost / most, 10), "$primary"))
        for kind, lost in career.by_kind.items()
    )
