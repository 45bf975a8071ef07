"""Small pieces of styled text. Nothing here is parsed as markup, so names stay text."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from camel_tui.notation import shares
from camel_tui.notation.words import LETTERS
from camel_tui.rules.editions import GREY

MUTED = "$muted"
STRONG = "bold $primary"
SELECTED = "on $panel"

Part = str | Content | tuple[str, str]


def line(*parts: Part) -> Content:
    return Content.assemble(*parts)


def lines(rows: Iterable[Content | str]) -> Content:
    return Content("\n").join(row if isinstance(row, Content) else Content(row) for row in rows)


def spaced(parts: Iterable[Content]) -> Content:
    return Content(" ").join(parts)


def centred(text: Content, width: int) -> Content:
    spare = max(0, width - text.cell_length)
    return line(" " * (spare // 2), text, " " * (spare - spare // 2))


def letter(colour: str) -> str:
    return LETTERS.get(colour, "?").upper()


def coat(colour: str) -> str:
    return f"$coat-{colour}"


def chip(colour: str, text: str | None = None) -> Content:
    """Colour always comes with a letter."""
    return line((text or f" {letter(colour)} ", f"bold $ink-{colour} on {coat(colour)}"))


def die(colour: str) -> Content:
    return chip(colour, "K/W" if colour == GREY else None)


def fit(text: str, width: int) -> str:
    """Exactly `width` cells. A cut keeps the last character, which tells 'Player 1' from 2."""
    if cell_len(text) > width > 3:
        tail = f"…{text[-1]}"
        text = set_cell_size(text, width - cell_len(tail)).rstrip() + tail
    return set_cell_size(text, max(0, width))


def percent(share: float) -> str:
    """In a table, a dot is quieter than a 0."""
    return "·" if share < 1e-9 else shares.percent(share)


def signed(value: float, places: int = 2) -> str:
    return f"{round(value, places) + 0.0:+.{places}f}".replace("-", "−")


def bar(share: float, width: int) -> str:
    """Lower than a row, so that the bars of a table don't run together."""
    return ("▆" * round(share * width)).ljust(width)


def progress_bar(share: float, width: int) -> Content:
    done = round(share * width)
    return line(("━" * done, "$primary"), ("┄" * (width - done), MUTED))


def key_hints(hints: dict[str, str]) -> Content:
    return Content("  ").join(
        line((key, STRONG), (f" {text}", MUTED)) for key, text in hints.items()
    )


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def window(count: int, cursor: int, height: int) -> range:
    """Which rows of a list to show, with the cursor kept near the middle."""
    first = max(0, min(cursor - height // 2, count - height))
    return range(first, min(count, first + height))
