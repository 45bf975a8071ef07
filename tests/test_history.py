import pytest

from camel_tui.errors import CamelError
from camel_tui.game import history as limits
from tests.support import DATA, cases, coins, game, history, read, state


def restarted(played):
    return read(played.text())


def test_undo_and_redo_cross_legs_the_finish_and_restarts():
    played = read(cases("games")[1]["record"])
    end, moves = played.state, len(played.steps)
    for _ in range(moves):
        played.enter("undo")
    played = restarted(played)
    assert played.state == played.start
    with pytest.raises(CamelError, match="nothing to undo"):
        played.enter("u")
    for _ in range(moves):
        played.enter("redo")
    assert played.state == end


def test_a_new_move_ends_redo():
    with pytest.raises(CamelError, match="nothing to redo"):
        history("bb;undo;bg").enter("redo")


def test_a_save_has_a_version_names_each_mover_and_keeps_comments():
    assert history("bb # bold;# lunch;r2").text().splitlines() == [
        "version 3",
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
    played = history("bb;r1;bg")
    assert game("bb;r1;bg").enter("insert 2 by").shifts_turns
    played.enter("insert 2 by")
    played.enter("redeal")
    assert played.state == state("bb;by;r1;bg")
    played = restarted(played)
    played.enter("undo")
    assert played.state == state("bb;r1;bg")
    played.enter("redo")
    assert played.state == state("bb;by;r1;bg")


def test_a_move_entered_twice_is_deleted():
    assert state("bb;bb;r1;bg;delete 2;redeal") == state("bb;r1;bg")


def test_a_move_made_illegal_is_kept_and_comes_back():
    played = history("r1;g2;bb")
    played.enter("change 1 g1")
    story = game("r1;g2;bb").enter("change 1 g1").story
    assert "move 2 is skipped, since the green die is already out" in story
    assert read(played.export()).state == played.state
    played = restarted(played)
    played.enter("change 1 y1")
    assert played.state == state("y1;g2;bb")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("delete 3", "no move 3"),
        ("change 0 bb", "no move 0"),
        ("change 2 r2", "already out"),
        ("insert 1 undo", "takes a move"),
        ("redeal", "must follow a fix"),
    ],
)
def test_a_bad_mend_changes_nothing(line, why):
    played = history("r1;bb")
    with pytest.raises(CamelError, match=why):
        played.enter(line)
    assert played.text() == history("r1;bb").text()


def test_limits_on_moves_and_mends(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 2)
    monkeypatch.setattr(limits, "MAX_MENDS", 1)
    with pytest.raises(CamelError, match="at most 2 moves"):
        history("bb;bb;bb")
    with pytest.raises(CamelError, match="at most 1 fixes"):
        history("bb;change 1 bg;change 1 by")


def test_a_save_of_format_version_1_opens_whole():
    played = read((DATA / "version_1.camel").read_bytes())
    table = played.state
    assert played.lines == (DATA / "version_1.camel").read_text("utf-8").splitlines()[1:]
    assert (table.me, table.leg, table.mover.name, coins(table)) == (0, 2, "李明", [3, 3, 3])
    assert [player[2:7] for player in table.players] == [
        ((), 2, 1, 10, None),
        ((("green", 5),), 0, 0, 7, None),
        ((("blue", 5), ("blue", 3)), 1, None, None, "steady"),
    ]
    assert [card[:3] for card in table.cards] == [
        (1, "loser", "purple"), (2, "winner", None), (0, "winner", "red"),
    ]  # fmt: skip
    assert played.can_redo
