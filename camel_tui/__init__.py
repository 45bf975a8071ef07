"""Exact odds and advice for Camel Up. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from camel_tui.errors import CamelError

if TYPE_CHECKING:
    from camel_tui.api import Game, advise, odds, parse_position

__all__ = ["CamelError", "Game", "advise", "odds", "parse_position"]
__version__ = "3.0.0"


def __getattr__(name: str) -> Any:
    # Imported on demand, so that the dashboard can paint before numba loads.
    if name in __all__:
        return getattr(import_module("camel_tui.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
