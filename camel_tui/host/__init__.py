"""What every front end needs around a game, with no screen: a host, and the keyboard's seat."""

from camel_tui.host.host import Host
from camel_tui.host.keyboard import Keyboard

__all__ = ["Host", "Keyboard"]
