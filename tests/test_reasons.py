"""Each claim of a reason is checked against the rules, wherever in some games it is made."""

import re
from fractions import Fraction

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.attempts import judge
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.grades import falls_short
from camel_tui.analysis.reasons import expectation, expected_line, explain
from camel_tui.analysis.values import Valued, expected_gains
from camel_tui.analysis.voice import coins
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.engine import leg_odds
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Throw
from camel_tui.rules.play import play
from tests.support import LAST_STRETCH, state

LAST_ROLL = "16:r,b 14:g 13:y 12:p 5:k 3:w rolled:g,y,p,grey"
NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo"


@pytest.fixture(scope="module")
def reasons():
    tables = [("greedy", "steady"), ("steady",) * 6]
    steps = [step for bots in tables for step in play_game(Tournament(bots, 1), 0)[::-4]]
    views = [
        named(step.before).seen_by(0 if number % 3 == 0 else step.before.turn)
        for number, step in enumerate(steps)
    ]
    views += [state(f"coins Ann {it};coins Bo 11", "Ann, Bo", LAST_ROLL).view() for it in (0, 12)]
    views += [state("", "Ann, Bo", LAST_STRETCH).view()]
    views += [state(f"coins {name} 90").view() for name in ("Ann", "Bo")]
    advices = [(view, advise(view, depth=depth)) for view in views for depth in (0, 2)]
    return [
        (view, advice, it, explain(view, advice, it))
        for view, advice in advices
        for it in advice.moves
    ]


def named(table):
    players = (it._replace(name=name) for it, name in zip(table.players, NAMES, strict=False))
    return table._replace(players=tuple(players))


def racer_number(table, racer):
    return table.position.edition.racers.index(racer.lower())


def ticket_worth(table, racer):
    first, second = leg_odds(table.position).places[racer_number(table, racer), :2]
    return first * table.tickets_left()[racer][0] + second - (1 - first - second)


def best_ticket(table):
    return max([0, *(ticket_worth(table, r) for r, faces in table.tickets_left().items() if faces)])


def mean_after_roll(view, value):
    return sum(value(play(view, roll)) * chance for roll, chance in possible_rolls(view.position))


def chance_in(words):
    for word, figures in {"once": "1", "twice": "2", "half": "1 in 2"}.items():
        words = words.replace(word, figures)
    numbers = re.findall(r"\d+", words)
    return float(Fraction(*map(int, numbers))) if numbers else 1


def near(said, value):
    return abs((0 if "nothing" in said else float(said.split()[0])) - value) <= 0.051


def as_often(said, chance):
    if said.startswith(("under", "over")):
        return chance < 0.01 if said.startswith("under") else chance > 0.99
    return abs(int(said) - 100 * chance) <= 0.51


def seat_of(view, name):
    return view.seat if name.lower() in ("you", "your") else view.names.index(name)


def gained(view, advice, move):
    before, after = (expected_gains(it, advice.race) for it in (view, play(view, move)))
    return [new - old for old, new in zip(before, after, strict=True)]


def places(view, racer):
    return leg_odds(view.position).places[racer_number(view, racer)]


def is_favourite(view, racer):
    return places(view, racer)[0] == pytest.approx(leg_odds(view.position).places[:, 0].max())


def is_next(view, name):
    return seat_of(view, name) == (view.turn + 1) % len(view.names)


def hands_over(view, advice, valued, name, worth, times):
    chance = mean_after_roll(
        view, lambda after: not after.over and best_ticket(after) > int(worth) + 1e-9
    )
    return chance == pytest.approx(chance_in(times)) and is_next(view, name)


def leaves_a_ticket(view, advice, valued, name, worth):
    return near(worth, mean_after_roll(view, best_ticket)) and is_next(view, name)


def leaves_no_ticket(view, advice, valued):
    return not mean_after_roll(view, lambda after: best_ticket(after) > 1)


def ends_the_race(view, advice, valued, times):
    return mean_after_roll(view, lambda after: after.over) == pytest.approx(chance_in(times))


def ends_the_leg(view, advice, valued):
    return mean_after_roll(view, lambda after: after.leg > view.leg) == pytest.approx(1)


def wins_at_once(view, advice, valued, name):
    ends = (play(view, roll) for roll, _ in possible_rolls(view.position))
    return all(it.over for it in ends) and valued.proof.seat == seat_of(view, name)


def is_forced(view, advice, valued, name="you"):
    return valued.proof.seat == seat_of(view, name) != view.turn


