"""Each claim of a reason is checked against the rules, wherever in some games it is made."""

import re
from fractions import Fraction

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.reasons import expected_line, explain
from camel_tui.analysis.values import expected_gains
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.engine import leg_odds
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import percent
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Bet, PlayCard
from camel_tui.rules.play import legal_moves, play
from tests.support import state

LAST_ROLL = "16:r,b 14:g 13:y 12:p 5:k 3:w rolled:g,y,p,grey"


@pytest.fixture(scope="module")
def reasons():
    tables = [("greedy", "steady"), ("steady",) * 6]
    steps = [step for bots in tables for step in play_game(Tournament(bots, 1), 0)[::-5]]
    views = [step.before.view() for step in steps]
    views += [
        state(f"coins Ann {coins};coins Bo 11", "Ann, Bo", LAST_ROLL).view() for coins in (0, 12)
    ]
    views += [state(f"coins {name} 90").view() for name in ("Ann", "Bo")]
    views += [
        state("-13;br;wg;wg;wp", "Ann, Bo", "12:w,r 15:p 8:y,b 5:k 14:g rolled:y,p,grey").view()
    ]
    advices = [(view, advise(view, depth=2)) for view in views]
    return [
        (view, advice, it, explain(view, advice, it))
        for view, advice in advices
        for it in advice.moves
    ]


def ticket_worth(table, racer):
    first, second = leg_odds(table.position).places[table.position.edition.racers.index(racer), :2]
    return first * table.tickets_left()[racer][0] + second - (1 - first - second)


def best_ticket(table):
    return max([0, *(ticket_worth(table, r) for r, faces in table.tickets_left().items() if faces)])


def mean_after_roll(view, value):
    return sum(value(play(view, roll)) * chance for roll, chance in possible_rolls(view.position))


def chance_in(words):
    numbers = re.findall(r"\d+", words.replace("once", "1"))
    return float(Fraction(*map(int, numbers))) if numbers else 1


def near(said, value):
    return abs(float(said) - value) <= 0.51 * 10 ** -len(said.partition(".")[2])


def gained(view, advice, move):
    before, after = (expected_gains(it, advice.race) for it in (view, play(view, move)))
    return [new - old for old, new in zip(before, after, strict=True)]


def table_before(view, valued, steps):
    for move in (valued.move, *valued.line[:steps]):
        view = play(view, move)
    return view


def hands_over(view, advice, valued, times, name, worth):
    chance = mean_after_roll(view, lambda after: best_ticket(after) > int(worth) + 1e-9)
    following = view.names[(view.turn + 1) % len(view.names)]
    return chance == pytest.approx(chance_in(times)) and name == following


def leaves_a_ticket(view, advice, valued, worth):
    return near(worth, mean_after_roll(view, best_ticket))


def ends_the_race(view, advice, valued, times):
    return mean_after_roll(view, lambda after: after.over) == pytest.approx(chance_in(times))


def ticket_pays(view, advice, valued, face, first, second):
    first, second = (0.003 if it == "<1" else int(it) / 100 for it in (first, second))
    return abs(first * int(face) + second - (1 - first - second) - valued.ev) < 0.07


def card_pays(view, advice, valued, prize, racer, chance):
    chance = 0.003 if chance == "<1" else int(chance) / 100
    return racer == valued.move.racer and abs(chance * (float(prize) + 1) - 1 - valued.ev) < 0.12


def is_a_pass(view, advice, valued):
    before, after = (leg_odds(it.position) for it in (view, play(view, valued.move)))
    same_odds = abs(after.places - before.places).max() < 0.05 > abs(after.ends - before.ends)
    return same_odds and max(map(abs, gained(view, advice, valued.move))) < 0.1


def moves_the_finish(view, advice, valued, after, before):
    tables = view, play(view, valued.move)
    return [percent(leg_odds(it.position).ends) for it in tables] == [before, after]


def lands(view, advice, valued, landings):
    return near(landings, leg_odds(play(view, valued.move).position).landings[valued.move.tile - 1])


def affects(view, advice, valued, verb, name, coins):
    change = gained(view, advice, valued.move)[view.names.index(name)]
    return near(coins, change if verb == "gives" else -change)


def pays_the_ally(view, advice, valued, mine, theirs):
    changes = gained(view, advice, valued.move)
    return near(mine, changes[view.turn]) and near(theirs, changes[valued.move.partner])


