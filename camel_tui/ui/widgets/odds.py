"""Each racer's top ticket, and its chances in this leg and in the race."""

from collections.abc import Iterator

from textual.content import Content
from textual.message import Message

from camel_tui.notation.prose import ORDINALS
from camel_tui.rules.moves import Bet, PlayCard
from camel_tui.rules.state import View
from camel_tui.ui.paint import MUTED, bar, chip, coat, letter, line, percent, top_ticket
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, MoveClicked, Panel

_LEG, _RACE = " 1st  2nd", " winner loser"
_TICKET = 5  # columns
_AIRY = 11  # the height from which there is a blank row between racers


class Odds(Panel):
    """The odds. Without advice it shows the piles of tickets, and after the race the order."""

    def depends_on(self, scene: Scene) -> object:
        return scene.without_advice or (scene.advice and (scene.advice.race or scene.advice.leg))

    def labels(self) -> tuple[Label, Label]:
        if self.scene.view.over:
            return "Final order", ""
        if self.scene.without_advice:
            return "Tickets on offer", ""
        advice, subtitle = self.scene.advice, ""
        if advice and advice.race and self.scene.detailed:
            subtitle = f"race ±{advice.race.margin:.1%}" if advice.race.margin else "exact"
        ends = advice.leg.ends if advice else 0
        return f"Odds · race ends {percent(ends)}" if ends else "Odds", subtitle

    def clicked(self, x: int, y: int) -> Message | None:
        """A click on the leg's columns means a bet, and one on the race's means a card."""
        width, height = self.size
        ranking, row = self.scene.view.position.ranking, (y - 1) // (1 + (height >= _AIRY))
        if self.scene.view.over or not 0 <= row < len(ranking):
            return None
        if x < width - len(_RACE) or self.scene.without_advice:
            return MoveClicked(Bet(ranking[row]))
        return MoveClicked(PlayCard("winner" if x < width - 6 else "loser", ranking[row]))

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view = self.scene.view
        if view.over:
            heading, *rows = _final_order(view)
        else:
            heading, *rows = _tickets(view) if self.scene.without_advice else self._chances(width)
        yield heading.stylize(MUTED)
        for row in rows:
            yield row
            yield from [""] * (height >= _AIRY)

    def _chances(self, width: int) -> Iterator[Content]:
        view, advice = self.scene.view, self.scene.advice
        room = width - _TICKET - len(_LEG + _RACE)
        yield Content(f"{' bet':{_TICKET + room}}{_LEG}{_RACE}")
        for racer in view.position.ranking:
            index = view.position.edition.racers.index(racer)
            chances = [*advice.leg.places[index, :2]] if advice else []
            chances += [*advice.race.chances[:, index]] if advice and advice.race else []
            first, second, win, lose = [*map(percent, chances), "", "", "", ""][:4]
            graph = f" {bar(chances[0] if chances else 0, room - 2)} " if room > 4 else " " * room
            yield line(
                _top(view, racer),
                (graph, coat(racer)),
                (f"{first:>4}", "bold"),
                (f"{second:>5}", MUTED),
                f"{win:>7}{lose:>6}",
            )


def _tickets(view: View) -> Iterator[Content]:
    yield Content(f"{'':13}top  under it")
    for place, racer in zip(ORDINALS, view.position.ranking, strict=True):
        under = "".join(f" {face}" for face in view.tickets_left()[racer][1:])
        yield line((f" {place} ", MUTED), f"{racer:<7}", _top(view, racer), (under, MUTED))


def _final_order(view: View) -> Iterator[Content]:
    yield Content()
    for place, racer in zip(ORDINALS, view.position.ranking, strict=True):
        yield line((f" {place} ", MUTED), f"{racer:<7}", chip(racer))


def _top(view: View, racer: str) -> Content:
    faces = view.tickets_left()[racer]
    return top_ticket(racer, faces[0]) if faces else chip(racer, f" {letter(racer)} – ")
