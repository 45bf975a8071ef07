import pytest

from camel_tui.bots import arena
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.bots.loading import load_bot
from camel_tui.bots.strategies import BOTS, ask
from camel_tui.errors import CamelError
from camel_tui.lab.calibration import Forecasts, tenths
from camel_tui.lab.performance import Result, performances
from camel_tui.notation.moves import format_move
from camel_tui.notation.words import BOT_NAMES
from camel_tui.rules.editions import Edition
from tests.support import state


def user_bot(tmp_path, body):
    (tmp_path / "mine.py").write_text(f"def play(view):\n    {body}\n")
    return f"{tmp_path / 'mine.py'}:play"


@pytest.mark.parametrize(
    ("bot", "moves", "choice"),
    [
        ("roller", "", "roll"),
        ("leader", "", "bet green"),
        ("leader", "bg;bg;bg;bg", "roll"),
        ("thumb", "", "bet blue"),
        ("thumb", "bb;bb", "roll"),
        ("classic", "", "bet blue"),
        ("classic", "bb", "boost 5 -"),
        ("greedy", "bb", "loser purple"),
        ("steady", "bb;+5;bg", "roll"),
    ],
)
def test_each_bot_plays_by_its_rule(bot, moves, choice):
    table = state(moves)
    assert format_move(ask(BOTS[bot], table), table.names) == choice


@pytest.mark.parametrize("edition", Edition)
def test_all_bots_finish_a_game_together(edition):
    assert set(BOT_NAMES) == set(BOTS)
    for bots in (BOT_NAMES[:6], BOT_NAMES[6:]):
        assert play_game(Tournament(bots, 3, edition), 0)[-1].after.settled


def test_a_bot_sees_only_its_own_colours():
    seen = []
    ask(seen.append, state("me Ann;wr;wb;turn Bo"))
    assert [card.racer for card in seen[0].cards] == [None, "blue"]


def test_a_game_between_bots_that_never_roll_ends(tmp_path):
    bot = user_bot(
        tmp_path, "return ([m for m in view.legal_moves if 'boost' in m] or ['roll'])[0]"
    )
    assert play_game(Tournament((bot, bot), 1), 0)[-1].after.over


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return 1 / 0", "raised ZeroDivisionError"),
        ("raise SystemExit", "raised SystemExit"),
        ("return 'boost 1 +'", "cannot lie on tile 1"),
        ("return 'roll red 3'", "cannot choose"),
        ("return None", "a move is a string"),
        ("return (", "cannot be loaded"),
    ],
)
def test_a_faulty_bot_is_named(tmp_path, body, why):
    with pytest.raises(CamelError, match=f"mine.py:play.*{why}"):
        ask(load_bot(user_bot(tmp_path, body)), state())


def test_a_faulty_bot_stops_the_arena(cli, tmp_path):
    assert cli("arena", "roller", user_bot(tmp_path, "return 'fly'")).refused("mine.py:play")


def test_one_seed_gives_one_result_on_any_number_of_cores(cli):
    command = "arena", "random", "expert", "leader", "--games", 4, "--json", "--seed"
    one, two = (cli(*command, 5, "--cores", cores).objects[0] for cores in (1, 2))
    assert one == two
    assert [seat["bot"] for seat in one["seats"]] == ["random", "expert", "leader"]
    assert sum(seat["win_share"] for seat in one["seats"]) == pytest.approx(1)
    assert max(one["seats"], key=lambda seat: seat["mean_coins"])["bot"] == "expert"


def test_the_first_move_goes_round_and_the_seed_matters():
    games = [play_game(Tournament(("roller",) * 3, 1), number) for number in range(3)]
    assert [game[0].entry.seat for game in games] == [0, 1, 2]
    assert arena.positions(games[0]) != arena.positions(
        play_game(Tournament(("roller",) * 3, 2), 0)
    )


def test_ties_share_the_win_and_intervals_are_wilsons():
    results = [[9, 1]] * 40 + [[5, 5]] * 20 + [[1, 9]] * 40
    first, _ = performances(["a", "b"], [Result(coins, [0, 0]) for coins in results])
    assert (first.win_share, first.mean_coins) == (0.5, 5)
    assert first.interval == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_calibration_sorts_forecasts_into_tenths():
    assert tenths([Forecasts([0.25, 0.25, 1.0], [0, 1, 1], [])]) == [(2, 0.25, 0.5), (1, 1, 1)]
