from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from camel_tui.analysis import adviser
from camel_tui.notation.moves import format_move
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import move_camels, possible_rolls, throw_position
from camel_tui.rules.moves import Bet
from camel_tui.ui import motion
from camel_tui.ui.widgets.hops import frames
from tests.support import LAST_STRETCH, state
from tests.ui.driver import playing


async def test_a_leg_by_mouse_alone():
    async with playing(size=(120, 36)) as ui:
        await ui.rest()
        top = format_move(ui.app.screen._board.moves.moves[0], "")
        await ui.click(f"│ {top}")
        assert (ui.saved, "Click again" in ui.text) == (state(), True)
        await ui.click(f"│ {top}")
        await ui.click(" P 5 ", times=2)
        await ui.click("  9  ")
        await ui.click("one tile back")
        await ui.click("K/W", times=2)
        await ui.click("  R2  ")
        assert ui.saved == state(f"{top};bp;-9;r2")
        await ui.click("^z undo")
        await ui.click("2 Bo  bet")
        await ui.see("Before move 2")
        await ui.click("d delete")
        await ui.click("n no")
        assert ui.saved == state(f"{top};Cy: -9")


async def test_the_order_holds_under_a_pick():
    async with playing() as ui:
        await ui.rest()
        screen, moves = ui.app.screen, ui.app.screen._board.moves
        listed, analysis = moves.moves, screen.scene.analysis
        await ui.press("down", "down")
        upside_down = analysis.advice._replace(moves=analysis.advice.moves[::-1])
        screen._show(screen.scene._replace(analysis=analysis._replace(advice=upside_down)))
        assert (moves.moves, moves.picked) == (listed, listed[1])
        await ui.press("escape")
        assert moves.moves[0] == upside_down.moves[0].move


async def test_a_previewed_move_is_analysed_once_and_before_enter(monkeypatch):
    asked, real = [], adviser.advise_live
    monkeypatch.setattr(adviser, "advise_live", lambda view: asked.append(view) or real(view))
    async with playing() as ui:
        await ui.see(" best")
        await ui.type("bb")
        await ui.rest()
        assert asked == [state().view(), state("bb").view()]
        assert ui.app.screen.scene.view == state().view()
        ui.app.screen.action_run("bb")
        assert ui.app.screen.scene.advice.depth == 1
        await ui.rest()
        assert len(asked) == 2 and Bet("blue") in ui.app.screen._board.moves.moves


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from([1, -1]))
def test_a_stack_hops_to_where_the_rules_put_it(dice, side):
    position = throw_position(Edition.SECOND, dice)
    ahead = position.tile_of(position.ranking[0]) + 1
    position = position if ahead in dict(position.stacks) else position.with_booster(ahead, side)
    for roll, _ in possible_rolls(position):
        journey, shown = move_camels(position, roll), list(frames(position, roll))
        assert (shown[0].tile, shown[-1].tile) == (position.tile_of(journey.unit[0]), journey.tile)
        assert all(abs(one.tile - next_one.tile) < 0.5 for one, next_one in pairwise(shown))
        assert {frame.kick for frame in shown} == {None, journey.booster}
        assert shown[-1].die.face == roll


async def test_a_key_ends_the_motion_and_a_word_switches_it_off(monkeypatch):
    monkeypatch.setattr(motion, "FRAME", 600)
    async with playing("wr;wb", setup=LAST_STRETCH, motion=True) as ui:
        await ui.type("r1;")
        assert ui.saved.over and motion._running
        await ui.type(";")
        await ui.see("The winner pile: Ann's card")
        ui.app.post_message(events.Key("space", " "))
        await ui.see("▟█R███▘")
        assert not motion._running
        await ui.press("ctrl+z")
        await ui.type("motion;r1;")
        assert ui.saved.over and not motion._running
