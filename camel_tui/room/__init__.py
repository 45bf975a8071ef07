"""The room: one object behind the dashboard, the plain prompt and the phones.

A front end turns input into `Room.take`, draws what `Room.look` gives it, and hears of everything
that happens through `Room.listen`. Nothing here draws, prints or opens a socket.
"""

from camel_tui.room.events import Event, Happening
from camel_tui.room.look import KEYBOARD, WATCHER, Look, Place, Who
from camel_tui.room.room import Room

__all__ = ["KEYBOARD", "WATCHER", "Event", "Happening", "Look", "Place", "Room", "Who"]
