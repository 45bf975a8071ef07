"""The core, with no screen: edits, several lines, what-if, dice, bots, and what a save keeps."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from camel_tui.errors import CamelError
from camel_tui.game import RefusedLineError, Setup, journal, read_game, timeline
from camel_tui.notation.board_fields import format_fields, parse_fields
from camel_tui.notation.words import MAX_LINE
from camel_tui.rules.editions import Edition
from tests.support import DATA, coins, game, read, record, state


def restarted(played):
    return read_game(played.text.encode(), "save")


def edit(played, **changes):
    return played.edit(parse_fields(format_fields(played.view)._replace(**changes), played.view))


def test_a_board_edit_is_one_step_and_one_undo_also_after_a_restart():
    played = game("bb")
    edit(played, leg="3", turn=3, rolled="red")
    edited, played = played.view, restarted(played)
    assert (played.view, len(played.steps), edited.leg) == (edited, 2, 3)
    assert read(played.export()).state == read(played.text).state
    assert (played.text[:9], played.export()[:9]) == ("version 2", "version 1")
    played.enter("undo")
    played = restarted(played)
    assert played.view == game("bb").view
    played.enter("redo")
    assert played.view == edited
    played.enter("delete 2")
    assert played.view == game("bb").view


def test_a_save_stays_in_version_1_while_it_can():
    played = game("me Ann;bot Bo roller;bb;wr;r1")
    edit(played, leg="3")
    played.enter_all(["Bo: lr", "delete 5", "insert 3 Bo: lg"])
    assert played.text.startswith("version 1\n")


def test_an_edit_keeps_the_colours_that_it_cannot_show():
    played = game("me Ann;Bo: wr;Bo: wg;Cy: wp")
    edit(played, piles=["Bo ?, Cy ?", ""])
    assert [card.racer for card in read(played.text).state.cards] == ["red", "purple"]


def test_a_save_of_format_version_2_opens_whole():
    text = (DATA / "version_2.camel").read_text("utf-8")
    history = read(text)
    table = history.state
    assert (history.text(), history.seed, history.can_redo) == (text, "friday-7", True)
    assert (len(history.steps), table.leg, table.mover.name) == (5, 2, "Jo Ann")
    assert coins(table) == [9, 3, 3]
    assert [card[:3] for card in table.cards] == [(2, "loser", "red"), (2, "winner", None)]
    history.enter("undo")
    assert [card[:3] for card in history.state.cards] == [(2, "winner", "red")]


@pytest.mark.parametrize("line", ["join 0", "join 2", "join 9", "forget 1 Ann red", "seed 4"])
def test_a_version_2_line_out_of_place_is_refused(line):
    with pytest.raises(CamelError, match=r"must follow|at the start"):
        game("wr;coins Bo 4").enter(line)


def test_several_lines_are_played_all_or_none():
    played, saves = game(), []
    played.on_change = lambda: saves.append(played.text)
    with pytest.raises(RefusedLineError, match="line 3: the red die is already out"):
        played.enter_all(["r2", "", "r1", "bb"])
    with pytest.raises(RefusedLineError, match="at most 1,000 lines"):
        played.enter_all(["bb", "undo"] * 50_000)
    assert (played.view, saves) == (game().view, [])
    assert played.enter_all(["r2", "# hm", "bb", ""]).story == "Bo takes the blue 5 ticket"
    assert saves == [game("r2;# hm;bb").text]


def test_what_if_saves_nothing_and_its_finish_turns_up_no_secret():
    played = game("me Ann;bb;wr")
    played.on_change, before = pytest.fail, played.view
    played.what_if = True
    played.enter_all(["setup 16:r 1:b,g,y,p,k,w", "r1"])
    assert (played.view.over, played.view.cards[0].racer) == (True, None)
    assert played.text == game("me Ann;bb;wr").text
    played.what_if = False
    assert played.view == before


def test_seeded_dice_outlast_undo_and_a_restart_and_stay_out_of_sight():
    def rolls(played, count=12):
        return [played.enter("roll").story for _ in range(count)]

    setup = Setup(("Ann", "Bo"), seed="7")
    played = setup.start()
    thrown = rolls(played)
    assert thrown == rolls(setup.start()) != rolls(setup._replace(seed="8").start())
    played.enter_all(["undo"] * 12)
    played.what_if = True
    assert rolls(played) != thrown
    played.what_if = False
    assert played.preview("roll") == "The app throws the die for Ann"
    assert rolls(restarted(played)) == thrown
    assert "seed" not in played.export()
    with pytest.raises(CamelError, match="the app throws the dice"):
        played.enter("r1")


def test_bots_move_only_on_the_table_that_they_thought_about():
    played = Setup(("Me", "R", "L"), (None, "roller", "leader"), me=0).start()
    played.bots_play = True
    played.enter("bb")
    with pytest.raises(CamelError, match="wait for R"):
        played.enter("bg")
    stale = played.bot_turn()
    played.enter("coins Me 4")
    assert played.play_bot(stale) is None
    while turn := played.bot_turn():
        played.play_bot(turn)
    assert len(played.steps) == 4
    played.enter("undo")
    assert len(played.steps) == 1


def test_a_note_cannot_hide_a_second_line():
    played = game()
    with pytest.raises(CamelError, match="more than one line"):
        played.enter("bb # first\nr2")
    played.enter("bb # first\r\n")
    assert played.text.endswith("Ann: bet blue # first\n")


def test_the_longest_pile_is_saved_in_a_line_that_reads_back():
    names = [f"{'N' * 23}{letter}" for letter in "abcdefgh"]
    cards = [(seat, racer) for seat in range(8) for racer in Edition.SECOND.racers]
    played = game(players=", ".join(names))
    played.enter("pile winner " + ", ".join(f"{seat} {racer}" for seat, racer in cards))
    assert max(map(len, played.text.splitlines())) <= MAX_LINE
    by_name = "pile winner " + ", ".join(f"{names[seat]} {racer}" for seat, racer in cards)
    assert read(played.text).state == state(by_name, ", ".join(names))


def test_a_full_file_refuses_more_but_opens(monkeypatch):
    monkeypatch.setattr(journal, "MAX_FILE_BYTES", 120)
    played = game("bb;bg;by")
    with pytest.raises(CamelError, match="full"):
        played.enter("bp")
    assert len(played.steps) == 3


WORDS = (
    "roll bet boost ally winner loser reveal allies on off me setup coins turn leg tickets pyramid "
    "owner partners pile bot change insert delete redeal undo redo players version join forget "
    "seed random Ann Bo: red k grey 0 1 3 7 99999 -1 ² ٣ + - − , : # ? r2 bb w rolled: edition:1 "
    "2:red 5:+ \x00 \ud800 \n \r \x85 \ufeff"
).split(" ")
SOUND = (
    "r1;g2;roll;bb;+9;wr;lr;Bo: wr;Bo: lg;Cy: w;pile winner Bo red;pile loser;coins Bo 4;turn Cy;"
    "leg 2;setup random;setup 16:r 1:b,g,y,p,k,w;reveal winner b"
).split(";")
MENDS = st.tuples(st.sampled_from(["change", "insert"]), st.integers(1, 9), st.sampled_from(SOUND))
LINES = st.one_of(
    st.sampled_from([*SOUND, "undo", "redo", "redeal", "join 1", "join 2", "delete 3", "delete 6"]),
    MENDS.map(lambda mend: "{} {} {}".format(*mend)),
    st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join),
    st.text(max_size=20).map("bb #{}".format),
)


@given(st.lists(LINES, max_size=25), st.booleans())
@settings(max_examples=200)
def test_whatever_is_accepted_reopens_to_the_same_game(lines, hidden):
    played = read_game(record("bot Bo roller;bb;wr;r1;+7;w").encode(), "game")
    played.hidden, played._chance = hidden, Random(0)
    for line in lines:
        before = played.text
        try:
            played.enter(line)
        except CamelError as error:
            assert (str(error).isprintable(), played.text) == (True, before)
    again = restarted(played)
    again.hidden = hidden
    for line in ("# the same", "redo", "undo", "undo"):
        for each in (played, again):
            with suppress(CamelError):
                each.enter(line)
        assert (again.text, again._history.steps) == (played.text, played._history.steps)


@pytest.mark.parametrize(
    "mend",
    [
        "change 1 Ann: +9",
        "change 1 Ann: +9;change 600 Bo: +12",
        "insert 1 Ann: +9;redeal;coins Bo 4",
        "delete 1;undo;coins Bo 4",
    ],
)
def test_opening_replays_a_game_three_times_at_most_however_it_was_mended(mend, monkeypatch):
    replayed, replay = [], timeline.replay
    monkeypatch.setattr(timeline, "replay", lambda s, es: replayed.extend(es) or replay(s, es))
    moves = ["Ann: +7", "Bo: +11", "Ann: +5", "Bo: +13"] * 500
    assert len(game(";".join([*moves, *[mend] * 100])).steps) >= 2000
    assert len(replayed) < 2 * 2400


def test_a_bad_line_after_many_mends_is_still_named():
    with pytest.raises(CamelError, match="line 204: the red die is already out"):
        game("r1;" + "insert 1 coins Bo 4;leg 1;" * 100 + "r2")
