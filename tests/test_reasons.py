"""Each claim of a reason is checked against the rules, wherever in some games it is made."""

import re
from fractions import Fraction

import pytest

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.attempts import try_move
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.causes import obvious_move
from camel_tui.analysis.grades import falls_short
from camel_tui.analysis.ideas import HOLD, IDEAS, Choice
from camel_tui.analysis.reasons import expectation, expected_line, explain, idea_of
from camel_tui.analysis.recommendation import instruction
from camel_tui.analysis.situation import situation
from camel_tui.analysis.values import Valued, expected_gains
from camel_tui.analysis.voice import Voice, coins
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.engine import leg_odds
from camel_tui.notation.prose import capitalised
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


def leaves_no_ticket(view, advice, valued):
    return not mean_after_roll(view, lambda after: best_ticket(after) > 1 + 1e-9)


def ends_the_leg(view, advice, valued):
    return mean_after_roll(view, lambda after: after.leg > view.leg) == pytest.approx(1)


def wins_at_once(view, advice, valued, name):
    ends = (play(view, roll) for roll, _ in possible_rolls(view.position))
    return all(it.over for it in ends) and valued.proof.seat == seat_of(view, name)


def is_forced(view, advice, valued, name="you"):
    return valued.proof.seat == seat_of(view, name) != view.turn


def is_hopeless(view, advice, valued, racer):
    return racer == valued.move.racer and valued.ev == pytest.approx(-1)


def ticket_is_worth(view, advice, valued, face, verb, worth):
    racer, sign = valued.move.racer, -1 if verb == "costs" else 1
    on_top = view.tickets_left()[racer][0] == int(face)
    return on_top and near(worth, sign * ticket_worth(view, racer))


def leads(view, advice, valued, racer):
    return view.position.ranking[0] == racer.lower() and not is_favourite(view, racer)


def card_is_right(view, advice, valued, racer, result, said):
    pile = int(result == "ends last")
    card = valued.move == PlayCard(("winner", "loser")[pile], racer.lower())
    return card and as_often(said, advice.race.chances[pile, racer_number(view, racer)])


def card_pays(view, advice, valued, prize):
    card = int(valued.move.pile == "loser"), racer_number(view, valued.move.racer)
    return abs(card_values(view).prize[view.turn][card] - int(prize)) <= 0.5


def is_a_pass(view, advice, valued):
    before, after = (leg_odds(it.position) for it in (view, play(view, valued.move)))
    same_odds = abs(after.places - before.places).max() < 0.05 > abs(after.ends - before.ends)
    return same_odds and max(map(abs, gained(view, advice, valued.move))) < 0.1


def seldom_lands(view, advice, valued, tile):
    return leg_odds(play(view, valued.move).position).landings[int(tile) - 1] < 0.25


def does_more_for(view, advice, valued, rival, mover):
    gains = gained(view, advice, valued.move)
    return seat_of(view, mover) == view.turn and gains[seat_of(view, rival)] >= gains[view.turn]


def brings_less(view, advice, valued, worth):
    return near(worth, valued.ev) and valued.ev < advice.moves[0].ev


def wins_more(view, advice, valued):
    return passed_over(view, advice, valued).win_chance < advice.moves[0].win_chance


def happens(said, chance):
    if "%" in said:
        return as_often(said.split("%")[0], chance)
    numbers = re.findall(r"\d+", said.replace("half", "1 in 2"))
    return chance == pytest.approx(float(Fraction(*map(int, numbers))) if numbers else 1)


def hands_over(view, advice, valued, name, worth, times):
    chance = mean_after_roll(
        view, lambda after: not after.over and best_ticket(after) > int(worth) + 1e-9
    )
    return happens(times, chance) and is_next(view, name)


def leaves_a_ticket(view, advice, valued, name, worth):
    after = play(view, passed_over(view, advice, valued).move)
    return near(worth, best_ticket(after)) and is_next(view, name)


def ends_the_race(view, advice, valued, times):
    return happens(times, mean_after_roll(view, lambda after: after.over))


def takes_place(view, advice, valued, result, said):
    return as_often(said, places(view, valued.move.racer)[: 1 + ("second" in result)].sum())


def names_the_favourite(view, advice, valued, racer):
    return is_favourite(view, racer)


def cards_before(view, advice, valued, count):
    return len(view.pile(valued.move.pile)) == int(count or 0)


def passed_over(view, advice, valued):
    """The move that a reason compares with the best one."""
    return obvious_move(situation(view), advice.moves) if valued == advice.moves[0] else valued


