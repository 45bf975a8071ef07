import pytest
from rich.cells import cell_len

from camel_tui.karuba.game import Game, parse_deck, parse_tiles
from camel_tui.karuba.story import story
from camel_tui.karuba.tracker import Tracker
from camel_tui.ui import motion
from camel_tui.ui.base_app import OnePage
from camel_tui.ui.karuba import Karuba
from camel_tui.ui.karuba.art import palette
from camel_tui.ui.karuba.picture import Picture
from tests.ui.driver import running

GAMES = [
    Game().draw(*parse_tiles(tiles))
    for tiles in [
        "",
        "1 pirate",
        "3 pirates",
        "fork",
        "crossing",
        "tiger",
        "chest",
        "treasure, treasure, treasure",
        "treasure, tiger, tiger, tiger",
        "3 pirates, 2 pirates, 2 pirates, 1 pirate, 1 pirate",
    ]
]


def drawn(game, moment=1, width=80, height=26):
    strips = Picture(game, moment, width, height).pixels.strips(palette("#000000", game.ending))
    assert [cell_len(strip.text) for strip in strips] == [width] * (height // 2)
    return tuple(map(tuple, strips))


def test_every_tile_and_ending_has_a_picture_and_words_of_its_own():
    assert len({drawn(game) for game in GAMES}) == len(GAMES)
    assert len({story(game) for game in GAMES}) == len(GAMES)
    assert max(len(story(game)) for game in GAMES) <= 80


@pytest.mark.parametrize("size", [(80, 26), (200, 86), (80, 98), (9, 2)])
def test_the_picture_fills_any_window_at_any_moment(size):
    odd = Game(parse_deck(["tiger=9,crossroads=20"])).draw(*["crossroads"] * 20, *["tiger"] * 9)
    for game in [*GAMES[2:], odd]:
        moments = {drawn(game, moment, *size) for moment in (0.1, 1)}
        assert len(moments) == 2 or size[0] < 80


async def test_a_game_by_mouse_alone_and_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(OnePage(lambda: Karuba(Tracker()))) as ui:
        for tile in ("2 pirates", " t "):
            await ui.click(tile)
        await ui.see("A treasure! 2 more to find.")
        for key, shown in [("z undo", "7 steps to the beach"), ("all odds", "first: 2 pirates")]:
            await ui.click(key)
            await ui.see(shown)


async def test_keys_act_in_order_and_any_key_ends_the_motion(monkeypatch):
    monkeypatch.setattr(motion, "FRAME", 600)
    async with running(OnePage(lambda: Karuba(Tracker()))) as ui:
        ui.app.animation_level = "full"
        await ui.type("gnyfnnyr")
        assert Tracker().game.drawn == ("fork", "road")
        assert motion._running
        await ui.type("x")
        assert not motion._running
        await ui.type("mr")
        assert not motion._running
        ui.app.animation_level = "none"
        await ui.type("mr")
        assert not motion._running
