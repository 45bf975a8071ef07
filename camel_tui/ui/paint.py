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
    """One row for the screen, without the wrapping that Textual would first try."""
    runs = row.truncate(width, ellipsis=True, pad=True).render(base, "", parse)
    return Strip([Segment(text, style.rich_style) for text, style in runs], width)


def letter(colour: str) -> str:
    return LETTERS.get(colour, "?").upper()


def coat(colour: str) -> str:
    return f"$coat-{colour}"


def chip(colour: str, text: str | None = None) -> Content:
    """Colour always comes with a letter."""
    return line((text or f" {letter(colour)} ", f"bold $ink-{colour} on {coat(colour)}"))


def ticket(racer: str, face: int | str) -> Content:
    """One that is held."""
    return chip(racer, f"{letter(racer)}{face}")


def top_ticket(racer: str, face: int) -> Content:
    return chip(racer, f" {letter(racer)} {face} ")


def card_face(racer: str) -> Content:
    return chip(racer, letter(racer))


def die(colour: str) -> Content:
    return chip(colour, "K/W" if colour == GREY else None)


def fit(text: str, width: int) -> str:
    """Exactly `width` cells."""
    if cell_len(text) > width > 3:
        text = set_cell_size(text, width - 1).rstrip() + "…"
    return set_cell_size(text, max(0, width))


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Each name whole if it fits, or else cut in the first way that tells it from the others."""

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
    """A frame's title that goes on to head the columns, the last of which ends at `end`."""
    gap = end - 2 - title.cell_length - len(headings)  # a title starts over the third column
    rule = f" {'─' * (gap - 2)} " if gap > 2 else " " * max(1, gap)
    return line(title, (rule, "not bold $frame"), (headings, f"not bold {MUTED}"))


def percent(share: float) -> str:
    """In a table, a dot is quieter than a 0."""
    return "·" if share < 1e-9 else prose.percent(share)


def signed(value: float, places: int = 2) -> str:
    return f"{value:+z.{places}f}".replace("-", "−")


def bar(share: float, width: int) -> str:
    """Lower than a row, so that the bars of a table don't run together."""
    return ("▆" * round(share * width)).ljust(width)


def progress_bar(share: float, width: int) -> Content:
    done = round(share * width)
    return line(("━" * done, "$primary"), ("┄" * (width - done), MUTED))


def key_hints(hints: dict[str, str]) -> Content:
    """A click on one presses its key."""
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


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def window(count: int, cursor: int, height: int) -> range:
    """Which rows of a list to show, with the cursor kept near the middle."""
    first = max(0, min(cursor - height // 2, count - height))
    return range(first, min(count, first + height))
