import itertools
import re

from rich.cells import cell_len
from textual.geometry import Region, Size

from camel_tui.analysis import reasons
from camel_tui.ui.app import CamelApp
from camel_tui.ui.layout import board_regions, has_frame, summary_region
from camel_tui.ui.paint import short_names
from tests.ui.driver import playing, running

NAMES = "[/x], 李明, Jo Ann, red, [b]old, $x, A name of twenty-four ch, Zed"
ENDS_WITH_A_WHOLE_KEY = r"\^p more *$"
TOWER = "8:purple,red,black,blue,white,yellow,green"


def test_panels_tile_the_window_at_every_size():
    widths, heights = [*range(80, 121, 4), 150, 200], [*range(20, 37), 45, 56]
    for width, height, players in itertools.product(widths, heights, range(2, 9)):
        regions = board_regions(Size(width, height), players)
        assert sum(region.area for region in regions.values()) == width * height
        track = regions["track"].shrink((has_frame("track", regions["track"]),) * 4)
        assert track.height >= 9 and track.width >= 3 * 17
        assert regions["odds"].height >= 8
        assert regions["players"].height - 2 >= players
        assert min(regions["players"].width, regions["moves"].width) >= 40
        assert regions["history"].area >= 11 * (players - 1)
        summary = summary_region(regions, players)
        assert summary.height >= players + 3
        assert Region(0, 0, width, height).contains_region(summary)


def test_a_name_is_cut_only_if_it_must_be_and_stays_its_own():
    assert short_names(["Maria", "Priya", "Christopher"], 7) == ["Maria", "Priya", "Christ…"]
    assert short_names(["Jo Ann Smith", "Jo Ann Jones"], 9) == ["Jo Ann S", "Jo Ann J"]
    assert short_names(["Alexandra", "Alexandro"], 7) == ["Alexa…a", "Alexa…o"]


async def test_the_smallest_window_cuts_no_name_holding_reason_or_story(monkeypatch):
    names = "Maria, Priya, Christopher, Jo Ann, Alexandra, Li, Sam, Bartholomew"
    reason = " ".join(f"word{number}" for number in range(22))
    monkeypatch.setattr(reasons, "explain", lambda *_: reason)
    crowd = ";".join(f"Christopher: {move}" for move in ("bb", "bg", "y1", "+5", "ally Li", "wr"))
    async with playing(f"{crowd};turn Bartholomew", players=names) as ui:
        await ui.type("p3;")
        await ui.rest()
        words = set(re.findall(r"\w+", ui.text))
        assert {*re.findall(r"\w+", f"{names} {reason}"), "wins", "cost", "coin"} <= words
        *panels, _history, _, story, _ = ui.text.splitlines()
        assert ("…" in "".join([*panels, story]), panels[-1].count("╯")) == (False, 2), ui.text
        table = " ".join(row[41:] for row in ui.text.splitlines()[10:21])
        assert re.search(r"Christopher.*G5.*B5.*▲.*&Li.*w(in )?\?.*Jo Ann", table)


async def test_eight_odd_names_and_a_stack_of_seven_through_resizes(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing("bb;+10;ally 0;w;l", players=NAMES, setup=TOWER) as ui:
        await ui.rest()
        for width, height in [(200, 60), (120, 36), (100, 30), (80, 24)]:
            await ui.pilot.resize_terminal(width, height)
            await ui.press()
            assert {cell_len(row) for row in ui.text.splitlines()} == {width}
            await ui.until(lambda: re.search(ENDS_WITH_A_WHOLE_KEY, ui.text))
            assert all(name in ui.text for name in ("[/x]", "李明", "Zed", "Jo Ann", "A name"))
        assert all(camel in ui.text for camel in ("▟P▛", "▜K▙", "▜W▙", "▟G▛"))
        await ui.pilot.resize_terminal(60, 20)
        await ui.see("need more room")
        await ui.pilot.resize_terminal(80, 24)
        await ui.see("cost")
        for key in ("f3", "f4", "f6", "ctrl+n"):
            await ui.press(key)
            await ui.see("[/x]")
            await ui.press("escape")


async def test_a_users_theme_is_remembered_and_a_bad_one_is_skipped(home):
    (home / "themes").mkdir(parents=True)
    (home / "themes" / "mine.toml").write_text('[colors]\nprimary = "#123456"')
    (home / "themes" / "bad.toml").write_text('[colors]\nprimary = "[/sunny]"')
    (home / "themes" / "worse.toml").write_bytes(b"\xff[")
    async with playing() as ui:
        await ui.see("'bad.toml' is skipped")
        await ui.type("theme mine;")
    async with playing() as ui:
        assert ui.app.current_theme.primary == "#123456"


async def test_a_start_in_too_small_a_window_goes_on_once_there_is_room():
    async with running(CamelApp(), (60, 20)) as ui:
        await ui.see("need more room")
        ui.app.app_focus = False  # as when tmux resizes another pane
        await ui.pilot.resize_terminal(80, 24)
        await ui.see("Follow a real table")
        await ui.see("q quit")
