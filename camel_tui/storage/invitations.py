"""Which seats are on phones, and the secrets that let them in.

An invitation is kept apart from the save, because people pass saves around.
"""

import json
import os
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from ipaddress import ip_address
from pathlib import Path

from camel_tui.errors import CamelError
from camel_tui.folders import data_folder
from camel_tui.game import Game, Seat
from camel_tui.notation.positions import format_position
from camel_tui.storage.files import digest, read_bytes, write_atomically

LIFE = 12 * 3600  # seconds that an invitation lasts after the last move: one evening

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # no look-alikes, since people may type a secret
_SECRET_LENGTH = 24  # 120 bits, and short enough for a QR code that fits 24 rows


def new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


@dataclass(frozen=True, repr=False)  # no repr, since a crash's traceback prints its variables
class Invitation:
    ip: str
    port: int
    secret: str = field(default_factory=new_secret)  # lets anyone watch, or take a free seat
    seats: Mapping[str, str] = field(default_factory=dict)  # the secret of each name on a phone
    hints: bool = False
    first_number: int = 0  # added to a table's number, so that none repeats after a rematch
    freed: Mapping[str, int] = field(default_factory=dict)
    """The seats that the host has freed for a phone: each name, and its cards played by then."""

    def seats_in(self, game: Game) -> frozenset[int]:
        names = game.table.names
        return frozenset(seat for seat in game.people if names[seat] in self.seats)


class DamagedInvitationError(CamelError):
    pass


def invitation_file(save: Path, game: Game) -> Path:
    """The file for this game's invitation. Its name depends on the save's path and the game's
    start, so a new game in the same save gets a new invitation."""
    start = Seat(game, None).start
    key = os.path.realpath(save), start.names, format_position(start.position)
    return _folder() / f"{digest(ascii(key).encode())}.json"


def any_invitations() -> bool:
    """Whether any invitation is still valid. Deletes those that have expired."""
    found = False
    for path in _folder().glob("*.json"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > LIFE:
                path.unlink()
            else:
                found = True
    return found


def load_invitation(path: Path) -> Invitation | None:
    """The stored invitation, or None if there is none or it has expired."""
    try:
        if time.time() - path.stat().st_mtime > LIFE:
            return None
    except OSError:
        return None
    try:
        return _checked(Invitation(**json.loads(read_bytes(path))))
    except (ValueError, TypeError, RecursionError):
        raise DamagedInvitationError("the phones' invitation was damaged") from None


def store_invitation(path: Path, invitation: Invitation) -> None:
    """Writes the invitation, and restarts its lifetime even if it has not changed."""
    data = json.dumps(asdict(invitation)).encode()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.is_file() and path.read_bytes() == data:
        path.touch()
    else:
        write_atomically(path, data)
        path.chmod(0o600)


def overwrite_invitation(path: Path, invitation: Invitation) -> None:
    """Stores an invitation on a full disk, by writing over the old file, which needs no new space.
    If even that fails, it deletes the old one."""
    try:
        with path.open("r+b") as file:
            file.write(json.dumps(asdict(invitation)).encode())
            file.truncate()
    except OSError:
        with suppress(OSError):
            path.unlink()


def invitation_for(save: Path, game: Game) -> Invitation | None:
    with suppress(DamagedInvitationError):
        return load_invitation(invitation_file(save, game))
    return None


def seats_on_phones(save: Path, game: Game) -> frozenset[int]:
    invitation = invitation_for(save, game)
    return invitation.seats_in(game) if invitation else frozenset()


def _folder() -> Path:
    return data_folder() / "invitations"


def _checked(it: Invitation) -> Invitation:
    """Raises `ValueError` unless every field is valid, since JSON can hold anything."""
    kinds = str, int, str, dict, bool, int, dict
    sound = (
        all(type(value) is kind for value, kind in zip(vars(it).values(), kinds, strict=True))
        and not ip_address(it.ip).is_unspecified
        and 0 < it.port < 65536
        and all(type(cards) is int for cards in it.freed.values())
        and all(map(_is_secret, [it.secret, *it.seats.values()]))
    )
    if not sound:
        raise ValueError
    return it


def _is_secret(text: object) -> bool:
    return isinstance(text, str) and len(text) == _SECRET_LENGTH and set(text) <= set(_LETTERS)
