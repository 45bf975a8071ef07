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
from camel_tui.rules.moves import Bet, PlayCard, Throw
from camel_tui.rules.play import legal_moves, play
from tests.support import LAST_STRETCH, state

LAST_ROLL = "16:r,b 14:g 13:y 12:p 5:k 3:w rolled:g,y,p,grey"


@pytest.fixture(scope="module")
def reasons():
    tables = [("greedy", "steady"), ("steady",) * 6]
    steps = [step for bots in tables for step in play_game(Tournament(bots, 1), 0)[::-5]]
    views = [step.before.view() for step in steps]
    views += [
        state(f"style Bo expert;coins Ann {coins};coins Bo 11", "Ann, Bo", LAST_ROLL).view()
        for coins in (0, 12)
    ]
    views += [state("", "Ann, Bo", LAST_STRETCH).view()]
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


def racer_number(table, racer):
    return table.position.edition.racers.index(racer)


def ticket_worth(table, racer):
    first, second = leg_odds(table.position).places[racer_number(table, racer), :2]
    return first * table.tickets_left()[racer][0] + second - (1 - first - second)


def best_ticket(table):
    return max([0, *(ticket_worth(table, r) for r, faces in table.tickets_left().items() if faces)])


def mean_after_roll(view, value):
    return sum(value(play(view, roll)) * chance for roll, chance in possible_rolls(view.position))


def chance_in(words):
    numbers = re.findall(r"\d+", words.replace("once", "1").replace("half", "1 in 2"))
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


def share_in(words):
    return 0.003 if words == "<1" else int(words or 0) / 100


def ticket_pays(view, advice, valued, face, first, second, or_else):
    first, second = share_in(first), share_in(second)
    can_lose = leg_odds(view.position).places[racer_number(view, valued.move.racer), 2:].any()
    ev = first * int(face or 0) + second - (1 - first - second)
    return abs(ev - valued.ev) < 0.07 and bool(or_else) == can_lose


def ticket_is_hopeless(view, advice, valued, racer):
    return racer == valued.move.racer and valued.ev == pytest.approx(-1)


def card_pays(view, advice, valued, prize, racer, chance):
    chance = share_in(chance)
    return racer == valued.move.racer and abs(chance * (float(prize) + 1) - 1 - valued.ev) < 0.12


def is_a_pass(view, advice, valued):
    before, after = (leg_odds(it.position) for it in (view, play(view, valued.move)))
    same_odds = abs(after.places - before.places).max() < 0.05 > abs(after.ends - before.ends)
    return same_odds and max(map(abs, gained(view, advice, valued.move))) < 0.1


def moves_the_finish(view, advice, valued, before, after):
    tables = view, play(view, valued.move)
    return [percent(leg_odds(it.position).ends) for it in tables] == [before, after]


def moves_a_racer(view, advice, valued, racer, before, after):
    tables, number = (view, play(view, valued.move)), racer_number(view, racer.lower())
    return [percent(leg_odds(it.position).places[number, 0]) for it in tables] == [before, after]


def lands(view, advice, valued, landings):
    return near(landings, leg_odds(play(view, valued.move).position).landings[valued.move.tile - 1])


def affects(view, advice, valued, verb, name, coins):
    change = gained(view, advice, valued.move)[view.names.index(name)]
    return near(coins, change if verb == "gives" else -change)


def pays_the_ally(view, advice, valued, mine, theirs):
    changes, partner = gained(view, advice, valued.move), view.players[valued.move.partner]
    return (
        bool(mine) == bool(partner.tickets or partner.pyramid_tickets)
        and near(mine or "0.00", changes[view.turn])
        and near(theirs.replace("nothing", "0.00"), changes[valued.move.partner])
    )


def expects_an_ally(view, advice, valued, name, partner):
    return expected_line(view, valued)[0] == f"{name}: ally {partner}"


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


def keeps(view, advice, valued, name, racer, what):
    table, move = table_before(view, valued, len(view.names) - 1), valued.line[len(view.names) - 1]
    there = "card" if isinstance(move, PlayCard) else str(table.tickets_left()[racer][0])
    said = name, racer, what
    return move in legal_moves(table) and said == (table.mover.name, move.racer, there)


def decides_the_game(view, advice, valued, result):
    ends = (play(view, roll) for roll, _ in possible_rolls(view.position))
    return all(
        it.settled
        and (it.leaders == [view.turn] if result == "wins" else view.turn not in it.leaders)
        for it in ends
        if it.over
    )


def outlasts_the_top_ev(view, advice, valued, ev, coins):
    richest = max(advice.moves, key=lambda it: it.ev)
    return near(ev, richest.ev) and near(coins, richest.coins_lost - valued.coins_lost)


def lacks_a_proof(view, advice, valued):
    return not valued.proof and advice.moves[0].proof.seat == view.turn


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


def loses_at_once(view, advice, valued, name):
    ends = (play(view, roll) for roll, _ in possible_rolls(view.position))
    return all(it.over and it.leaders == [view.names.index(name)] for it in ends)


FIRST, SECOND = r"(?:(\d) if first \((\S+)%\))", r"(?:(?:, )?1 if second \((\S+)%\))"

CLAIMS = {
    r"but (.*)it hands (.+) a ticket worth over (\d)": hands_over,
    r"ticket worth (\S+) on average": leaves_a_ticket,
    r"and (.*)it ends the race": ends_the_race,
    rf"Pays (?=\d if [fs]){FIRST}?{SECOND}?(, else)?": ticket_pays,
    r"(\w+) cannot come first or second": ticket_is_hopeless,
    r"ends the race; .+ then (wins|loses)": decides_the_game,
    r"Pays (?:about )?(\S+) if (\w+) (?:wins|loses) \((\S+)%\)": card_pays,
    r"Really a pass": is_a_pass,
    r"A finish this leg goes from (\S+) to (\S+%)": moves_the_finish,
    r"(\w+) to win the leg goes from (\S+) to (\S+%)": moves_a_racer,
    r"(\S+) landings": lands,
    r"it (gives|costs) (.+?) (\d+\.\d)": affects,
    r"(?:shares a ticket worth (\S+)|no ticket to share yet), and so far gets (\S+)": pays_the_ally,
    r"Expect (.+) to ally with (\w+(?: \d)?)": expects_an_ally,
    r"Expect (.+) to take the (\w+) (\d), worth (-?\d\.\d)": expects_a_bet,
    r"Expect (.+) to roll": expects_a_roll,
    r", and ([\w ]+) to (?:get|play) the (\w+) (\d|card) next turn": keeps,
    r"top ev, (\S+), ends (\S+) coins behind": outlasts_the_top_ev,
    r"not proven to win": lacks_a_proof,
    r"Proven: (.+) wins, whatever": loses_at_once,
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


def reason_for(table, move):
    view = table.view()
    advice = advise(view, depth=2)
    return next(explain(view, advice, it) for it in advice.moves if it.move == move)


def test_the_only_move_that_keeps_the_win_is_not_said_to_play_for_coins():
    table = state("me Bo;w;Ann: w;Ann: l;Ann: l;Ann: l;turn Ann", "Ann, Bo", LAST_ROLL)
    assert "for coins" not in reason_for(table, Throw())


def test_an_early_card_on_top_of_the_evs_comes_with_a_warning():
    view = state("bb;bg").view()
    advice = advise(view, think=0)
    assert advice.moves[0].move == PlayCard("loser", "purple")
    assert "waiting often pays" in explain(view, advice, advice.moves[0])
