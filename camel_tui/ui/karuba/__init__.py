"""The Karuba Junior screen: a picture for the child, and one key a tile for the parent."""

from camel_tui.ui.karuba.app import KarubaApp

__all__ = ["KarubaApp"]
