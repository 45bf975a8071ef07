"""Text that runs an action when it is clicked."""

from textual.content import Content
from textual.style import Style


def clickable(text: Content, action: str) -> Content:
    return text.stylize(Style.from_meta({"@click": action}))
