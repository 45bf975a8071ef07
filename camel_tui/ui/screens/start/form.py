"""What the two forms for a new game share: the keys, the rules, the styles and the buttons."""

from textual import on
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Static

from camel_tui.errors import CamelError
from camel_tui.game import Setup
from camel_tui.rules.editions import Edition
from camel_tui.rules.style import NAMED, Style
from camel_tui.ui.screens.page import Dialog, complaint
from camel_tui.ui.widgets.fields import Choice, row

_ALLIES = {None: "from six players, as in the rulebook", True: "on", False: "off"}


class StyleChoice(Choice):
    """Chooses a person's playing style. The default is what earlier games have shown."""

    def __init__(self, draft: Setup, seat: int) -> None:
        styles, said = list(NAMED.values()), dict(enumerate(draft.styles)).get(seat)
        options = [f"style: {word}" for word in ("as remembered", *NAMED)]
        super().__init__(options, styles.index(said) + 1 if said and said in styles else 0)

    @property
    def chosen(self) -> Style | None:
        return list(NAMED.values())[self.index - 1] if self.index and self.display else None


class Form(Dialog[Setup]):
    BINDINGS = [
        Binding("down", "app.focus_next", priority=True, show=False),
        Binding("up", "app.focus_previous", priority=True, show=False),
    ]

    def __init__(self, draft: Setup) -> None:
        super().__init__()
        self.draft, self.note = draft, Static(classes="note")
        usual = draft.allies == draft.edition.allies_at(len(draft.names))
        allies = None if usual or not draft.edition.has_allies else draft.allies
        self.first = Choice(draft.names or ["the first player"], draft.first)
        self._edition = Choice(["second (2018)", "first (2014)"], 2 - draft.edition.number)
        self._allies = Choice(list(_ALLIES.values()), list(_ALLIES).index(allies))
        self._allies_row = row("Allies", self._allies)

    @property
    def edition(self) -> Edition:
        return Edition(2 - self._edition.index)

    def rule_rows(self) -> list[Widget]:
        self._follow_edition()
        return [row("First move", self.first), row("Edition", self._edition), self._allies_row]

    def buttons(self, *others: Button) -> HorizontalGroup:
        start = Button("Start", "primary", action="screen.start", compact=True)
        cancel = Button("Cancel", action="screen.close", compact=True)
        return HorizontalGroup(start, *others, cancel, classes="buttons")

    def filled_in(self, setup: Setup) -> Setup:
        """`setup` with this form's own fields added. Raises if they are not valid."""
        raise NotImplementedError

    def action_start(self) -> None:
        allies = list(_ALLIES)[self._allies.index] if self.edition.has_allies else None
        rules = self.draft._replace(first=self.first.index, edition=self.edition, allies=allies)
        try:
            setup = self.filled_in(rules)
            setup.start()  # raises if the settings don't go together
        except CamelError as error:
            self.note.update(complaint(error))
        else:
            self.dismiss(setup)

    @on(Choice.Changed)
    def _follow_edition(self) -> None:
        self._allies_row.display = self.edition.has_allies
