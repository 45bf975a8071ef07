"""The search and the shipped model."""

from random import Random

import numpy as np
import pytest

from camel_tui.analysis.standings import standings
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.engine import rough_race_odds
from camel_tui.engine.packing import pack_move, pack_table
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.expert import lines, rivals
from camel_tui.expert.chances import luck, win_chances
from camel_tui.expert.lookahead import branch, movers_merits
from camel_tui.expert.model import LEAD, Evaluator
from camel_tui.expert.observing import table_of
from camel_tui.expert.proof import Attempt
from camel_tui.expert.search import rank
from camel_tui.expert.shortlist import shortlist
from camel_tui.expert.weights import evaluator_for
from camel_tui.lab.calibration import drift, forecasts
from camel_tui.lab.training import games
from camel_tui.notation.moves import format_move
from camel_tui.rivals.habits import seat_styles
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import possible_rolls, throw_position
from camel_tui.rules.moves import Bet, Boost, PlayCard, Roll, Throw
from camel_tui.rules.play import legal_moves, play
from camel_tui.rules.state import new_state
from camel_tui.rules.style import EXPERT
from tests.support import cases, read, state

ALL_EXPERTS = ";".join(f"bot {seat} expert" for seat in range(4))
LAST_ROLL = "16:r,b 14:g 13:y 12:p 5:k 3:w rolled:g,y,p,grey"


def best(table, depth=2):
    return format_move(rank(table.view(), depth).verdicts[0].move, table.names)


def duel(moves, setup=LAST_ROLL):
    return state(moves, players="Ann, Bo", setup=setup)


@pytest.mark.parametrize("case", cases("endgames"))
def test_a_forced_win_is_found_and_proven(case):
    table = read(case["record"]).state
    top, *others = rank(table.view(), 2).verdicts
    assert format_move(top.move, table.names) in case["winning"]
    assert (top.chance, top.proof.seat) == (1, table.turn)
    if case["kind"] == "only these force the win":
        proven = {format_move(it.move, table.names) for it in others if it.chance == 1 and it.proof}
        assert proven <= set(case["winning"])


def test_a_finish_that_only_a_booster_makes_sure_is_proven():
    table = duel("coins Ann 90", "2:o,w 3:y,g 15:b rolled:o,w,y edition:1")
    top = rank(table.view(), 2).verdicts[0]
    assert (format_move(top.move, table.names), top.proof) == ("boost 16 +", (0, 3))


def test_the_quickest_sure_win_comes_before_a_richer_one():
    top, second, *_ = rank(duel("coins Ann 12;coins Bo 11").view(), 2).verdicts
    assert (top.move, top.proof, second.proof) == (Throw(), (0, 1), (0, 2))
    assert second.lead > top.lead


def test_a_move_that_throws_a_sure_win_away_is_proven_to_lose():
    table = duel("me Ann;style Bo expert;coins Ann 12;coins Bo 11")
    (blunder,) = (it for it in rank(table.view(), 2).verdicts if it.move == Bet("yellow"))
    assert blunder.proof.seat == 1
    assert blunder.chances == [0, 1]


def test_a_rival_who_may_miss_their_forced_win_leaves_a_chance():
    table = duel("me Ann;style Bo casual;coins Ann 12;coins Bo 11")
    (blunder,) = (it for it in rank(table.view(), 2).verdicts if it.move == Bet("yellow"))
    assert not blunder.proof and 0.05 < blunder.chance < 0.95


def test_the_line_after_a_proven_move_is_the_one_that_will_be_advised():
    table = duel("me Ann;coins Ann 90")
    verdicts = [it for it in rank(table.view(), 3).verdicts if it.line]
    for move, (reply, *rest) in ((it.move, it.line) for it in verdicts):
        assert rest == [Throw()] and best(play(play(table, move), reply)) == "roll"
    assert verdicts


def test_a_sure_win_is_still_sure_once_the_move_is_played():
    assert standings(duel("me Ann;coins Ann 12;coins Bo 11;wb").view()) == [1, 0]


def test_a_hidden_card_is_never_proven_wrong():
    for coins, proven in [(17, False), (19, True)]:
        verdicts = rank(duel(f"Bo: w;coins Ann {coins};coins Bo 11").view(), 1).verdicts
        assert next(it.proof == (0, 1) for it in verdicts if it.move == Throw()) == proven


def wins_by_the_rules(table, move, turns):
    """Whether seat 0 can force a win, by slow brute force with every card face up."""
    turns -= table.turn == 0
    rolls = [roll for roll, _ in possible_rolls(table.position)] if move == Throw() else [move]
    for after in (play(table, action) for action in rolls):
        if after.over or not turns:
            won = after.over and after.leaders == [0]
        elif after.turn == 0:
            won = wins_by_the_rules(after, Throw(), turns)
        else:
            won = all(wins_by_the_rules(after, reply, turns) for reply in legal_moves(after))
        if not won:
            return False
    return True


