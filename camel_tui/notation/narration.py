"""What happened, or would happen, in a player's words."""

from camel_tui.notation.lines import format_entry
from camel_tui.notation.prose import listed
from camel_tui.notation.typos import did_you_mean
from camel_tui.notation.words import SIGNS
from camel_tui.rules.editions import TILES
from camel_tui.rules.entries import (
    Edit,
    Entry,
    SetBot,
    SetOwner,
    SetPartner,
    SetPile,
    SetTickets,
    Turn,
)
from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import Action, Ally, Bet, Boost, PlayCard, Roll
from camel_tui.rules.state import Table, View
from camel_tui.rules.steps import SeenStep


def narrate(step: SeenStep) -> str:
    entry, names = step.entry, step.before.names
    if isinstance(entry, Edit):
        told = [format_entry(part, names) for part in entry.parts]
        told[3:] = [f"and {len(told) - 3} more"] if told[4:] else told[3:]
        return f"Board edited: {'; '.join(told)}"
    if isinstance(entry, SetBot) and entry.bot:
        return f"The {entry.bot} bot now plays for {names[entry.seat]}"
    if not isinstance(entry, Turn) or step.fault:
        return format_entry(entry, names) + ("" if step.fault else _loss(entry, step.before))
    story = f"{names[entry.seat]} {_deed(step.before._replace(turn=entry.seat), entry.action)}"
    if step.ends_leg:
        ending = "the race" if step.after.over else f"leg {step.before.leg}"
        story += f"; {step.after.position.ranking[0]} wins {ending}"
    return story + _skipped(step.before, entry.seat)


def _skipped(before: Table, seat: int) -> str:
    names = (before.names * 2)[before.turn :][: (seat - before.turn) % len(before.names)]
    who = f"{len(names)} players" if names[3:] else listed(names)
    return f" ({who} {'are' if names[1:] else 'is'} skipped)" if names else ""


def _loss(entry: Entry, before: Table) -> str:
    """A note on what a correction removes, for lines that may have been meant as a question or a
    move. `tickets Bo`, for example, takes Bo's tickets away."""
    names = before.names
    match entry:
        case SetPartner(seat, None) if before.players[seat].ally is None:
            hint = did_you_mean([f"ally {names[seat]}"])
            return f" changes nothing, as {names[seat]} has no ally{hint}"
        case SetPartner(seat, None):
            return f": {names[seat]}'s alliance ends"
        case SetTickets(seat, ()):
            return f": {names[seat]} now holds no leg tickets"
        case SetOwner(_, None):
            return ": that booster is now nobody's"
        case SetPile(_, ()):
            return ": that pile is now empty"
    return ""


def _deed(state: View, action: Action) -> str:
    match action:
        case Roll(colour, pips):
            return f"rolls {colour} {pips}: {_journey(state, action)}"
        case Bet(racer):
            return f"takes the {racer} {state.tickets_left()[racer][0]} ticket"
        case Boost(tile, side) if state.mover.booster:
            return f"moves their booster to tile {tile}, {SIGNS[side]}1 side up"
        case Boost(tile, side):
            return f"lays a {SIGNS[side]}1 booster on tile {tile}"
        case Ally(partner):
            return f"allies with {state.names[partner]}"
        case PlayCard(pile, racer):
            return f"plays {racer or 'a card'} on the {pile} pile"


def _journey(state: View, roll: Roll) -> str:
    journey = move_camels(state.position, roll)
    story = f"{listed(journey.unit)} {'go' if journey.unit[1:] else 'goes'} "
    story += f"to {journey.tile}" if journey.tile in TILES else "over the line"
    if journey.unit[0] != roll.colour:
        story = f"{journey.unit[0]} moves instead, so {story}"
    if journey.booster:
        owner = state.booster_owner(journey.booster)
        story += " by a booster" if owner is None else f", and {state.names[owner]} gets a coin"
    return story
