"""The code that phones scan, who has come, and what the host can do about it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.errors import CamelError
from camel_tui.host import Keyboard
from camel_tui.ui.paint import MUTED, STRONG, fit, key_link, line, lines
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.page import Dialog, frame
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.web.address import Address, local_ips, qr_rows
from camel_tui.web.hosting import PATIENCE, TROUBLE
from camel_tui.web.lobby import Lobby

STAND_IN = "medium"  # the bot that takes a seat over


class Invite(Dialog[Address | bool]):
    """Answers with another address to invite at, or with False to stop inviting."""

    BINDINGS = [
        Binding("enter", "close", priority=True),
        Binding("f", "free"),
        Binding("b", "bot"),
        Binding("h", "hints"),
        Binding("a", "other_address"),
        Binding("s", "stop"),
    ]

    def __init__(self, lobby: Lobby, keyboard: Keyboard) -> None:
        super().__init__()
        self._lobby, self._keyboard = lobby, keyboard
        self._other_ips = [ip for ip in local_ips() if ip != lobby.address.ip]
        self._seats, self._keys = OptionList(), Clickable(id="invite-keys")
        self._seats.display = bool(lobby.people)
        self._short_at = None if lobby.everyone_came else lobby.number  # while somebody was missing
        self._advice, self._waited = Static(id="invite-advice"), False

    def compose(self) -> ComposeResult:
        code = Static(lines(map(Content.from_rich_text, qr_rows(self._lobby.url()))), id="qr")
        yield frame(
            "Friends on their phones" if self._lobby.people else "Watch from a phone",
            {"Enter": "to the game"},
            HorizontalGroup(code, VerticalGroup(self._advice, self._seats, self._keys)),
            Static(Content(self._lobby.url()), id="invite-url"),
        )

    def on_mount(self) -> None:
        self._lobby.listeners.append(self._heard)
        self.set_timer(PATIENCE, self._lose_patience)
        self._draw()

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._heard)

    def _heard(self) -> None:
        """The game may begin with nobody at the keyboard to put this away."""
        if not self._lobby.everyone_came:
            self._short_at = self._lobby.number
        elif self._short_at not in (None, self._lobby.number):
            self.dismiss()
        self._draw()

    def _lose_patience(self) -> None:
        self._waited = True
        self._draw()

    def _draw(self) -> None:
        lobby, chosen = self._lobby, self._seats.highlighted or 0
        if self._waited and not lobby.reached:
            self._advice.update(line((TROUBLE, "$warning")))
        elif lobby.people:
            self._advice.update("Join this computer's Wi-Fi, scan the code, and tap your name.")
        else:
            shows = "It shows the board and the odds, and never a card or the advice."
            self._advice.update(f"Join this computer's Wi-Fi, and scan the code. {shows}")

        def where(name: str, bot: str | None) -> tuple[str, str]:
            if name in lobby.invitation.seats:
                return "✓ on a phone", "bold $success"
            return f"the {bot} bot" if bot else "at the keyboard", MUTED

        players = lobby.game.table.players
        rows = [line(" ", fit(it.name, 16), " ", where(it.name, it.bot)) for it in players]
        self._seats.set_options(rows).highlighted = chosen

        keys = {}
        if lobby.people:
            hints = "on" if lobby.invitation.hints else "off"
            keys = {"f": "free this seat", "b": "hand it to a bot", "h": f"odds and hints: {hints}"}
        keys |= {"a": f"try {self._next_ip} instead"} if self._other_ips else {}
        keys |= {"s": "stop inviting"}
        self._keys.update(
            lines(key_link(key, line((f" {key} ", STRONG), does)) for key, does in keys.items())
        )

    @property
    def _next_ip(self) -> str:
        later = (ip for ip in sorted(self._other_ips) if ip > str(self._lobby.address.ip))
        return next(later, min(self._other_ips))

    @property
    def _chosen(self) -> str:
        return self._lobby.game.table.names[self._seats.highlighted or 0]

    def action_free(self) -> None:
        self._lobby.free(self._chosen)

    def action_bot(self) -> None:
        def answered(yes: bool | None) -> None:
            try:
                if yes:
                    self._keyboard.what_if = False
                    self._keyboard.seat.enter(f"bot {name} {STAND_IN}")
            except CamelError as error:
                self.app.warn(str(error))

        if (name := self._chosen) in self._lobby.people:
            question = f"Let the {STAND_IN} bot play the rest of {name}'s game?"
            self.app.push_screen(Confirm("Hand a seat to a bot", question), answered)

    def action_hints(self) -> None:
        self._lobby.allow_hints(not self._lobby.invitation.hints)

    def action_other_address(self) -> None:
        if self._other_ips:
            self._cut_off(Address(self._next_ip))

    def action_stop(self) -> None:
        self._cut_off(False)

    def _cut_off(self, answer: Address | bool) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                self.dismiss(answer)

        if self._lobby.invitation.seats:
            question = "Everyone comes back to the keyboard, and would have to scan a new code."
            self.app.push_screen(Confirm("Cut the phones off?", question), answered)
        else:
            self.dismiss(answer)
