"""Everyone in the saved games, the best first, and how the chosen one has done over time."""

from collections.abc import Callable, Iterator
from statistics import fmean

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from camel_tui.analysis.ideas import IDEAS
from camel_tui.archive.regulars import forget, recall
from camel_tui.coach.progress import Career, IdeaCost
from camel_tui.errors import CamelError
from camel_tui.notation.prose import capitalised, counted, listed
from camel_tui.rivals.cast import bot_style
from camel_tui.rivals.words import phrases, tags_by_name
from camel_tui.rules.style import Style
from camel_tui.storage.record import Tell
from camel_tui.ui.jobs.lessons import CatchUp
from camel_tui.ui.paint import MUTED, STRONG, bar, fit, line, lines, signed
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.page import Page, title_bar
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.trend import Trend

_LONGEST_NAME = 20  # columns
_TALL = 32  # the window's height from which the kinds of move fit under the ideas
_LEAST_COST = 0.05  # coins a game
_LATEST = 5  # how many recent games to compare with the ones before
_HEADINGS = f"{'games':>6}{'wins':>5}{'lost a game':>13}{'a move':>8}{'luck':>7}"
_KINDS = {"roll": "rolls", "bet": "bets", "boost": "boosters", "ally": "allies", "card": "cards"}
_TRENDS = {"shrinking": ("↓", "$success"), "steady": ("→", MUTED), "growing": ("↑", "$error")}
_LEGEND = "In coins. Lost: what their moves cost. Luck: what a game's dice gave."
_NOBODY = "Finish a game, and it shows here."