def takes_place(view, advice, valued, result, said):
    return as_often(said, places(view, valued.move.racer)[int(result == "comes second")])


def is_hopeless(view, advice, valued, racer):
    return racer == valued.move.racer and valued.ev == pytest.approx(-1)


def ticket_is_worth(view, advice, valued, face, verb, worth):
    racer, sign = valued.move.racer, -1 if verb == "costs" else 1
    on_top = view.tickets_left()[racer][0] == int(face)
    return on_top and near(worth, sign * ticket_worth(view, racer))


def leads(view, advice, valued, racer):
    return view.position.ranking[0] == racer.lower() and not is_favourite(view, racer)


def backs_the_favourite(view, advice, valued, racer=None):
    return is_favourite(view, racer or valued.move.racer)


def card_is_right(view, advice, valued, racer, result, said):
    pile = int(result == "ends last")
    card = valued.move == PlayCard(("winner", "loser")[pile], racer.lower())
    return card and as_often(said, advice.race.chances[pile, racer_number(view, racer)])


def card_pays(view, advice, valued, prize):
    card = int(valued.move.pile == "loser"), racer_number(view, valued.move.racer)
    return abs(card_values(view).prize[view.turn][card] - int(prize)) <= 0.5


def pile_is_empty(view, advice, valued, pile):
    return pile == valued.move.pile and not view.pile(pile)


def is_a_pass(view, advice, valued):
    before, after = (leg_odds(it.position) for it in (view, play(view, valued.move)))
    same_odds = abs(after.places - before.places).max() < 0.05 > abs(after.ends - before.ends)
    return same_odds and max(map(abs, gained(view, advice, valued.move))) < 0.1


def seldom_lands(view, advice, valued, tile):
    return leg_odds(play(view, valued.move).position).landings[int(tile) - 1] < 0.25


def takes_off(view, advice, valued, which, worth, name):
    move = advice.moves[0].move if which == "which" else valued.move
    return near(worth, -gained(view, advice, move)[seat_of(view, name)])


def does_more_for(view, advice, valued, rival, mover):
    gains = gained(view, advice, valued.move)
    return seat_of(view, mover) == view.turn and gains[seat_of(view, rival)] >= gains[view.turn]


def pays_the_ally(view, advice, valued, mine, theirs):
    changes = gained(view, advice, valued.move)
    return near(mine, changes[view.turn]) and near(theirs, changes[valued.move.partner])


def brings_less(view, advice, valued, worth):
    return near(worth, valued.ev) and valued.ev < advice.moves[0].ev


def misses(view, advice, valued, name, worth):
    return seat_of(view, name) == view.turn and near(worth, advice.moves[0].ev)


def misses_a_ticket(view, advice, valued, racer, face):
    return advice.moves[0].move == Bet(racer) and view.tickets_left()[racer][0] == int(face)


def pays_more(view, advice, valued):
    return valued.coins_lost > advice.moves[0].coins_lost


def wins_more(view, advice, valued):
    return valued.win_chance < advice.moves[0].win_chance


COINS = r"([\d.]+ coins?|next to nothing)"
OFTEN = r"((?:under |over )?\d+)% of the time"
TIMES = r"(\w+(?: times)? in \d+|half the time|whatever the die shows)"

CLAIMS = {
    rf"hands (\w+) a ticket worth over (\d) coins, {TIMES}": hands_over,
    rf"(?:On average, a roll leaves|hands) (\w+) a ticket worth {COINS}": leaves_a_ticket,
    r"No die can leave": leaves_no_ticket,
    rf"(?:ends the race|race ends) {TIMES}": ends_the_race,
    r"It ends the leg|last die gives \w+ first": ends_the_leg,
    r"The race ends, and (\w+) wins? whatever": wins_at_once,
    r"After this, (\w+) can force": is_forced,
    rf"(wins the leg|comes second) {OFTEN}": takes_place,
    r"(\w+) cannot come first or second": is_hopeless,
    rf"so its (\d) (is worth|costs) {COINS}": ticket_is_worth,
    r"(\w+) is in front, but": leads,
    r"ack the favourite": backs_the_favourite,
    r"(\w+) is the favourite": backs_the_favourite,
    rf"(\w+) (wins the race|ends last) {OFTEN}": card_is_right,
    r"the card then pays (?:about )?(\d)": card_pays,
    r"e first on the (\w+) pile": pile_is_empty,
    r"changes next to nothing": is_a_pass,
    r"seldom land on tile (\d+)": seldom_lands,
    rf"(and|but|which) takes {COINS} off (\w+)": takes_off,
    r"does more for (\w+) than for (\w+)": does_more_for,
    rf"That is worth {COINS} to \w+, and so far {COINS}": pays_the_ally,
    rf"is worth only {COINS}": brings_less,
    rf"(\w+) miss(?:es)? .*, worth {COINS}": misses,
    r"miss(?:es)? the (\w+) (\d)": misses_a_ticket,
    r"pays more in the end": pays_more,
    r"wins more often": wins_more,
}