def test_proofs_agree_with_trying_every_reply():
    rng, results = Random(1), []
    for setup in [LAST_ROLL, "16:r,b 15:g 13:y,p 5:k 3:w rolled:y,p,grey"] * 4:
        table = duel(f"coins Ann {rng.randrange(9, 24)};coins Bo 9", setup)
        for move in rng.sample([it for it in legal_moves(table) if not isinstance(it, Boost)], 5):
            attempt = Attempt(pack_table(table.view()), pack_move(move, Edition.SECOND), 0, 2)
            while not attempt.done:
                attempt.go_on(steps=7)
            assert attempt.won == wins_by_the_rules(table, move, 2)
            results.append(attempt.won)
    assert 5 < sum(results) < 35


@pytest.mark.parametrize("coins", ["coins Ann 90", "coins Cy 90"])
def test_a_decided_game_is_played_for_coins(coins):
    sure_ticket = "9:r 3:b,g 2:y,p 15:k 16:w rolled:b,g,y,p"
    verdicts = rank(state(coins, setup=sure_ticket).view(), 2).verdicts
    assert verdicts[0].lead == pytest.approx(max(it.lead for it in verdicts), abs=0.3)
    assert verdicts[0].lead > verdicts[-1].lead + 3


def test_the_expert_does_not_stall():
    assert "boost" not in best(duel("+5;+7;+9;+11", "2:p,r,b 3:y,g 14:k 16:w"))


def test_rivals_in_the_search_do_not_see_the_viewers_cards(monkeypatch):
    def choices_of_bo(card):
        def spy(evaluator, tables):
            seen.extend((chances := rivals.likely_moves(evaluator, tables)).tolist())
            return chances

        seen = []
        view = state(f"me Ann;{card};r1;bb;bg").view()
        with monkeypatch.context() as patch:
            patch.setattr(lines, "likely_moves", spy)
            table, follower = table_of(view), lines.Follower(evaluator_for(), 0, 0.01)
            moves = branch(follower.evaluator, table, np.array([0]), np.array([1]))
            list(follower.after(moves, np.ones(1), 1))
        return seen

    assert choices_of_bo("wb") == choices_of_bo("wp") != []


def test_the_viewers_own_card_counts_on_a_rivals_turn():
    tables = [duel(f"me Ann;w{colour}", "13:r 12:b 8:g 7:y 6:p 5:k 3:w") for colour in "rp"]
    assert win_chances(tables[0].view())[0] > win_chances(tables[1].view())[0] + 0.1


def test_a_rivals_proof_cannot_rest_on_the_viewers_card():
    verdicts = rank(duel("me Ann;coins Ann 10;coins Bo 8;wr").view(), 2).verdicts
    assert not any(it.proof and it.proof.seat == 1 for it in verdicts)


def test_a_correction_after_the_finish_decides_who_has_won():
    table = duel("wb;bg;wr;r1;coins Ann 2", "16:r 14:g 13:y 12:p 11:b 5:k 3:w")
    assert win_chances(table.view()) == [0, 1]


@pytest.fixture(scope="module")
def game():
    return play_game(Tournament(("expert", "expert", "steady"), 2), 0)


def test_a_moves_chance_is_the_players_chance_once_it_is_played(game):
    gaps = drift([forecasts(["expert"], game)])
    assert 0 < gaps.median < 0.015 and gaps.nine_in_ten < 0.05


def test_a_depth_gives_one_answer_whatever_was_searched_before(game):
    view = game[30].before.view()
    first = rank(view, 3)
    evaluator_for().odds.__init__(evaluator_for().model.race)
    assert rank(view, 3) == first


def test_the_search_foresees_what_the_model_will_say_two_turns_later():
    """Every style is fixed, so that no move changes what is believed of a player."""
    tournament, errors = Tournament(("expert", "expert", "steady"), 2), []
    for step in (step for number in range(2) for step in play_game(tournament, number)[:40]):
        known = tuple(player._replace(style=EXPERT) for player in step.before.players)
        view = step.before._replace(players=known).seen_by(None)
        static, searched = ({it.move: it for it in rank(view, d).verdicts} for d in (1, 2))
        for move in (move for move, verdict in searched.items() if verdict.line):
            reply = rank(play(view, move), 1).verdicts[0].move if isinstance(move, Bet) else None
            if isinstance(reply, Bet):
                later = rank(play(play(view, move), reply), 1).verdicts[0].chances[view.turn]
                errors.append([abs(it[move].chance - later) for it in (static, searched)])
    by_the_model, by_the_search = np.mean(errors, axis=0)
    assert by_the_search < by_the_model