def takes_off(view, advice, valued, worth, name):
    return near(worth, -gained(view, advice, advice.moves[0].move)[seat_of(view, name)])


def costs_a_rival(view, advice, valued, name, worth):
    return near(worth, -gained(view, advice, valued.move)[seat_of(view, name)])


def gives(view, advice, valued, worth, name):
    move, seat = passed_over(view, advice, valued).move, seat_of(view, name)
    if move == Throw():
        return seat == view.mover.ally
    return near(worth, gained(view, advice, move)[seat])


def collects(view, advice, valued, worth):
    landings = leg_odds(play(view, valued.move).position).landings
    return near(worth, landings[valued.move.tile - 1])


def shares(view, advice, valued, worth):
    return near(worth, gained(view, advice, valued.move)[view.turn])


def ticket_is_named(view, advice, valued, racer, face, worth):
    on_top = view.tickets_left()[racer][0] == int(face)
    return on_top and near(worth, ticket_worth(view, racer))


def would_take(view, advice, valued, name):
    replies = passed_over(view, advice, valued).line
    return replies[(seat_of(view, name) - view.turn - 1) % len(view.names)] == advice.moves[0].move


def pays_more(view, advice, valued):
    return passed_over(view, advice, valued).lead < advice.moves[0].lead


def wins_against(view, advice, valued, ours, theirs):
    other = passed_over(view, advice, valued)
    return as_often(ours, advice.moves[0].win_chance) and as_often(theirs, other.win_chance)


COINS = r"([\d.]+ coins?|next to nothing)"
OFTEN = r"((?:under |over )?\d+)% of the time"
TIMES = r"(\d+ times? in \d+|half the time|whatever the die shows|\d+% of the time)"

