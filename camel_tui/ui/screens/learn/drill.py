"""Practice for the rule of thumb: see a position, and say who wins the leg."""

from functools import partial
from random import Random

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from camel_tui.notation.prose import listed
from camel_tui.notation.words import COLOURS
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_position
from camel_tui.rules.position import Position
from camel_tui.rules.state import new_state
from camel_tui.storage.settings import DrillScore, settings
from camel_tui.ui.jobs.game import Thumb, score_by_thumb
from camel_tui.ui.paint import (
    MUTED,
    STRONG,
    bar,
    chip,
    clickable,
    coat,
    die,
    line,
    lines,
    percent,
    spaced,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.page import Page
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.track import Track

_RULE = """Score 2 for each tile, 2 for each unrolled camel underneath, and 1 for
each of the next three tiles that holds an unrolled camel. A rolled camel
takes its carrier's score. A rolled leader on its own gets 2·(tile − 2)."""
_ROOM_FOR_BOTH = 11  # rows needed to show both the working and the rule


class Drill(Page[None]):
    BINDINGS = [
        Binding("enter,space", "next", "next"),
        Binding("e", "switch_edition", "other edition"),
    ]

    def __init__(self, dice: Random, edition: Edition) -> None:
        super().__init__()
        self._dice, self._edition = dice, edition
        self._record = settings.drill
        self._guess: str | None = None
        self._title = Static(classes="bar title")
        self._working = Clickable(id="working", classes="framed")
        self._track = Track(self._new_scene())

    def compose(self) -> ComposeResult:
        yield from (self._title, Vertical(self._track, classes="stage"), self._working)
        yield KeyBar()

    def on_mount(self) -> None:
        self._ask()

    def action_next(self) -> None:
        self._track.show(self._new_scene())
        self._ask()

    def action_switch_edition(self) -> None:
        self._edition = Edition(3 - self._edition.number)
        self.action_next()

    def on_key(self, event: events.Key) -> None:
        self.action_guess(COLOURS.get((event.character or "").lower(), ""))

    def action_guess(self, racer: str) -> None:
        if racer in self._edition.racers and not self._guess:
            self._guess, position = racer, self._track.scene.view.position
            answer = partial(self._answer, position, racer)
            self.work(score_by_thumb(position), answer, purpose=str(position))

    def _new_scene(self) -> Scene:
        return Scene(new_state(["", ""], throw_position(self._edition, self._dice)).view())

    def _ask(self) -> None:
        self._guess, position = None, self._track.scene.view.position
        racers = position.edition.racers
        waiting = spaced(map(die, position.pyramid))
        answers = (clickable(chip(racer), f"screen.guess('{racer}')") for racer in racers)
        rolled = listed(sorted(position.rolled)) or "none"
        self._track.border_title = str(self._edition).capitalize()
        self._track.border_subtitle = f"rolled: {rolled}"
        self._working.border_title = "Who will most likely win this leg?"
        rows: list[Content | str] = [
            line("Still in the pyramid: ", waiting),
            "",
            line(("Answer with ", MUTED), spaced(answers)),
        ]
        self._working.update(lines([*rows, "", line((_RULE, MUTED))]))
        self._show_record()

    def _answer(self, position: Position, guess: str, thumb: Thumb) -> None:
        favourite = max([guess, *thumb.chances], key=lambda r: round(thumb.chances[r], 12))
        self._keep_record(guess == favourite)
        if position != self._track.scene.view.position:
            return  # a quick player is already at the next one
        self._track.show(self._track.scene._replace(thumb=thumb))
        right, wrong = f"✓ Yes, {favourite}", f"✗ {favourite.capitalize()}, not {guess}"
        verdict = (right, "$success") if guess == favourite else (wrong, "$error")
        self._working.border_title = line(verdict)
        rows: list[Content] = [
            line((f"    {'2·tile + 2·under + draft':<30}score  wins the leg", MUTED))
        ]
        for racer, total, working in thumb.scores:
            score = (f"{'–' if total is None else total:>5}", STRONG if racer == thumb.pick else "")
            graph = (bar(thumb.chances[racer], 24), coat(racer))
            chance = f"{percent(thumb.chances[racer]):>6} "
            rows.append(line(chip(racer), f" {working:<30}", score, chance, graph))
        rule = [Content(), Content(), line((_RULE, MUTED))]
        self._working.update(lines(rows + rule * (self._working.size.height >= _ROOM_FOR_BOTH)))

    def _keep_record(self, right: bool) -> None:
        score, asked, streak, best = self._record
        streak = streak + 1 if right else 0
        self._record = DrillScore(score + right, asked + 1, streak, max(best, streak))
        settings.drill = self._record
        self._show_record()

    def _show_record(self) -> None:
        right, asked, streak, best = self._record
        record = f" · {right} of {asked} right · streak {streak}, best {best}"
        self._title.update(line(("Drill", STRONG), record if asked else ""))