def test_the_network_beats_its_own_features_without_it():
    """A floor on strength. Without the network's output, a player just grabs what is worth most."""
    trained, rng = evaluator_for(), np.random.default_rng(1)
    mute = trained.model.value._replace(last=0 * trained.model.value.last)
    players = trained, Evaluator(trained.model._replace(value=mute))
    tables, leads = games.new_tables(2, 40, Random(1)), []
    seat_styles(tables, np.tile(EXPERT, (len(tables), 2, 1, 1)))
    while len(tables):
        player = players[tables["turn"][0]]
        choices, _ = shortlist(tables, player.odds(tables), np.zeros(len(tables), bool))
        moves = movers_merits(player, tables, choices, 1 << tables["turn"]).argmax(axis=1)
        tables = games.let_chance_decide(player, tables, moves, rng)
        if len(over := tables[tables["rolls"] == 0]):
            leads += trained(over, np.full(len(over), EVERY_SEAT))[:, LEAD, 0].tolist()
        tables = tables[tables["rolls"] > 0]
    assert np.mean(leads) > 2


def test_luck_is_good_for_whoever_the_roll_favours_and_nothing_on_average():
    view = state("bb").view()
    faces = possible_rolls(view.position)
    assert luck(view, Roll("purple", 1))[0] > 0 > -0.01 > luck(view, Roll("yellow", 3))[0]
    assert sum(np.array(luck(view, roll)) * p for roll, p in faces) == pytest.approx([0] * 4)


@pytest.mark.parametrize("edition", Edition)
def test_the_learned_race_odds_are_close_to_the_sampled_ones(edition):
    rng, errors = Random(4), []
    for position in (throw_position(edition, rng) for _ in range(6)):
        table = pack_table(new_state("AB", position).view())
        table["detail"] = 8
        errors.append(
            evaluator_for().odds(table)["race"][0] - rough_race_odds(position, 1 << 15).chances
        )
    assert np.abs(errors).mean() < 0.012


def test_the_model_knows_that_it_pays_to_move_first():
    """Nobody holds anything yet, so all of this comes from the network."""
    (forecast,) = evaluator_for()(table_of(state(ALL_EXPERTS).view()), np.array([EVERY_SEAT]))
    assert forecast[1, 0] > 0.2 > -0.1 > forecast[1, 3]


@pytest.mark.parametrize(
    ("moves", "depth", "top", "chance"),
    [
        ("", 1, "boost 5 +", 0.607638),
        ("bb;r2;+6;w", 1, "bet green", 0.784097),
        ("bb;r2;+6;w", 3, "bet green", 0.776819),
        ("me Bo;coins Cy 12;bb;lp;y3;p3;g1", 2, "bet blue", 0.60846),
    ],
)
def test_pinned_forecasts(moves, depth, top, chance):
    """These figures hold on any machine, and change only with the weights or the search."""
    table = state(moves)
    assert best(table, depth) == top
    assert rank(table.view(), depth).verdicts[0].chance == pytest.approx(chance, abs=1e-6)


BEHIND = "10:p 11:k,b 12:w 15:y,r,g rolled:grey"


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_a_card_that_will_pay_is_far_above_one_that_cannot(depth):
    order = [it.move for it in rank(state("coins Bo 20", setup=BEHIND).view(), depth).verdicts]
    assert order.index(PlayCard("winner", "green")) < 5
    assert order.index(PlayCard("loser", "yellow")) > 10


def test_moves_that_were_not_searched_keep_their_distance_from_those_that_were():
    view = state("coins Bo 20", setup=BEHIND).view()
    first, second = ({it.move: it for it in rank(view, depth).verdicts} for depth in (1, 2))
    shifts = [it.lead - first[move].lead for move, it in second.items() if isinstance(move, Bet)]
    searched = [it.lead - first[move].lead for move, it in second.items() if it.line]
    assert min(searched) < np.median(shifts) < max(searched)


def test_trying_a_card_does_not_change_what_the_earlier_ones_are_taken_for():
    leads = {it.move: it.lead for it in rank(duel("me Bo;w;Bo: bb", BEHIND).view(), 1).verdicts}
    dead = [leads[PlayCard("loser", racer)] for racer in ("green", "red", "yellow")]
    assert max(dead) - min(dead) < 0.5 < max(leads.values()) - max(dead)


def test_no_chance_is_0_or_1_until_it_is_proven():
    setup = "1:g 5:r 8:b 10:y 16:p 3:k 2:w"
    moves = "me Ann;coins Ann 8;coins Bo 10;Bo: loser;Bo: winner;Bo: winner;p1"
    assert 0 < standings(duel(moves, setup).view())[0] < 0.05
    assert standings(duel(f"{moves};reveal winner y b;reveal loser r", setup).view()) == [1, 0]
    assert all(0 < it.chance < 1 for it in rank(state("coins Ann 999").view(), 2).verdicts)


def test_a_search_depends_neither_on_what_is_remembered_nor_on_its_batches(monkeypatch):
    view = state("y1;bb;wr;+9;g2").view()
    evaluator_for.cache_clear()
    first = rank(view, 4)
    assert rank(view, 4) == first
    evaluator_for.cache_clear()
    monkeypatch.setattr("camel_tui.expert.lines.TABLES_AT_ONCE", 3)
    monkeypatch.setattr("camel_tui.expert.lines._REMEMBERED", 2)
    monkeypatch.setattr("camel_tui.expert.model._REMEMBERED", 64)
    assert rank(view, 4) == first
    evaluator_for.cache_clear()
