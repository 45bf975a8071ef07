"""The five things that a player can do, as a list to pick from."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View
from camel_tui.ui.paint import MUTED, STRONG, line, short_names


class ActionKind(NamedTuple):
    moves: type[Move]
    name: str
    about: str
    lacking: str = ""  # what to say if no such move is legal


ACTIONS = (
    ActionKind(Throw, "Roll", "a die, for 1 coin"),
    ActionKind(Bet, "Bet", "on who leads this leg", "no tickets are left"),
    ActionKind(Boost, "Booster", "push camels on, or back", "no tile is free"),
    ActionKind(PlayCard, "Card", "the race's winner or loser", "all five are played"),
    ActionKind(Ally, "Ally", "share a best ticket", "nobody is free"),
)


def obstacle(action: ActionKind, view: View) -> str | None:
    """Why the mover cannot take this action, or None if they can."""
    if action.moves is Ally and not view.allies:
        return "no allies in this game"
    if action.moves is Ally and view.mover.ally is not None:
        return "you have an ally"
    return None if any(isinstance(it, action.moves) for it in legal_moves(view)) else action.lacking


class Actions(OptionList, can_focus=False):
    """The list of actions. It never takes the focus, so keys still go to the command bar."""

    @dataclass
    class Chosen(Message):
        index: int

    def show(self, view: View, waiting: bool) -> None:
        """`waiting` is true while a bot or a phone is to move."""
        options = []
        offered = [it for it in ACTIONS if it.moves is not Ally or view.allies]
        for number, action in enumerate(offered, start=1):
            why_not = None if waiting or view.over else obstacle(action, view)
            closed = waiting or view.over or bool(why_not)
            row = line(
                (f" {number} ", MUTED if closed else STRONG),
                (f"{action.name:<8}", MUTED if closed else "bold"),
                (why_not or action.about, MUTED),
            )
            options.append(Option(row, disabled=closed))
        self.set_options(options).highlighted = None
        name = short_names(view.names, 20)[view.turn]
        title = f"{name} is thinking" if waiting else f"Your turn, {name}"
        self.border_title = Content("The race is over" if view.over else title)
        how = "Enter hurries" if view.mover.bot else "on their phone"
        how = how if waiting else "press a number"
        self.border_subtitle = "Enter for the podium" if view.over else how
        self.set_class(not waiting and not view.over, "ready")

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        selected.stop()
        self.post_message(self.Chosen(selected.option_index))
