"""The crib as it is printed."""

import textwrap

from camel_tui.coach.crib.counting import dice_for, favourite
from camel_tui.coach.crib.maxims import TERMS, Crib, maxims_of
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position

_WIDTH, _MARGIN, _TILE_WIDTH = 74, 15, 9

Row = tuple[str, str]
"""A label in the margin, and some text."""


def page(edition: Edition, crib: Crib) -> tuple[dict[str, str], dict[str, str]]:
    """The terms and the maxims, by name."""
    fill = crib.thresholds._asdict()
    return TERMS, {it.name: it.text.format(**fill) for it in maxims_of(edition)}


def sections(edition: Edition, crib: Crib) -> dict[str, list[Row]]:
    terms, maxims = page(edition, crib)
    numbered = {
        f" {number}. {name.capitalize()}": text
        for number, (name, text) in enumerate(maxims.items(), start=1)
    }
    example = [
        ("" if number else " Example", line) for number, line in enumerate(_example(edition))
    ]
    return {
        "First find the favourite to win this leg": [
            *_wrapped({f" {name}": text for name, text in terms.items()}),
            *((label.ljust(_MARGIN), line) for label, line in example),
        ],
        "Then do the first of these that you can": _wrapped(numbered),
    }


def page_lines(edition: Edition, crib: Crib) -> list[str]:
    lines = [f"Camel Up, {edition}: a crib"]
    for heading, rows in sections(edition, crib).items():
        lines += ["", heading, *((label + text).rstrip() for label, text in rows)]
    return lines


def _example(edition: Edition) -> list[str]:
    """A small board, on which the favourite is not the leader, and its scores."""
    carrier, top, rider, leader, last = edition.racers
    stacks = (4, (last,)), (5, (carrier, rider, top)), (6, (leader,))
    board = Position(edition, stacks, rolled=frozenset({rider, leader}))
    sums = []
    for racer in board.ranking:
        tile, dice = board.tile_of(racer), dice_for(board)[racer]
        score = f"{racer:<7}{tile} + {dice} {'die ' if dice == 1 else 'dice'} = {tile + dice}"
        sums.append(score + " favourite" * (racer == favourite(board)))
    drawing = [*_drawn(board), "* has rolled this leg"]
    return [
        left.ljust(3 * _TILE_WIDTH + 1) + right for left, right in zip(drawing, sums, strict=True)
    ]


def _drawn(board: Position) -> list[str]:
    """The stacks stand on their tiles' numbers."""
    height = max(len(stack) for _, stack in board.stacks)
    columns = [
        [
            f"--{tile}---",
            *(camel + "*" * (camel in board.rolled) for camel in stack),
            *[""] * height,
        ]
        for tile, stack in board.stacks
    ]
    return [
        "".join(it[level].ljust(_TILE_WIDTH) for it in columns) for level in range(height, -1, -1)
    ]


def _wrapped(entries: dict[str, str]) -> list[Row]:
    return [
        (("" if number else label).ljust(_MARGIN), line)
        for label, text in entries.items()
        for number, line in enumerate(textwrap.wrap(text, _WIDTH - _MARGIN, break_on_hyphens=False))
    ]
