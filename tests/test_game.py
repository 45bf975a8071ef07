"""The core, with no screen: edits, several lines, what-if, dice, bots, and what a save keeps."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from camel_tui.errors import CamelError
from camel_tui.game import RefusedLineError, Role, Seat, Setup, read_game, timeline
from camel_tui.game import game as limits
from camel_tui.notation.board_fields import format_fields, parse_fields
from camel_tui.rules.editions import Edition
from camel_tui.rules.style import NAMED
from tests.support import DATA, OPENING, Typist, coins, game, read, record, state


def restarted(played):
    return Typist(read_game(played.text.encode(), "save"))


def edit(played, **changes):
    return played.edit(parse_fields(format_fields(played.view)._replace(**changes), played.view))


def test_a_board_edit_is_one_step_and_one_undo_also_after_a_restart():
    played = game("bb")
    edit(played, leg="3", turn=3, rolled="red")
    edited, played = played.view, restarted(played)
    assert (played.view, len(played.steps), edited.leg) == (edited, 2, 3)
    assert read(played.export()).state == read(played.text).state
    played.enter("undo")
    played = restarted(played)
    assert played.view == game("bb").view
    played.enter("redo")
    assert played.view == edited
    played.enter("delete 2")
    assert played.view == game("bb").view


def test_an_edit_keeps_the_colours_that_it_cannot_show():
    played = game("me Ann;Bo: wr;Bo: wg;Cy: wp")
    edit(played, piles=["Bo ?, Cy ?", ""])
    assert [card.racer for card in read(played.text).state.cards] == ["red", "purple"]


def test_a_save_of_format_version_2_opens_whole():
    text = (DATA / "version_2.camel").read_text("utf-8")
    history = read(text)
    table = history.state
    assert (history.terms.seed, history.can_redo) == ("friday-7", True)
    assert history.lines == text.splitlines()[1:]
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
    played.game.on_change = lambda: saves.append(played.text)
    with pytest.raises(RefusedLineError, match="line 3: the red die is already out"):
        played.enter_all(["r2", "", "r1", "bb"])
    with pytest.raises(RefusedLineError, match="at most 1,000 lines"):
        played.enter_all(["bb", "undo"] * 50_000)
    assert (played.view, saves) == (game().view, [])
    assert played.enter_all(["r2", "# hm", "bb", ""]).story == "Bo takes the blue 5 ticket"
    assert saves == [game("r2;# hm;bb").text]


def test_what_if_saves_nothing_and_its_finish_turns_up_no_secret():
    played = game("me Ann;bb;wr")
    played.game.on_change, before = pytest.fail, played.view
    played.keyboard.begin_what_if(lambda: None)
    played.enter_all(["setup 16:r 1:b,g,y,p,k,w", "r1"])
    assert (played.view.over, played.view.cards[0].racer) == (True, None)
    assert played.text == game("me Ann;bb;wr").text
    played.keyboard.end_what_if()
    assert played.view == before


def test_seeded_dice_outlast_undo_and_a_restart_and_stay_out_of_sight():
    def rolls(played, count=12):
        return [played.enter("roll").story for _ in range(count)]

    setup = Setup(("Ann", "Bo"), seed="7")
    played = Typist(setup.start())
    thrown = rolls(played)
    assert thrown == rolls(Typist(setup.start())) != rolls(Typist(setup._replace(seed="8").start()))
    played.enter_all(["undo"] * 12)
    played.keyboard.begin_what_if(lambda: None)
    assert rolls(played) != thrown
    played.keyboard.end_what_if()
    assert played.preview("roll") == "The app throws the die for Ann"
    assert rolls(restarted(played)) == thrown
    assert "seed" not in played.export()
    with pytest.raises(CamelError, match="the app throws the dice"):
        played.enter("r1")


def test_bots_move_only_on_the_table_that_they_thought_about():
    played = Typist(Setup(("Me", "R", "L"), (None, "roller", "leader"), me=0).start(), Role.HOST)
    played.enter("bb")
    with pytest.raises(CamelError, match="wait for R"):
        played.enter("bg")
    stale = played.bot_turn()
    played.enter("coins Me 4")
    played.play_bot(stale)
    assert len(played.steps) == 2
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
    by_name = "pile winner " + ", ".join(f"{names[seat]} {racer}" for seat, racer in cards)
    assert read(played.text).state == state(by_name, ", ".join(names))


def test_a_full_file_refuses_more_but_opens(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 120)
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
    played = game("bot Bo roller;bb;wr;r1;+7;w")
    played.keyboard.wants_advice = not hidden
    played.dice.chance.seed(0)
    for line in lines:
        before = played.text
        try:
            played.enter(line)
        except CamelError as error:
            assert (str(error).isprintable(), played.text) == (True, before)
    again = restarted(played)
    again.keyboard.wants_advice = not hidden
    for line in ("# the same", "redo", "undo", "undo"):
        for each in (played, again):
            with suppress(CamelError):
                each.enter(line)
        assert (again.text, again.number) == (played.text, played.number)
        assert again.history.steps == played.history.steps


def test_no_line_goes_unchecked_however_many_fixes_come_before_it():
    fixes = "insert 1 coins Bo 4;leg 1;" * 50
    with pytest.raises(CamelError, match="line 104: the red die is already out"):
        game(f"r1;{fixes}r2;{fixes}")


def test_fixes_that_replay_too_much_are_refused_and_the_game_goes_on_and_reopens(monkeypatch):
    monkeypatch.setattr(timeline, "MAX_REPLAYED", 20)
    played = game("bb;bg;by;bp;r1;+9")
    with pytest.raises(CamelError, match="replay at most 20 moves"):
        for _ in range(9):
            played.enter("change 1 br")
    played.enter("g1")
    assert restarted(played).view == played.view


def test_a_save_of_format_version_3_opens_whole():
    text = (DATA / "version_3.camel").read_text("utf-8")
    played = read_game(text.encode(), "sample")
    assert (played.text, played.takebacks, played.taken_back) == (text, True, True)
    assert (played.number, played.table.allies, played.table.mover.name) == (6, False, "Cy")
    assert [it.style for it in played.table.players[:3]] == [NAMED["sharp"], NAMED["casual"], None]


def test_styles_that_come_late_join_the_opening_and_change_nothing_else():
    played = Typist(Setup(("Ann", "Bo"), styles=(NAMED["sharp"], NAMED["sharp"])).start())
    played.enter_all(["bb", "bg", "undo"])
    played.restyle({1: NAMED["casual"]})
    played = restarted(played)
    assert played.text.splitlines()[2:4] == ["style Ann sharp", "style Bo casual"]
    assert (played.number, played.steps[0].before.players[1].style) == (3, NAMED["casual"])
    assert played.enter("redo").number == 2


FIVE = "A, B, C, D, E"


@pytest.mark.parametrize("alliance", ["ally B", "partners A, B"])
def test_five_who_have_said_nothing_have_allies_from_their_first_alliance(alliance):
    played = game("", FIVE)
    assert not played.view.allies and game("", f"{FIVE}, F").view.allies
    played.enter(alliance)
    assert restarted(played).view.allies and read(played.export()).state.allies
    assert played.steps[0].before.allies == (alliance == "ally B")  # so a review finds the move
    played.enter("undo")
    assert not played.view.allies
    for refusing in (game("allies off", FIVE), game("", "A, B, C, D")):
        with pytest.raises(CamelError, match="allies are off"):
            refusing.enter(alliance)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_game_of_five_keeps_its_allies_also_once_it_is_saved_again(version):
    played = read_game(f"version {version}\n{record('bb;delete 1', FIVE)}".encode(), "old")
    assert played.table.allies and played.text.startswith("version 3\n")
    assert restarted(played).view == Seat.usual(played).view
    said = f"version {version}\nplayers {FIVE}\nallies off\nsetup {OPENING}"
    assert not read(read(said).text()).state.allies
