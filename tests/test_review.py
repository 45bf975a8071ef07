"""Grades, verdicts on tries, and the review of a game."""

from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.attempts import try_move
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.reasons import explain
from camel_tui.analysis.review import decide, moments
from camel_tui.analysis.totals import totals_by_seat, worst_first
from camel_tui.coach.weak_spots import weak_spots
from camel_tui.expert.lines import finish
from camel_tui.expert.search import QUICK_DEPTH
from camel_tui.game import Setup, read_game
from camel_tui.game.forks import play_on
from camel_tui.notation.positions import parse_position
from camel_tui.rules.moves import Bet, PlayCard
from tests.support import LAST_STRETCH, Typist, game, read, record, state
from tests.test_advice import SURE

NEAR_THE_END = "5:k 6:w 11:r,y 12:g 13:p 14:b"
BLUE_LEADS = "1:r,y 2:g,p 8:b 15:k 16:w"

pytestmark = pytest.mark.usefixtures("quick_judge")


def review(steps, end):
    return [finish(decide(moment)) for moment in moments(steps, end)]


def reviewed(*arguments, **options):
    played = game(*arguments, **options)
    return list(review(played.steps, played.view))


def test_a_review_finds_the_blunder():
    decisions = reviewed("coins Bo 6;wb;ww;w1", players="Ann, Bo", setup=SURE)
    blunder = next(it for it in worst_first(decisions) if it.number == 2)
    assert blunder.grade == "blunder"
    assert decisions[-1].win_chances == [0, 1]
    assert totals_by_seat(decisions, ["Ann", "Bo"])[0].coins_lost >= blunder.loss.coins


def test_a_move_that_forces_the_win_is_never_a_mistake():
    setup = "16:r,b 14:g 13:y 12:p 5:k 3:w rolled:g,y,p,grey"
    view = game("coins Ann 12;coins Bo 11", players="Ann, Bo", setup=setup).view
    moves = advise(view, depth=QUICK_DEPTH).moves
    wins = [it for it in moves if it.proof and it.proof.seat == 0]
    assert max(it.lead for it in wins) > min(it.lead for it in wins) + 1
    assert {it.coins_lost for it in wins} == {0}
    assert Loss.of(moves[-1], moves[0]).grade == "blunder"


def test_luck_is_apart_from_skill():
    rolls = [reviewed(f"bb;{roll}")[1] for roll in ("p1", "y3")]
    assert rolls[0].loss == rolls[1].loss
    assert rolls[0].luck[0] > 0 > rolls[1].luck[0]
    assert sum(rolls[0].luck) == pytest.approx(0, abs=1e-9)


def test_a_decision_is_judged_on_what_the_mover_knew():
    costs = [reviewed(f"w;wr;r1;reveal winner {c}", setup=LAST_STRETCH)[1].loss for c in "rb"]
    assert costs[0] == costs[1]


def test_a_review_copes_with_rewritten_piles():
    moves = "wb;Ann: wr;pile winner Ann red;r1"
    assert [d.played.move.racer for d in reviewed(moves, setup=LAST_STRETCH)[:2]] == ["blue", "red"]


def test_a_review_during_the_game_keeps_rivals_cards_secret():
    assert reviewed("me Bo;wr;bb") == reviewed("me Bo;wp;bb")


def test_a_player_with_no_chance_left_still_makes_mistakes():
    (decision,) = reviewed("coins Bo 90;bp", setup=BLUE_LEADS)
    assert decision.loss.chance < 0.001
    assert decision.grade == "blunder"


def test_a_wrong_try_is_refuted_without_naming_the_best_move():
    view = game(setup=BLUE_LEADS).view
    advice = advise(view, depth=QUICK_DEPTH)
    assert try_move(view, advice, advice.moves[0].move)[:3] == (advice.moves[0].move, Loss(0), "")
    wrong = try_move(view, advice, Bet("red"))
    assert not wrong.right
    assert wrong.refutation.startswith("Red is a long shot")
    assert "another ticket" in wrong.refutation and "blue" not in wrong.refutation


def test_the_experts_own_moves_grade_clean():
    setup = Setup(("Ann", "Bo"), ("expert", "expert"), position=parse_position(NEAR_THE_END))
    played = Typist(setup.start(chance=Random(1)))
    while turn := played.bot_turn():
        played.play_bot(turn)
    assert {decision.loss for decision in review(played.steps, played.view)} == {Loss(0)}


def test_the_plot_falls_with_a_mistake():
    first, bad = reviewed("bb;bp", setup=BLUE_LEADS + " rolled:r,y,g")
    assert bad.grade in ("mistake", "blunder")
    assert bad.win_chances[1] - first.win_chances[1] < -bad.loss.chance / 3 < 0


def slip(idea, coins, seat=0, number=1):
    return SimpleNamespace(
        number=number, seat=seat, idea=idea, loss=Loss(coins), before=state().view()
    )


def test_weak_spots_are_the_three_costliest_ideas_that_were_missed_more_than_once():
    slips = [
        *[slip("ticket first", 1.5)] * 5,
        slip("ticket first", 0.1),
        slip("sure coin", 9),
        *[slip("count the finish", 5, number=it) for it in (7, 9)],
        *[slip("hold your cards", 1, number=it) for it in (2, 4)],
        *[slip("busy tile", 0.6)] * 2,
        *[slip("no gifts", 0.4, seat=1)] * 2,
    ]
    assert weak_spots(slips, 0) == [
        "You misjudged the finish twice (count the finish): 10.0 coins, at moves 7 and 9.",
        "You passed up a good ticket 5 times (ticket first): 7.5 coins in all.",
        "You spent a card too soon twice (hold your cards): 2.0 coins, at moves 2 and 4.",
    ]
    assert weak_spots(slips, 1) == []


def test_the_command_gives_reasons_ideas_and_weak_spots(cli):
    moves = "pile winner Bo b, Bo r, Bo g, Bo y, Bo p;bp;br;by;br"
    Path("game.camel").write_text(record(moves, "Ann, Bo", BLUE_LEADS + " rolled:r,y,g"))
    (report,) = cli("review", "game.camel", "--json").objects
    (weak_spot,) = report["players"][1]["habits"]
    assert weak_spot.startswith("Bo took the wrong ticket twice")
    move = report["moves"][1]
    assert move["idea"] == "price the ticket"
    assert "another ticket" in move["why"] and "Blue" in move["best_why"].title()
    printed = cli("review", "game.camel", "--all").out
    assert all(it in printed for it in (weak_spot, move["best_why"], move["idea"]))


def test_a_review_agrees_with_the_advice():
    for decision in reviewed("me Ann;+9;bb;wb;r1;bg;lr;y2", setup=NEAR_THE_END)[::4]:
        advice, view = advise(decision.before, depth=QUICK_DEPTH), decision.before
        assert decision.played in advice.moves
        assert decision.best == advice.moves[0]
        assert decision.best_why == explain(view, advice, decision.best)


def test_playing_on_keeps_the_table_and_deals_the_rivals_cards_anew():
    moves = "wr;w{};+5;r2;bb;l{};bg;y1"
    views = [game(moves.format(*hand) + ";me Ann").view for hand in ("rg", "bp")]
    one, other = (Typist(play_on(view, Random(1))) for view in views)
    assert one.text == other.text
    assert read_game(one.text.encode(), "").began_midway
    assert [player.bot for player in one.view.players] == [None, "expert", "expert", "expert"]
    assert [player[:6] for player in one.view.players] == [it[:6] for it in views[0].players]
    assert one.view._replace(players=()) == views[0]._replace(players=(), past=None)
    assert all(card.racer for card in read(one.text).state.cards)
    assert list(review(one.steps, one.view)) == []


def test_a_retry_shows_the_history_as_the_mover_knew_it():
    def colours(moves):
        steps = game(moves, setup=LAST_STRETCH).steps.as_known_to(1)
        return [step.entry.action.racer for step in steps[:2]]

    assert colours("wr;lb;r1") == [None, "blue"]
    assert colours("wr;lb") == [None, None]


def test_a_face_down_card_is_given_no_colour_and_no_blame():
    setup = "10:p 11:k,b 12:w 15:y,r,g rolled:grey"
    decision = reviewed("coins Bo 20;Ann: winner green", setup=setup)[0]
    assert decision.action == decision.played.move == PlayCard("winner", None)
    assert "face-down" in decision.why and not decision.loss.costly


def test_a_move_is_judged_by_what_was_known_of_the_rivals_then():
    early, later = reviewed("bb"), reviewed("bb;r1;Bo: g1;Bo: y1;style Cy expert")
    assert early[0] == later[0]
    assert later[1].expected < later[3].expected
