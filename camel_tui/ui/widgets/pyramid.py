"""The dice: those still in the pyramid, and what the others showed."""

from collections.abc import Iterator

from textual.content import Content
from textual.message import Message

from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Roll, Throw
from camel_tui.ui.paint import MUTED, centred, die, letter, line, spaced
from camel_tui.ui.widgets.panel import Label, MoveClicked, Panel


class Pyramid(Panel):
    def labels(self) -> tuple[Label, Label]:
        left = self.scene.view.position.rolls_left
        return "Pyramid", f"{left} roll{'s' * (left != 1)} left" if left else ""

    def clicked(self, x: int, y: int) -> Message:
        return MoveClicked(Throw())

    def rows(self, width: int, height: int) -> Iterator[Content]:
        return (centred(line(row), width) for row in self._drawing(height))

    def _drawing(self, height: int) -> Iterator[Content | str]:
        position = self.scene.view.position
        inside = list(map(die, position.pyramid))
        out = [line((face, MUTED)) for face in self._faces()]
        if height < 5:
            yield from [""] * ((height - 1) // 2)
            yield spaced([*inside, *out])
            return
        inside += [line((" · ", MUTED))] * (6 - len(inside))
        tiers = [spaced(inside[5:]), spaced(inside[3:5]), spaced(inside[:3])]
        if height < 10:
            yield from [""] * ((height - 5) // 2)
            yield from (*tiers, Content(), spaced(out))
            return
        yield from [""] * ((height - 9) // 2)
        yield line(("╱╲", "$frame"))
        for level, tier in enumerate(tiers):
            yield line(("╱", "$frame"), " " * (4 * level + 2), ("╲", "$frame"))
            yield line(("╱", "$frame"), tier, " ", ("╲", "$frame"))
        yield from (line(("▔" * 14, "$frame")), spaced(out))

    def _faces(self) -> list[str]:
        """What each die that is out showed, or just its letter if the history does not say."""
        position, told = self.scene.view.position, dict[str, str]()
        for step in reversed(self.scene.steps[-200:]):
            if len(told) == len(position.rolled) or step.before.leg != self.scene.view.leg:
                break
            match step.entry:
                case Turn(_, Roll(colour, pips)) if not step.fault:
                    if (name := position.edition.die_of(colour)) in position.rolled:
                        told.setdefault(name, f"{letter(colour)}{pips}")
        untold = sorted(position.rolled - told.keys())
        return [*("KW" if it == "grey" else letter(it) for it in untold), *reversed(told.values())]