class Progress(Page[None]):
    BINDINGS = [
        Binding("tab", "app.focus_next", "players or ideas"),
        Binding("enter", "drill", "drill the idea", priority=True),
        Binding("f", "forget", "forget their style"),
    ]

    def __init__(self, open_puzzles: Callable[[str], object]) -> None:
        super().__init__()
        self._open_puzzles = open_puzzles
        self._catch_up = CatchUp(unfinished=False)
        self._rows: list[Career | None] = []  # None is a heading
        self._styles: dict[str, Style] = {}  # of the people, by name
        self._tags: dict[str, list[str]] = {}
        self._costs: list[IdeaCost] = []
        self._headings, self._list, self._ideas = Static(), OptionList(), OptionList(id="ideas")
        self._trend, self._kinds = Trend(), Static(id="kinds", classes="framed")
        self._note, self._nobody = Static(id="note"), Static(classes="instead")

    def compose(self) -> ComposeResult:
        yield Horizontal(title_bar("Progress"), self._catch_up, classes="learning title")
        with Vertical(id="figures"):
            with Vertical(self._headings, self._list, id="careers", classes="framed") as box:
                box.border_title = "Who plays best"
            yield Horizontal(self._trend, Vertical(self._ideas, self._kinds), id="career")
            yield self._note
        yield from (self._nobody, KeyBar())

    def on_mount(self) -> None:
        self._kinds.border_title = "By kind of move"
        self._ideas.border_title = "Ideas missed: coins a game"
        self._learnt()
        self._list.focus()

    def on_resize(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        career = self._chosen
        if action == "forget":
            return bool(career and not career.bot and career.name in self._styles)
        return bool(self._costs) or action != "drill"

    def action_drill(self) -> None:
        self._open_puzzles(self._costs[self._ideas.highlighted or 0].name)

    def action_forget(self) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                try:
                    forget(name)
                except CamelError as error:
                    self.app.warn(str(error))
                    return
                self.stop_work()
                self._show_styles({it: style for it, style in self._styles.items() if it != name})
                self._recall()

        assert self._chosen
        name = self._chosen.name
        text = f"New games will take {name} for a stranger. The saved games and these figures stay."
        self.app.push_screen(Confirm(f"Forget how {name} plays?", text), answered)

    @on(CatchUp.Learnt)
    def _learnt(self) -> None:
        self._show()
        self._recall()

    def _recall(self) -> None:
        people = [it.name for it in self._rows if it and not it.bot]
        self.work(_styles_of(people, self.app.warn), self._show_styles)

    def _show_styles(self, styles: dict[str, Style]) -> None:
        self._styles, self._tags = styles, tags_by_name(styles)
        self._show()

    def _show(self) -> None:
        chosen = self._chosen if self._list.highlighted or self._ideas.has_focus else None
        careers = self._catch_up.findings.careers
        people, bots = [it for it in careers if not it.bot], [it for it in careers if it.bot]
        self._rows = [*people, None, *bots] if bots else [*people]
        self.query_one("#figures").display, self._nobody.display = bool(careers), not careers
        self._nobody.update("Reading the saved games…" if self._catch_up.busy else _NOBODY)
        width = min(_LONGEST_NAME, max((cell_len(_name(it)) for it in careers), default=0))
        self._headings.update(line((" " * (width + 1) + _HEADINGS, MUTED)))
        with self.prevent(OptionList.OptionHighlighted):
            self._list.set_options(self._option(it, width) for it in self._rows)
            self._list.action_first()
            for row, career in enumerate(self._rows):
                if career and chosen and (career.name, career.bot) == (chosen.name, chosen.bot):
                    self._list.highlighted = row
        self._show_career()

    @property
    def _chosen(self) -> Career | None:
        row = self._list.highlighted
        return self._rows[row] if row is not None and self._rows else None

    @on(OptionList.OptionHighlighted, "#careers OptionList")
    def _show_career(self) -> None:
        if career := self._chosen:
            self.query_one("#careers").border_subtitle = _footnote(career)
            self._costs = [it for it in career.by_idea if it.coins >= _LEAST_COST]
            row = self._ideas.highlighted
            self._ideas.set_options(map(_idea_row, self._costs))
            self._ideas.highlighted = row if self._ideas.has_focus else 0
            self._ideas.display = bool(self._costs)
            self._kinds.display = not self._costs or self.app.size.height >= _TALL
            self._kinds.set_class(not self._costs, "alone")
            self._kinds.update(_by_kind(career))
            self._plot()
        self.refresh_bindings()

    def on_descendant_focus(self) -> None:
        self._plot()

    @on(OptionList.OptionHighlighted, "#ideas")
    def _plot(self) -> None:
        """Plots the coins that the chosen player lost in each game, in all or to one idea."""
        if not (career := self._chosen):
            return
        title, lost = f"Coins lost a game: {career.name}", career.wasted
        note = lines([self._habits(career), line((_LEGEND, MUTED))])
        if self._ideas.has_focus and self._costs:
            cost = self._costs[self._ideas.highlighted or 0]
            title, lost = f"{capitalised(cost.name)}: {career.name}", cost.history
            note = lines([line((capitalised(cost.name), STRONG)), IDEAS[cost.name].lesson])
        self._trend.border_title, self._trend.border_subtitle = Content(title), _change(lost)
        self._trend.show(lost)
        self._note.update(note)

    def _phrases(self, career: Career) -> list[str]:
        if career.bot:
            return phrases(bot_style(career.bot, career.name))
        return self._tags.get(career.name, [])

    def _habits(self, career: Career) -> Content:
        known = career.bot or career.name in self._styles
        unmarked = "shows no marked habit" if known else "has no remembered style"
        return line((career.name, STRONG), f" {listed(self._phrases(career)) or unmarked}.")

    def _option(self, career: Career | None, width: int) -> Option:
        if not career:
            return Option(line((" Bots", f"bold {MUTED}")), disabled=True)
        room, told = self.app.size.width - width - len(_HEADINGS) - 6, self._phrases(career)
        habits = (", ".join(told[:count]) for count in range(len(told), 0, -1))
        return Option(
            line(
                f" {fit(_name(career), width)}{len(career.games):>6,}{career.wins:>5,}",
                ("*" if career.taken_back else " ", "$warning"),
                f"{career.wasted_per_game:>12.1f}{career.wasted_per_move:>8.2f}",
                f"{signed(career.luck_per_game, 1):>7}  ",
                (next((it for it in habits if len(it) <= room), ""), f"italic {MUTED}"),
            )
        )


def _styles_of(people: list[str], tell: Tell) -> Iterator[dict[str, Style]]:
    """Yields the cached styles first, since reading a new game has to load the engine."""
    yield from (recall(people, tell, read=read) for read in (False, True))


def _name(career: Career) -> str:
    says_its_kind = not career.bot or career.name.lower().startswith(career.bot)
    return career.name if says_its_kind else f"{career.name} ({career.bot})"


def _idea_row(cost: IdeaCost) -> Content:
    arrow, style = _TRENDS.get(cost.trend or "", ("", ""))
    trend = f"{arrow} {cost.trend or ''}", style
    return line(f" {capitalised(cost.name):<18}{cost.coins:>4.1f}  ", trend)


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
        line(f"{_KINDS[kind]:<9}{lost:>4.1f} ", (bar(lost / most, 20), "$primary"))
        for kind, lost in career.by_kind.items()
    )
