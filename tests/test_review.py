"""Grades, verdicts on tries, and the review of a game."""

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.attempts import judge
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.review import reports, review, worst_first
from camel_tui.expert.search import QUICK_DEPTH
from camel_tui.rules.moves import Bet
from tests.support import LAST_STRETCH, game
from tests.test_advice import SURE

BLUE_LEADS = "1:r,y 2:g,p 8:b 15:k 16:w"


def reviewed(*arguments, **options):
    played = game(*arguments, **options)
    return list(review(played.steps, played.view))


def test_a_review_finds_the_blunder():
    decisions = reviewed("coins Bo 6;wb;ww;w1", players="Ann, Bo", setup=SURE)
    worst = worst_first(decisions)[0]
    assert (worst.number, worst.grade) == (2, "blunder")
    assert decisions[-1].win_chances == [0, 1]
    assert reports(decisions, ["Ann", "Bo"])[0].cost >= worst.cost


def test_luck_is_apart_from_skill():
    rolls = [reviewed(f"bb;{roll}")[1] for roll in ("p1", "y3")]
    assert rolls[0].cost == rolls[1].cost
    assert rolls[0].luck[0] > 0 > rolls[1].luck[0]
    assert sum(rolls[0].luck) == pytest.approx(0)


def test_a_decision_is_judged_on_what_the_mover_knew():
    costs = [reviewed(f"w;wr;r1;reveal winner {c}", setup=LAST_STRETCH)[1].cost for c in "rb"]
    assert costs[0] == costs[1]


def test_a_review_copes_with_rewritten_piles():
    moves = "wb;Ann: wr;pile winner Ann red;r1"
    assert [d.played.move.racer for d in reviewed(moves, setup=LAST_STRETCH)[:2]] == ["blue", "red"]


def test_a_review_during_the_game_keeps_rivals_cards_secret():
    assert reviewed("me Bo;wr;bb") == reviewed("me Bo;wp;bb")


@pytest.mark.parametrize(
    ("chance", "coins", "grade"),
    [
        (0, 0, "best"),
        (0.01, 0.2, "good"),
        (0.02, 0, "inaccuracy"),
        (0, 1, "mistake"),
        (0, 2, "blunder"),
    ],
)
def test_the_worse_of_chance_and_coins_sets_the_grade(chance, coins, grade):
    assert Loss(chance, coins).grade == grade


def test_a_player_with_no_chance_left_still_makes_mistakes():
    (decision,) = reviewed("coins Bo 90;bp", setup=BLUE_LEADS)
    assert decision.cost < 0.001
    assert decision.grade == "blunder"


def test_a_wrong_try_is_refuted_without_naming_the_best_move():
    view = game(setup=BLUE_LEADS).view
    advice = advise(view, depth=QUICK_DEPTH)
    assert judge(view, advice, advice.moves[0].move) == (advice.moves[0].move, (0, 0), "")
    wrong = judge(view, advice, Bet("red"))
    assert not wrong.right
    assert wrong.refutation.startswith("Pays 5 if first")
    assert "Expect Bo to" in wrong.refutation
