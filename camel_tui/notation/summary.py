"""A state in plain lines of text, with no colour and no drawing characters."""

from collections.abc import Mapping, Sequence

from camel_tui.notation.positions import format_position
from camel_tui.notation.prose import counted, listed, percent
from camel_tui.notation.words import LETTERS, SIGNS
from camel_tui.rules.editions import TILES
from camel_tui.rules.moves import PILES
from camel_tui.rules.play import cards_in_hand
from camel_tui.rules.position import Position
from camel_tui.rules.scoring import booster_takings
from camel_tui.rules.state import Player, Table


def status(state: Table) -> str:
    if not state.over:
        return f"Leg {state.leg}, {state.mover.name} to move"
    if not state.settled:
        return "The race is over: reveal the face-down cards"
    winners = [state.names[seat] for seat in state.leaders]
    coins = counted(state.players[state.leaders[0]].coins, "coin")
    return f"{listed(winners)} {'share the win' if winners[1:] else 'wins'} with {coins}"


def board_lines(view: Table) -> list[str]:
    position = view.position
    piles = (f"{r} {' '.join(map(str, f)) or 'none'}" for r, f in view.tickets_left().items())
    lines = [
        *_track(position),
        f"Position: {format_position(position)}",
        f"In the pyramid: {', '.join(position.pyramid)}",
        f"Tickets: {', '.join(piles)}",
    ]
    for pile in PILES:
        cards = (f"{view.names[card.seat]} {card.racer or '?'}" for card in view.pile(pile))
        lines.append(f"{pile.capitalize()} pile: {', '.join(cards) or 'empty'}")
    return [*lines, *(_holdings(view, player) for player in view.players), status(view)]


def hand_line(view: Table) -> str:
    """The cards of the seat whose view this is."""
    assert view.seat is not None
    held, own = cards_in_hand(view, view.seat), [it for it in view.cards if it.seat == view.seat]
    unknown = sum(not card.racer for card in own)
    some_of = f"{len(held) - unknown} of " if unknown else ""
    played = (f"{it.racer or 'an unknown card'} is on the {it.pile} pile" for it in own)
    return "; ".join(
        [f"{view.names[view.seat]} holds {some_of}{listed(held) or 'no cards'}", *played]
    )


def odds_lines(
    leg: Mapping[str, Sequence[float]],
    winner: Mapping[str, float] | None,
    loser: Mapping[str, float] | None,
) -> list[str]:
    """A line for each racer: its chances in this leg, and of winning and losing the race."""
    lines = []
    for racer in sorted(leg, key=lambda it: list(leg[it]), reverse=True):
        first, second = map(percent, leg[racer][:2])
        line = f"{racer.capitalize()}: {first} first and {second} second in the leg"
        if winner and loser:
            wins, loses = percent(winner[racer]), percent(loser[racer])
            line += f"; {wins} to win the race, {loses} to lose"
        lines.append(line)
    return lines


def leg_lines(view: Table) -> list[str]:
    """What the last leg paid."""
    result = view.last_leg
    assert result
    lines = [f"Leg {result.leg}: {', '.join(result.ranking)}"]
    takings = booster_takings(view, result.leg)
    for player, taken, coins in zip(result.players, takings, result.coins, strict=True):
        booster = f" and {taken:+} from the booster" if taken else ""
        lines.append(f"  {player.name}: {coins - player.coins:+}{booster}, now {coins}")
    return lines


def _track(position: Position) -> list[str]:
    marks = {tile: [LETTERS[camel].upper() for camel in stack] for tile, stack in position.stacks}
    marks |= {tile: [SIGNS[side]] for tile, side in position.boosters}
    tiles = range(min(TILES[0], *marks), max(TILES[-1], *marks) + 1)
    rows = [
        "".join(f"{''.join(marks.get(tile, [])[height : height + 1]):>3}" for tile in tiles)
        for height in reversed(range(max(map(len, marks.values()))))
    ]
    return [*(row.rstrip() for row in rows), "".join(f"{tile:>3}" for tile in tiles)]


def _holdings(view: Table, player: Player) -> str:
    parts = [counted(player.coins, "coin"), *(f"{racer} {face}" for racer, face in player.tickets)]
    if player.pyramid_tickets:
        parts.append(counted(player.pyramid_tickets, "pyramid ticket"))
    if player.booster:
        parts.append(f"booster on {player.booster}")
    if player.ally is not None:
        parts.append(f"allied with {view.names[player.ally]}")
    return f"{player.name}: {', '.join(parts)}"
