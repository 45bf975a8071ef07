"""Each racer's chances in this leg and in the race."""

from collections.abc import Iterator

from textual.content import Content

from camel_tui.ui.paint import MUTED, bar, chip, coat, letter, line, percent, progress_bar
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel


class Odds(Panel):
    def follows(self, scene: Scene) -> object:
        return scene.advice and (scene.advice.race or scene.advice.leg)

    def labels(self) -> tuple[Label, Label]:
        advice, subtitle = self.scene.advice, Content()
        if advice and advice.race:
            margin = advice.race.margin
            subtitle = Content(f"race ±{margin:.1%}" if margin else "exact")
        if advice and advice.progress < 1:
            subtitle = line(progress_bar(advice.progress, 8), " ", subtitle)
        ends = advice.leg.ends if advice and not self.scene.view.over else 0
        return f"Odds · {percent(ends)} last leg" if ends else "Odds", subtitle.rstrip()

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view, tight = self.scene.view, width < 34
        bar_width = width - 25
        heading = (
            "   1st 2nd bet   win lose"
            if tight
            else f"    {'leg':{bar_width}}  1st  2nd   win lose"
        )
        yield line((heading, MUTED))
        for racer in view.position.ranking:
            first, second, win, lose = self._cells(racer)
            if tight:
                first, second = (cell.replace("100%", "all") for cell in (first, second))
                faces = view.tickets_left()[racer]
                pile = f"{faces[0]}{'›' * len(faces[1:])}" if faces else "–"
                badge = line(("▐", coat(racer)), chip(racer, letter(racer)), ("▌", coat(racer)))
                yield line(
                    badge, f"{first:>3} {second:>3} ", (f"{pile:<4}", MUTED), f"{win:>5}{lose:>5}"
                )
            else:
                chance = self._first_place(racer)
                graph = (bar(chance, bar_width), coat(racer))
                yield line(chip(racer), " ", graph, f"{first:>5}{second:>5}{win:>6}{lose:>5}")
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
