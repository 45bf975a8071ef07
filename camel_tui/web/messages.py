"""What a phone is sent. It is made from an onlooker's view and that seat's, and from nothing else.

The page knows no rules: every choice, sum and sentence that it shows is spelled out here.
"""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice, takewhile
from typing import Any, NamedTuple

from camel_tui.bots.public_view import PublicView
from camel_tui.notation.moves import format_move
from camel_tui.notation.narration import narrate
from camel_tui.notation.rulebook import rulebook
from camel_tui.notation.summary import status
from camel_tui.rules.editions import TILES
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import cards_in_hand, legal_moves
from camel_tui.rules.record import SeenStep
from camel_tui.rules.scoring import card_payouts
from camel_tui.rules.state import LegResult, View

Json = dict[str, Any]

_STORY_STEPS = 12  # the latest, newest first: more than a round of the largest table


class _Action(NamedTuple):
    name: str
    title: str
    about: str


_ACTIONS: dict[type[Move], _Action] = {
    Throw: _Action(
        "roll",
        "Shake the pyramid",
        "One die drops, and its camel moves. You get 1 coin when the leg ends.",
    ),
    Bet: _Action(
        "bet",
        "Who leads when this leg ends?",
        "A ticket pays its number for first place and 1 for second, and else costs 1.",
    ),
    Boost: _Action(
        "booster",
        "Where does your booster go?",
        "Camels that land on it pay you 1 coin, and go one tile on, or one back.",
    ),
    PlayCard: _Action(
        "card",
        "Who wins the race, or loses it?",
        "It lies face down. The right cards pay 8, 5, 3, 2 and 1, and a wrong one costs 1.",
    ),
    Ally: _Action(
        "ally",
        "Who is your ally for this leg?",
        "Each of you also gets what the other's best ticket pays.",
    ),
}


def table(view: View, steps: Sequence[SeenStep]) -> Json:
    """What is the same for every seat, from an onlooker's view."""
    known = PublicView(view)
    return {
        "position": known.position,
        "turn": known.turn,
        "over": known.over,
        "players": [asdict(player) for player in known.players],
        "tickets_left": known.tickets_left,
        "leg": view.leg,
        "status": status(view),
        "track": _track(view),
        "dice": _dice(view, steps),
        "story": [_told(step) for step in islice(reversed(steps), _STORY_STEPS)],
        "payout": view.last_leg and _payout(view.last_leg),
        "finish": _finish(view) if view.settled else None,
    }


def side(view: View) -> Json:
    """The rest, which is this seat's own."""
    known, my_turn = PublicView(view), view.seat == view.turn and not view.over
    return {
        "seat": view.seat,
        "hand": [] if view.seat is None else cards_in_hand(view, view.seat),
        "cards": known.cards,
        "history": known.history,
        "legal_moves": known.legal_moves if my_turn else [],
        "actions": _actions(view) if my_turn else [],
    }


def rules(view: View) -> Json:
    chapters = rulebook(view.position.edition).items()
    return {
        "chapters": [
            {"title": title, "rules": [{"heading": it.heading, "text": it.text} for it in rules]}
            for title, rules in chapters
        ]
    }


def in_words(move: Move, view: View) -> str:
    """As its button has it."""
    match move:
        case Throw():
            return "Roll a die"
        case Bet(racer):
            return f"Take the {racer} {view.tickets_left()[racer][0]} ticket"
        case Boost(tile, side):
            return f"Lay {'+' if side > 0 else '−'}1 on tile {tile}"
        case Ally(seat):
            return f"Ally with {view.names[seat]}"
        case PlayCard(pile, racer):
            return f"Play {racer or 'a card'} to {'win' if pile == 'winner' else 'lose'}"


def _track(view: View) -> Json:
    position = view.position
    return {
        "tiles": len(TILES),
        "stacks": position.stacks,
        "boosters": [(tile, side, view.booster_owner(tile)) for tile, side in position.boosters],
        "backward": position.edition.crazies,
        "ranking": position.ranking,
    }


def _dice(view: View, steps: Sequence[SeenStep]) -> list[Json]:
    """Each die, with the face that it shows if a move of this leg brought it out."""
    edition, rolled = view.position.edition, view.position.rolled
    faces: dict[str, Roll] = {}
    for step in takewhile(lambda it: not it.ends_leg and set(faces) < rolled, reversed(steps)):
        match step.entry:
            case Turn(_, Roll() as roll) if not step.fault:
                faces.setdefault(edition.die_of(roll.colour), roll)
    return [
        {"colour": die, "out": die in rolled}
        | (asdict(faces[die]) if die in rolled and die in faces else {})
        for die in edition.dice
    ]


def _told(step: SeenStep) -> Json:
    turn = step.entry if isinstance(step.entry, Turn) else None
    return {
        "seat": turn.seat if turn else None,
        "text": narrate(step) + (" (skipped)" if step.fault else ""),
        "piece": _piece(turn.action, step.before) if turn and not step.fault else None,
    }


def _piece(action: Action, before: View) -> Json:
    """The thing on the table that stands for it."""
    match action:
        case Roll(colour, pips):
            return {"kind": "die", "colour": colour, "pips": pips}
        case Bet(racer):
            return {"kind": "ticket", "colour": racer, "face": before.tickets_left()[racer][0]}
        case Boost(_, side):
            return {"kind": "booster", "side": side}
        case PlayCard(_, racer):
            return {"kind": "card", "colour": racer}
        case Ally():
            return {"kind": "ally"}


def _actions(view: View) -> list[Json]:
    """Those that the mover can take. Each has its choices, and each choice its moves."""
    actions: dict[type[Move], dict[str, Json]] = {}
    for move in legal_moves(view):
        label, piece = _choice(move, view)
        choices = actions.setdefault(type(move), {})
        choice = choices.setdefault(label, {"label": label, "piece": piece, "moves": []})
        choice["moves"].append(
            {"label": in_words(move, view), "move": format_move(move, view.names)}
        )
    if tickets := actions.get(Bet):
        actions[Bet] = {it: tickets[it] for it in view.position.ranking if it in tickets}
    return [
        _ACTIONS[kind]._asdict() | {"choices": list(choices.values())}
        for kind, choices in actions.items()
    ]


def _choice(move: Move, view: View) -> tuple[str, Json | None]:
    """What is tapped on the way to a move. A tile has two sides, and a card two piles."""
    match move:
        case Boost(tile, _):
            return f"tile {tile}", {"kind": "tile", "tile": tile}
        case Ally(seat):
            return view.names[seat], {"kind": "player", "seat": seat}
        case Bet(racer) | PlayCard(_, str(racer)):
            return racer, _piece(move, view)
    return "", None


def _payout(result: LegResult) -> Json:
    rows = zip(result.players, result.earnings, result.coins, strict=True)
    return {
        "leg": result.leg,
        "ranking": result.ranking,
        "players": [
            {"held": player.tickets, "before": player.coins, **earned._asdict(), "after": coins}
            for player, earned, coins in rows
        ],
    }


def _finish(view: View) -> Json:
    coins, ranking = [player.coins for player in view.players], view.position.ranking
    return {
        "piles": [
            {
                "name": pile,
                "camel": camel,
                "cards": [
                    {"seat": card.seat, "colour": card.racer, "pays": pays}
                    for card, pays in card_payouts(view, pile)
                ],
            }
            for pile, camel in zip(PILES, (ranking[0], ranking[-1]), strict=True)
        ],
        "standings": [
            {"seat": seat, "place": 1 + sum(other > coins[seat] for other in coins)}
            for seat in sorted(range(len(coins)), key=lambda seat: -coins[seat])
        ],
    }
