"""The advice at a glance: folded choices, clear or close, the plan, and news of a ticket."""

import re

import pytest

from camel_tui.analysis import adviser, judge
from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.plan import plan_live
from camel_tui.analysis.recommendation import choices, format_choice, instruction, is_clear, measure
from camel_tui.analysis.ticket_news import ticket_news
from camel_tui.analysis.values import Valued
from camel_tui.engine import rough_race_odds
from camel_tui.expert.prover import Proof
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Roll, Throw
from camel_tui.rules.play import legal_moves
from tests.support import record, state

SIX = "Ann, Bo, Cy, Di, Ed, Flo"
RED_IS_AWAY = "1:b,g 2:y,p 4:k 5:w 8:r"
NECK_AND_NECK = "1:g,y,p 6:b 7:r 15:k 16:w rolled:g,y,p"


def ranked(*verdicts, effects=None):
    """Made-up advice. Each verdict is a chance to win and the coins lost, for one move."""
    moves = [Valued(Boost(tile, 1), 0, *it) for tile, it in enumerate(verdicts, start=2)]
    return Advice(None, moves, depth=1, effects=effects or {})


def test_moves_that_are_the_same_in_effect_are_one_choice():
    view = state("turn Bo;r1;g1;turn Ann", SIX, "1:b 2:g 9:y,p 11:r 5:k 6:w").view()
    folded = [[it.move for it in choice] for choice in choices(advise(view, depth=0))]
    assert sorted(repr(move) for it in folded for move in it) == sorted(
        map(repr, legal_moves(view))
    )
    assert [Ally(1), Ally(2)] in folded and [Ally(3), Ally(4), Ally(5)] in folded
    assert [Bet("blue"), Bet("green")] in folded and [Bet("red")] in folded
    (passes,) = (it for it in folded if Boost(16, 1) in it)
    assert Boost(16, -1) in passes and Boost(10, 1) not in passes
    assert format_choice([Ally(1), Ally(2)], view.names) == "ally Bo or Cy"
    assert format_choice([Boost(16, 1)] * 14, view.names) == "boost 16 + or 13 more"


def test_the_prompt_lists_a_pass_once(cli):
    late = record("optimal", setup="12:b 13:g 14:y,p 15:r 11:k 10:w")
    out = cli("plain", "--depth", "1", stdin=late).out
    assert len(re.findall(r"\. boost [2-6] ", out)) <= 1
    assert max(map(int, re.findall(r"\. boost .* or (\d+) more", out))) >= 9


def test_a_move_that_the_search_tells_apart_is_not_folded_away():
    alike = {Boost(tile, 1): "a pass" for tile in range(2, 6)}
    advice = ranked((0.5, 0), (0.5, 0.1), (0.3, 2), (0.0, 2, (), Proof(1, 1)), effects=alike)
    assert [len(choice) for choice in choices(advice)] == [2, 1, 1]


@pytest.mark.parametrize(
    ("verdicts", "clear", "column"),
    [
        ([(0.17, 0), (0.17, 0.1), (0.16, 0.9)], False, "cost"),
        ([(0.17, 0), (0.17, 0.6), (0.16, 0.9)], True, "cost"),
        ([(0.6, 0), (0.3, 6)], True, "wins"),
        ([(1, 0, (), Proof(0, 1)), (1, 0, (), Proof(0, 2))], True, "cost"),
    ],
)
def test_clear_or_close_and_the_measure_that_tells_moves_apart(verdicts, clear, column):
    assert (is_clear(ranked(*verdicts)), measure(ranked(*verdicts))) == (clear, column)


def test_a_twin_of_the_best_move_does_not_make_it_close():
    alike = {Boost(2, 1): "a pass", Boost(3, 1): "a pass"}
    assert is_clear(ranked((0.3, 0), (0.3, 0), (0.3, 1), effects=alike))


def test_instructions():
    moves = Throw(), Bet("blue"), Boost(7, -1), Ally(1), PlayCard("loser", "red")
    assert [instruction(state("bb"), it) for it in moves] == [
        *("roll", "take the blue 3", "lay a -1 booster on 7", "ally with Bo", "play red as loser")
    ]


def test_the_plan_is_for_my_seat_and_falls_back_on_the_ticket_under_mine(monkeypatch):
    monkeypatch.setattr(judge, "SETTLED_DEPTH", 1)
    monkeypatch.setattr(adviser, "refine_race_odds", lambda at, _: [rough_race_odds(at, 4096)])
    played = ";".join(f"Cy: {card}" for card in ("wr", "lb", "lg", "ly", "lp"))
    view = state(f"me Cy;bot Ann roller;bot Bo roller;{played};turn Ann", setup=RED_IS_AWAY).view()
    *_, plan = plan_live(view)
    assert {it.move for it in plan.advice.moves} == {*legal_moves(view._replace(turn=2))}
    assert (plan.advice.moves[0].move, plan.fallback) == (Bet("red"), Bet("red"))


def settled_plan(monkeypatch, bot, setup):
    monkeypatch.setattr(judge, "SETTLED_DEPTH", 1)
    monkeypatch.setattr(adviser, "refine_race_odds", lambda at, _: [rough_race_odds(at, 4096)])
    bots = ";".join(f"bot {name} {bot}" for name in ("Ann", "Bo", "Cy"))
    *_, plan = plan_live(state(f"me Di;{bots}", setup=setup).view())
    return plan


def test_the_plan_leaves_out_the_tickets_that_rivals_will_take_first(monkeypatch):
    plan = settled_plan(monkeypatch, "leader", RED_IS_AWAY)
    assert plan.gone[:2] == (("red", 5), ("red", 3)) and not plan.leg_ends_first
    assert plan.view.tickets_left()["red"][0] == 2


def test_there_is_no_plan_for_a_leg_that_will_be_over(monkeypatch):
    assert settled_plan(monkeypatch, "roller", f"{RED_IS_AWAY} rolled:b,g,y").leg_ends_first


@pytest.mark.parametrize(
    ("moves", "news"),
    [
        ("br;r3", [(("red", 5), True, Roll("red", 3))]),
        ("bb;r3;bg", [(("blue", 5), False, Roll("red", 3))]),
        ("bb;r3;bg;bg;bg", []),  # the roll was before my last turn
        ("bg;r3", []),  # the ticket was lost already
        ("br;k1", []),
        ("bg;r3;bg;bg;br", []),  # I took it afterwards
    ],
)
def test_a_roll_makes_or_wrecks_a_ticket(moves, news):
    assert ticket_news(state(moves, setup=NECK_AND_NECK).view(), 0) == news
