"""What every app shares: themes, screenshots, a minimum window size, and the worker."""

import asyncio
import gc
import sys
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from camel_tui.errors import CamelError, printable
from camel_tui.signals import gently
from camel_tui.storage.files import write_new
from camel_tui.storage.settings import settings
from camel_tui.ui import motion
from camel_tui.ui.commands import key_label
from camel_tui.ui.jobs.worker import Delivery, Job, Worker
from camel_tui.ui.key_order import OrderlyApp
from camel_tui.ui.layout import SMALLEST
from camel_tui.ui.terminal import TerminalDriver, drawing_on_the_terminal
from camel_tui.ui.themes import DEFAULT, load_themes


def _keep_pauses_short() -> None:
    # The screen's thread releases the GIL dozens of times for each key. By default it would wait 5
    # ms each time to get it back from the worker.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # the collector need not scan the imported modules
    gc.set_threshold(2000, 2, 100)  # many small collections, and seldom a full one


class TooSmall(ModalScreen[None]):
    def compose(self) -> ComposeResult:
        width, height = SMALLEST
        yield Static(
            f"The camels need more room.\nPlease make this window {width}×{height} or larger."
        )


class ThemedApp(OrderlyApp):
    CSS_PATH = [*sorted(Path(__file__).with_name("styles").glob("*.tcss"))]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+t", "next_theme"),
        Binding("ctrl+s", "picture"),
    ]

    def __init__(self) -> None:
        self.themes, self.notices = load_themes()  # the notices are shown at the start
        super().__init__()
        for theme in self.themes.values():
            self.register_theme(theme)
        chosen = settings.theme
        # Setting `theme` would have all the styles parsed twice before the first paint.
        self.set_reactive(App.theme, chosen if chosen in self.themes else DEFAULT)
        self.stylesheet.set_variables(self.get_css_variables())
        dark = self.current_theme.dark
        self.update_classes({"-dark-mode": dark, "-light-mode": not dark}, update=False)

    def get_driver_class(self) -> type[Driver]:
        return TerminalDriver

    def run(self, **options: Any) -> None:
        """Runs the app. After a crash, the program exits with an error code."""
        # Windows' usual loop stops listening for phones if one hangs up while it is connecting.
        loop = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with drawing_on_the_terminal(), loop:
            loop.run(self.run_async(**options))
        if self.return_code:
            raise SystemExit(self.return_code)

    def panic(self, *renderables: RenderableType) -> None:
        """Sets an error code, which Textual forgets to do if it cannot read the terminal."""
        self.exit(return_code=1)
        super().panic(*renderables)

    async def run_async(self, **options: Any) -> None:
        _keep_pauses_short()
        loop = asyncio.get_running_loop()
        with gently(lambda: loop.call_soon_threadsafe(self.exit)):
            await super().run_async(**options)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded:
            motion.end_all()
        await super().on_event(event)

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_label(binding.key)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Skips widgets that are not mounted yet. Mounting styles them, and twice is slow."""
        if node.is_attached:
            super().update_styles(node, animate)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.themes[DEFAULT].variables

    def on_mount(self) -> None:
        for notice in self.notices:
            self.warn(notice)

    def on_resize(self) -> None:
        self.call_after_refresh(self._check_size)

    def _check_size(self) -> None:
        cramped = self.size.width < SMALLEST.width or self.size.height < SMALLEST.height
        if cramped and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
        elif isinstance(self.screen, TooSmall) and not cramped:
            self.pop_screen()

    def warn(self, message: str) -> None:
        self.notify(printable(message), severity="warning", timeout=12, markup=False)

    def action_picture(self) -> None:
        name = f"camel-up-{datetime.now():%Y-%m-%d-%H%M%S}"
        try:
            path = write_new(name, ".svg", self.export_screenshot(simplify=True))
        except CamelError as error:
            self.warn(f"The picture is not saved. {error}")
        else:
            self.notify(printable(f"The picture is in {path}"), markup=False)

    def choose_theme(self, name: str) -> None:
        self.theme = name
        settings.theme = name

    def action_next_theme(self) -> None:
        names = list(self.themes)
        self.choose_theme(names[(names.index(self.theme) + 1) % len(names)])


class WorkingApp(ThemedApp):
    """An app whose screens can hand jobs to the engine's thread."""

    def __init__(self) -> None:
        super().__init__()
        self.worker = Worker(self)

    def on_unmount(self) -> None:
        self.worker.stop()

    def on_job(self, job: Job) -> None:
        self.worker.submit(job)

    def on_delivery(self, delivery: Delivery) -> None:
        if self.is_running:  # while the app closes, the screens may have lost their widgets
            delivery.hand_over()


class OnePage(WorkingApp):
    """An app that shows a single screen, with no game."""

    TITLE = "Camel Up"

    def __init__(self, page: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self._page = page

    def on_mount(self) -> None:
        self.push_screen(self._page(), lambda _: self.exit())
