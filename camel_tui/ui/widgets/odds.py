"""Each racer's chances in this leg and in the race."""

from collections.abc import Iterator

from textual.content import Content
from textual.message import Message

from camel_tui.rules.moves import Bet, PlayCard
from camel_tui.ui.paint import (
    MUTED,
    bar,
    chip,
    coat,
    letter,
    line,
    percent,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, MoveClicked, Panel

_RACE = " winner loser"


class Odds(Panel):
    def depends_on(self, scene: Scene) -> object:
        return scene.advice and (scene.advice.race or scene.advice.leg)

    def labels(self) -> tuple[Label, Label]:
        advice, subtitle = self.scene.advice, ""
        if advice and advice.race:
            subtitle = f"race ±{advice.race.margin:.1%}" if advice.race.margin else "exact"
        ends = advice.leg.ends if advice and not self.scene.view.over else 0
        return f"Odds · {percent(ends)} last leg" if ends else "Odds", subtitle

    def clicked(self, x: int, y: int) -> Message | None:
        """A bet under the leg's columns, and a card under the race's."""
        width, height = self.size
        ranking, row = self.scene.view.position.ranking, (y - 1) // (1 + (height >= 11))
        if not 0 <= row < len(ranking):
            return None
        if x < width - len(_RACE):
            return MoveClicked(Bet(ranking[row]))
        return MoveClicked(PlayCard("winner" if x < width - 6 else "loser", ranking[row]))

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view, tight = self.scene.view, width <= 27
        bar_width = width - 27
        leg = "   1st 2nd bet" if tight else f"    {'leg':{bar_width}} 1st  2nd "
        yield line((leg + _RACE, MUTED))
        for racer in view.position.ranking:
            first, second, win, lose = self._cells(racer)
            race = f"{win:>6}{lose:>6}"
            if tight:
                first, second = (cell.replace("100%", "all") for cell in (first, second))
                faces = view.tickets_left()[racer]
                pile = f"{faces[0]}{'›' * len(faces[1:])}" if faces else "–"
                badge = line(("▐", coat(racer)), chip(racer, letter(racer)), ("▌", coat(racer)))
                yield line(badge, f"{first:>3} {second:>3} ", (f"{pile:<4}", MUTED), race)
            else:
                graph = (bar(self._first_place(racer), bar_width), coat(racer))
                yield line(chip(racer), " ", graph, f"{first:>4}{second:>5}  {race}")
            if height >= 11:
                yield ""

    def _first_place(self, racer: str) -> float:
        advice, racers = self.scene.advice, self.scene.view.position.edition.racers
        return float(advice.leg.places[racers.index(racer), 0]) if advice else 0.0

    def _cells(self, racer: str) -> list[str]:
        advice, index = self.scene.advice, self.scene.view.position.edition.racers.index(racer)
        chances = [*advice.leg.places[index, :2]] if advice else []
        chances += [*advice.race.chances[:, index]] if advice and advice.race else []
        return [*map(percent, chances), "", "", "", ""][:4]
