"""Printing: JSON lines, tables and progress bars. Rich loads only when it is needed."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from camel_tui.errors import printable
from camel_tui.notation import prose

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


def print_long_table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As `print_table`, but a row is always one line. Rich takes a second for a thousand."""
    from rich.cells import cell_len

    table = [[column.lstrip(">") for column in columns], *rows]
    widths = [max(map(cell_len, cells)) for cells in zip(*table, strict=True)]
    lines = [printable(title)]
    for row in table:
        cells = []
        for column, width, cell in zip(columns, widths, row, strict=True):
            spare = " " * (width - cell_len(cell))
            cells.append(spare + cell if column.startswith(">") else cell + spare)
        lines.append("  ".join(cells).rstrip())
    print("\n".join(lines))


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
