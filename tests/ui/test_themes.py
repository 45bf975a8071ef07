"""The shipped themes, as terminals with all colours, 256 or 16 show them."""

import itertools
import math
from colorsys import rgb_to_hls

import pytest
from rich.color import Color, ColorSystem
from rich.terminal_theme import TerminalTheme

from camel_tui.rules.editions import Edition
from camel_tui.ui.themes import load_themes

# Each terminal has its own 16 colours. These are the Linux console's.
_DIM = [(0, 0, 0), (170, 0, 0), (0, 170, 0), (170, 85, 0), (0, 0, 170), (170, 0, 170)]
_DIM += [(0, 170, 170), (170, 170, 170)]
_BRIGHT = [tuple(85 + 170 * (index >> bit & 1) for bit in range(3)) for index in range(8)]
CONSOLE = TerminalTheme(_DIM[0], _DIM[7], _DIM, _BRIGHT)

TEXTS = "foreground", "muted", "primary", "success", "warning", "error"
PAPERS = "background", "surface", "panel"
PLOTS = "plot-1", "plot-2", "plot-3", "plot-4"
every_theme = pytest.mark.parametrize("name", ["desert", "light", "high-contrast", "colour-blind"])
every_terminal = pytest.mark.parametrize("system", ["TRUECOLOR", "EIGHT_BIT", "STANDARD"])


def shown(name, system):
    """A theme's colours as red, green and blue, by their keys in its file."""
    theme = load_themes()[0][name]
    standard = {key: getattr(theme, key, None) for key in (*TEXTS, *PAPERS)}
    return {
        key: Color.parse(colour).downgrade(ColorSystem[system]).get_truecolor(CONSOLE)
        for key, colour in (standard | theme.variables).items()
    }


def contrast(*colours):
    """The WCAG contrast ratio, from 1 for none to 21."""

    def luminance(colour):
        r, g, b = (
            it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4
            for it in colour.normalized
        )
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@every_theme
@every_terminal
def test_camels_stay_apart(name, system):
    colours = shown(name, system)
    groups = [{*edition.camels, *edition.dice} for edition in Edition]
    if system != "STANDARD":  # 16 colours have no orange, but it never races against red
        groups.append(set.union(*groups))
    alike = {
        (one, other)
        for group in groups
        for one, other in itertools.combinations(["background", *(f"coat-{c}" for c in group)], 2)
        if math.dist(colours[one], colours[other]) < 50
    }
    assert not alike


@every_theme
@every_terminal
def test_everything_can_be_read(name, system):
    colours = shown(name, system)
    camels = [key.removeprefix("coat-") for key in colours if key.startswith("coat-")]
    text = 3 if system == "STANDARD" else 4.5
    wanted = [
        *((ink, paper, text) for ink in TEXTS for paper in ("background", "surface")),
        *((f"ink-{camel}", f"coat-{camel}", 3) for camel in camels),
        *(("sand-ink", paper, text) for paper in ("sand", "sand-dark")),
        *((ink, "background", 2) for ink in ("frame", *PLOTS)),
        ("foreground", "panel", text),  # the chosen row of a list
        ("muted", "panel", 3),
        ("panel", "background", 1.2),
    ]
    assert not [it for it in wanted if contrast(colours[it[0]], colours[it[1]]) < it[2]]
    assert len({colours[key] for key in PLOTS}) == len(PLOTS)


@every_theme
def test_256_colours_keep_the_look(name):
    """A colour may turn grey, but it may not change its hue or vanish."""
    true, nearest = shown(name, "TRUECOLOR"), shown(name, "EIGHT_BIT")

    def drift(key):
        hue, _, _ = rgb_to_hls(*true[key].normalized)
        new, _, saturation = rgb_to_hls(*nearest[key].normalized)
        return saturation and 360 * abs((new - hue + 0.5) % 1 - 0.5)

    assert not [key for key in true if drift(key) > 22 and not key.startswith("ink-")]
    for pair in [("dune", "background"), ("surface", "background"), ("sand", "sand-dark")]:
        assert len({nearest[key] for key in pair}) == len({true[key] for key in pair}), pair
