"""The whole race in a few rows: one for each place, with a column for each roll."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.analysis.story import Story
from camel_tui.notation.prose import ORDINALS
from camel_tui.ui.paint import MUTED, STRONG, chip, letter, line, lines

HEIGHTS = 6, 4, 2  # rows to show all five places, the first three, or only the leader
_LABEL = 4  # columns
_WIDEST_CELL = 3


class RacePicture(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._story, self._marked = Story([], {}), 0

    def show(self, story: Story, number: int | None) -> None:
        """Shows the race, with a mark over the last roll up to move `number`."""
        numbers = [order.number for orders in story.race.values() for order in orders]
        earlier = [it for it in numbers if it <= (number or 0)] or numbers[:1]
        self._story, self._marked = story, earlier[-1] if number and earlier else 0
        self.refresh()

    def render(self) -> Content:
        race = self._story.race
        room = self.size.width - _LABEL - len(race)  # there is a gap after each leg
        cell = min(_WIDEST_CELL, room // max(1, sum(map(len, race.values()))))
        if not cell:  # a very long race shows only the end of each leg
            race, cell = {leg: orders[-1:] for leg, orders in race.items()}, _WIDEST_CELL
        rows = [[line((f"{label:<{_LABEL}}", MUTED))] for label in ("", *ORDINALS)]
        for leg, orders in race.items():
            marked = [cell * n for n, it in enumerate(orders) if it.number == self._marked]
            rows[0].append(_heading(leg, cell * len(orders), marked))
            for place, row in enumerate(rows[1:]):
                racers = [order.racers[place] for order in orders]
                for before, racer in zip([None, *racers], racers, strict=False):
                    row.append(chip(racer, f"{letter(racer) * (racer != before):^{cell}}"))
                row.append(Content(" "))
        return lines(line(*row) for row in rows[: self.size.height])


def _heading(leg: int, width: int, marked: list[int]) -> Content:
    """A leg's label, and the mark if it is in this leg. The label gives way to the mark."""
    label = f"leg {leg}" if width >= len("leg 10") else str(leg)
    if not marked:
        return line((label.ljust(width + 1), MUTED))
    (at,) = marked
    before = label if at > len(label) else ""
    after = "" if before or at + 2 + len(label) > width + 1 else f" {label}"
    return line((before.ljust(at), MUTED), ("▼", STRONG), (after.ljust(width - at), MUTED))
