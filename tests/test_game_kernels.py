"""The compiled game against `rules/`, and the sampled legs against the exact ones."""

from random import Random

import numpy as np
import pytest
from hypothesis import given

from camel_tui.engine import leg_odds
from camel_tui.engine.board import FIRST_SLOT
from camel_tui.engine.dense import dense
from camel_tui.engine.game import play_moves
from camel_tui.engine.packing import pack_move, pack_table, unpack_move
from camel_tui.engine.piles import EVERY_SEAT, read_piles, showdown
from camel_tui.engine.sampled_leg import MOST_BATCHES, survey
from camel_tui.expert.boards import ODDS
from camel_tui.expert.shortlist import shortlist
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import possible_rolls, throw_start
from camel_tui.rules.moves import Throw
from camel_tui.rules.play import carry_out, legal_moves, play
from camel_tui.rules.state import View, new_state
from tests.support import positions

CLUES = {"card_odds", "cards_hash", "real_cards"}  # a kernel only guesses, and only tries cards


def facts(table):
    return {name: table[name].tolist() for name in table.dtype.names if name not in CLUES}


@pytest.mark.parametrize("seed", range(21))
def test_a_random_game_follows_the_rules_move_for_move(seed):
    rng, seats = Random(seed), 2 + seed % 7
    edition = Edition.FIRST if seed % 3 == 0 else Edition.SECOND
    state = new_state("ABCDEFGH"[:seats], throw_start(edition, rng))
    state = View._make(state._replace(allies=edition.has_allies))  # with every colour
    tables = pack_table(state)
    while not state.over:
        legal = legal_moves(state)
        # The expert's own rule against stalling is not tested here.
        tables["boosts_in_a_row"], state = 0, state._replace(boosts_in_a_row=0)
        _, allowed = shortlist(tables, np.zeros(1, ODDS), np.array([False]))
        assert [unpack_move(move, edition) for move in np.flatnonzero(allowed)] == legal

        kind = rng.choice([Throw, *dict.fromkeys(map(type, legal))])
        move = rng.choice([move for move in legal if isinstance(move, kind)])
        packed = np.array([pack_move(move, edition)])
        outcomes = play_moves(tables, np.ones((1, 2, 5)), np.array([0]), packed)
        actions = outcomes.actions.tolist()
        if move == Throw():
            faces = {pack_move(it, edition): p for it, p in possible_rolls(state.position)}
            assert dict(zip(actions, outcomes.chances, strict=True)) == pytest.approx(faces)
        action = carry_out(state, move, rng)
        tables = outcomes.tables[[actions.index(pack_move(action, edition))]]
        state = play(state, action)
        assert facts(tables[0]) == facts(pack_table(state)[0])

    wins, coins = showdown(tables, *read_piles(tables, np.array([EVERY_SEAT])))
    assert coins[0].tolist() == [player.coins for player in state.players]
    assert np.flatnonzero(wins).tolist() == state.leaders
    assert wins.sum() == pytest.approx(1)


@given(positions())
def test_a_survey_is_close_to_the_exact_leg(position):
    tables = pack_table(new_state("AB", position).view())
    tables["detail"] = MOST_BATCHES
    (sums,), exact = survey(tables), leg_odds(position)
    assert sums["podiums"] / sums["legs"] == pytest.approx(exact.podiums, abs=0.01)
    assert sums["last"] / sums["legs"] == pytest.approx(exact.places[:, -1], abs=0.01)
    assert sums["landings"][FIRST_SLOT:] / sums["legs"] == pytest.approx(exact.landings, abs=0.02)
    assert sums["won"].sum() / sums["legs"] == pytest.approx(exact.ends, abs=0.01)


@pytest.mark.parametrize("rows", [1, 3, 4, 10])
def test_a_layer_adds_in_the_order_of_its_inputs(rows):
    """The sums match to the last bit, so they are the same on every machine."""
    rng = np.random.default_rng(rows)
    shapes = (2 * rows, 7), (7, 32), (rows, 32)
    inputs, weights, offsets = (rng.normal(size=shape).astype(np.float32) for shape in shapes)
    sums = sum(inputs[:, [i]] * weights[i] for i in range(7)) + offsets.repeat(2, axis=0)
    assert (dense(inputs, weights, offsets, rectify=False) == sums).all()
    assert (dense(inputs, weights, offsets, rectify=True) == np.maximum(sums, 0)).all()
