from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from camel_tui.errors import IllegalError
from camel_tui.notation.moves import format_move, parse_move
from camel_tui.notation.positions import format_position, parse_position
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import move_camels, possible_rolls, throw_start
from camel_tui.rules.moves import Roll
from camel_tui.rules.play import carry_out, legal_moves, play
from camel_tui.rules.state import new_state
from tests.support import LAST_STRETCH, OPENING, cases, coins, history, read, state

FIVE = "Ann, Bo, Cy, Di, Ed"


@pytest.mark.parametrize("case", cases("rolls"), ids=lambda case: case["why"])
def test_movement(case):
    journey = move_camels(parse_position(case["before"]), parse_move(case["move"], []))
    assert format_position(journey.position) == case["after"]
    assert journey.booster == case["booster_paid"]
    assert journey.position.finished == case["over"]
    assert journey.position.ranking == case["ranking"]


@pytest.mark.parametrize("case", cases("games"))
def test_reference_games(case):
    table = read(case["record"]).state
    assert (coins(table), table.over) == (case["coins"], case["over"])
    if not table.over:
        assert format_position(table.position) == case["position"]
        assert table.mover.name == case["turn"]
        assert {format_move(move, table.names) for move in legal_moves(table)} == set(case["legal"])


def test_the_grey_die_is_one_die_with_six_faces():
    chances = dict(possible_rolls(parse_position(OPENING)))
    assert chances[Roll("red", 1)] == pytest.approx(1 / 18)
    assert chances[Roll("black", 1)] == pytest.approx(1 / 36)


@pytest.mark.parametrize(
    ("moves", "line", "why"),
    [
        ("bb;+7", "+8", "tile 8 is next to Bo's booster on 7"),
        ("+7", "-7", "tile 7 already holds Ann's booster"),
        ("+7", "Ann: -7", "must move to another tile"),
        ("", "+1", "cannot lie on tile 1"),
        ("", "+14", "camels on tile 14"),
        ("", "+17", "no tile 17"),
        ("r1", "r2", "red die is already out"),
        ("k1", "w2", "grey die is already out"),
        ("", "r4", "1, 2 or 3"),
        ("", "o1", "no orange camel"),
        ("", "bk", "crazy camel"),
        ("bb;bb;bb;bb", "bb", "no blue tickets"),
        ("wr", "Ann: lr", "already played the red card"),
        ("w;Ann: w;Ann: l;Ann: l;Ann: wb", "Ann: w", "all five cards"),
        ("", "ally Bo", "allies are off"),
        ("allies on", "ally Ann", "own ally"),
        ("allies on;ally Cy", "ally Cy", "Cy is already allied with Ann"),
        ("", "reveal winner red", "only after the race"),
        ("bb", "tickets Bo, blue 5", "no blue 5 ticket is free"),
        ("", "owner 7 Bo", "no booster on tile 7"),
        ("", "setup 1:b,g,o,y,w edition:1", "stays in the second edition"),
    ],
)
def test_an_illegal_line_says_why_and_changes_nothing(moves, line, why):
    played = history(moves)
    before = played.state, played.text()
    with pytest.raises(IllegalError, match=why):
        played.enter(line)
    assert (played.state, played.text()) == before


def test_a_booster_may_move_next_to_where_it_lay():
    assert state("+7;Ann: -8").position.boosters == ((8, -1),)


def test_a_leg_is_summed_before_the_floor_at_zero():
    table = state("coins Ann 0;Ann: bp;Ann: bp;Ann: bp;Ann: p1;Bo: r1;b3;g1;y1")
    assert table.last_leg.earnings[0] == (-3, 2, 0)
    assert coins(table)[0] == 0


def test_an_ally_shares_the_best_ticket_and_never_a_loss():
    table = state("ally Bo;br;ally Di;bp;Ed: r1", players=FIVE, setup=LAST_STRETCH)
    assert coins(table) == [3 + 5, 3 + 5, 3, 3 - 1, 3 + 1]


def test_right_cards_pay_in_order_and_wrong_ones_use_up_nothing():
    assert coins(state("wb;wr;wr;ly;Ann: r1", setup=LAST_STRETCH)) == [3, 11, 8, 11]


def test_a_pile_waits_for_its_reveal_and_the_order_of_reveals_does_not_matter():
    moves = "coins Ann 0;w;Ann: l;Bo: r1"
    assert coins(state(f"{moves};reveal loser blue", setup=LAST_STRETCH))[0] == 0
    for reveals in ("reveal loser blue;reveal winner red", "reveal winner red;reveal loser blue"):
        table = state(f"{moves};{reveals}", setup=LAST_STRETCH)
        assert table.settled
        assert coins(table)[0] == 8 - 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("reveal winner red blue", "1 unknown card, not 2"),
        ("reveal winner green", "only one green"),
    ],
)
def test_a_reveal_must_fit_the_pile(line, why):
    with pytest.raises(IllegalError, match=why):
        history("w;Ann: lg;r1", setup=LAST_STRETCH).enter(line)


def test_a_later_setup_keeps_the_owners_of_unmoved_boosters():
    table = state(f"+5;+9;setup {OPENING} 5:- 11:+")
    assert [player.booster for player in table.players] == [5, None, None, None]
    assert table.turn == 2


def random_states(seed, players, edition):
    dice = Random(seed)
    table = new_state("ABCDEFGH"[:players], throw_start(edition, dice))
    while not table.over:
        yield table
        moves = legal_moves(table)
        move = moves[0] if dice.random() < 0.3 else dice.choice(moves)
        table = play(table, carry_out(table, move, dice))


@given(st.integers(), st.integers(2, 8), st.sampled_from(Edition))
def test_random_play_keeps_the_table_sound(seed, players, edition):
    for table in random_states(seed, players, edition):
        assert parse_position(format_position(table.position)) == table.position
        assert min(coins(table)) >= 0
        assert sum(p.pyramid_tickets for p in table.players) == len(table.position.rolled)
        assert sorted(p.booster for p in table.players if p.booster) == [
            tile for tile, _ in table.position.boosters
        ]


@given(st.integers(), st.integers(2, 8), st.sampled_from(Edition))
def test_corrections_can_turn_any_state_into_any_other(seed, players, edition):
    table, goal = (
        Random(seed).choice([*random_states(seed + i, players, edition)]) for i in (0, 1)
    )
    for entry in corrections(table, goal):
        table = entry.apply(table)
    assert table[:5] == goal[:5]
    for pile in ("winner", "loser"):
        assert [card[:3] for card in table.pile(pile)] == [card[:3] for card in goal.pile(pile)]
