"""At a real table, a refused move names the earlier move that it conflicts with."""

import pytest

from camel_tui.errors import IllegalError
from camel_tui.game.conflicts import ConflictError
from tests.support import game, record


@pytest.mark.parametrize(
    ("moves", "refused", "named"),
    [
        ("bb;r2;bg", "r1", "move 2, Bo: roll red 2"),
        ("k1;bb", "w2", "move 1, Ann: roll black 1"),
        ("bb;bb;bb;bb;g1", "bb", "move 4, Di: bet blue"),
        ("+7;bb", "-8", "move 1, Ann: boost 7 +"),
        ("bb;g3;bb", "+6", "move 2, Bo: roll green 3"),
        ("allies on;ally Bo;bb", "ally Bo", "move 2, Ann: ally Bo"),
        ("wr;bb;bb;bb", "lr", "move 1, Ann: winner"),
    ],
)
def test_the_conflicting_move_is_named(moves, refused, named):
    with pytest.raises(ConflictError) as raised:
        game(moves).enter(refused)
    assert str(raised.value).endswith(f"({named})")


@pytest.mark.parametrize("refused", ["+1", "+3", "bk"])
def test_no_move_is_blamed_for_what_was_never_allowed(refused):
    with pytest.raises(IllegalError) as raised:
        game("bb;bg").enter(refused)
    assert not isinstance(raised.value, ConflictError)


def test_the_prompt_offers_a_fix_that_works(cli):
    out = cli("plain", stdin=record("r2;g1;y1;p1;r1;change 1 b2;r1")).out
    assert "If move 1 was wrong, type 'change 1' and the right move" in out
    assert "If the leg is over, enter its last roll." in out
    assert "5. Ann rolls red 1" in out


def test_the_prompt_says_that_my_own_card_has_no_colour(cli):
    out = cli("plain", stdin=record("me Bo;w;w")).out
    assert out.count("That card is yours") == 1 and "'change 3 winner blue'" in out


def test_the_prompt_counts_a_boosters_coins_in_the_payout(cli):
    out = cli("plain", stdin=record("+5;b3;g1;y1;p1;r1")).out
    assert "Ann: +1 and +1 from the booster, now 5" in out
