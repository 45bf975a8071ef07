"""Progress over the saved games, and the lessons that it is made of."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from camel_tui.analysis import review as analysis
from camel_tui.archive import lessons
from camel_tui.archive.lessons import LESSONS, Lessons
from camel_tui.coach.progress import Scorecard, careers
from camel_tui.coach.puzzles import KINDS
from camel_tui.game.forks import play_on
from camel_tui.storage.files import digest
from tests.support import ANN_ERRS, LAST_STRETCH, Typist, game, save_game

pytestmark = pytest.mark.usefixtures("reviews_here")


def progress(cli, *flags):
    (found,) = cli("progress", "--json", *flags).objects
    return found


def test_without_games_there_is_nobody(cli):
    assert progress(cli) == {"players": [], "bots": [], "waiting": 0}


def test_progress_agrees_with_the_reviews_and_counts_only_finished_games(cli):
    first, second = save_game("first", ANN_ERRS), save_game("second", "br;r1")
    os.utime(first, (1, 1))
    save_game("unfinished", "by")
    save_game("damaged", "nonsense")
    ann, bo = sorted(progress(cli)["players"], key=lambda it: it["name"])
    assert [(it["name"], it["games"], it["wins"]) for it in (ann, bo)] == [
        ("Ann", 2, 1),
        ("Bo", 2, 1),
    ]
    own = [cli("review", path, "--json").objects[0]["players"][0] for path in (first, second)]
    assert ann["history"] == pytest.approx([it["coins_lost"] for it in own])
    assert ann["coins_lost_per_game"] == pytest.approx(sum(ann["history"]) / 2)
    assert ann["luck_per_game"] == pytest.approx(sum(it["luck"] for it in own) / 2)
    assert sum(ann["by_kind"].values()) == pytest.approx(ann["coins_lost_per_game"])
    assert ann["by_kind"]["bet"] > 1 and ann["by_kind"]["ally"] == 0
    assert 1 < sum(it["coins"] for it in ann["by_idea"]) <= ann["coins_lost_per_game"] + 1e-9


def test_a_bot_is_kept_apart_from_a_person_of_its_name(cli):
    save_game("person", "br;r1")
    save_game("bot", "bot Bo roller;br;r1")
    save_game("handed back", "bot Bo roller;br;r1;bot Bo none")
    found = progress(cli)
    assert sorted((it["name"], it["games"]) for it in found["players"]) == [("Ann", 3), ("Bo", 1)]
    assert [(it["name"], it["bot"], it["games"]) for it in found["bots"]] == [("Bo", "roller", 2)]


def test_names_match_in_any_case_and_the_best_by_the_move_comes_first():
    def card(name, moves, lost):
        return Scorecard(name, None, False, moves, dict.fromkeys(KINDS.values(), lost / 5), 0)

    found = careers([card("Idle", 0, 0), card("Bo", 5, 5), card("ann", 20, 9), card("Ann", 20, 7)])
    assert [(it.name, it.wasted_per_move) for it in found] == [
        ("Ann", pytest.approx(0.4)),
        ("Bo", 1),
        ("Idle", 0),
    ]


def test_the_costliest_ideas_come_first_and_say_whether_they_shrink():
    def card(tickets, tiles):
        by_idea = {"ticket first": tickets, "busy tile": tiles, "no longer an idea": 9}
        return Scorecard("Ann", None, False, 9, {}, 0, by_idea=by_idea)

    games = [card(5, 0), card(4, 3), card(1, 2), card(2, 0)]
    (career,) = careers([Scorecard("Ann", None, False, 9, {}, 0), *games])
    assert [(it.name, it.coins, it.earlier, it.lately, it.trend) for it in career.by_idea] == [
        ("ticket first", 3, 4.5, 1.5, "shrinking"),
        ("busy tile", 1.25, 1.5, 1, "steady"),
    ]
    assert careers(games[::-1])[0].by_idea[0].trend == "growing"
    assert careers(games[:3])[0].by_idea[0].trend is None


def test_the_game_files_stay_the_truth(cli, home):
    path = save_game("game", ANN_ERRS)
    before = progress(cli)
    assert not Lessons(unfinished=False).due()
    shutil.rmtree(home / "cache")
    assert progress(cli, "--no-wait") == {"players": [], "bots": [], "waiting": 1}
    assert progress(cli) == before
    save_game("game", "br;r1")
    assert progress(cli) != before
    path.unlink()
    assert progress(cli)["players"] == []


def test_another_experts_figures_stand_and_are_replaced_after_new_games(cli, monkeypatch):
    old = save_game("old", ANN_ERRS)
    before = progress(cli)
    monkeypatch.setattr(lessons, "LESSONS", lessons.LESSONS._replace(version=lambda: "another"))
    assert progress(cli, "--no-wait") == before | {"waiting": 1}
    older, oldest = save_game("older", "br;r1"), save_game("oldest", "r1")
    os.utime(older, (2, 2))
    os.utime(oldest, (1, 1))
    order, learn = [], lessons.learn
    monkeypatch.setattr(lessons, "learn", lambda path: order.append(path) or learn(path))
    assert (progress(cli)["players"][0]["games"], order) == (3, [older, oldest, old])


def test_a_game_that_was_reviewed_is_not_judged_again(cli, monkeypatch):
    cli("review", save_game("game", ANN_ERRS))
    monkeypatch.setattr(analysis, "decide", pytest.fail)
    assert len(progress(cli)["players"]) == 2


def test_playing_on_is_no_game_and_a_die_taken_back_is_marked(cli):
    last_moment = game("by", "Ann, Bo", LAST_STRETCH).view
    played_on = Typist(play_on(last_moment, Random(1)))
    while not played_on.view.over:
        played_on.enter("roll")
    save_game("played on", "").write_text(played_on.text)
    assert progress(cli)["players"] == []
    save_game("clean", "bot Bo roller;br;r1")
    save_game("again", "bot Bo roller;y1;undo;br;r1")
    save_game("a slip at a real table", "y1;undo;br;r1")
    ann = next(it for it in progress(cli)["players"] if it["name"] == "Ann")
    assert (ann["games"], ann["taken_back"]) == (3, 1)


def test_a_machine_with_many_cores_loads_only_a_few_engines(cli, monkeypatch):
    asked_for = []
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr(
        "camel_tui.archive.lessons.workers",
        lambda cores, **_: asked_for.append(cores) or ThreadPoolExecutor(1),
    )
    save_game("game", "br;r1")
    assert cli("progress", "--json").code == 0
    assert asked_for == [4]


def test_luck_that_an_earlier_release_kept_as_a_chance_is_shown_in_coins(cli):
    game = digest(save_game("game", ANN_ERRS).read_bytes())
    lost = dict.fromkeys(KINDS.values(), 1.5)
    earlier = [[["Ann", None, False, 2, lost, 0.12, False, {}]], [], [], None]
    LESSONS._replace(version=lambda: "earlier").put(game, earlier)
    (ann,) = cli("progress", "--json", "--no-wait").objects[0]["players"]
    assert (ann["coins_lost_per_game"], ann["luck_per_game"]) == pytest.approx((7.5, 3))
