"""Textual's terminal driver, changed so that nothing a terminal sends can end the game.

Textual gives up reading at the first byte that is not UTF-8, or at an escape sequence that its
parser trips over. It has no setting for that, so this is the one file that uses its internals.
"""

import os
import re
import select
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import contextmanager

# With the kitty keyboard protocol on, Caps Lock types a letter, and the number pad's plus and
# ctrl+z on a Cyrillic layout do nothing. Textual's own switch for it does not work on Windows.
_KITTY_KEYBOARD = re.compile(r"\x1b\[(>[0-9]+|<)u")

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    class _KeyReader(win32.EventMonitor):
        def run(self) -> None:
            """Starts again after any input that stopped it, such as half of an emoji."""
            while not self.exit_event.wait(0.01):
                super().run()

    win32.EventMonitor = _KeyReader  # type: ignore[misc]
    _SystemDriver = WindowsDriver

else:
    from textual._xterm_parser import XTermParser
    from textual.drivers.linux_driver import LinuxDriver

    class _SystemDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            decoder, parser = getincrementaldecoder("utf-8")(errors="replace"), XTermParser()
            while not self.exit_event.is_set():
                ready, _, _ = select.select([self.fileno], [], [], 0.05)
                for char in decoder.decode(os.read(self.fileno, 4096) if ready else b""):
                    try:
                        for message in parser.feed(char):
                            self.process_message(message)
                    except (ValueError, ArithmeticError):
                        parser = XTermParser()  # only the current sequence is lost
                for message in parser.tick():  # an Escape that nothing has followed
                    self.process_message(message)


class TerminalDriver(_SystemDriver):
    def write(self, data: str) -> None:
        if not _KITTY_KEYBOARD.fullmatch(data):
            super().write(data)


@contextmanager
def drawing_on_the_terminal() -> Iterator[None]:
    """Points standard output and standard error at whichever of them is the terminal.

    Textual draws on standard output on Windows and on standard error elsewhere, even if that stream
    goes to a file.
    """
    streams = sys.__stdout__, sys.__stderr__
    if terminal := next((it for it in streams if it and it.isatty()), None):
        sys.__stdout__ = sys.__stderr__ = terminal  # type: ignore[misc]
    try:
        yield
    finally:
        sys.__stdout__, sys.__stderr__ = streams  # type: ignore[misc]
