"""The crib: its page, the bot that follows it, and how it is fitted."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from camel_tui.coach.crib.counting import count, dice_for, favourite
from camel_tui.coach.crib.maxims import MAXIMS, Thresholds, first_to_apply, shipped
from camel_tui.coach.crib.page import page
from camel_tui.lab import crib_fit as fit
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import parse_position
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import Throw
from tests.support import state

BY = Thresholds(busy_tile=4, card_tile=11)
SIX = "Ann, Bo, Cy, Di, Ed, Flo"
SPREAD = "1:y 2:g,p 3:r 7:b 15:k 16:w"
LATE = "8:y 9:g,p 10:r 13:b 1:k 2:w"


@pytest.mark.parametrize("edition", [1, 2])
def test_it_fits_one_page_and_says_how_each_maxim_has_done(cli, edition):
    printed = cli("crib", "--edition", edition).out
    (crib,) = cli("crib", "--edition", edition, "--json").objects
    assert len(printed.split()) <= 240 and len(printed.splitlines()) <= 24
    assert printed.isascii() and max(map(len, printed.splitlines())) < 80
    assert ("Ally" in printed) == (edition == 2)
    assert all(it["text"] in " ".join(printed.split()) for it in crib["maxims"] + crib["terms"])
    assert sum(it["applies"] for it in crib["maxims"]) == pytest.approx(1, abs=0.01)
    assert all(it["applies"] > 0 and 0 < it["right"] <= 1 for it in crib["maxims"])


@pytest.mark.parametrize("name", Thresholds._fields)
def test_the_words_change_with_each_threshold(name):
    crib = shipped()._replace(thresholds=BY._replace(**{name: 77}))
    assert str(page(Edition.SECOND, crib)).count("77") == 1


def test_a_racer_counts_its_own_die_and_those_of_the_racers_under_it():
    position = parse_position("2:y 4:r,k,g,b 9:p 16:w 6:- 10:+ rolled:g,p")
    assert dice_for(position) == {"yellow": 1, "red": 1, "green": 1, "blue": 2, "purple": 0}


def test_a_tie_goes_to_the_racer_on_the_lower_tile_and_then_to_the_higher():
    assert favourite(parse_position("1:y,p 4:r,g 5:b 15:k 16:w rolled:g,b")) == "green"


def test_the_example_shows_a_board_and_its_counting(cli):
    rows = [" ".join(line.split()) for line in cli("crib").out.splitlines()]
    assert "red* green 5 + 2 dice = 7 favourite" in rows
    assert "purple blue yellow* red 5 + 1 die = 6" in rows


@pytest.mark.parametrize(
    ("table", "maxim", "move"),
    [
        (state(setup=LATE), "the five", "bet blue"),
        (state("bb;bb", SIX, SPREAD), "ally", "ally Ann"),
        (state("bb;bb;turn Ann", SIX, SPREAD), "ally", "ally Bo"),
        (state("bb", setup=SPREAD), "the three", "bet blue"),
        (state("bb;bb"), "booster", "boost 4 -"),
        (state("bb;bb;+9;turn Cy"), "the two", "bet blue"),  # her booster is laid already
        (state("bb;bb;+5"), "the two", "bet blue"),  # it may not lie next to another
        (state("bb;bb", setup=LATE), "card", "winner blue"),
        (state("bb;bb;wb;turn Cy", setup=LATE), "card", "loser yellow"),
        (state("bb;bb;lb;turn Cy;wy;turn Cy", setup=LATE), "the two", "bet blue"),
        (state("bb;bb", setup=SPREAD), "the two", "bet blue"),
        (state("bb;bb;bb;bb", setup=SPREAD), "roll", "roll"),
    ],
)
def test_the_first_maxim_that_applies_gives_the_move(table, maxim, move):
    found, played = first_to_apply(count(view := table.view()), BY)
    assert (found.name, format_move(played, view.names)) == (maxim, move)


def test_the_crib_knows_no_odds():
    code = "import sys, camel_tui.coach.crib.page; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_fit_moves_a_threshold_to_where_it_gains():
    counted = count(state("bb;bb;bb;bb").view())

    def turn(racers, gain):
        return fit.Turn(counted._replace(crowd=racers), {counted.booster: gain, Throw(): 1})

    assert fit.fit([[turn(2, 0), turn(3, 2), turn(4, 2)]]).busy_tile == 3
    assert fit.fit([[turn(4, 0), turn(5, 2)]]).busy_tile == 5


def test_the_command_fits_and_measures_it_anew(cli):
    assert cli("crib", "--fit", "nowhere/crib.json").refused("cannot be written")
    (crib,) = cli("crib", "--fit", "crib.json", "--games", 1, "--cores", 1, "--json").objects
    written = json.loads(Path("crib.json").read_text())
    assert written["thresholds"] == crib["thresholds"]
    assert list(written["records"]["2"]) == [it.name for it in MAXIMS]
    assert sum(it["applies"] for it in crib["maxims"]) == pytest.approx(1, abs=0.01)
