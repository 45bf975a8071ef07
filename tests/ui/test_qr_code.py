"""The invitation's QR code, read back from a picture of the cells that a terminal is sent."""

import numpy as np
import pytest
import zxingcpp
from rich.console import Console
from rich.text import Text

from camel_tui.cli.output import print_in_colour
from camel_tui.web.address import qr_rows
from tests.ui.driver import playing

WIDTH, HEIGHT = 8, 20  # of a character, in pixels
GAPS = 0, 2, 4  # pixels above each character
HALVES = {"▀": (1, 0), "▄": (0, 1), "█": (1, 1)}


def scan(rows, gap):
    """What a camera reads from these rows of segments. The gaps show the cells' backgrounds."""

    def cell(char, style):
        colours = style.color or style.bgcolor, style.bgcolor
        ink, paper = (np.mean(it.get_truecolor()) for it in colours)
        inked = np.pad(np.repeat(HALVES.get(char, (0, 0)), HEIGHT // 2), (gap, 0))
        return np.tile(np.where(inked, ink, paper)[:, None], WIDTH)

    cells = [[cell(char, style) for text, style, _ in row for char in text] for row in rows]
    return [found.text for found in zxingcpp.read_barcodes(np.block(cells).astype(np.uint8))]


@pytest.mark.parametrize("number", range(10))
def test_the_plain_prompts_code_for_the_longest_address(number, capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    url = f"http://192.168.100.200:5432{number}/{f'aZ{number}_' * 5}"
    print_in_colour(qr_rows(url))
    printed = [Text.from_ansi(row) for row in capsys.readouterr().out.splitlines()]
    assert [row.cell_len for row in printed] == [37] * 19
    rows = [[it for it in row.render(Console()) if it.text.strip("\n")] for row in printed]
    assert [scan(rows, gap) for gap in GAPS] == [[url]] * len(GAPS)


@pytest.mark.parametrize("theme", ["desert", "light"])
async def test_the_dashboards_code(theme):
    async with playing() as ui:
        await ui.type(f"theme {theme};invite;")
        await ui.see("stop inviting")
        rows = ui.app.screen._compositor.render_strips()
        for gap in GAPS:
            (url,) = scan(rows, gap)
            assert url.startswith("http://127.0.0.1:") and f"{url} " in ui.text
