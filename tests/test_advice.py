import itertools

import numpy as np
import pytest

from camel_tui.analysis import adviser, judge
from camel_tui.analysis.adviser import advise, advise_live
from camel_tui.analysis.cards import card_values
from camel_tui.expert.chances import win_chances
from camel_tui.notation.moves import format_move
from camel_tui.rules.play import legal_moves
from tests.support import LAST_STRETCH, cases, read, record, state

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
    assert card_values(table.view()).colours.sum(axis=0).max() <= 1 + 1e-12
    assert evs(table)["winner white"] >= 5
    assert evs(state("wb;turn Ann", setup=SURE))["winner white"] == pytest.approx(8)


def test_the_card_values_agrees_with_counting_every_case():
    table = state("w;w;w;wr").seen_by(3)
    beliefs, red = card_values(table).colours[:3, 2], 2
    expected = sum(
        np.prod(np.where(right, beliefs, 1 - beliefs)) * (8, 5, 3, 2)[sum(right)]
        for right in itertools.product([False, True], repeat=3)
    )
    assert card_values(table).pays[3, 0, red] == pytest.approx(expected)
    assert card_values(table).pays[3, 0, 0] == pytest.approx(-1)


@pytest.mark.parametrize("moves", ["me Ann;bb;{};r1", "me Ann;bb;{};r1;g2;bg", "bb;{};r1"])
def test_no_peeking(moves):
    first, *others = (
        advise(state(moves.format(card)).view(), depth=2) for card in ("w", "wb", "wp")
    )
    for other in others:
        assert (other.moves, other.gains, other.win_chances) == (
            first.moves, first.gains, first.win_chances,
        )  # fmt: skip


def test_live_advice_starts_with_ev_and_ends_with_the_expert_and_fine_odds(monkeypatch):
    monkeypatch.setattr(judge, "SETTLED_DEPTH", 3)
    view = state("bb;r1").view()
    ranked = [advice for advice in advise_live(view) if advice.moves]
    assert ranked[0].moves[0].ev == max(it.ev for it in ranked[0].moves)
    assert ranked[-1].win_chances == advise(view, depth=3).win_chances
    assert {it.move for it in ranked[-1].moves} == set(legal_moves(view))
    assert (ranked[-1].progress, ranked[-1].race.margin <= 0.001) == (1, True)
    assert [it.progress for it in ranked] == sorted(it.progress for it in ranked)


def test_too_little_time_leaves_the_ranking_by_ev():
    assert advise(state().view(), think=1e-9).moves == advise(state().view(), think=0).moves


def test_more_time_buys_more_depth(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(judge, "_kept", {})
    monkeypatch.setattr(adviser.time, "monotonic", lambda: next(ticks))
    depths = [advise(state("bb;r1").view(), think).depth for think in (1, 30)]
    assert depths[0] == 1 < 3 <= depths[1]


def test_the_keys_of_a_move(cli, tmp_path):
    (tmp_path / "game").write_text(record("me Cy;bb;r1"))
    (advice,) = cli("advise", "game", "--depth", 2, "--json").objects
    best, *others = advice["moves"]
    assert (
        best["win_chance"] == advice["win_chance_with_advice"] > advice["players"][2]["win_chance"]
    )
    assert all(0 <= it["win_chance"] <= best["win_chance"] for it in others)
    assert min(it["coins_lost"] for it in advice["moves"]) == 0
    assert best["line"][0].startswith("Di: ") and best["why"] and advice["depth"] == 2
    (by_ev,) = cli("advise", "game", "--think", 0, "--json").objects
    assert {(it["win_chance"], it["coins_lost"]) for it in by_ev["moves"]} == {(None, None)}
    assert sum(player["win_chance"] for player in by_ev["players"]) == pytest.approx(1)


@pytest.mark.parametrize(("me", "who"), [("", "Player 0 follows"), ("me 0\n", "you follow")])
def test_the_prompt_gives_the_chance_with_the_advice_apart(cli, me, who):
    table = "--n-players", 2, "--setup", "random", "--depth", 1
    said = cli("plain", *table, stdin=f"{me}optimal\n").out
    assert "\nChances to win: " in said and f"% if {who} the advice." in said


def test_win_chances_follow_the_coins_and_end_in_the_result():
    chances = win_chances(state("coins Cy 25").view())
    assert sum(chances) == pytest.approx(1)
    assert chances[2] > 0.6
    assert win_chances(state("br;r1;coins Bo 8", setup=LAST_STRETCH).view()) == [0.5, 0.5, 0, 0]


def test_win_chances_before_the_reveal_follow_the_beliefs():
    close = "1:yellow 5:blue 6:green 15:orange 16:white rolled:yellow,blue,green edition:1"
    view = state("coins Bo 9;w;w1", players="Ann, Bo", setup=close).view()
    right = card_values(view).colours[0, 4]
    assert win_chances(view) == pytest.approx([right, 1 - right], abs=0.005)
