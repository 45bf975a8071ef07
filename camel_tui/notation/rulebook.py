"""How to play, for somebody new to the game. It gives the box's term beside each of ours."""

import textwrap
from typing import NamedTuple

from camel_tui.notation.prose import listed
from camel_tui.rules.editions import STARTING_COINS, TILES, Edition


class Rule(NamedTuple):
    heading: str
    text: str
    typed: str = ""  # an example of the line to type


def rulebook(edition: Edition) -> dict[str, list[Rule]]:
    """The rules, by chapter."""
    return {
        "The race": _race(edition),
        "On your turn, do one thing": _actions(edition),
        "Getting paid": _scoring(edition),
    }


def rulebook_lines(edition: Edition, width: int = 79) -> list[str]:
    """The rules as lines of plain text."""
    lines = [f"How to play Camel Up, {edition}"]
    for chapter, rules in rulebook(edition).items():
        lines += ["", f"{chapter}:"]
        for heading, text, typed in rules:
            example = f" Type: {typed}" if typed else ""
            lines += textwrap.wrap(f"{heading}. {text}{example}", width, subsequent_indent="  ")
    return lines


def _race(edition: Edition) -> list[Rule]:
    rules = [
        Rule(
            "The aim",
            f"Five camels race over {len(TILES)} tiles. Nobody owns one: you bet on them. You "
            f"start with {STARTING_COINS} coins (Egyptian pounds), and the richest player wins.",
        ),
        Rule(
            "Stacks",
            "A camel that lands on others climbs on top. One that moves carries all those above "
            "it. In a stack, the higher camel is ahead.",
        ),
        Rule(
            "Legs",
            "The pyramid holds a die for each racer"
            + (", and a grey one. " if edition.crazies else ". ")
            + "A die that is out stays out until the leg ends, after five rolls.",
        ),
    ]
    crazies = Rule(
        "Crazy camels",
        f"The grey die moves {' or '.join(edition.crazies)} backward, with "
        "any riders. They take no bets. If only one has a racer on its back, that one moves, "
        "whatever the die says; if one stands right on the other, the upper one does.",
    )
    return [*rules, crazies] if edition.crazies else rules


def _actions(edition: Edition) -> list[Rule]:
    second = edition is Edition.SECOND
    piece, card = ("ticket", "finish card") if second else ("tile", "race betting card")
    tile, good, bad = (
        ("spectator", "cheering", "booing") if second else ("desert", "oasis", "mirage")
    )
    actions = [
        Rule(
            "Roll",
            f"A die drops from the pyramid, and its camel moves 1, 2 or 3 tiles. You take a "
            f"pyramid {piece}, worth 1 coin.",
            "roll",
        ),
        Rule(
            "Bet",
            f"Take a racer's top ticket (leg betting {piece}), to say that it will lead when this "
            f"leg ends. They are worth {listed(list(map(str, edition.tickets)))}, so be quick.",
            "bet blue",
        ),
        Rule(
            "Booster",
            f"Lay your {tile} tile on an empty tile, or move it: not on tile 1, nor beside another "
            f"player's. Camels that land there pay you 1 coin. Its + side ({good}) sends them one "
            f"tile on, and its - side ({bad}) one tile back, underneath any stack.",
            "boost 7 +",
        ),
        Rule(
            "Card",
            f"Put a {card} face down on the pile for the overall winner or the overall loser. You "
            "have one card for each racer, and it does not come back.",
            "winner blue",
        ),
    ]
    ally = Rule(
        "Ally",
        "With six or more players, form a partnership for this leg with someone who has none. "
        "They cannot refuse.",
        "ally Bo",
    )
    return [*actions, ally] if edition.has_allies else actions


def _scoring(edition: Edition) -> list[Rule]:
    allies = " Each ally also gets what the other's best ticket pays, and never a loss."
    crosses = "passes tile 16" + (", or goes back past tile 1" if edition.crazies else "")
    return [
        Rule(
            "After a leg",
            "A ticket pays its value if its camel leads, 1 if it is second, and otherwise costs "
            f"1. Each roll pays 1.{allies if edition.has_allies else ''} Then tickets, "
            "boosters and dice go back. Nobody falls below 0 coins.",
        ),
        Rule(
            "The finish",
            f"The race ends as soon as a camel {crosses}. That leg is paid, and then each pile of "
            "cards, in the order played: the right ones earn 8, 5, 3, 2 and then 1 each, and a "
            "wrong one costs 1.",
        ),
    ]
