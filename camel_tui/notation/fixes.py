"""Fixes and settings as sentences, for people who did not type them."""

from camel_tui.notation.prose import counted, listed
from camel_tui.rules import entries
from camel_tui.rules.entries import Entry
from camel_tui.rules.state import View

_MOST_PARTS = 3  # a board edit with more corrections than this is not spelled out


def in_words(entry: Entry, before: View) -> str:
    """Describes any entry other than a move. It never names a card's colour."""
    names = before.names
    match entry:
        case entries.Edit(parts) if len(parts) > _MOST_PARTS:
            return "The host corrects the board"
        case entries.Edit(parts):
            return ". ".join(in_words(part, before) for part in parts)
        case entries.Reveal(pile):
            return f"The {pile} pile is turned up"
        case entries.SetBot(seat, None):
            return f"{names[seat]}'s seat is no longer played by a bot"
        case entries.SetBot(seat):
            return f"A bot now plays for {names[seat]}"
        case entries.SetAllies(on):
            return f"This game is now played {'with' if on else 'without'} allies"
        case entries.SetMe(seat):
            return f"{names[seat]} is now at the keyboard"
        case entries.SetStyle(seat):
            return f"The host notes how {names[seat]} tends to play"
        case entries.Afresh():
            return "The game goes on from this board"
    return f"The host {_correction(entry, names)}"


def _correction(entry: Entry, names: list[str]) -> str:
    match entry:
        case entries.SetPosition():
            return "corrects the track"
        case entries.SetTurn(seat):
            return f"makes it {names[seat]}'s turn"
        case entries.SetLeg(leg):
            return f"makes this leg {leg}"
        case entries.SetCoins(seat, coins):
            return f"sets {names[seat]}'s purse to {counted(coins, 'coin')}"
        case entries.SetTickets(seat, ()):
            return f"takes {names[seat]}'s tickets away"
        case entries.SetTickets(seat, tickets):
            held = listed([f"{racer} {face}" for racer, face in tickets])
            return f"changes {names[seat]}'s tickets to {held}"
        case entries.SetPyramidTickets(seat, count):
            return f"counts {counted(count, 'roll')} for {names[seat]} in this leg"
        case entries.SetOwner(tile, seat):
            owner = "nobody" if seat is None else names[seat]
            return f"gives the booster on tile {tile} to {owner}"
        case entries.SetPartner(seat, None):
            return f"leaves {names[seat]} without an ally"
        case entries.SetPartner(seat, int(partner)):
            return f"makes {names[seat]} and {names[partner]} allies"
        case entries.SetPile(pile):
            return f"corrects the {pile} pile"
    return "corrects the table"
