"""Themes are TOML files: those that ship with the app, and the user's own."""

import re
import tomllib
from pathlib import Path
from typing import Any

from textual.color import Color, ColorParseError
from textual.theme import Theme

from camel_tui.errors import CamelError, printable, quoted
from camel_tui.folders import config_folder
from camel_tui.storage.files import read_text

DEFAULT = "desert"

_PACKAGE = Path(__file__).parents[1]
# A wheel has the themes inside the package, and a checkout beside it.
_SHIPPED = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent / "themes"
_TEXTUAL_KEYS = (
    "primary",
    "background",
    "surface",
    "panel",
    "foreground",
    "success",
    "warning",
    "error",
)


def load_themes() -> tuple[dict[str, Theme], list[str]]:
    """The themes by name, and what is wrong with each file that was skipped."""
    base = tomllib.loads(read_text(_SHIPPED / f"{DEFAULT}.toml"))
    themes, problems = {}, []
    for folder in (_SHIPPED, config_folder() / "themes"):
        for path in sorted(folder.glob("*.toml")):
            name = re.sub(r"\s+", "-", printable(path.stem).lower())
            try:
                themes[name] = _theme(name, tomllib.loads(read_text(path)), base)
            except (ValueError, RecursionError) as error:
                problems.append(f"The theme {quoted(path.name)} is skipped: {error}")
    return themes, problems


def _theme(name: str, file: dict[str, Any], base: dict[str, Any]) -> Theme:
    colors = {key: _color(value) for key, value in _section("colors", file, base).items()}
    for camel, pair in _section("camels", file, base).items():
        if not isinstance(pair, list) or len(pair) != 2:
            raise CamelError(f"{camel} must be a list of two colours, for the coat and the letter")
        colors[f"coat-{camel}"], colors[f"ink-{camel}"] = map(_color, pair)
    standard: dict[str, Any] = {key: colors.pop(key) for key in _TEXTUAL_KEYS}
    colors |= {
        "footer-key-foreground": standard["primary"],
        "footer-background": standard["surface"],
    }
    colors["footer-description-foreground"] = colors["muted"]
    return Theme(name, dark=bool(file.get("dark", base["dark"])), variables=colors, **standard)


def _section(name: str, file: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    section = file.get(name, {})
    if not isinstance(section, dict):
        raise CamelError(f"[{name}] must be a table")
    if unknown := [key for key in section if key not in base[name]]:
        raise CamelError(f"[{name}] has no key {quoted(unknown[0])}")
    return {**base[name], **section}


def _color(value: object) -> str:
    try:
        return Color.parse(str(value)).clamped.with_alpha(1).hex6
    except (ColorParseError, ValueError):
        raise CamelError(f"{quoted(str(value))} is not a colour") from None