def test_every_claim_holds_where_it_is_made(reasons):
    made = set()
    for view, advice, valued, reason in reasons:
        for pattern, holds in CLAIMS.items():
            if claim := re.search(pattern, reason):
                assert holds(view, advice, valued, *claim.groups()), reason
                made.add(pattern)
    assert len(made) >= len(CLAIMS) - 4  # which of them come up depends on the expert's weights


def test_a_reason_is_two_short_sentences_in_a_players_words(reasons):
    for view, _, _, reason in reasons:
        assert reason.endswith(".") and reason.count(". ") <= 1 and len(reason) <= 160, reason
        assert not re.search(r"\bev\b|-0|\b0\.0|\b(0|100)%| 1 coins", reason), reason
        assert view.names[view.seat] not in reason
        if view.seat != view.turn:
            assert not re.search(r"You (miss|are)|^(Roll|Back|Wait|Be|Get|Share|Leave)\b", reason)


def test_a_worse_move_is_told_what_it_misses_and_a_retry_is_not_told_which(reasons):
    for view, advice, valued, reason in reasons:
        best = advice.moves[0].move
        if not advice.depth or valued.proof or not falls_short(valued, advice.moves[0]):
            continue
        refutation = judge(view, advice, valued.move).refutation
        flaw, missed = refutation.split(". ")
        assert reason.startswith(flaw) and " miss" in missed and " miss" in reason
        assert not re.search(r"tile|pile|roll|with |blue|green|red|yellow|purple", missed)
        if getattr(best, "racer", None) not in (None, getattr(valued.move, "racer", None)):
            assert best.racer not in flaw.lower()


@pytest.mark.parametrize(
    ("amount", "words"),
    [(-0.04, "next to nothing"), (0.98, "1 coin"), (2, "2 coins"), (1.26, "1.3 coins")],
)
def test_coins_are_said_as_a_person_would(amount, words):
    assert coins(amount) == words


def reason_for(table, move, depth=2):
    view = table.view()
    advice = advise(view, depth=depth)
    return next(explain(view, advice, it) for it in advice.moves if it.move == move)


def test_a_rivals_list_speaks_of_that_rival_by_name():
    table = state("me Bo", setup="1:r,y 2:g,p 8:b 15:k 16:w")
    assert "Ann misses" in reason_for(table, Bet("red"))
    assert "You miss" in reason_for(table._replace(me=0), Bet("red"))


def test_a_rivals_roll_is_not_given_one_chance_in_its_reason_and_another_beside_it():
    """Ann would win by rolling, but only Bo knows that his card is wrong."""
    setup = "1:g 2:w 4:y 14:b 16:o rolled:b,g,w,y edition:1"
    table = state("me Bo;Bo: wb;turn Ann", "Ann, Bo, Cy", setup)
    advice = advise(table.view(), depth=2)
    roll = next(it for it in advice.moves if it.move == Throw())
    said = re.search(rf"Ann wins {OFTEN}", explain(table.view(), advice, roll))
    assert not said or as_often(said[1], roll.win_chance)


def test_an_early_card_on_top_of_the_evs_comes_with_a_warning():
    assert "waiting often pays" in reason_for(state("bb;bg"), PlayCard("loser", "purple"), depth=0)


def test_the_expected_line_is_short_and_speaks_to_you():
    view = state("me Cy").view()
    line = Bet("red"), PlayCard("winner", "red"), Ally(2), Boost(5, 1), Throw()
    valued = Valued(Bet("red"), 0, line=line)
    said = "Bo takes the red 3, you play red on the winner pile, Di allies with you."
    assert expectation(view, valued) == said
    assert expected_line(view, valued)[1::3] == ["Cy: winner red", "Bo: roll"]
    assert expectation(view, Valued(Throw(), 1)) == ""
