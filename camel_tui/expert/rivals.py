"""Predicts a rival's move, by giving the expert's odds to the model of habits in `rivals/`."""

import functools

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.piles import read_piles
from camel_tui.engine.portable import near_exp
from camel_tui.engine.table import MOVES, Structs
from camel_tui.expert.lookahead import branch, model_error, movers_merits
from camel_tui.expert.model import Evaluator
from camel_tui.expert.shortlist import Choices, shortlist
from camel_tui.rivals.choice import move_chances
from camel_tui.rivals.habits import as_style, coarse, eyes, guesses, seated_styles
from camel_tui.rivals.inference import SURE_FOOTED, Evidence
from camel_tui.rivals.options import KIND_OF, KIND_STARTS, list_options
from camel_tui.rules.style import EXPERT, STRANGER, Style

_EXPERT, _STRANGER = coarse(np.array([EXPERT, STRANGER]))
_SHREWD = eyes(np.array([EXPERT]))[0]
_WORTH_ASKING = 0.25  # with less foresight than this, a rival's habits predict them well enough
_OTHER_EXPERTS = 1.75  # other experts differ from ours by this many times `model_error`


def likely_moves(evaluator: Evaluator, tables: Structs) -> Floats:
    """By [table, move]: the chance that the mover makes it, with any card played face down. The
    mover must be the same on every table, and knows only their own cards."""
    own, (style,) = 1 << tables["turn"], seated_styles(tables[:1], tables["turn"][0])
    players = _guesses(as_style(style))
    foresight = players["foresight"].mean()
    if foresight >= SURE_FOOTED:  # no move of habit would be likely enough to follow
        return _experts(evaluator, tables, own)
    experts = _experts(evaluator, tables, own) if foresight >= _WORTH_ASKING else 0
    return move_chances(look_over(evaluator, tables, own), players, experts)


def witness(evaluator: Evaluator, tables: Structs, moves: Integers, asked: Choices) -> Evidence:
    """The evidence that each move gives about its player's style. Where `asked`, it includes what
    the expert would have done. The expert plays cards early among other experts and late among
    strangers, so the two cases are averaged. That keeps one player's reading independent of the
    others'."""
    tables, nobody = among_experts(tables), np.zeros(len(tables), np.int64)
    experts = np.zeros((len(tables), MOVES))
    if len(twice := np.flatnonzero(asked).repeat(2)):
        companies = tables.take(twice)
        companies["style"][1::2] = _STRANGER
        chances = _experts(evaluator, companies, nobody[twice])
        experts[asked] = (chances[::2] + chances[1::2]) / 2
    options = look_over(evaluator, tables, nobody)
    return Evidence(options, np.add.reduceat(experts, KIND_STARTS, axis=1), KIND_OF[moves])


def among_experts(tables: Structs) -> Structs:
    tables = tables.copy()
    tables["style"], tables["eye"] = _EXPERT, _SHREWD
    return tables


def as_experts(tables: Structs) -> Structs:
    """The same tables, with each mover given the expert's style."""
    tables = tables.copy()
    tables["style"][np.arange(len(tables)), tables["turn"]] = _EXPERT
    return tables


def look_over(evaluator: Evaluator, tables: Structs, shown: Integers) -> Structs:
    """The mover's `OPTIONS` at each table."""

    def after(rows: Integers, moves: Integers) -> Structs:
        return evaluator.odds(branch(evaluator, tables, rows, moves).outcomes.tables)

    odds, (piles, rows) = evaluator.odds(tables), read_piles(tables, shown)
    _, allowed = shortlist(tables, odds, np.ones(len(tables), bool))
    return list_options(tables, allowed, odds, piles, rows, after)


@functools.lru_cache(64)
def _guesses(style: Style) -> Structs:
    return guesses(np.array([style]))


def _experts(evaluator: Evaluator, tables: Structs, shown: Integers) -> Floats:
    """By [table, move]: how likely an expert is to pick it."""
    tables, odds = as_experts(tables), evaluator.odds(tables)
    tables["eye"] = _SHREWD  # or its face-down card would be taken for a poor choice
    promising, _ = shortlist(tables, odds, np.ones(len(tables), bool))
    merit = movers_merits(evaluator, tables, promising, shown)
    best = merit.max(axis=1, keepdims=True)
    error = _OTHER_EXPERTS * model_error(best, odds["ends"][:, None])
    weights = promising / near_exp(np.minimum((best - merit) / error, 30))
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances
