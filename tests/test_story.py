"""Each figure of a story is checked against the review, or against the rules."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from camel_tui.analysis.review import decide, moments
from camel_tui.analysis.story import RunningScore, tell_story
from camel_tui.analysis.story.feats import feats_of
from camel_tui.analysis.totals import totals_by_seat
from camel_tui.archive.reviews import reviewed
from camel_tui.bots.arena import play_from
from camel_tui.bots.strategies import BOTS
from camel_tui.expert.lines import finish
from camel_tui.game.secrets import SeenSteps
from camel_tui.notation.prose import percent
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Bet, Roll
from camel_tui.rules.scoring import card_payouts
from tests.support import ANN_ERRS, LAST_STRETCH, history, save_game, state

pytestmark = pytest.mark.usefixtures("quick_judge")

EIGHT = "Ann, Bo, Cy, Di, Ed, Flo, Gus, Isabella"
TABLES = ["Ann, Bo, Cy", EIGHT]


@cache
def played(players):
    """The second half of a race between simulated players."""
    start = state(players=players, setup="7:y,p 8:r 9:b,g 14:k 16:w")
    levels = ["easy", "medium", "roller", "hard"] * 2
    steps = play_from(start, [BOTS[it] for it in levels], Random(3))
    end = steps[-1].after.shown_to(None)
    return [finish(decide(it)) for it in moments(SeenSteps(steps, None, True), end)], end


def story_of(moves, players="Ann, Bo", setup=LAST_STRETCH, score=None):
    record = history(moves, players, setup)
    end = record.state.view()
    return tell_story(list(reviewed(SeenSteps(record.steps, end.seat, end.over), end)), end, score)


@pytest.mark.parametrize("players", TABLES)
def test_everybody_has_a_line_of_their_own_in_at_most_14_sentences(players):
    decisions, end = played(players)
    seats = len(end.names)
    story = tell_story(decisions, end, RunningScore(2, [2] + [0] * (seats - 1), [50] * seats))
    assert 3 <= len(story.lines) <= 14
    assert all(it.endswith(".") and ". " not in it for it in story.sentences)
    own = [it for it in story.lines if it.seat is not None]
    assert sorted(it.seat for it in own) == list(range(seats))
    assert all(end.names[it.seat] in it.text for it in own)
    assert len({re.sub("|".join([*end.names, r"\d+"]), "", it.text) for it in own}) == seats
    assert {it.number for it in story.lines} <= {None, *(it.number for it in decisions)}
    assert story.sentences[-1] == "After 2 games, Ann leads the evening, with 2 wins and 50 coins."
    assert tell_story(decisions, end).lines == story.lines[:-1]


@pytest.mark.parametrize("players", TABLES)
def test_the_turning_point_is_the_biggest_swing_with_its_odds(players):
    decisions, end = played(players)
    before, move = max(
        pairwise(decisions),
        key=lambda it: max(abs(a - b) for a, b in zip(*(d.win_chances for d in it), strict=True)),
    )
    lines = tell_story(decisions, end).lines[1:3]
    (text,) = [it.text for it in lines if it.number == move.number and "%" in it.text]
    told = zip(end.names, before.win_chances, strict=True)
    assert any(name in text and percent(chance).strip("<") in text for name, chance in told)
    if isinstance(move.action, Roll):
        chance = dict(possible_rolls(move.before.position))[move.action]
        assert f"{move.action.colour}'s {move.action.pips}" in text
        assert move is decisions[-1] or f"1 in {1 / chance:.0f}" in text


@pytest.mark.parametrize(("front", "odds"), [("15:blue 16:red", 6), ("15:red 16:blue", 9)])
def test_the_odds_of_the_finish_count_every_face_that_would_have_done_the_same(front, odds):
    story = story_of("bb;br;r2", setup=f"3:yellow 5:purple 7:green 9:black 10:white {front}")
    assert f"red's 2 ended the race (a 1 in {odds} shot)." in " ".join(story.sentences)


@pytest.mark.parametrize("players", TABLES)
def test_it_names_who_lost_least_and_who_was_luckiest(players):
    decisions, end = played(players)
    totals, sentences = totals_by_seat(decisions, end.names), tell_story(decisions, end).sentences
    best = min(totals, key=lambda it: it.coins_lost / it.decisions)
    luckiest = max(totals, key=lambda it: it.luck)
    skill = next(it for it in sentences if re.search("played best|best play|outplayed", it))
    luck = next(it for it in sentences if re.search("most luck|kindest|liked the winner", it))
    assert best.name in skill and luckiest.name in luck
    assert float(re.search(r"([\d.]+) coin", luck)[1]) == pytest.approx(luckiest.luck, abs=0.5)


@pytest.mark.parametrize("players", TABLES)
def test_a_feat_is_true_of_the_move_that_it_points_to(players):
    decisions, end = played(players)
    by_number, kinds = {it.number: it for it in decisions}, set()
    for seat in range(len(end.names)):
        for feat in feats_of(decisions, end, seat):
            move, text = by_number.get(feat.number), feat.wordings[0]
            kinds.add(feat.kind)
            if feat.kind in ("card", "early card", "nerve"):
                paid = {it[:3]: pay for it, pay in card_payouts(end, move.action.pile)}
                assert f"{paid[seat, move.action.pile, move.action.racer]} coins" in text
            elif feat.kind == "long shot":
                later = [it.before for it in decisions if it.before.leg > move.before.leg]
                assert Bet([*later, end][0].last_leg.ranking[0]) == move.action
            elif feat.kind in ("best call", "streak"):
                assert move.seat == seat and move.grade == "best"
            elif feat.kind == "miss":
                own = (it.loss.coins for it in decisions if it.seat == seat)
                assert move.loss.coins == max(own) and seat not in end.leaders
            elif feat.kind == "so close":
                assert percent(move.win_chances[seat]) in text and seat not in end.leaders
    assert len(kinds) >= 6


def test_the_picture_has_the_order_after_each_roll():
    story = story_of("y3;p1;r1")
    assert story.as_text().splitlines()[-6:] == [
        *("leg 1", "1st RRR", "2nd BBB", "3rd GGG", "4th YPP", "5th PYY")
    ]
    assert story.for_a_chat().splitlines()[-5:] == [*"🟥🟦🟩🟪🟨"]


def test_a_short_game_leaves_out_what_it_cannot_support():
    for players in ("Ann, Bo", EIGHT):
        sentences = story_of("r1", players).sentences
        assert sentences[0].startswith("Ann beat") and len(sentences) >= 3
        assert not re.search("best play|played best|%", " ".join(sentences))
    assert story_of("").lines == []


def test_a_shared_win_and_a_win_by_the_cards():
    assert story_of("y1;r1").sentences[0] == "Ann and Bo shared the win, with 4 coins each."
    assert re.search("cards.*Ann .*11 coins", story_of("wr;r1").sentences[0])


def test_a_correction_is_no_turning_point():
    assert "%" not in " ".join(story_of("by;coins Bo 40;bp;r1").sentences[1:])


def test_a_bots_moves_are_not_told_of_the_person_it_stood_in_for():
    story = story_of("by;bot Bo easy;wr;bot Bo none;bp;r1")
    assert "red" not in next(it.text for it in story.lines if it.seat == 1)


def test_a_game_in_play_is_told_so_far_and_gives_no_colour_away():
    one, other = (story_of(f"w{it};bb;bg;y1") for it in "rp")
    assert one.sentences[0].startswith("So far, in leg 1") and len(one.lines) >= 3
    assert "card on" not in one.as_text()
    assert story_of("me Bo;wr;bb;bg;y1") == story_of("me Bo;wp;bb;bg;y1")
    assert "card on" not in other.as_text()


def test_the_review_starts_with_the_story_and_the_evenings_score(cli):
    save_game("first", ANN_ERRS)
    path = save_game("second", ANN_ERRS)
    (review,) = cli("review", path, "--json").objects
    assert review["story"][0].startswith("Bo won") and "After 2 games, Bo" in review["story"][-1]
    assert " ".join(cli("review", path).out.split()).startswith(" ".join(review["story"]))


def test_the_plain_prompt_tells_it_after_the_finish(cli):
    path = save_game("game", "by;br")
    early, _, told = cli("plain", "--json", "--save-file", path, stdin="story\nr1\nstory").objects
    assert "finished" in early["error"]
    assert told["story"] == cli("review", path, "--json").objects[0]["story"]
    assert told["story"][0] in cli("plain", "--save-file", path, stdin="story").out
