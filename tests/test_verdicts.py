"""One cost, one judge and one standing, whichever screen asks."""

from pathlib import Path

import pytest

import camel_tui
from camel_tui.analysis import judge
from camel_tui.analysis.adviser import advise
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.review import Moment, aftermath
from camel_tui.analysis.standings import standings
from camel_tui.analysis.totals import totals_by_seat, worst_first
from camel_tui.archive.reviews import reviewed
from camel_tui.coach.lessons import lesson_of
from camel_tui.coach.posing import pose
from camel_tui.coach.tutor import object_to
from camel_tui.expert.lines import finish
from camel_tui.expert.observing import readings
from camel_tui.notation.moves import format_move
from camel_tui.rules.moves import Bet
from camel_tui.rules.style import STRANGER
from tests.support import cases, game, read, record, state

SIX = {"players": "Maya, Tom, Sam, Priya, Jon, Lena", "setup": "1:g,b 2:r 3:y,p 14:w 16:k"}
MOVES = "bp;bp;ally Maya;y2;bb;g3;r1;bp;bb;k2;+7;p3;bp;r2;ally Maya;w;y1;b3;bp;bb"
BLUE_LEADS = "1:r,y 2:g,p 8:b 15:k 16:w"


def six(moves, me="me Sam"):
    return state(";".join([me, *MOVES.split(";")[:moves]]), **SIX).view()


# One cost


@pytest.mark.parametrize("moves", [8, 14, 20])
def test_costs_start_at_nothing_and_rise_down_the_list(moves):
    costs = [it.coins_lost for it in advise(six(moves), depth=3).moves]
    assert costs[0] == 0 < costs[-1] and costs == sorted(costs)


@pytest.mark.parametrize("coins", ["", "coins Ann 90", "coins Bo 90"])
def test_a_coin_thrown_away_costs_about_a_coin_even_if_the_game_is_decided(coins):
    best, *others = advise(state(coins, setup=BLUE_LEADS).view(), depth=2).moves
    for it in others:
        if (thrown := best.lead - it.lead) > 0.5:
            assert 0.7 < it.coins_lost / thrown < 1.5


def test_a_thrown_game_is_a_blunder_that_is_told_with_two_chances():
    thrown = []
    for case in cases("endgames")[::4]:
        best, *others = advise(read(case["record"]).state.view(), depth=3).moves
        thrown += [Loss.of(it, best) for it in others if it.win_chance < 0.8]
    assert {loss.grade for loss in thrown} == {"blunder"}
    assert max(loss.coins for loss in thrown) <= 20
    assert any(str(loss).endswith("%, against 100%)") for loss in thrown)


@pytest.mark.parametrize(
    ("coins", "grade", "words"),
    [
        (0.04, "best", "next to nothing"),
        (0.2, "good", "0.2 coins"),
        (0.5, "inaccuracy", "0.5 coins"),
        (1, "mistake", "1.0 coins"),
        (1.97, "mistake", "1.9 coins"),
        (2, "blunder", "2.0 coins"),
    ],
)
def test_the_cost_alone_sets_the_grade(coins, grade, words):
    assert (Loss(coins, chance=0.5).grade, str(Loss(coins, chance=0.5))) == (grade, words)


# One judge


@pytest.mark.parametrize("moves", [2, 14, 20])
def test_a_quick_look_faults_a_move_only_as_the_settled_advice_does(moves):
    view = six(moves)
    advice = advise(view)
    for it in advice.moves:
        cost = finish(judge.ruling_on(view, it.move)).costs[it.move]
        assert cost == it.coins_lost or (cost == 0 and Loss(it.coins_lost).slight)
        objection = object_to(view, it.move)
        assert (objection and objection.loss.coins) == (cost if Loss(cost).costly else None)
    quick = finish(judge.ruling_on(view, advice.moves[-1].move))
    assert quick.depth < judge.SETTLED_DEPTH
    assert Loss(judge.settled(view).costs[quick.best.move]).slight  # the move named as better


def test_the_shell_python_and_the_review_give_one_verdict(cli):
    Path("six").write_text(record(f"me Sam;{MOVES}", **SIX))
    (shell,) = cli("advise", "six", "--json").objects
    costs = {it["move"]: it["coins_lost"] for it in shell["moves"]}
    python = camel_tui.advise(camel_tui.Game.load("six"))
    assert {it.move: it.coins_lost for it in python.moves} == costs
    assert shell["depth"] == judge.SETTLED_DEPTH
    for move in (shell["moves"][0]["move"], shell["moves"][8]["move"]):
        played = game(f"me Sam;{MOVES};{move.replace('roll', 'r1')}", **SIX)
        *_, last = reviewed(played.steps, played.view)
        assert last.loss.coins == costs[move]


def test_a_move_is_judged_alike_whoever_looks_on():
    own, rivals = (six(8, me) for me in ("me Sam", "me Tom"))
    first, *others = (advise(it, depth=2).moves for it in (own, rivals, own.seen_by(None)))
    assert others == [first, first]


