"""The cache, even when it is damaged, and the reviews that it keeps."""

import os
import shutil

import pytest

from camel_tui.analysis import review as analysis
from camel_tui.archive import reviews
from camel_tui.storage.cache import Shelf
from tests.support import LAST_STRETCH, game

SHELF = Shelf("pairs", tuple, version=lambda: "1")


def test_a_value_of_another_version_is_found_only_if_that_is_asked_for():
    SHELF.put("key", (1, 2))
    later = SHELF._replace(version=lambda: "2")
    assert (SHELF.get("key"), later.get("key"), SHELF.get("other")) == ((1, 2), None, None)
    assert later.get("key", any_version=True) == (1, 2)


def test_no_bad_byte_changes_a_value_or_touches_another(home):
    SHELF.put("key", (1, 2))
    SHELF.put("other", (3, 4))
    sound = (path := home / "cache" / "pairs" / "key").read_bytes()
    for at in range(len(sound)):
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]):
            path.write_bytes(damaged)
            assert SHELF.get("key") in (None, (1, 2))
    assert SHELF.get("other") == (3, 4)


def test_it_may_be_deleted_at_any_time_or_have_nowhere_to_be(home):
    SHELF.put("key", (1, 2))
    shutil.rmtree(home / "cache")
    SHELF.put("other", (3, 4))
    assert (SHELF.get("key"), SHELF.get("other")) == (None, (3, 4))
    shutil.rmtree(home / "cache")
    (home / "cache").touch()
    SHELF.put("key", (1, 2))
    assert SHELF.get("key") is None


def test_the_oldest_values_make_room(home):
    for age, key in enumerate("abc"):
        SHELF.put(key, ())
        os.utime(home / "cache" / "pairs" / key, (age, age))
    SHELF._replace(room=2).put("d", ())
    assert [key for key in "abcd" if SHELF.get(key) == ()] == ["b", "c", "d"]


@pytest.fixture
def decided(monkeypatch):
    """The numbers of the moves that were not found in the cache."""
    calls, decide = [], analysis.decide
    monkeypatch.setattr(analysis, "decide", lambda it: calls.append(it.number) or decide(it))
    return calls


def review(played):
    return list(reviews.reviewed(played.steps, played.view))


def test_a_kept_review_is_the_same_as_a_new_one(decided):
    moves = "wr;+14;by;lb;r1"
    first, again = (review(game(moves, setup=LAST_STRETCH)) for _ in range(2))
    assert (again, decided) == (first, [1, 2, 3, 4, 5])
    assert [type(it.best.proof) for it in again] == [type(it.best.proof) for it in first]


def test_a_move_is_reviewed_once_as_its_game_grows_and_again_when_an_earlier_one_changes(decided):
    for moves in ("bb", "bb;r2", "bb;r2;by", "bb;r2;by;undo;bg", "bb;r2;by", "bb;r1;by"):
        review(game(moves))
    assert decided == [1, 2, 3, 3, 2, 3]


def test_the_standings_after_a_move_are_worked_out_once(monkeypatch):
    asked, standings = [], analysis.standings
    monkeypatch.setattr(analysis, "standings", lambda it: asked.append(it) or standings(it))
    assert len(review(game("bb;r2;by"))) == len(asked) == 3


def test_a_review_that_was_dropped_keeps_what_it_had(decided):
    next(reviews.reviewed((played := game("bb;r2")).steps, played.view))
    assert (len(review(played)), decided) == (2, [1, 2])


def test_reviews_that_are_under_way_together_share_their_work(decided):
    played = game("bb;r2;by;g1")
    next(in_idle_time := reviews.review_ahead(played.text.encode()))
    assert (len(review(played)), list(in_idle_time), decided) == (4, [2, 3, 4], [1, 2, 3, 4])


def test_turning_up_a_card_has_only_its_own_players_moves_judged_again(decided):
    moves = "me Ann;by;w;bg;Cy: bp;Bo: bb;Ann: r1"
    hidden = review(game(moves, "Ann, Bo, Cy", LAST_STRETCH))
    decided.clear()
    shown = review(game(f"{moves};reveal winner red", "Ann, Bo, Cy", LAST_STRETCH))
    assert decided == [3, 6] and shown[-1].win_chances != hidden[-1].win_chances


def test_one_viewers_review_is_not_shown_to_another():
    played = game("wr;lb", players="Ann, Bo")
    assert [it.action.racer for it in review(played)] == ["red", None]
    played.keyboard.wants_advice = False
    assert [it.action.racer for it in review(played)] == [None, None]


def test_the_expert_changes_with_its_code_and_weights_but_not_a_comment(tmp_path, monkeypatch):
    def digest_after(name, text):
        (path := tmp_path / "package" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return reviews.expert_digest.__wrapped__()

    monkeypatch.setattr(reviews, "_PACKAGE", tmp_path / "package")
    first = digest_after("expert/features/inputs.py", "x = 1  # one")
    assert digest_after("expert/features/inputs.py", "# Why.\n\nx = 1") == first
    assert digest_after("ui/app.py", "x = 1") == first
    changes = ("expert/features/inputs.py", "expert/weights.npz", "new/module.py")
    assert len({first, *(digest_after(name, "x = 2") for name in changes)}) == 4


def test_what_is_reviewed_during_a_game_serves_its_finish_and_shows_no_card_sooner(decided):
    played = game("me Ann", "Ann, Bo", LAST_STRETCH)
    for move in ("by", "lg", "wb", "y1"):
        played.enter(move)
        list(reviews.review_ahead(played.text.encode()))
    assert decided == [2, 3, 4, 5]
    assert review(played)[1].action.racer is None
    decided.clear()
    played.enter("r1")
    assert (review(played)[1].action.racer, decided) == ("green", [6])


def test_at_a_real_table_each_move_is_reviewed_once_as_soon_as_its_cards_are_known(decided):
    played = game("me Ann", "Ann, Bo, Cy", LAST_STRETCH)
    for line in ("by", "w", "l", "bg", "bb", "bp", "r1", "reveal winner r", "reveal loser y"):
        played.enter(line)
        list(reviews.review_ahead(played.text.encode()))
    assert decided == [2, 5, 8, 3, 6, 4, 7]
    assert (len(review(played)), len(decided)) == (7, 7)