CLAIMS = {
    rf"hands (\w+) a ticket worth over (\d) coins, {TIMES}": hands_over,
    rf"leaves (\w+) a ticket worth {COINS}": leaves_a_ticket,
    r"No die can leave": leaves_no_ticket,
    rf"(?:ends the race|race ends) {TIMES}": ends_the_race,
    r"ends the leg, and gives": ends_the_leg,
    r"The race ends, and (\w+) wins? whatever": wins_at_once,
    r"(?:After this,|can stop) (\w+) (?:can|from) forc": is_forced,
    rf"(wins the leg|comes first or second) {OFTEN}": takes_place,
    r"(\w+) cannot come first or second": is_hopeless,
    rf"so its (\d) (is worth|costs) {COINS}": ticket_is_worth,
    rf"[Tt]he (\w+) (\d),? is worth (?:only )?{COINS}": ticket_is_named,
    r"(\w+) is in front, but": leads,
    r"(\w+) is the favourite": names_the_favourite,
    r"The favourite, (\w+),": names_the_favourite,
    rf"(\w+) (wins the race|ends last) {OFTEN}": card_is_right,
    r"then pays (?:about )?(\d)": card_pays,
    r"(?:As the first card|[Bb]ehind (\d+) cards?) on the pile": cards_before,
    r"changes next to nothing": is_a_pass,
    r"seldom land on tile (\d+)": seldom_lands,
    rf"takes {COINS} off (\w+)": takes_off,
    rf"cost (\w+) {COINS}": costs_a_rival,
    rf"gives {COINS} to (?:\S+ ally )?(\w+)": gives,
    rf"collect {COINS}(?:[.,]| and)": collects,
    r"does more for (\w+) than for (\w+)": does_more_for,
    rf"A share in [^.]* is worth {COINS}": shares,
    rf"^This \w+ is worth only {COINS}": brings_less,
    r"(\w+) would take it": would_take,
    r"better off by the end": pays_more,
    rf"wins the game {OFTEN}, against (\d+)%": wins_against,
    r"wins the game more often": wins_more,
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
            assert not re.search(r"\byour (own|bets|next turn|ally|main)|too soon for you", reason)


def test_a_reason_does_not_repeat_its_heading_or_give_an_order(reasons):
    for view, advice, valued, reason in reasons:
        headings = filter(None, [instruction(view, valued.move), idea_of(view, advice, valued)])
        assert not any(reason.lower().startswith(it) for it in headings), reason
        assert not re.search(r"(^|\. )(Roll|Back|Wait|Be|Get|Share|Leave|Mark|Try)\b", reason)


def test_the_reason_for_the_top_move_is_never_against_it(reasons):
    for _, advice, valued, reason in reasons:
        if valued == advice.moves[0] and not valued.proof:
            assert not re.search(r"long a? ?shot|seldom|is better|wins? under|^This \w+ co", reason)
            assert not re.search(r"its \d (costs|is worth (next|0.[0-4]))", reason)


def test_a_move_with_a_higher_ev_is_named_by_the_top_one(reasons):
    surprises = 0
    for view, advice, valued, reason in reasons:
        seen = [it for it in advice.moves if isinstance(it.move, Throw | Bet | Ally)]
        passes_one = max(it.ev for it in seen) > valued.ev + 0.1
        if valued == advice.moves[0] and passes_one and not valued.proof:
            other = passed_over(view, advice, valued)
            name = Voice(view.names, view.seat).move(view, other.move)
            assert other.ev > valued.ev and capitalised(name) in reason
            surprises += 1
    assert surprises


def test_a_worse_move_is_told_what_is_better_and_a_retry_is_not_told_which(reasons):
    for view, advice, valued, reason in reasons:
        best = advice.moves[0].move
        if not advice.depth or valued.proof or not falls_short(valued, advice.moves[0]):
            continue
        flaw, better = try_move(view, advice, valued.move).refutation.split(". ")
        name = capitalised(Voice(view.names, view.seat).move(view, best))
        assert reason.startswith(f"{flaw}. {name}")
        assert not re.search(r"tile|pile|roll|with |blue|green|red|yellow|purple", better)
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
    table = state("me Bo;bb;turn Ann", setup="1:y,g,p 8:r 12:b 15:k 16:w rolled:b")
    assert "Ann's bets" in reason_for(table, Boost(11, 1))
    assert "your bets" in reason_for(table._replace(me=0), Boost(11, 1))


def test_a_booster_that_works_on_an_allys_ticket_says_whose_it_is():
    table = state("allies on;bb;ally Ann;turn Bo", setup="1:y,g,p 8:r 12:b 15:k 16:w rolled:b")
    assert "your ally's bets" in reason_for(table, Boost(11, 1))


@pytest.mark.parametrize(("tile", "can_wait"), [(8, True), (14, False)])
def test_a_card_is_told_to_wait_only_if_another_turn_is_likely(tile, can_wait):
    table = state("", "Ann, Bo, Cy, Di, Ed, Flo", f"3:y 4:p {tile - 1}:g,b {tile}:r 15:k 16:w")
    view, advice = table.view(), advise(table.view(), depth=0)
    card = max((it for it in advice.moves if isinstance(it.move, PlayCard)), key=lambda it: it.ev)
    assert ("can wait" in preferring(table, Bet("green"), card.move)) == can_wait
    assert HOLD.at_work(Choice(situation(view), Valued(Bet("green"), 1), card)) == can_wait


def test_a_poor_move_that_misses_a_winning_roll_is_told_of_the_finish_and_not_of_a_coin():
    table = state("coins Ann 14;coins Bo 11", "Ann, Bo, Cy", LAST_ROLL)
    view, advice = table.view(), advise(table.view(), depth=1)
    roll, boost = (next(it for it in advice.moves if it.move == m) for m in (Throw(), Boost(7, 1)))
    ranked = [roll._replace(proof=None, coins_lost=0), boost._replace(proof=None, coins_lost=5)]
    assert "A roll ends the race" in explain(view, advice._replace(moves=ranked), ranked[1])


def top_reason(table, depth=0):
    advice = advise(table.view(), depth=depth)
    return advice.moves[0].move, explain(table.view(), advice, advice.moves[0])


def test_without_a_search_the_top_card_gets_a_reason_for_it():
    move, reason = top_reason(state("bb;bg"))
    assert move == PlayCard("loser", "purple")
    assert re.fullmatch(r"Purple ends last .* it then pays 8\.", reason)


def test_a_card_on_a_full_pile_is_told_what_it_pays_there():
    cards = ";".join(f"{name}: l{colour}" for name in NAMES[1:4] for colour in "ypg")
    table = state(f"me Ann;{cards};turn Ann", setup=LAST_STRETCH)
    view, advice = table.view(), advise(table.view(), depth=0)
    card = next(it for it in advice.moves if it.move == PlayCard("loser", "yellow"))
    reason = explain(view, advice._replace(moves=[card]), card)
    assert re.search(r"Behind 9 cards on the pile, it then pays (about )?[1-5]\.", reason)
    assert "8" not in IDEAS["card in time"].lesson


def test_a_roll_that_would_lose_is_not_praised_for_ending_the_race():
    view = state("coins Bo 60", "Ann, Bo", LAST_STRETCH).view()
    advice = advise(view, depth=1)
    roll = next(it for it in advice.moves if it.move == Throw())._replace(proof=None)
    advice = advice._replace(moves=[roll])
    assert "race" not in explain(view, advice, roll)
    assert idea_of(view, advice, roll) == "sure coin"


SIX = "me Sam;bp;bp;ally Maya;y2;bb;g3;r1;bp;bb;k2;+7;p3;bp;r2;ally Maya;w;y1;b3;bp;bb"


def six(moves):
    setup = "1:g,b 2:r 3:y,p 14:w 16:k"
    return state(";".join(SIX.split(";")[: moves + 1]), "Maya, Tom, Sam, Priya, Jon, Lena", setup)


def preferring(table, best, other, best_line=(), other_line=(), gainer=None, gain=0.002):
    """The reason for `best`, given made-up verdicts that put it just above `other`, which helps
    `gainer`. So these cases do not depend on the expert's weights."""
    view, seats = table.view(), range(len(table.players))
    advice = advise(view, depth=0)
    valued = {it.move: it for it in advice.moves}
    ours = [0.6 if it == view.turn else 0.3 if it == gainer else 0.02 for it in seats]
    theirs = [it + gain * (seat == gainer) for seat, it in enumerate(ours)]
    moves = [
        valued[best]._replace(win_chance=0.6, coins_lost=0, chances=ours, line=best_line),
        valued[other]._replace(win_chance=0.598, coins_lost=0.05, chances=theirs, line=other_line),
    ]
    return explain(view, advice._replace(moves=moves, depth=2), moves[0])


def test_a_sure_ticket_is_passed_over_because_an_ally_would_share_it():
    assert preferring(six(20), Boost(11, -1), Bet("purple"), gainer=0).endswith(
        "The purple 2 is worth 2 coins, but also gives 2 coins to your ally Maya, your main rival."
    )


def test_a_cause_is_not_named_if_the_search_disagrees():
    reason = preferring(six(20), Boost(11, -1), Bet("purple"), gainer=0, gain=-0.02)
    assert reason.endswith("The purple 2 is worth 2 coins, but the two moves are close.")


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        ({"gainer": 4, "gain": 0.02}, "but the blue 3 covers you against Jon's blue 5."),
        ({"other_line": (Bet("blue"),)}, "but the blue 3 will not wait: Priya would take it."),
        ({"best_line": (*[Throw()] * 5, Bet("purple"))}, "still be there on your next turn."),
        ({}, "but the two moves are close."),
    ],
)
def test_a_ticket_with_a_higher_ev_is_passed_over_for_the_cause_that_the_search_shows(
    search, cause
):
    reason = preferring(six(8), Bet("blue"), Bet("purple"), **search)
    assert "The purple 2 is worth 1.5 coins" in reason and reason.endswith(cause)


