"""Progress over the saved games, and the lessons that it is made of."""

import os

import pytest

from camel_tui.analysis import review as analysis
from camel_tui.coach.progress import Scorecard, careers
from camel_tui.coach.puzzles import KINDS
from camel_tui.storage import reviews
from camel_tui.storage.database import database
from camel_tui.storage.lessons import Lessons
from camel_tui.storage.saves import load_game
from tests.support import ANN_ERRS, save_game


def progress(cli):
    (found,) = cli("progress", "--json").objects
    return found


def test_without_games_there_is_nobody(cli):
    assert progress(cli) == {"players": [], "bots": []}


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
    assert [(it.name, it.coins_lost_per_move) for it in found] == [
        ("Ann", pytest.approx(0.4)),
        ("Bo", 1),
        ("Idle", 0),
    ]


def test_the_game_files_stay_the_truth(cli, monkeypatch):
    path = save_game("game", ANN_ERRS)
    before = progress(cli)
    assert not Lessons(unfinished=False).waiting
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "expert_digest", lambda: "another")
        assert Lessons(unfinished=False).waiting == [path]
    database().path.write_bytes(b"damaged" * 99)
    run = cli("progress", "--json")
    assert (run.objects, "set aside" in run.err) == ([before], True)
    save_game("game", "br;r1")
    assert progress(cli) != before
    path.unlink()
    assert progress(cli)["players"] == database().read("SELECT * FROM lessons") == []


def test_a_game_that_was_reviewed_needs_no_more_work(cli, monkeypatch):
    path = save_game("game", ANN_ERRS)
    path.write_text(load_game(path).text)  # as the app spells it
    list(reviews.reviewed(load_game(path)))
    monkeypatch.delattr(analysis, "review")
    assert not Lessons(unfinished=False).waiting
    assert len(progress(cli)["players"]) == 2
