"""Animations. Each only leads up to a state that is already true, so any key can end it."""

from collections.abc import Callable
from time import monotonic

from textual.timer import Timer
from textual.widget import Widget

from camel_tui.storage.settings import settings

FRAME = 1 / 20  # seconds

_running: set["Motion"] = set()


class Motion:
    """Counts frames by the clock, so a slow terminal skips some and ends on time."""

    def __init__(self, widget: Widget, draw: Callable[[], object]) -> None:
        self._widget, self._draw = widget, draw
        self._timer: Timer | None = None
        self._frames, self._began = 0, 0.0
        self.frame: int | None = None  # None at rest

    def start(self, frames: int) -> None:
        """Does nothing if motion is off."""
        self.stop()
        if self._widget.app.animation_level != "none" and settings.motion:
            self.frame, self._frames, self._began = 0, frames, monotonic()
            self._timer = self._widget.set_interval(FRAME, self._tick)
            _running.add(self)
            self._draw()

    def stop(self) -> None:
        """Stops the animation without redrawing."""
        if self._timer:
            self._timer.stop()
        self.frame = self._timer = None
        _running.discard(self)

    def end(self) -> None:
        self.stop()
        if self._widget.is_attached:
            self._draw()

    @property
    def done(self) -> float:
        """How much of the animation has played, from 0 to 1."""
        return 1 if self.frame is None else self.frame / self._frames

    def counted(self, start: int, goal: int) -> int:
        """The number to show now, while counting from `start` to `goal`."""
        return round(start + (goal - start) * self.done)

    def _tick(self) -> None:
        if self.frame is None:
            return
        self.frame = round((monotonic() - self._began) / FRAME)
        if self.frame < self._frames:
            self._draw()
        else:
            self.end()


def switch() -> bool:
    """Switches animations on or off. Returns whether they are now on."""
    settings.motion = on = not settings.motion
    return on


def end_all() -> None:
    for motion in list(_running):
        motion.end()
