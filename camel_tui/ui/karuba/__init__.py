"""The Karuba Junior screen: a picture for the child, and a key for each tile for the parent."""

from camel_tui.ui.karuba.screen import Karuba

__all__ = ["Karuba"]
