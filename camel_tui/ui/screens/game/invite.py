"""The code that phones scan, who has come, and what the host can do about it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.errors import CamelError
from camel_tui.notation.prose import capitalised
from camel_tui.room import KEYBOARD, Event, Happening, Place, Room
from camel_tui.ui.paint import MUTED, STRONG, fit, key_link, line, lines
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.page import Dialog, frame
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.web.address import local_ips, qr_rows

STAND_IN = "medium"  # the bot that takes a seat over


class Invite(Dialog[None]):
    BINDINGS = [
        Binding("enter", "close", priority=True),
        Binding("f", "free"),
        Binding("b", "bot"),
        Binding("h", "hints"),
        Binding("a", "other_address"),
        Binding("s", "stop"),
    ]

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room, self._lobby, self._ips = room, room.lobby, sorted(local_ips())
        self._code, self._url = Static(id="qr"), Static(id="invite-url")
        self._seats, self._keys = OptionList(), Clickable(id="invite-keys")
        self._seats.display = bool(self._lobby.playable)
        self._advice = Static(id="invite-advice")
        self._waits_for_phones = not self._lobby.everyone_came

    def compose(self) -> ComposeResult:
        yield frame(
            "Friends on their phones" if self._lobby.playable else "Watch from a phone",
            {"Enter": "to the game"},
            HorizontalGroup(self._code, VerticalGroup(self._advice, self._seats, self._keys)),
            self._url,
        )

    def on_mount(self) -> None:
        self._stop_listening = self._room.listen(KEYBOARD, self._heard)
        self._draw()

    def on_screen_resume(self) -> None:
        """Closes this dialog if inviting stopped while a question was on top of it."""
        if not self._lobby.is_open:
            self.dismiss()

    def on_unmount(self) -> None:
        self._stop_listening()

    def _heard(self, event: Event) -> None:
        """Redraws. It closes at the first move once everyone has a phone, since nobody may be at
        the keyboard to close it."""
        came = self._lobby.everyone_came
        self._waits_for_phones |= not came
        if not self._lobby.is_open or (
            came and self._waits_for_phones and event.kind is Happening.MOVED
        ):
            self.dismiss()
        else:
            self._draw()

    def _draw(self) -> None:
        lobby, chosen = self._lobby, self._seats.highlighted or 0
        self._code.update(lines(map(Content.from_rich_text, qr_rows(lobby.url()))))
        self._url.update(Content(lobby.url()))
        if lobby.trouble:
            self._advice.update(line((lobby.trouble, "$warning")))
        elif lobby.playable:
            self._advice.update("Join this computer's Wi-Fi, scan the code, and tap your name.")
        else:
            shows = "It shows the board and the odds, and never a card or the advice."
            self._advice.update(f"Join this computer's Wi-Fi, and scan the code. {shows}")
        names = enumerate(self._room.game.table.names)
        rows = [line(" ", fit(name, 14), " ", self._where(seat)) for seat, name in names]
        self._seats.set_options(rows).highlighted = chosen

        keys = {}
        if lobby.playable:
            hints = "on" if lobby.hints else "off"
            keys = {"f": "free this seat", "b": "hand it to a bot", "h": f"odds and hints: {hints}"}
        keys |= {"a": f"try {self._next_ip} instead"} if self._next_ip else {}
        keys |= {"s": "stop inviting"}
        self._keys.update(
            lines(key_link(key, line((f" {key} ", STRONG), does)) for key, does in keys.items())
        )

    def _where(self, seat: int) -> tuple[str, str]:
        match self._room.places[seat]:
            case Place.PHONE:
                return "✓ on a phone", "bold $success"
            case Place.BOT:
                return f"the {self._room.game.table.players[seat].bot} bot", MUTED
        if self._lobby.is_free(seat):
            return "at the keyboard", MUTED
        return "card down: press f", "$warning"

    @property
    def _next_ip(self) -> str | None:
        ip, _ = self._lobby.address
        others = [it for it in self._ips if it != ip]
        return next((it for it in others if it > ip), others[0] if others else None)

    @property
    def _chosen(self) -> int | None:
        """The highlighted seat, if a phone could play it."""
        seat = self._seats.highlighted or 0
        return seat if seat in self._lobby.playable else None

    def _take(self, text: str) -> None:
        try:
            self._room.take(KEYBOARD, text)
        except CamelError as error:
            self.app.warn(capitalised(str(error)))

    def _take_if_sure(self, text: str, title: str, question: str) -> None:
        self.app.push_screen(
            Confirm(title, question), lambda yes: self._take(text) if yes else None
        )

    def action_free(self) -> None:
        if self._chosen is not None:
            self._take(f"invite free {self._chosen}")

    def action_bot(self) -> None:
        if (seat := self._chosen) is not None:
            name = self._room.game.table.names[seat]
            question = f"Let the {STAND_IN} bot play the rest of {name}'s game?"
            self._take_if_sure(f"bot {seat} {STAND_IN}", "Hand a seat to a bot", question)

    def action_hints(self) -> None:
        self._take(f"invite hints {'off' if self._lobby.hints else 'on'}")

    def action_other_address(self) -> None:
        if self._next_ip:
            self._cut_off(f"invite {self._next_ip}")

    def action_stop(self) -> None:
        self._cut_off("invite stop")

    def _cut_off(self, text: str) -> None:
        if self._lobby.on_phones:
            question = "To play on from a phone, everyone would have to scan a new code."
            self._take_if_sure(text, "Cut the phones off?", question)
        else:
            self._take(text)
