import itertools

import numpy as np
import pytest

from camel_tui.analysis import expert
from camel_tui.analysis.adviser import advise, advise_live
from camel_tui.analysis.cards import card_table, colour_beliefs
from camel_tui.analysis.explain import explain
from camel_tui.analysis.review import reports, review, worst_first
from camel_tui.analysis.values import Valued
from camel_tui.notation.moves import format_move
from camel_tui.rules.moves import Bet, Boost, PlayCard, Throw
from camel_tui.rules.play import legal_moves
from tests.support import LAST_STRETCH, cases, game, read, state

SURE = "1:yellow 5:blue 6:green 7:orange 16:white rolled:yellow,blue,green,orange edition:1"


def evs(table, think=0):
    return {format_move(it.move, table.names): it.ev for it in advise(table.view(), think).moves}


@pytest.mark.parametrize("case", [case for case in cases("games") if not case["over"]])
def test_reference_evs(case):
    values = evs(read(case["record"]).state)
    assert {move: values[move] for move in case["ev"]} == pytest.approx(case["ev"], abs=1e-9)
    assert list(values.values()) == pytest.approx(sorted(values.values(), reverse=True))
    assert set(values) == set(case["legal"])


def test_the_best_opening_bet_is_blue():
    move, ev = next(iter(evs(state()).items()))
    assert (move, round(ev, 2)) == ("bet blue", 1.60)


def test_a_card_pays_less_behind_cards_that_are_probably_right():
    assert evs(state(setup=SURE))["winner white"] == pytest.approx(8)
    assert evs(state(setup=SURE))["winner blue"] == pytest.approx(-1)
    assert 5 < evs(state("w", setup=SURE))["winner white"] < 5.5
    assert 3 < evs(state("w;w", setup=SURE))["winner white"] < 3.6
    assert evs(state("l", setup=SURE))["winner white"] == pytest.approx(8)


def test_a_rival_has_each_colour_once_and_my_own_cards_are_no_threat():
    table = state("Bo: w;Bo: w;Bo: w;turn Ann", setup=SURE)
    assert colour_beliefs(table.cards).sum(axis=0).max() <= 1 + 1e-12
    assert evs(table)["winner white"] >= 5
    assert evs(state("wb;turn Ann", setup=SURE))["winner white"] == pytest.approx(8)


def test_the_card_table_agrees_with_counting_every_case():
    table = state("w;w;w;wr").seen_by(3)
    beliefs, red = colour_beliefs(table.cards)[:3, 2], 2
    expected = sum(
        np.prod(np.where(right, beliefs, 1 - beliefs)) * (8, 5, 3, 2)[sum(right)]
        for right in itertools.product([False, True], repeat=3)
    )
    assert card_table(table).pays[3, 0, red] == pytest.approx(expected)
    assert card_table(table).pays[3, 0, 0] == pytest.approx(-1)


@pytest.mark.parametrize("moves", ["me Ann;bb;{};r1", "me Ann;bb;{};r1;g2;bg", "bb;{};r1"])
def test_no_peeking(moves):
    first, *others = (advise(state(moves.format(card)).view()) for card in ("w", "wb", "wp"))
    for other in others:
        assert (other.moves, other.gains, other.win_chances) == (
            first.moves, first.gains, first.win_chances,
        )  # fmt: skip


def test_live_advice_starts_with_ev_and_ends_with_the_expert_and_fine_odds():
    view = state("bb;r1").view()
    ranked = [advice for advice in advise_live(view) if advice.moves]
    assert ranked[0].moves[0].ev == max(it.ev for it in ranked[0].moves)
    assert ranked[-1].moves[0].move == expert.best_move(view) == advise(view).moves[0].move
    assert {it.move for it in ranked[-1].moves} == set(legal_moves(view))
    assert (ranked[-1].progress, ranked[-1].race.margin <= 0.001) == (1, True)


def test_too_little_time_leaves_the_ranking_by_ev():
    assert advise(state().view(), think=1e-9).moves == advise(state().view(), think=0).moves


def test_win_chances_follow_the_coins_and_end_in_the_result():
    chances = expert.win_chances(state("coins Cy 25"))
    assert sum(chances) == pytest.approx(1)
    assert chances[2] > 0.6
    assert expert.win_chances(state("br;r1;coins Bo 8", setup=LAST_STRETCH)) == [0.5, 0.5, 0, 0]


def test_win_chances_before_the_reveal_follow_the_beliefs():
    table = state("coins Bo 9;w;w1", players="Ann, Bo", setup=SURE)
    right = colour_beliefs(table.cards)[0, 4]
    assert expert.win_chances(table) == pytest.approx([right, 1 - right], abs=0.02)


def test_the_expert_takes_a_sure_eight_coins_and_does_not_stall():
    assert expert.best_move(state("coins Cy 6;tickets Di, w5, w3, w2", setup=SURE)) in (
        PlayCard("winner", "white"), PlayCard("loser", "yellow"),
    )  # fmt: skip
    assert not isinstance(expert.best_move(state("+5;+7;+9;+11", players="A, B")), Boost)


def test_every_move_has_a_reason():
    view = state("+5;bb;w;r1;Bo: br", players="Ann, Bo, Cy, Di, Ed").view()._replace(turn=0)
    advice = advise(view)
    assert all(explain(view, advice, it).endswith(".") for it in advice.moves)


def test_an_early_card_on_top_comes_with_a_warning():
    view = state("bb;bg").view()
    advice = advise(view, think=0)
    assert advice.moves[0].move == PlayCard("loser", "purple")
    assert "waiting often pays" in explain(view, advice, advice.moves[0])


def test_a_disagreement_with_ev_is_explained():
    view = state().view()
    advice = advise(view)._replace(moves=[Valued(Bet("red"), 0.5, 0.3), Valued(Throw(), 1, 0.2)])
    assert "Beats roll: a roll shows Bo more" in explain(view, advice, advice.moves[0])
    assert "More coins now, but" in explain(view, advice, advice.moves[1])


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