def test_a_move_that_is_out_stays_out_at_the_same_cost():
    rulings = list(filter(None, judge.rulings(view := six(20))))
    last = rulings[-1]
    assert rulings[1].out and last == judge.settled(view)
    for ruling in rulings:
        assert last.best.move not in ruling.out
        assert all(last.costs[move] == ruling.costs[move] for move in ruling.out)


def test_a_puzzle_from_a_game_never_refuses_the_reviews_better_move():
    tickets = "Ann: bb;Ann: bb;Ann: bg;Ann: bp;Bo: bb;Bo: bb;Bo: bp;Bo: bp"
    stalled = f"me Ann;{tickets};+11;+13;br"  # after a round of boosters, none is recommended
    played = game(stalled, "Ann, Bo", "5:r,y,g,p,b 15:k 16:w rolled:grey")
    *_, last = reviewed(played.steps, played.view)
    better = format_move(last.best.move, played.view.names)
    assert last.loss.costly and better not in pose(last.before, "mine").answers
    assert lesson_of([last], played.view).puzzles == []


def test_helpers_make_the_same_review(home, monkeypatch):
    monkeypatch.setattr("camel_tui.archive.reviews._MOVES_FOR_A_HELPER", 1)
    played = game("br;by;bg;bp", setup=BLUE_LEADS)
    shared = list(reviewed(played.steps, played.view, helpers=1))
    monkeypatch.setenv("CAMEL_TUI_HOME", str(home / "elsewhere"))
    assert shared == list(reviewed(played.steps, played.view))


def test_a_bot_that_stands_in_is_not_held_against_the_person(quick_judge):
    played = game("bb;br;bb;bot Bo random;by;bot Bo none;bb;bg", "Ann, Bo", BLUE_LEADS)
    decisions = list(reviewed(played.steps, played.view))
    assert all(it.loss.costly for it in decisions if it.seat == 1)
    assert {it.action for it in worst_first(decisions) if it.seat == 1} == {
        Bet("red"),
        Bet("green"),
    }
    assert totals_by_seat(decisions, ["Ann", "Bo"])[1].decisions == 2


def test_nor_is_it_read_as_their_style():
    rolls = "Bo: r1;Bo: g1;Bo: y1"
    assert readings(state(rolls))[1] != STRANGER
    assert readings(state(f"bot Bo roller;{rolls};bot Bo none"))[1] == STRANGER


# One standing


def test_a_fresh_table_is_level_and_the_chance_with_the_advice_stands_apart():
    advice = advise(six(0), depth=1)
    assert advice.win_chances == pytest.approx([1 / 6] * 6, abs=0.04)
    assert advice.with_advice > 0.3


@pytest.mark.parametrize("moves", [0, 8, 20])
def test_who_i_am_does_not_change_the_standings(moves):
    first, *others = (standings(six(moves, me)) for me in ("", "me Sam", "me Tom"))
    assert others == [first, first]


def test_my_own_cards_do():
    right, wrong = (standings(state(f"me Ann;w{it}", setup=BLUE_LEADS).view())[0] for it in "br")
    assert right > wrong + 0.05


def test_the_chart_has_the_standings_that_the_game_showed(quick_judge):
    moves, setup = ["me Ann", "wr", "wb", "bb", "r1"], "3:y 5:p 7:g 9:k 10:w 14:b 16:r"
    whole = game(";".join(moves), setup=setup)
    shown = [advise(state(";".join(moves[:n]), setup=setup).view(), depth=1) for n in range(2, 6)]
    chart = [it.win_chances for it in reviewed(whole.steps, whole.view)]
    assert chart == [it.win_chances for it in shown]


@pytest.mark.parametrize("case", cases("endgames")[::2])
def test_a_proven_win_shows_in_both_chances(case):
    advice = advise(view := read(case["record"]).state.view())
    assert advice.win_chances[view.turn] == advice.with_advice == 1
    assert format_move(advice.moves[0].move, view.names) in case["winning"]


@pytest.mark.parametrize("case", cases("endgames")[1::2])
def test_a_proven_win_shows_on_the_chart(case):
    table = read(case["record"]).state.view()._replace(seat=None)
    moment = Moment(1, table, Bet(table.position.ranking[0]), table)
    _, chart = aftermath(moment)
    assert chart[table.turn] == 1


def test_the_shell_says_whose_chance_with_the_advice_it_gives(cli):
    Path("mine").write_text(record("me Bo"))
    Path("nobodys").write_text(record("wb;turn Ann"))
    assert "Bo, it is " in cli("advise", "mine", "--depth", "1").out
    assert "counting their face-down cards" in cli("advise", "nobodys", "--depth", "1").out


def test_a_hint_at_the_prompt_fits_a_small_window(cli):
    Path("game").write_text(record())
    flags = "plain", "--save-file", "game", "--depth", "1"
    hint, ranking = (cli(*flags, stdin=word).out for word in ("hint", "optimal"))
    assert " 5. " in hint and " 6. " not in hint and " 6. " in ranking
