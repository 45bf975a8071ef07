"""What a phone is sent. It is made from an onlooker's view and that seat's, and from nothing else.

The page knows no rules: every choice, sum and sentence that it shows is spelled out here.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from camel_tui.bots.public_view import PublicView
from camel_tui.notation import fixes
from camel_tui.notation.moves import format_move
from camel_tui.notation.narration import narrate
from camel_tui.notation.prose import listed
from camel_tui.notation.rulebook import rulebook
from camel_tui.notation.summary import status
from camel_tui.rules.editions import TILES
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import cards_in_hand, legal_moves
from camel_tui.rules.scoring import card_payouts, coins_after_cards
from camel_tui.rules.state import LegResult, View
from camel_tui.rules.steps import SeenStep
from camel_tui.web import protocol as sent


class _Action(NamedTuple):
    name: sent.ActionName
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
        "Who wins this leg?",
        "A ticket pays its number for first place and 1 for second, and else costs 1.",
    ),
    Boost: _Action(
        "booster",
        "Lay your booster",
        "Camels that land on it pay you 1 coin, and go one tile on, or one back.",
    ),
    PlayCard: _Action(
        "card",
        "Bet on the whole race",
        "Cards lie face down. The right ones pay 8, 5, 3, 2 and 1, and a wrong one costs 1.",
    ),
    Ally: _Action(
        "ally",
        "Choose an ally",
        "In this leg, each of you also gets what the other's best ticket pays.",
    ),
}


def table(view: View, steps: Sequence[SeenStep]) -> sent.Shared:
    """What is the same for every seat, from an onlooker's view."""
    known = PublicView(view)
    return {
        "position": known.position,
        "turn": known.turn,
        "over": known.over,
        "players": players(view),
        "tickets_left": known.tickets_left,
        "leg": view.leg,
        "allies": view.allies,
        "track": track(view),
        "dice": _dice(view, steps),
        "payout": _payout(view.last_leg) if view.last_leg else None,
        "finish": finish(view) if view.settled else None,
    }


def side(view: View) -> sent.Side:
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


def rules(view: View) -> sent.Rules:
    chapters = rulebook(view.position.edition).items()
    return {
        "chapters": [
            {"title": title, "rules": [{"heading": it.heading, "text": it.text} for it in rules]}
            for title, rules in chapters
        ]
    }


def button(move: Move, view: View) -> sent.Move:
    return {"label": in_words(move, view), "move": format_move(move, view.names)}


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


def track(view: View) -> sent.Track:
    position, owners = view.position, {player.booster: player.name for player in view.players}
    return {
        "tiles": len(TILES),
        "stacks": position.stacks,
        "boosters": [(tile, side, owners.get(tile)) for tile, side in position.boosters],
        "backward": position.edition.crazies,
        "ranking": position.ranking,
    }


def players(view: View) -> list[sent.Player]:
    return [
        {
            "name": player.name,
            "coins": player.coins,
            "tickets": player.tickets,
            "pyramid_tickets": player.pyramid_tickets,
            "ally": player.ally,
            "booster": player.booster,
        }
        for player in view.players
    ]


def _dice(view: View, steps: Sequence[SeenStep]) -> list[sent.Die]:
    """Each die, with the face that it shows if a move of this leg brought it out."""
    edition, rolled = view.position.edition, view.position.rolled
    faces: dict[str, Roll] = {}
    for step in takewhile(lambda it: not it.ends_leg and set(faces) < rolled, reversed(steps)):
        match step.entry:
            case Turn(_, Roll() as roll) if not step.fault:
                faces.setdefault(edition.die_of(roll.colour), roll)
    return [
        {"colour": faces[die].colour, "out": True, "pips": faces[die].pips}
        if die in rolled and die in faces
        else {"colour": die, "out": die in rolled}
        for die in edition.dice
    ]


def news(step: SeenStep) -> sent.News:
    match step.entry:
        case Turn(seat) if step.fault:
            text = f"A move of {step.before.names[seat]}'s no longer fits, and is skipped"
            return {"seat": seat, "text": text, "piece": None}
        case Turn(seat, action):
            return {"seat": seat, "text": narrate(step), "piece": _piece(action, step.before)}
    skipped = "A correction no longer fits, and is skipped"
    text = skipped if step.fault else fixes.in_words(step.entry, step.before)
    return {"seat": None, "text": text, "piece": None}


def _piece(action: Action, before: View) -> sent.Piece:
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
        case Ally(seat):
            return {"kind": "ally", "seat": seat}


def _actions(view: View) -> list[sent.Action]:
    """Those that the mover can take. Each has its choices, and each choice its moves."""
    actions: dict[type[Move], dict[str, sent.Choice]] = {}
    for move in legal_moves(view):
        label, piece = _choice(move, view)
        choices = actions.setdefault(type(move), {})
        choice = choices.setdefault(label, {"label": label, "piece": piece, "moves": []})
        choice["moves"].append(button(move, view))
    if tickets := actions.get(Bet):
        actions[Bet] = {it: tickets[it] for it in view.position.ranking if it in tickets}
    return [
        {"name": name, "title": title, "about": about, "choices": list(actions[kind].values())}
        for kind, (name, title, about) in _ACTIONS.items()
        if kind in actions
    ]


def _choice(move: Move, view: View) -> tuple[str, sent.Piece | None]:
    match move:
        case Boost(tile, _):
            return f"tile {tile}", {"kind": "tile", "tile": tile}
        case Ally(seat):
            return view.names[seat], _piece(move, view)
        case Bet(racer) | PlayCard(_, str(racer)):
            return racer, _piece(move, view)
    return "", None


def _payout(result: LegResult) -> sent.Payout:
    rows = list(zip(result.players, result.earnings, result.coins, strict=True))
    return {
        "leg": result.leg,
        "ranking": result.ranking,
        "players": [
            {
                "name": player.name,
                "held": player.tickets,
                "before": player.coins,
                "tickets": earned.tickets,
                "pyramid": earned.pyramid,
                "ally": earned.ally,
                "after": coins,
            }
            for player, earned, coins in rows
        ],
        "note": _floor_note(
            [it.name for it, earned, coins in rows if coins > it.coins + sum(earned)]
        ),
    }


def finish(view: View) -> sent.Finish:
    assert view.last_leg
    ranking = view.position.ranking
    turned = {pile: card_payouts(view, pile) for pile in PILES}
    due = list(view.last_leg.coins)
    for card, pays in (*turned["winner"], *turned["loser"]):
        due[card.seat] += pays
    return {
        "title": status(view),
        "ranking": ranking,
        "piles": [
            {
                "name": pile,
                "camel": camel,
                "cards": [
                    {"name": view.names[card.seat], "colour": card.racer, "pays": pays}
                    for card, pays in turned[pile]
                ],
            }
            for pile, camel in zip(PILES, (ranking[0], ranking[-1]), strict=True)
        ],
        "note": _floor_note(
            [
                it.name
                for it, paid, owed in zip(view.players, coins_after_cards(view), due, strict=True)
                if paid > owed
            ]
        ),
        "places": [
            {
                "name": player.name,
                "place": 1 + sum(other.coins > player.coins for other in view.players),
                "coins": player.coins,
            }
            for player in sorted(view.players, key=lambda it: -it.coins)
        ],
    }


def _floor_note(names: Sequence[str]) -> str | None:
    """Explains the sums of those who lost more than they had."""
    return f"Nobody goes below 0 coins, so {listed(names)} paid less than that." if names else None
