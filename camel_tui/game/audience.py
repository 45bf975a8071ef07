"""Who is at the keyboard, and so whose cards may be shown."""

from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.game.secrets import SeenSteps, rivals_of
from camel_tui.rules.record import Step
from camel_tui.rules.state import State


class Audience(NamedTuple):
    state: State
    hidden: bool  # the advice is off
    hinted: bool  # but has been asked for, this once

    @property
    def viewer(self) -> int | None:
        return None if self._among_friends and not self.hinted else self.state.viewer

    @property
    def unseen(self) -> set[int]:
        """The seats whose colours are not shown."""
        return set() if self.state.over else rivals_of(self.viewer, self.state)

    @property
    def secret(self) -> set[int]:
        """The seats whose colours not even a refusal may rest on. Any other colour was typed in
        at this keyboard, in the open."""
        return self.unseen if self._among_friends else self.unseen & bots_in(self.state)

    def sees(self, steps: Sequence[Step]) -> SeenSteps:
        return SeenSteps(steps, self.viewer, face_up=self.state.over)

    @property
    def _among_friends(self) -> bool:
        """Bots don't look over a shoulder."""
        return self.hidden and people_in(self.state) != 1


def bots_in(state: State) -> set[int]:
    return {seat for seat, player in enumerate(state.players) if player.bot}


def people_in(state: State) -> int:
    return len(state.players) - len(bots_in(state))
