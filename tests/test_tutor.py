"""The tutor, by itself and at the plain prompt."""

from pathlib import Path

import pytest

from camel_tui.coach.tutor import object_to
from camel_tui.rules.moves import Bet, PlayCard
from tests.support import game, read, record, saved, state

SAVE = Path("game.camel")
BLUE_IS_SURE = "1:r,y 2:g,p 9:b 15:k 16:w rolled:r,y,g"
NO_CARDS = "pile winner Ann b, Ann r, Ann g, Ann y, Ann p"
ONE_GOOD_MOVE = (
    f"players Ann, Bo\nseed 7\nme Ann\nbot Bo roller\nsetup {BLUE_IS_SURE}\n{NO_CARDS}\n"
)


@pytest.fixture
def play(cli):
    def run(lines, *flags):
        SAVE.write_text(ONE_GOOD_MOVE)
        stdin = lines.replace(";", "\n")
        return cli("play", "--json", "--save-file", SAVE, *flags, stdin=stdin).objects

    return run


def test_it_speaks_before_the_die_is_thrown_and_hints_twice(play):
    held, nudge, answer, _ = play("roll;hint;hint;print", "--tutor")
    assert (held["played"], held["tutor"]["grade"]) == ([], "blunder")
    assert nudge["tutor"]["hint"].startswith("Look at the tickets. A good ticket pays")
    assert held["tutor"]["idea"] == "ticket first"
    assert answer["tutor"]["hint"].startswith("The best move is bet blue.")
    assert SAVE.read_text().endswith(f"{NO_CARDS}\n")


@pytest.mark.parametrize(
    ("lines", "racer"),
    [
        ("tutor;br;anyway", "red"),
        ("tutor;br;bet red", "red"),
        ("tutor;br;bb", "blue"),
        ("br", "red"),
        ("tutor on;Tutor ON;br;play it anyway", "red"),
        ("tutor off;br", "red"),
    ],
)
def test_a_move_stands_if_it_is_good_or_insisted_on_or_the_tutor_is_off(play, lines, racer):
    assert play(lines)[-1]["played"][0] == f"Ann: bet {racer}"
    assert saved(SAVE).players[0].tickets == ((racer, 5),)


def test_a_held_move_is_forgotten_once_the_table_changes(play):
    assert "holding no move" in play("br;bb;anyway", "--tutor")[-1]["error"]


@pytest.mark.parametrize(
    "lines", ["winner", "loser", "bb;ally Ann", "Bo: ally Ann", "wr;turn Ann;Bo: wr", "Cy: +12"]
)
def test_at_a_real_table_it_copes_with_any_move_that_may_be_typed(cli, lines):
    SAVE.write_text(record(players="Ann, Bo, Cy, Di, Ed", setup=BLUE_IS_SURE))
    typed = "".join(f"{line}\nanyway\n" for line in lines.split(";"))
    cli("plain", "--json", "--save-file", SAVE, stdin=f"tutor\n{typed}")
    assert saved(SAVE).position == state(lines, "Ann, Bo, Cy, Di, Ed", BLUE_IS_SURE).position
    assert len(read(SAVE.read_bytes()).steps) == len(lines.split(";"))


def test_among_friends_it_names_no_card_unasked():
    view, card = game(setup=BLUE_IS_SURE).view, PlayCard("loser", "blue")
    assert "blue ends last" in object_to(view, card).why
    discreet = object_to(view, card, among_friends=True)
    assert "blue" not in discreet.verdict + discreet.why
    assert discreet.idea is None and "The idea is" in discreet.hints[0]
    assert object_to(view, Bet("red")).loss.costly
