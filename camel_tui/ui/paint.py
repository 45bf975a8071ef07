"""Small pieces of styled text. Nothing here is parsed as markup, so names stay text."""

from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style

from camel_tui.notation import prose
from camel_tui.notation.words import LETTERS
from camel_tui.rules.editions import GREY

MUTED = "$muted"
STRONG = "bold $primary"

_KEY_NAMES = {
    "Esc": "escape",
    "?": "question_mark",
    "Del": "delete",
    "←": "left",
    "→": "right",
    "↓": "down",
}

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


def strip(row: Content, width: int, base: Style, parse: Callable[[str | Style], Style]) -> Strip:
    """Renders one row of exactly `width` cells, skipping Textual's word wrapping."""
    runs = row.truncate(width, ellipsis=True, pad=True).render(base, "", parse)
    return Strip([Segment(text, style.rich_style) for text, style in runs], width)


def letter(colour: str) -> str:
    return LETTERS.get(colour, "?").upper()


def coat(colour: str) -> str:
    return f"$coat-{colour}"


def chip(colour: str, text: str | None = None) -> Content:
    """A block in a camel's colour. It always has text, so that nobody needs to see colours."""
    return line((text or f" {letter(colour)} ", f"bold $ink-{colour} on {coat(colour)}"))


def ticket(racer: str, face: int | str) -> Content:
    """A ticket that a player holds."""
    return chip(racer, f"{letter(racer)}{face}")


def top_ticket(racer: str, face: int) -> Content:
    return chip(racer, f" {letter(racer)} {face} ")


def card_face(racer: str) -> Content:
    return chip(racer, letter(racer))


def die(colour: str) -> Content:
    return chip(colour, "K/W" if colour == GREY else None)


def fit(text: str, width: int) -> str:
    """The text, cut or padded to exactly `width` cells."""
    if cell_len(text) > width > 3:
        text = set_cell_size(text, width - 1).rstrip() + "…"
    return set_cell_size(text, max(0, width))


def short_names(names: Sequence[str], width: int) -> list[str]:
    """The names, each shortened to `width` if need be, in a way that keeps them distinct."""

    def cuts(name: str) -> list[str]:
        ends = [index for index, char in enumerate(name) if char == " "]
        by_words = [cut for end in reversed(ends) for cut in (name[: end + 2], name[:end])]
        return [*by_words, fit(name, width).rstrip(), fit(name, width - 1).rstrip() + name[-1]]

    def shortened(name: str) -> str:
        taken = {cut for other in names if other != name for cut in (other, *cuts(other))}
        telling = (cut for cut in cuts(name) if cell_len(cut) <= width and cut not in taken)
        return next(telling, fit(name, width).rstrip())

    return [name if cell_len(name) <= width else shortened(name) for name in names]


def headed(title: Content, headings: str, end: int) -> Content:
    """A frame's title followed by column headings, the last of which ends at column `end`."""
    gap = end - 2 - title.cell_length - len(headings)  # a frame's title starts in the third column
    rule = f" {'─' * (gap - 2)} " if gap > 2 else " " * max(1, gap)
    return line(title, (rule, "not bold $frame"), (headings, f"not bold {MUTED}"))


def percent(share: float) -> str:
    """A percentage for a table, with a dot for zero so that the other figures stand out."""
    return "·" if share < 1e-9 else prose.percent(share)


def signed(value: float, places: int = 2) -> str:
    return f"{value:+z.{places}f}".replace("-", "−")


def bar(share: float, width: int) -> str:
    """A horizontal bar. It does not fill its row, so that a table's bars stay apart."""
    return ("▆" * round(share * width)).ljust(width)


def progress_bar(share: float, width: int) -> Content:
    done = round(share * width)
    return line(("━" * done, "$primary"), ("┄" * (width - done), MUTED))


def key_hints(hints: dict[str, str]) -> Content:
    """A row of keys and what they do. Clicking one presses that key."""
    return Content("  ").join(
        key_link(key, line((key, STRONG), (f" {text}", MUTED))) for key, text in hints.items()
    )


def clickable(text: Content, action: str) -> Content:
    """Text that runs an action when it is clicked."""
    return text.stylize(Style.from_meta({"@click": action}))


def key_link(key: str, text: Content) -> Content:
    """Text that presses a key when it is clicked."""
    name = _KEY_NAMES.get(key, key.lower().replace("^", "ctrl+"))
    if not name.isascii() or " " in name:  # several keys, such as ↑↓
        return text
    return clickable(text, f"app.simulate_key({name!r})")


def window(count: int, cursor: int, height: int) -> range:
    """Which rows of a list to show, with the cursor kept near the middle."""
    first = max(0, min(cursor - height // 2, count - height))
    return range(first, min(count, first + height))
