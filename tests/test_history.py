import pytest

from camel_tui.errors import CamelError
from camel_tui.storage import history as limits
from camel_tui.storage.gamefile import load_game, read_game
from tests.support import DATA, cases, coins, game, state


def restarted(history):
    return read_game(history.text().encode(), "save")


def test_undo_and_redo_cross_legs_the_finish_and_restarts():
    history = read_game(cases("games")[1]["record"].encode(), "case")
    end, moves = history.state, len(history.steps)
    for _ in range(moves):
        history.enter("undo")
    history = restarted(history)
    assert history.state == history.start
    with pytest.raises(CamelError, match="nothing to undo"):
        history.enter("u")
    for _ in range(moves):
        history.enter("redo")
    assert history.state == end
    assert "undo" not in history.text()


def test_a_new_move_ends_redo():
    with pytest.raises(CamelError, match="nothing to redo"):
        game("bb;undo;bg").enter("redo")


def test_a_save_has_a_version_names_each_mover_and_keeps_comments():
    assert game("bb # bold;# lunch;r2").text().splitlines() == [
        "version 1",
        "players Ann, Bo, Cy, Di",
        "setup 2:purple,red,blue 3:yellow,green 14:black 16:white",
        "Ann: bet blue # bold",
        "# lunch",
        "Bo: roll red 2",
    ]


def test_a_changed_move_keeps_its_player_and_the_rest_replay():
    assert state("bb;r1;bb;change 1 bg") == state("bg;r1;bb")
    assert state("bb;Di: r1;change 2 r3") == state("bb;Di: r3")


def test_a_missed_move_is_inserted_and_the_rest_dealt_out_again():
    history = game("bb;r1;bg")
    assert history.enter("insert 2 by").change.shifts_turns
    history.enter("redeal")
    assert history.state == state("bb;by;r1;bg")
    history = restarted(history)
    history.enter("undo")
    assert history.state == state("bb;r1;bg")
    history.enter("redo")
    assert history.state == state("bb;by;r1;bg")


def test_a_move_entered_twice_is_deleted():
    assert state("bb;bb;r1;bg;delete 2;redeal") == state("bb;r1;bg")


def test_a_move_made_illegal_is_kept_and_comes_back():
    history = game("r1;g2;bb")
    story = history.enter("change 1 g1").recount(None)
    assert "move 2 is skipped, since the green die is already out" in story
    assert read_game(history.export().encode(), "export").state == history.state
    history = restarted(history)
    history.enter("change 1 y1")
    assert history.state == state("y1;g2;bb")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("delete 3", "no move 3"),
        ("change 0 bb", "no move 0"),
        ("change 2 r2", "already out"),
        ("insert 1 undo", "takes a move"),
        ("redeal", "must follow a mend"),
    ],
)
def test_a_bad_mend_changes_nothing(line, why):
    history = game("r1;bb")
    with pytest.raises(CamelError, match=why):
        history.enter(line)
    assert history.text() == game("r1;bb").text()


def test_limits_on_moves_and_mends(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 2)
    monkeypatch.setattr(limits, "MAX_MENDS", 1)
    with pytest.raises(CamelError, match="at most 2 moves"):
        game("bb;bb;bb")
    with pytest.raises(CamelError, match="mended 1 times"):
        game("bb;change 1 bg;change 1 by")


def test_a_save_of_format_version_1_opens_whole():
    history = load_game(DATA / "version_1.camel")
    table = history.state
    assert history.text() == (DATA / "version_1.camel").read_text("utf-8")
    assert (table.me, table.leg, table.mover.name, coins(table)) == (0, 2, "李明", [3, 3, 3])
    assert [player[2:] for player in table.players] == [
        ((), 2, 1, 10, None),
        ((("green", 5),), 0, 0, 7, None),
        ((("blue", 5), ("blue", 3)), 1, None, None, "steady"),
    ]
    assert [card[:3] for card in table.cards] == [
        (1, "loser", "purple"), (2, "winner", None), (0, "winner", "red"),
    ]  # fmt: skip
    assert history.can_redo
