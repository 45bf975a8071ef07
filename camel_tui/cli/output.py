"""Printing: JSON lines, tables and progress bars. Rich loads only when it is needed."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from camel_tui.errors import printable
from camel_tui.notation import prose
from camel_tui.notation.positions import format_position
from camel_tui.rules.state import View

Item = TypeVar("Item")


def print_json(data: object) -> None:
    sys.stdout.write(json.dumps(data) + "\n")
    sys.stdout.flush()


def warn(message: str) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        print(f"camel-tui: {printable(message)}", file=sys.stderr, flush=True)


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A column whose heading starts with '>' is aligned right. No cell is read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    class Printer(Console):
        def on_broken_pipe(self) -> None:
            raise  # for `main` to treat like any other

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


def with_progress(
    items: Iterable[Item], label: str, total: int | None, *, prints: bool = False
) -> Iterator[Item]:
    """A bar on standard error, if that is a terminal.

    `prints` says that results appear as they come, which on a terminal is progress enough.
    """
    if not sys.stderr.isatty() or (prints and sys.stdout.isatty()):
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=label)


def percent(share: float) -> str:
    """A table has room for a decimal."""
    return prose.percent(share, decimals=1)


def table_json(view: View) -> dict[str, Any]:
    return {
        "position": format_position(view.position),
        "turn": None if view.over else view.mover.name,
        "over": view.over,
        "players": [{"name": player.name, "coins": player.coins} for player in view.players],
    }
