"""The card above the list of moves: one recommendation, and its reason."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from camel_tui.analysis.recommendation import instruction, is_clear
from camel_tui.notation.prose import capitalised, listed
from camel_tui.notation.summary import status
from camel_tui.rules.moves import Bet, Boost, Move
from camel_tui.rules.state import Ticket, View
from camel_tui.ui.paint import MUTED, STRONG, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Panel

_USUAL_REASON = 120  # characters
_AIRY = 14  # the panel's height from which the card has blank rows
_LEAST_LIST = 2  # rows
_MOST_NAMED = 3  # the most tickets to name as likely to be gone
_HIDDEN = "The advice is hidden. Type hint (F12) for this turn's, or hide (F2) to end it."


class Card(NamedTuple):
    move: str = ""
    mark: str = ""  # clear or close, if the move is the recommended one
    idea: str = ""
    text: str = ""
    aside: str = ""  # extra text, shown only if there is room

    def headline(self, width: int | None = None) -> Content:
        """The move as a coloured band, `width` wide or else as short as it can be."""
        colour = "$success" if self.mark == "clear" else "$muted"
        mark = line((f" {self.mark} ", f"bold $background on {colour}")) if self.mark else Content()
        band = "$background on $primary" if self.mark else "$foreground on $panel"
        move = line((f" {capitalised(self.move)} ", "bold"))
        if width:
            move = move.truncate(width - mark.cell_length, ellipsis=True, pad=True)
        return line(move.stylize(band), mark)


def card_for(scene: Scene, picked: Move | None) -> Card:
    """The card for the picked move, or else for the recommended one."""
    view, analysis, advice = scene.view, scene.analysis, scene.advice
    if view.over:
        return Card(text=f"{status(view)}. Press Enter.")
    if scene.hidden:
        return Card(text=_HIDDEN)
    if not analysis or analysis.waiting:
        return Card(text=analysis.waiting if analysis else "")
    if scene.planning and not picked:
        return _plan_card(scene)
    if not advice or not advice.depth:  # a ranking by `ev` alone is no recommendation
        return Card()
    move = picked or advice.moves[0].move
    mark = "" if move != advice.moves[0].move else "clear" if is_clear(advice) else "close"
    reason = analysis.reasons.get(move, "")
    expected = analysis.expected.get(move, "") if picked or scene.detailed else ""
    idea = analysis.ideas.get(move) if mark else None  # a worse move has only a missed idea
    return Card(instruction(view, move), mark, idea or "", reason, expected and f"Next: {expected}")


def _plan_card(scene: Scene) -> Card:
    plan = scene.plan
    if not plan or not plan.advice.depth:
        return Card()
    ahead = (plan.view.turn - scene.view.turn) % len(plan.view.players)
    aside = "You are next." if ahead == 1 else f"{ahead} players move before you."
    if plan.leg_ends_first:
        return Card(text="The leg will probably be over before your turn.", aside=aside)
    best, sentences = plan.advice.moves[0].move, []
    if plan.gone:
        sentences.append(f"The {listed(_tickets(plan.gone))} will probably be gone.")
    if plan.fallback:
        then = instruction(plan.view, plan.fallback)
        then = "take the next one" if plan.fallback == best else then
        sentences.append(f"If {_taken_away(plan.view, best)}, {then}.")
    mark = "clear" if is_clear(plan.advice) else "close"
    text = " ".join(sentences) or "Nobody can take that from you."
    return Card(instruction(plan.view, best), mark, text=text, aside=aside)


def _taken_away(view: View, move: Move) -> str:
    match move:
        case Bet(racer):
            return f"the {racer} {view.tickets_left()[racer][0]} goes"
        case Boost(tile):
            return f"tile {tile} is taken"
    return "that ally is taken"


def _tickets(tickets: Sequence[Ticket]) -> list[str]:
    """Names such as 'red 5', shortened to two and a count if there are many."""
    names = [f"{racer} {face}" for racer, face in tickets]
    return names if len(names) <= _MOST_NAMED else [*names[:2], f"{len(names) - 2} more"]


class AdviceCard(Panel):
    """Shows a `Card`, with the list's heading as its last row. Its height stays the same from one
    reason to the next, unless a reason would not fit."""

    _shown: tuple[Card, Content, Size] = Card(), Content(), Size()

    @staticmethod
    def has_headline(room: Size) -> bool:
        """Whether the headline gets a row. In a small panel it is the frame's title instead."""
        return room.height > 10

    def tell(self, card: Card, heading: Content, room: Size, notice: bool) -> None:
        """Shows a card. A `notice` takes only the rows that it needs."""
        if (card, heading, room) != self._shown:
            self._shown = card, heading, room
            extra = 1 + self.has_headline(room) + 2 * (room.height >= _AIRY)
            needed, usual = len(_wrapped(card.text, room.width)), _USUAL_REASON // (room.width - 2)
            height = needed + 1 if notice else max(usual + (extra > 2), needed) + extra
            if (height := min(height, room.height - _LEAST_LIST)) != self.size.height:
                self.styles.height = height
            self.redraw()

    def rows(self, width: int, height: int) -> Iterator[Content]:
        card, heading, room = self._shown
        rows = [card.headline(width)] if card.move and self.has_headline(room) else []
        rows += [Content()] * (bool(rows) and room.height >= _AIRY)
        reason = _wrapped(card.text, width)
        named = _wrapped(line((f"Idea: {card.idea}. ", STRONG), card.text), width)
        rows += named if card.idea and len(rows) + len(named) < height else reason
        aside = _wrapped(line((card.aside, MUTED)), width)
        rows += aside * (len(rows) + len(aside) < height)
        yield from rows
        yield from [Content()] * (height - 1 - len(rows))
        yield heading


def _wrapped(text: Content | str, width: int) -> list[Content]:
    return [row.pad_left(1) for row in line(text).wrap(width - 1 - (width > 40))]
