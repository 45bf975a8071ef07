"""What the latest rolls did to a player's tickets, in a line."""

from typing import TYPE_CHECKING

from textual.content import Content

from camel_tui.notation.prose import capitalised, listed
from camel_tui.rules.state import View
from camel_tui.ui.paint import line

if TYPE_CHECKING:
    from camel_tui.analysis.ticket_news import News


def news_line(view: View, seat: int, news: list["News"]) -> Content:
    whose = "your" if seat == view.me else f"{view.names[seat]}'s"
    told = []
    for roll, made in dict.fromkeys((it.roll, it.made) for it in news):
        tickets = ["{} {}".format(*it.ticket) for it in news if (it.roll, it.made) == (roll, made)]
        verb, colour = ("made", "$success") if made else ("wrecked", "$error")
        text = f"the roll of {roll.colour} {roll.pips} {verb} {whose} {listed(tickets)}."
        told.append(line((capitalised(text), f"bold {colour}")))
    return Content(" ").join(told)