def expects_a_bet(view, advice, valued, name, racer, face, worth):
    after = play(view, valued.move)
    said = expected_line(view, valued)[0] == f"{name}: bet {racer}"
    return (
        said
        and after.tickets_left()[racer][0] == int(face)
        and near(worth, ticket_worth(after, racer))
    )


def expects_a_roll(view, advice, valued, name):
    return expected_line(view, valued) == [f"{name}: roll"]


def keeps(view, advice, valued, racer):
    table, move = table_before(view, valued, len(view.names) - 1), valued.line[len(view.names) - 1]
    return table.turn == view.turn and move in legal_moves(table) and move.racer == racer


def falls_behind(view, advice, valued, now, top, later):
    best = advice.moves[0]
    figures = near(now, valued.ev - best.ev) and near(later, valued.coins_lost - best.coins_lost)
    return figures and top == format_move(best.move, view.names)


def trades_coins(view, advice, valued, coins):
    richest = min(advice.moves, key=lambda it: it.coins_lost)
    return near(coins, valued.coins_lost) and valued.win_chance > richest.win_chance


def is_decided(view, advice, valued, result):
    return abs(valued.win_chance - (result == "won")) < 0.005 and valued.coins_lost < 0.1


def wins_at_once(view, advice, valued):
    return mean_after_roll(view, lambda it: it.over and it.leaders == [view.turn]) == pytest.approx(
        1
    )


def loses_by_force(view, advice, valued, name):
    return valued.win_chance == 0 and view.names[valued.proof.seat] == name != view.mover.name


CLAIMS = {
    r"but (.*)it hands (.+) a ticket worth over (\d)": hands_over,
    r"ticket (?:is then )?worth (\S+) on average": leaves_a_ticket,
    r"and (.*)it ends the race": ends_the_race,
    r"Pays (\d) if first \((\S+)%\), 1 if second \((\S+)%\)": ticket_pays,
    r"Pays (?:about )?(\S+) if (\w+) (?:wins|loses) \((\S+)%\)": card_pays,
    r"Really a pass": is_a_pass,
    r"race ends this leg (\S+), not (\S+%)": moves_the_finish,
    r"(\S+) landings": lands,
    r"it (gives|costs) (.+?) (\d+\.\d)": affects,
    r"best ticket pays (\S+) on average; .* gets (\d+\.\d+)": pays_the_ally,
    r"Expect (.+) to take the (\w+) (\d), worth (-?\d\.\d)": expects_a_bet,
    r"Expect (.+) to roll": expects_a_roll,
    r"with (?:a|the) (\w+) (?:pile still open|card kept for) next turn": keeps,
    r"(\S+) more now than (.+), but (\S+) behind it": falls_behind,
    r"gives up (\S+) coins for a better chance": trades_coins,
    r"looks (won|lost), so it plays for coins": is_decided,
    r"wins at once": wins_at_once,
    r"Proven: (.+) can then force the win": loses_by_force,
}


def test_every_claim_holds_where_it_is_made(reasons):
    made = set()
    for view, advice, valued, reason in reasons:
        for pattern, holds in CLAIMS.items():
            if claim := re.search(pattern, reason):
                assert holds(view, advice, valued, *claim.groups()), reason
                made.add(pattern)
        named = re.findall(r"\b(?:bet \w+|boost \d+ [+-]|(?:winner|loser) (?!pile)\w+)", reason)
        assert set(named) <= {format_move(advice.moves[0].move, view.names)}
        assert len(reason) < 260 and reason.endswith(".")
    assert made == set(CLAIMS)


def test_a_reason_rounds_as_the_odds_do():
    view = state(setup="4:g 7:b 8:y 9:r 11:p 13:k 15:w rolled:r,y").view()
    advice = advise(view, 0)
    (purple,) = (it for it in advice.moves if it.move == Bet("purple"))
    assert "first (99%), 1 if second (<1%)" in explain(view, advice, purple)


def test_an_early_card_on_top_of_the_evs_comes_with_a_warning():
    view = state("bb;bg").view()
    advice = advise(view, think=0)
    assert advice.moves[0].move == PlayCard("loser", "purple")
    assert "waiting often pays" in explain(view, advice, advice.moves[0])
