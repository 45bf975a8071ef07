"""Each idea is recognised from the position. The tests pair the moves, with no search."""

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.ideas import IDEAS, at_stake
from camel_tui.analysis.situation import situation
from camel_tui.notation.moves import format_move
from tests.support import OPENING, record, state

BLUE_LEADS = "1:r,y 2:g,p 8:b 15:k 16:w"
PARKED = "1:y,g,p 4:r 5:b 15:k 16:w rolled:b"
LAST_DIE = "1:y 2:g 3:p 7:r 12:b 15:k 16:w rolled:b,r,y,g"
NEAR_THE_END = "5:k 6:w 11:r,y 12:g 13:p 14:b"


def idea(table, good, worse, chance=0.3, lead=0):
    view = table.view()
    moves = {format_move(it.move, view.names): it for it in advise(view, depth=0).moves}
    ranked = [
        moves[good]._replace(win_chance=chance, coins_lost=0, lead=lead),
        moves[worse]._replace(win_chance=chance - 0.05, coins_lost=1, lead=0),
    ]
    return at_stake(situation(view), ranked, ranked[1])[0].name


CASES = {
    "count the finish": (state(setup=NEAR_THE_END), "bet blue", "roll"),
    "gamble if behind": (state(setup=BLUE_LEADS), "bet red", "bet blue", 0.1, -1),
    "hold your cards": (state(), "bet green", "winner green"),
    "the right card": (state(setup=BLUE_LEADS), "winner blue", "winner red"),
    "card in time": (state(setup=BLUE_LEADS), "winner blue", "roll"),
    "waiting move": (state(setup=LAST_DIE), "boost 10 +", "roll"),
    "no gifts": (state(), "bet red", "roll"),
    "share a winner": (state("bb", "A, B, C, D, E, F", BLUE_LEADS), "ally A", "roll"),
    "steer the leg": (state("bb;turn Ann;bb;turn Ann", setup=PARKED), "boost 6 -", "roll"),
    "busy tile": (state(), "boost 4 +", "bet purple"),
    "past the leader": (state(setup=PARKED), "bet red", "bet blue"),
    "price the ticket": (state(setup=BLUE_LEADS), "bet blue", "bet red"),
    "ticket first": (state(setup=BLUE_LEADS), "bet blue", "roll"),
    "sure coin": (state(), "roll", "bet purple"),
}


@pytest.mark.parametrize("name", IDEAS)
def test_an_idea_is_at_work_in_its_own_kind_of_position(name):
    assert idea(*CASES[name]) == name


def test_the_advice_names_the_idea_that_a_move_carries_out_or_misses(cli, tmp_path):
    no_cards = "pile winner Ann b, Ann r, Ann g, Ann y, Ann p"
    for setup in (OPENING, BLUE_LEADS):
        (tmp_path / "game.camel").write_text(record(no_cards, setup=setup))
        (advice,) = cli("advise", "game.camel", "--depth", 0, "--json").objects
        ideas = {it["move"]: it["idea"] for it in advice["moves"]}
        assert set(ideas.values()) <= {None, *IDEAS}
    assert ideas["bet blue"] == ideas["roll"] == "ticket first"
