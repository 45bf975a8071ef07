"""Everything that the panels draw, handed down to them as one value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.plan import Plan
    from camel_tui.ui.jobs.game import Analysis, Thumb


class Scene(NamedTuple):
    view: View
    steps: Sequence[SeenStep] = ()
    analysis: Analysis | None = None
    hidden: bool = False
    thumb: Thumb | None = None
    away: frozenset[int] = frozenset()  # the seats that are on phones
    planning: bool = False  # a rival is to move, and the advice is for my own next turn
    detailed: bool = False  # whether to show every figure
    styles: list[list[str]] | None = None  # phrases by seat, shown instead of the advice's

    @property
    def setting(self) -> tuple[View, bool, bool, frozenset[int]]:
        """The parts of the scene that every panel may use. Engine results never change them."""
        return self.view, self.hidden, self.detailed, self.away

    @property
    def without_advice(self) -> bool:
        """Whether advice is missing for more than a moment: hidden, withheld or still loading."""
        return self.hidden or bool(self.analysis and self.analysis.waiting and not self.advice)

    @property
    def advice(self) -> Advice | None:
        return self.analysis.advice if self.analysis else None

    @property
    def plan(self) -> Plan | None:
        return self.analysis.plan if self.analysis else None
