"""The Karuba Junior screen: a picture for the child, and one key a tile for the parent."""

from camel_tui.ui.karuba.screen import Karuba

__all__ = ["Karuba"]
