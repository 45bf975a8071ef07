"""The host, with no screen: who may enter what, and who hears of it."""

import asyncio
from pathlib import Path

import pytest

from camel_tui.errors import CamelError
from camel_tui.game import Role, Seat, Setup
from camel_tui.host import Host
from camel_tui.storage.session import SaveFile, Session
from tests.support import saved

SAVE = Path("game.camel")


def hosting(seats):
    return Host(Session(Setup(seed="7").seating(seats.split()).start(), SaveFile(SAVE)))


def test_a_move_is_saved_before_each_listener_hears_it_from_its_own_seat():
    host, heard = hosting("Ann Bo"), []
    ann, bo = Seat(host.game, 0), Seat(host.game, 1)
    stop = host.listen(lambda: heard.append((ann.latest.story, len(saved(SAVE).cards))))
    host.listen(lambda: heard.append((bo.latest.story, host.game.number)))
    ann.enter("wr")
    stop()
    bo.enter("bb")
    assert heard == [
        ("Ann plays red on the winner pile", 1),
        ("Ann plays a card on the winner pile", 1),
        ("Bo takes the blue 5 ticket", 2),
    ]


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
    host, anns_turn = hosting("roller leader Ann"), asyncio.Event()
    host.listen(lambda: host.game.table.turn == 2 and anns_turn.set())
    host.hold(True)
    host.start(lambda turn, then: then(turn), pause=0)
    await asyncio.sleep(0.01)
    assert host.game.number == 0
    host.start()
    host.hold(False)
    await asyncio.wait_for(anns_turn.wait(), 120)
    assert saved(SAVE).turn == 2