def test_a_thin_ticket_is_taken_so_as_not_to_roll_the_last_die():
    table = state(setup="1:y 2:g 3:p 7:r 12:b 15:k 16:w rolled:b,r,y,g")
    assert preferring(table, Bet("green"), Throw()) == (
        "A roll pays 1 coin, but ends the leg, and gives Bo first pick of the new tickets."
    )


def test_a_card_is_played_before_a_rival_gets_to_the_pile():
    card, line = PlayCard("loser", "green"), (PlayCard("loser", None),)
    reason = preferring(six(20), card, Bet("purple"), other_line=line, gainer=0, gain=-0.02)
    assert reason.endswith("this card will not wait: Priya may play on that pile.")


def test_a_rivals_roll_is_not_given_one_chance_in_its_reason_and_another_beside_it():
    """Ann would win by rolling, but only Bo knows that his card is wrong."""
    setup = "1:g 2:w 4:y 14:b 16:o rolled:b,g,w,y edition:1"
    table = state("me Bo;Bo: wb;turn Ann", "Ann, Bo, Cy", setup)
    advice = advise(table.view(), depth=2)
    roll = next(it for it in advice.moves if it.move == Throw())
    said = re.search(rf"Ann wins {OFTEN}", explain(table.view(), advice, roll))
    assert not said or as_often(said[1], roll.win_chance)


def test_the_expected_line_is_short_and_speaks_to_you():
    view = state("me Cy").view()
    line = Bet("red"), PlayCard("winner", "red"), Ally(2), Boost(5, 1), Throw()
    valued = Valued(Bet("red"), 0, line=line)
    said = "Bo takes the red 3, you play red on the winner pile, Di allies with you."
    assert expectation(view, valued) == said
    assert expected_line(view, valued)[1::3] == ["Cy: winner red", "Bo: roll"]
    assert expectation(view, Valued(Throw(), 1)) == ""
