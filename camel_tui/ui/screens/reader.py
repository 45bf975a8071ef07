"""Pages of text: the help, the rules, the table in words, and a shared line."""

import textwrap
from collections.abc import Iterable, Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from camel_tui.coach.crib.maxims import shipped
from camel_tui.coach.crib.page import sections
from camel_tui.notation.prose import percent
from camel_tui.notation.reference import LETTERS_NOTE, ODDS_NOTE
from camel_tui.notation.rulebook import rulebook
from camel_tui.notation.summary import board_lines
from camel_tui.room.words import Circumstances, lines_for
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position
from camel_tui.rules.state import View
from camel_tui.ui.commands import KEYS, commands_for, key_label
from camel_tui.ui.paint import MUTED, STRONG, chip, line, lines
from camel_tui.ui.screens.page import Dialog, Result, frame


class Reader(Dialog[Result]):
    BINDINGS = [Binding("enter,f1,q", "close")]

    def __init__(
        self, title: str, rows: Iterable[Content | str], hints: dict[str, str] | None = None
    ) -> None:
        super().__init__()
        self._heading, self._text = title, lines(rows)
        self._hints = hints or {"↑↓": "scroll", "Esc": "close"}

    def compose(self) -> ComposeResult:
        yield frame(self._heading, self._hints, Static(self._text))

    def on_mount(self) -> None:
        box = self.query_one(VerticalScroll)
        box.can_focus = True
        box.focus()


def help_page(circumstances: Circumstances) -> Reader[None]:
    def entry(example: str, meaning: str) -> Content:
        return line((f" {example:<26}", "bold"), ("\n" + " " * 27).join(textwrap.wrap(meaning, 48)))

    at_the_computer = [("1 to 5", "choose an action"), ("Space", "look at my cards")]
    keys = [
        *(at_the_computer if circumstances.refereed else ()),
        ("↑ ↓ Enter", "pick one of the mover's moves, and play it"),
        ("a click", "pick a move, a ticket, a racer or the pyramid; a second click plays it"),
        ("paste", "see what several lines will do, and play them all"),
        ("Tab", "accept the completion"),
        *(
            (f"{it.name:<9}{key_label(KEYS.get(it.name, ''), 'ctrl+')}", it.meaning)
            for it in commands_for(circumstances)
        ),
    ]
    columns = [
        ("ev +1.60", "expected value: this move earns 1.6 coins on average"),
        ("cost 0.3", "over the whole game, this move is 0.3 coins worse than the best one"),
        ("clear, close", "the best move is well ahead, or another is about as good"),
        (
            "wins",
            "beside a player, their chance to win the game. Beside a move, the chance if "
            "you play it and then follow the advice",
        ),
        ("1st, 2nd; winner, loser", "a racer's chances in this leg; in the race"),
        ("race ends 60%", "the chance that the race ends in this leg"),
        ("B G K/W R2", "the dice still in the pyramid, and what the others showed"),
        ("B5 ▲ &Bo", "a leg ticket, a pyramid ticket, an ally"),
        ("▲R2 7▶", "in a short history: a roll, a booster"),
        ("wB l?", "cards on the winner and loser piles"),
        ("▃▅ under the track", "how many rolls should land there this leg"),
        ("extra", "with details: the coins that a player's holdings should add"),
    ]
    moves, *others = lines_for(circumstances).items()
    rows: list[Content | str] = []
    for topic, entries in [
        moves,
        ("Commands: type the word, or press the key", keys),
        *others,
        ("On screen", columns),
    ]:
        rows += [line((topic, STRONG)), *(entry(*it) for it in entries)]
        rows += [line((f" {LETTERS_NOTE}", MUTED)), ""] if topic == "Moves" else [""]
    return Reader("Help", [*rows, ODDS_NOTE])


class OddsPage(Reader[None]):
    def __init__(self, position: Position) -> None:
        super().__init__("The odds", [line(("Working them out…", MUTED))], {"Esc": "close"})
        self._position = position

    def on_mount(self) -> None:
        def row(label: Content, cells: Iterable[str], style: str = "") -> Content:
            return line(" " * 6, label, ("".join(f"{it:>13}" for it in cells), style))

        def worked_out() -> Iterator[Content]:
            from camel_tui import api  # this loads the engine

            odds = api.odds(api.Position(self._position))
            assert odds.winner and odds.loser
            rows = [
                row(Content(" " * 8), ["wins leg", "2nd in leg", "wins race", "ends last"], MUTED)
            ]
            for racer in sorted(odds.leg, key=odds.leg.__getitem__, reverse=True):
                chances = *odds.leg[racer][:2], odds.winner[racer], odds.loser[racer]
                rows.append(row(chip(racer, f"{racer:^8}"), map(percent, chances)))
            yield lines(["", *rows, ""])

        self.work(worked_out(), self.query_one(Static).update)


def table_page(view: View) -> Reader[None]:
    return Reader("The table", board_lines(view))


def share_page(shared: str) -> Reader[None]:
    rows: list[Content | str] = [
        "It is on the clipboard, if your terminal allows that. Else copy it from here.",
        "",
        *(line((part, "bold")) for part in textwrap.wrap(shared, 72, break_on_hyphens=False)),
        "",
        line(("Pasted into camel-tui, it opens as a study. It has no secret colours.", MUTED)),
    ]
    return Reader("This table on one line", rows)


def rules_page(edition: Edition) -> Reader[None]:
    rows: list[Content | str] = []
    for chapter, rules in rulebook(edition).items():
        rows.append(line((chapter, STRONG)))
        for heading, text, typed in rules:
            wrapped = textwrap.wrap(text, 60)
            margin = [(f" {heading}", "bold"), (f" {typed}", MUTED), *[("", "")] * len(wrapped)]
            for (label, style), words in zip(margin, wrapped, strict=False):
                rows.append(line((f"{label:<15}", style), words))
        rows.append("")
    return Reader(f"How to play the {edition}", rows[:-1])


def crib_page(edition: Edition) -> Reader[None]:
    rows: list[Content | str] = []
    for heading, entries in sections(edition, shipped()).items():
        rows += [line((heading, STRONG)), *(line((it, "bold"), text) for it, text in entries), ""]
    return Reader("The crib", [*rows, line(("To print it: camel-tui crib", MUTED))])
