import numpy as np
import pytest
from hypothesis import example, given, settings

import camel_tui
from camel_tui.engine import (
    booster_odds,
    leg_odds,
    open_leg_odds,
    race_odds,
    refine_race_odds,
    rough_race_odds,
)
from camel_tui.notation.positions import parse_position
from camel_tui.notation.prose import percent
from camel_tui.rules.editions import TILES
from camel_tui.rules.movement import move_camels, possible_rolls
from camel_tui.rules.position import booster_obstacles
from tests.support import LAST_STRETCH, OPENING, cases, positions


def walk(position):
    """Plays out the leg by the plain rules. Gives its endings' chances, and the landings."""
    frontier, endings, landings = {position: 1.0}, {}, np.zeros(24)
    while frontier:
        onward = {}
        for before, reached in frontier.items():
            for roll, chance in possible_rolls(before):
                journey = move_camels(before, roll)
                landings[journey.booster or journey.tile] += reached * chance
                into = onward if journey.position.rolls_left else endings
                into[journey.position] = into.get(journey.position, 0) + reached * chance
        frontier = onward
    return endings, landings[1:17]


@pytest.mark.parametrize("case", cases("leg_odds"), ids=lambda case: case["position"])
def test_reference_leg_odds(case):
    position = parse_position(case["position"])
    odds = leg_odds(position)
    expected = np.array([case["leg"][racer] for racer in position.edition.racers])
    assert odds.places == pytest.approx(expected, abs=1e-11)
    assert odds.landings == pytest.approx(case["landings"], abs=1e-11)
    assert odds.ends == pytest.approx(case["ends_this_leg"], abs=1e-11)


@given(positions(fewest_rolled=2))
@example(parse_position("2:black,red,white,blue 3:- 4:green 5:+ 6:yellow,purple rolled:yellow"))
def test_the_leg_kernel_agrees_with_the_plain_rules(position):
    endings, landings = walk(position)
    places, podiums = np.zeros((2, 5, 5))
    for ending, chance in endings.items():
        order = [position.edition.racers.index(racer) for racer in ending.ranking]
        places[order, range(5)] += chance
        podiums[order[0], order[1]] += chance
    odds = leg_odds(position)
    assert odds.places == pytest.approx(places)
    assert odds.podiums == pytest.approx(podiums)
    assert odds.landings == pytest.approx(landings)
    assert odds.ends == pytest.approx(sum(p for end, p in endings.items() if end.finished))


@pytest.mark.parametrize("case", cases("race_odds"), ids=lambda case: case["position"])
def test_reference_race_odds(case):
    position, race = parse_position(case["position"]), case["race"]
    odds = race_odds(position)
    expected = [
        [race[pile][racer] for racer in position.edition.racers] for pile in ("winner", "loser")
    ]
    assert odds.margin <= (0.001 if race["margin"] else 0)
    assert odds.chances == pytest.approx(np.array(expected), abs=0.002 if race["margin"] else 1e-10)


@given(positions(fewest_rolled=4))
@settings(max_examples=40)
def test_race_odds_are_the_mean_of_those_after_the_leg(position):
    """Checks the race kernels' boosters and crazy camels against the plain rules."""
    after = sum(
        chance * rough_race_odds(end._replace(boosters=(), rolled=frozenset()), 20_000).chances
        for end, chance in walk(position)[0].items()
    )
    tolerance = 0.02 if position.edition.crazies else 1e-9
    assert rough_race_odds(position, 40_000).chances == pytest.approx(after, abs=tolerance)


def test_race_odds_refine_and_do_not_depend_on_the_cores():
    position = parse_position(OPENING)
    steps = list(refine_race_odds(position, cores=1))
    margins = [step.margin for step in steps]
    assert margins == sorted(margins, reverse=True)
    assert margins[0] > 0.001 >= margins[-1]
    assert (race_odds(position, cores=3).chances == steps[-1].chances).all()


def test_a_race_that_must_end_this_leg_is_exact():
    position = parse_position("3:yellow 5:purple 7:green 9:black 10:white 16:red,blue")
    assert race_odds(position).margin == 0
    assert race_odds(position).chances[0] == pytest.approx(leg_odds(position).places[:, 0])
    assert race_odds(parse_position(LAST_STRETCH)).margin > 0  # red's die may stay in


def test_a_leg_with_no_finish_line_is_the_same_anywhere_on_the_track():
    near, far = (open_leg_odds((0, gap, gap, gap, gap + 1), [True] * 5) for gap in (13, 14))
    assert near[0] == 0
    assert near == pytest.approx(far)


@given(positions(fewest_rolled=2))
@example(parse_position(OPENING))
@settings(max_examples=25)
def test_boosters_tried_together_give_the_legs_that_they_give_alone(position):
    tiles = tuple(tile for tile in TILES if tile not in booster_obstacles(position))
    together = booster_odds(position, tiles)
    for tile, side in together.boosters:
        alone = leg_odds(position.with_booster(tile, side))
        assert all(map(np.array_equal, together.leg(tile, side), alone))


@pytest.mark.parametrize("races", [1, 4096])
def test_a_sample_never_calls_a_race_certain(races):
    chances = rough_race_odds(parse_position("1:g 12:r 13:b,y,p 15:k 16:w"), races).chances
    assert chances.sum(axis=1) == pytest.approx([1, 1])
    assert (percent(chances[0, 1]), percent(chances[1, 1])) == ("<1%", "99%")


@pytest.mark.parametrize(
    ("text", "winner", "loser"),
    [
        ("Position: -1:black,red 5:blue 8:yellow,green,purple 12:white", "purple", "red"),
        ("3:blue 9:green 12:white 19:orange,yellow edition:1", "yellow", "blue"),
    ],
)
def test_a_finished_position_has_odds_but_starts_no_game(text, winner, loser):
    odds = camel_tui.odds(text)
    assert (odds.winner[winner], odds.loser[loser], odds.leg[winner][0]) == (1, 1, 1)
    assert (odds.ends_this_leg, odds.margin, sum(odds.landings)) == (1, 0, 0)
    with pytest.raises(camel_tui.CamelError, match="the race is over"):
        camel_tui.Game(["Ann", "Bo"], camel_tui.parse_position(text))


@pytest.mark.parametrize("off", ["20:p 3:k", "0:p 3:k", "3:p 17:k", "0:k 17:p"])
def test_no_roll_takes_a_camel_just_anywhere_off_the_track(off):
    with pytest.raises(camel_tui.CamelError, match="there is no tile"):
        camel_tui.odds(f"5:r,b,g,y 9:w {off}")
