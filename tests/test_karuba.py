import shutil
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from camel_tui.karuba.game import EFFECTS, ENDINGS, Game
from camel_tui.karuba.odds import odds
from camel_tui.karuba.tracker import Tracker
from tests.support import DATA


def test_the_odds_of_the_box():
    assert odds(Game()) == {
        "win": Fraction(7275431, 14294280),
        "blocked": Fraction(13036, 255255),
        "pirates": Fraction(6288833, 14294280),
        "undecided": 0,
    }


def test_a_changed_deck(cli):
    expected = {"win": 0.49151, "blocked": 0.07982, "pirates": 0.42867}
    assert cli("karuba", "--deck", "Fork = 3", "--json").objects == [
        pytest.approx(expected, abs=1e-5)
    ]
    (thin,) = cli("karuba", "--deck", "treasure=2,pirate3=0", "--json").objects
    assert (thin["win"], thin["pirates"]) == (0, 0)
    assert thin["undecided"] == pytest.approx(1 - thin["blocked"])


@given(st.fixed_dictionaries({tile: st.integers(0, 4) for tile in EFFECTS}))
def test_the_odds_are_the_mean_of_those_after_the_next_tile(deck):
    game, size = Game(deck), sum(deck.values())
    after = [(Fraction(n, size), odds(game.draw(tile))) for tile, n in deck.items() if n]
    mean = {end: sum(chance * then[end] for chance, then in after) for end in ENDINGS}
    assert odds(game) == (mean if size else mean | {"undecided": 1})


def test_the_third_treasure_wins_even_on_the_last_road(cli):
    drawn = "tigers, treasure,treasure,treasure"
    assert cli("karuba", "--drawn", drawn, "--json").objects == [
        {"win": 1, "blocked": 0, "pirates": 0}
    ]


@pytest.mark.parametrize(
    "flags", [[], ["--deck", "treasure=2,pirate1=1,pirate3=2", "--drawn", "tiger"]]
)
def test_a_simulation_is_seeded_and_agrees(cli, flags):
    first, again = (cli("karuba", "--simulate", 30_000, "--json", *flags).objects[0] for _ in "ab")
    assert first == again
    simulated = first.pop("simulated")
    for ending, exact in first.items():
        low, high = simulated["intervals"][ending]
        assert low <= simulated[ending] <= high
        assert simulated[ending] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--drawn crossroads,crossroads", "no crossroads left"),
        ("--drawn tiger,tiger,tiger,treasure,road", "the game is over after 4 tiles"),
        ("--drawn lion", "'lion'"),
        ("--deck road=90", "at most 100 tiles"),
        ("--deck road=-1", "as in fork=3"),
    ],
)
def test_bad_input(cli, flags, why):
    assert cli("karuba", "--odds", *flags.split()).refused(why)


def test_a_save_of_format_version_1_resumes_with_undo(home):
    home.mkdir()
    shutil.copy(DATA / "karuba_version_1.json", home / "karuba.json")
    tracker = Tracker()
    assert (tracker.game.deck["fork"], tracker.game.drawn) == (3, ("tiger", "fork"))
    tracker.undo()
    assert Tracker().game.drawn == ("tiger",)


def test_a_damaged_save_is_kept_aside(home):
    home.mkdir()
    (home / "karuba.json").write_text('{"version": 1')
    assert "could not be read" in Tracker().trouble
    assert [path.read_text() for path in home.glob("karuba-*")] == ['{"version": 1']
