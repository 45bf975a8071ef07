"""The secrets that let phones in. They are kept apart from the save, which people pass around."""

import json
import os
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from camel_tui.folders import data_folder
from camel_tui.game import Seat
from camel_tui.notation.positions import format_position
from camel_tui.storage.files import digest, write_atomically
from camel_tui.storage.session import Session

LIFE = 12 * 3600  # seconds after the last move: an evening, and not the next week in a café

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that look alike, for those who must type it


def new_secret() -> str:
    """120 bits, and short enough for a QR code that fits a terminal of 24 rows."""
    return "".join(secrets.choice(_LETTERS) for _ in range(24))


@dataclass(repr=False)  # a crash's traceback prints its variables
class Invitation:
    ip: str
    port: int
    secret: str = field(default_factory=new_secret)
    seats: dict[str, str] = field(default_factory=dict)  # the secret of each name on a phone
    hints: bool = False
    first_number: int = 0  # grows with each rematch, so that no table has an earlier one's number

    def keep(self, path: Path) -> None:
        """If this fails, the game goes on, and after a restart the phones join again."""
        data = json.dumps(asdict(self)).encode()
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # which also renews it
            if path.read_bytes() != data:
                write_atomically(path, data)


def file_for(session: Session) -> Path:
    """Named after the save and its opening, so that another game in that file is not invited to."""
    start = Seat(session.game, None).start
    game = os.path.realpath(session.file.path), start.names, format_position(start.position)
    return data_folder() / "invitations" / f"{digest(ascii(game).encode())}.json"


def kept_for(session: Session) -> Invitation | None:
    """The one that was open when the host last left this game, unless it has lapsed."""
    path = file_for(session)
    with suppress(OSError, ValueError, TypeError):
        for other in path.parent.glob("*.json"):
            if time.time() - other.stat().st_mtime > LIFE:
                other.unlink()
        return Invitation(**json.loads(path.read_bytes()))
    return None
