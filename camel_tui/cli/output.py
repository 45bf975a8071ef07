"""Printing: JSON lines, tables and progress bars. Rich loads only when it is needed."""

import functools
import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from camel_tui import compiling
from camel_tui.errors import printable
from camel_tui.notation import prose
from camel_tui.notation.positions import format_position
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress
    from rich.text import Text

Item = TypeVar("Item")

_WIDEST_PROSE = 100  # columns


def print_json(data: object) -> None:
    sys.stdout.write(json.dumps(data) + "\n")
    sys.stdout.flush()


def warn(message: str) -> None:
    with suppress(OSError):  # if standard error fails, there is nowhere to report that
        print(f"camel-tui: {printable(message)}", file=sys.stderr, flush=True)


def wrapped(text: str, indent: str = "") -> list[str]:
    """The text as lines that fit the terminal, with `indent` before all but the first."""
    width = min(shutil.get_terminal_size().columns, _WIDEST_PROSE)
    return textwrap.wrap(printable(text), max(width - 1, 20), subsequent_indent=indent)


def print_columns(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A column whose heading starts with '>' is aligned right. No cell is read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    class Printer(Console):
        def on_broken_pipe(self) -> None:
            raise  # `main` handles it like any other closed pipe

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=False)
    for column in columns:
        right = column.startswith(">")
        table.add_column(column.lstrip(">"), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Printer(markup=False, emoji=False, highlight=False)
    console.print(printable(title), style="bold", soft_wrap=True)
    console.print(table)
    console.print()


def print_in_colour(rows: Iterable["Text"]) -> None:
    """Prints a picture that needs its colours, so NO_COLOR is ignored. Rich does this, since it can
    also colour a Windows console that shows escape codes as text."""
    from rich.console import Console

    Console(color_system="256", no_color=False).print(*rows, sep="\n", soft_wrap=True)


def with_progress(
    items: Iterable[Item], label: str, total: int | None, *, prints: bool = False
) -> Iterator[Item]:
    """Yields the items, with a progress bar on standard error if that is a terminal.

    Set `prints` if each item prints a result. On a terminal, that is shown instead of a bar.
    """
    if not sys.stderr.isatty() or (prints and sys.stdout.isatty()):
        yield from items
        return
    from rich.progress import MofNCompleteColumn, Progress

    with _new_bar(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        yield from bar.track(items, total, description=label)


def show_compiling(progress: compiling.Progress | None) -> None:
    """Shows a progress bar while a kernel compiles, unless a Textual screen is in use."""
    if not sys.stderr.isatty() or "textual" in sys.modules:
        return
    bar = _compiling_bar()
    if progress:
        bar.update(bar.task_ids[0], completed=progress.done, total=progress.total)
        bar.start()
    else:
        bar.stop()


@functools.cache
def _compiling_bar() -> "Progress":
    """The bar for compiling. It shows no time left, since few commands need every kernel."""
    from rich.progress import BarColumn, MofNCompleteColumn, SpinnerColumn

    label = "Compiling the engine, just this once"
    bar = _new_bar(label, BarColumn(20), MofNCompleteColumn(), SpinnerColumn())
    bar.add_task("")
    return bar


def _new_bar(*columns: Any) -> "Progress":
    from rich.progress import Progress

    return Progress(*columns, console=_error_console(), transient=True, redirect_stdout=False)


@functools.cache
def _error_console() -> "Console":
    """The console that all progress bars share, so that they stack instead of overlapping."""
    from rich.console import Console

    return Console(stderr=True)


def percent(share: float) -> str:
    """A percentage with one decimal, for tables."""
    return prose.percent(share, decimals=1)


def table_json(view: View) -> dict[str, Any]:
    return {
        "position": format_position(view.position),
        "turn": None if view.over else view.mover.name,
        "over": view.over,
        "players": [{"name": player.name, "coins": player.coins} for player in view.players],
    }
