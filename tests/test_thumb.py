from random import Random

from camel_tui.bots.arena import Tournament, play_game, positions
from camel_tui.cli import thumb
from camel_tui.coach.thumb import pick, scores
from camel_tui.lab import thumb_study as study
from camel_tui.notation.positions import parse_position
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_position


def test_the_rule_is_right_on_every_layout(cli, no_workers):
    assert cli("thumb", "--verify", "--json").objects == [
        {"fresh": {"right": 3060, "total": 3060}, "partial": {"right": 91800, "total": 91800}}
    ]


def test_the_fit_finds_the_rule(cli):
    assert cli("thumb", "--fit", "--json").objects == [
        {"weights": [2, 2, 1], "right": 3060, "total": 3060}
    ]


def test_scores_of_a_part_rolled_leg():
    position = parse_position("2:blue,green,orange 3:yellow 5:white rolled:o,y,w edition:1")
    assert {score.racer: score.total for score in scores(position)} == {
        "white": 6, "yellow": None, "orange": 6, "green": 6, "blue": 4,
    }  # fmt: skip
    assert pick(position) == "orange"


def test_the_one_tie_that_a_rolled_leader_wins(cli):
    position = "1:blue,green,orange,yellow 6:white rolled:white edition:1"
    (answer,) = cli("thumb", position, "--json").objects
    assert answer["pick"] == answer["exact"] == "white"
    assert answer["scores"]["white"] == answer["scores"]["yellow"] == 8
    table = cli("thumb", position).out
    assert "2·1 + 2·3 + 0" in table
    assert "2·(6 - 2)" in table  # a real minus sign would not survive a pipe on Windows


def test_the_study_measures_the_same_rule_and_improves_on_it():
    dice = Random(1)
    first = study.Sample([throw_position(Edition.FIRST, dice) for _ in range(40)])
    second = study.Sample([throw_position(Edition.SECOND, dice) for _ in range(200)])
    assert first.judge(study.ORIGINAL).right > 0.95
    original, better = second.judge(study.ORIGINAL), study.improve(second, ("rides a crazy camel",))
    assert original.right < second.judge(better).right
    assert original.cost_of_a_miss > 0


def test_the_study_is_scored_on_other_games_than_it_was_fitted_on(cli, no_workers, monkeypatch):
    monkeypatch.setattr(study, "MOST_EXTRA_TERMS", 0)
    (found,) = cli("thumb", "--study", 2, "--json").objects
    games = [play_game(Tournament(thumb._STUDY_BOTS, 1), number) for number in range(2)]
    assert [found["fitted_on"], found["tested_on"]] == [len(positions(game)) for game in games]
    assert found["original"]["rule"] == study.ORIGINAL
    assert 0.5 < found["original"]["right"] <= 1
