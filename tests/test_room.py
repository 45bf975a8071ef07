"""The room, with no screen: who may enter what, and who hears of it."""

import asyncio
import os
import time
from pathlib import Path

import pytest

from camel_tui.errors import CamelError
from camel_tui.game import Role, Seat, Setup
from camel_tui.room import KEYBOARD, WATCHER, Room, saving
from camel_tui.room.words import WORDS, lines_for, word_in, words_for
from camel_tui.storage.session import SaveFile, Session
from camel_tui.web.hosting import Hosting
from tests.support import LAST_STRETCH, OPENING, record, saved, state
from tests.test_saves import disk_full

SAVE = Path("game.camel")


def hosting(seats):
    return Room(Session(Setup(seed="7").seating(seats.split()).start(), SaveFile(SAVE)), Hosting)


def test_a_move_is_saved_before_each_screen_hears_what_it_may():
    room, heard = hosting("Ann leader"), []
    stop = room.listen(KEYBOARD, lambda it: heard.append((it.words, len(saved(SAVE).cards))))
    room.listen(WATCHER, lambda it: heard.append(it[:3]))
    room.take(KEYBOARD, "wr")
    stop()
    for line in ("undo", "redo", "coins Ann 9", "bot Ann easy"):
        room.take(KEYBOARD, line)
    assert heard[:3] == [
        ("Ann plays red on the winner pile", 1),
        ("moved", "Ann plays a card on the winner pile", 0),
        ("undone", "Undone: Ann plays a card on the winner pile", 0),
    ]
    assert [kind for kind, *_ in heard[3:]] == ["redone", "fixed", "to a bot"]


def test_a_what_if_is_heard_at_the_keyboard_alone():
    room, heard = hosting("Ann Bo"), []
    for who in (KEYBOARD, WATCHER):
        room.listen(who, lambda it, who=who: heard.append((who, it.words)))
    room.take(KEYBOARD, "whatif")
    room.take(KEYBOARD, "bb")
    assert heard == [(KEYBOARD, "Ann takes the blue 5 ticket")]
    assert room.game.number == 0


def test_help_and_completion_offer_what_applies():
    def offered(room):
        examples = (it for rows in lines_for(room.circumstances).values() for it, _ in rows)
        return " | ".join(
            [*examples, *room.lines(), *(it.name for it in words_for(room.circumstances))]
        )

    table = Setup(("Ann", "Bo"), allies=True).start()
    at_a_table = offered(Room(Session(table, SaveFile(SAVE)), Hosting))
    among_friends = offered(hosting("Ann Bo"))
    for line in (
        "roll red 2",
        "reveal winner",
        "change",
        "coins Bo",
        "me Bo",
        "ally Bo",
        "Bo: bet",
    ):
        assert line in at_a_table and line not in among_friends, line
    assert "hand" in among_friends and "rematch" not in among_friends


@pytest.mark.parametrize(
    "line",
    [
        *("undo", "redo", "coins Bo 99", "turn Bo", "me Ann", "bot Ann easy", "allies on"),
        *("delete 1", "style Ann casual", "setup random", "# note", "", "Ann: bb", "r1", "w"),
    ],
)
def test_a_seat_makes_only_its_own_moves(line):
    game = hosting("Ann Bo").game
    Seat(game, 0).enter("bb")
    for seat, typed in [(1, line), (0, "bg"), (0, "Bo: bg"), (0, "Ann: bg"), (None, "bg")]:
        with pytest.raises(CamelError):
            Seat(game, seat).enter(typed)
    assert game.number == 1


def test_a_host_with_the_keyboard_to_themselves_fixes_the_table_but_not_past_a_die():
    game = hosting("Ann Bo").game
    host = Seat(game, None, Role.HOST, away={1})
    host.enter_all(["coins Bo 9", "roll"])
    with pytest.raises(CamelError, match="once a die has been thrown"):
        host.enter("insert 1 Ann: bb")
    assert game.table.players[1].coins == 9


async def test_a_running_loop_moves_the_bots_unless_they_are_held():
    room, anns_turn = hosting("roller leader Ann"), asyncio.Event()
    room.listen(KEYBOARD, lambda _: room.game.table.turn == 2 and anns_turn.set())
    room.hold_bots(True)
    room.open(lambda turn, then: then(turn), pause=0)
    await asyncio.sleep(0.01)
    assert room.game.number == 0
    room.open(pause=0)
    room.hold_bots(False)
    await asyncio.wait_for(anns_turn.wait(), 120)
    assert saved(SAVE).turn == 2


def test_the_prompt_saves_again_while_it_waits_for_a_line(cli, monkeypatch):
    def typing():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_full)
            yield b"bb"
        deadline = time.monotonic() + 60
        while saved(SAVE) != state("bb"):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    SAVE.write_text(record())
    monkeypatch.setattr(saving, "RETRY", 0.01)
    monkeypatch.setattr("camel_tui.cli.prompt.input_lines", typing)
    assert "saved again" in cli("plain", "--save-file", SAVE).err


def test_a_rematch_at_a_real_table_asks_only_for_the_start(cli):
    SAVE.write_text(record("me Bo;r1", "Ann, Bo", LAST_STRETCH))
    lines = f"new\nback\nrematch\n{OPENING}\nhand"
    new, back, rematch, begun, hand = cli(
        "plain", "--json", "--save-file", SAVE, stdin=lines
    ).objects
    assert (new, back["over"], rematch) == ({"needs": "players"}, True, {"needs": "setup"})
    assert (begun["position"], begun["turn"], len(hand["hand"])) == (OPENING, "Bo", 5)
    assert saved(SAVE).over


def test_a_game_that_could_not_be_saved_is_not_lost_to_the_next(monkeypatch):
    room = hosting("Ann leader")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        room.take(KEYBOARD, "bb")
        room.begin(Setup(("Cy", "Di")).start())
        assert "Ann: bet blue" in room.rescue() and "players Cy, Di" in room.rescue()
    room.save_again()
    assert saved(SAVE).players[0].tickets and not room.look(KEYBOARD).unsaved


def test_a_move_is_not_taken_for_the_next_games_players(cli):
    *_, refused, back = cli("play", "Ann", "Bo", "--json", stdin="new\nbet red\nback").objects
    assert "name the new game's players" in refused["error"] and back["turn"] == "Ann"


def test_a_what_ifs_moves_are_not_played_ones_and_an_unknown_card_is_said_to_be_so(cli):
    tried = cli("play", "Ann", "Bo", "--json", stdin="whatif\nbb").objects[-1]
    assert (tried["what_if"], tried["turn"], tried["played"]) == (True, "Bo", [])
    said = cli("plain", stdin=record("me Ann;w;hand")).out
    assert "Ann holds 4 of blue," in said and "an unknown card is on the winner pile" in said


def test_no_word_is_hidden_by_a_synonym_of_another():
    assert [word_in(name) for name in WORDS] == [(name, "") for name in WORDS]
