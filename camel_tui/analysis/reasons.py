"""Why a move is worth what it is, in a player's words. Every claim is worked out for the position.

A reason says what the move brings, what it leaves the next player, and how it compares with the
top move, which is the only other move that it names.
"""

from fractions import Fraction

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.values import Appraiser, Valued, ticket_evs
from camel_tui.engine import LegOdds, leg_odds
from camel_tui.expert.chances import win_chances
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import percent
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, PlayCard, Throw
from camel_tui.rules.play import play
from camel_tui.rules.state import View

NOTABLE_COINS = 0.1
NOTABLE_CHANCE = 0.005
_LIKELY_ENOUGH = 0.2  # for what a roll may hand over to be worth a warning
_NOTABLE_SHIFT = 0.05  # in the leg's odds
_LATE_TILES = 4


def explain(view: View, advice: Advice, valued: Valued) -> str:
    comparison = "" if valued.proof else _compares(view, advice, valued)
    return f"{consequences(view, advice, valued)} {comparison}".rstrip()


def consequences(view: View, advice: Advice, valued: Valued) -> str:
    """The part of a reason that says nothing of the top move."""
    if valued.proof:
        return f"{_proven(view, valued)} {_brings(view, advice, valued)}"
    return f"{_brings(view, advice, valued)} {_leaves(view, valued)}".rstrip()


def expected_line(view: View, valued: Valued) -> list[str]:
    """The moves that the search expects next, each with its player."""
    names = view.names
    turns = enumerate(valued.line, start=view.turn + 1)
    return [f"{names[turn % len(names)]}: {format_move(move, names)}" for turn, move in turns]


def _proven(view: View, valued: Valued) -> str:
    assert valued.proof
    seat, turns = valued.proof
    if seat != view.turn:
        return f"Proven: {view.names[seat]} can then force the win."
    if turns == 1:
        return "Proven: it wins at once, whatever the die shows."
    return f"Proven: it forces the win within {turns} turns, whatever anyone does."


def _brings(view: View, advice: Advice, valued: Valued) -> str:
    racers = view.position.edition.racers
    match valued.move:
        case Throw():
            return _roll(view, proven=bool(valued.proof))
        case Bet(racer):
            first, second = map(percent, advice.leg.places[racers.index(racer), :2])
            face = view.tickets_left()[racer][0]
            return f"Pays {face} if first ({first}), 1 if second ({second}), else -1."
        case Boost() as boost:
            return _booster(view, advice.leg, boost)
        case Ally(partner):
            gift = Appraiser(view._replace(turn=partner)).ev(Ally(view.turn))
            name = view.names[partner]
            return f"{name}'s best ticket pays {valued.ev:.2f} on average; {name} gets {gift:.2f}."
        case PlayCard(pile, racer):
            assert advice.race and racer
            card = PILES.index(pile), racers.index(racer)
            prize, chance = (
                card_values(view).prize[view.turn][card],
                percent(advice.race.chances[card]),
            )
            pays = f"{prize:.0f}" if abs(prize - round(prize)) < 0.005 else f"about {prize:.1f}"
            verb = "wins" if pile == "winner" else "loses"
            return f"Pays {pays} if {racer} {verb} ({chance}), else -1."


def _roll(view: View, proven: bool) -> str:
    faces = [(play(view, roll), chance) for roll, chance in possible_rolls(view.position)]
    if finishes := [(after, chance) for after, chance in faces if after.over]:
        ends = sum(chance for _, chance in finishes)
        ending = f"1 coin, and {_times(ends)}it ends the race"
        if proven:
            return f"{ending}."
        wins = sum(win_chances(after)[view.turn] * chance for after, chance in finishes) / ends
        return f"{ending}; {view.mover.name}'s share of the win is then {percent(wins)}."

    following = faces[0][0].mover.name
    offers = [(_best_ticket(after, leg_odds(after.position)), chance) for after, chance in faces]
    mean = sum(ev * chance for ev, chance in offers)
    if view.position.rolls_left == 1:
        return (
            f"1 coin, and a new leg: {following} picks first, a ticket worth {mean:.1f} on average."
        )
    if mean < 0.05:
        return f"1 coin, and it leaves {following} no ticket worth taking."
    now = _best_ticket(view, leg_odds(view.position))
    for worth in (4, 3, 2):
        chance = sum(chance for ev, chance in offers if ev > worth + 1e-9)
        if worth > now and chance >= _LIKELY_ENOUGH:
            return f"1 coin, but {_times(chance)}it hands {following} a ticket worth over {worth}."
    return f"1 coin, and {following}'s best ticket is then worth {mean:.1f} on average."


def _booster(view: View, leg: LegOdds, boost: Boost) -> str:
    appraiser = Appraiser(view)
    effects, after = appraiser.effects(boost), appraiser.leg_after(boost)
    landings, sooner = after.landings[boost.tile - 1], after.ends - leg.ends
    shift = max(abs(after.places - leg.places).max(), abs(sooner))
    if max(map(abs, effects)) < NOTABLE_COINS and shift < _NOTABLE_SHIFT:
        return "Really a pass: it hardly changes the odds, or anyone's coins."
    given_up = leg.landings[view.mover.booster - 1] if view.mover.booster else 0
    facts = f"{landings:.2f} landings"
    facts += f", less {given_up:.2f} where it lies" if given_up >= 0.005 else " expected"
    if abs(on_tickets := effects[view.turn] - landings + given_up) >= 0.005:
        facts += f", {on_tickets:+.2f} on tickets"
    rivals = [seat for seat in range(len(effects)) if seat != view.turn]
    seat = max(rivals, key=lambda rival: abs(effects[rival]))
    if abs(effects[seat]) >= NOTABLE_COINS:
        verb = "gives" if effects[seat] > 0 else "costs"
        facts += f"; it {verb} {view.names[seat]} {abs(effects[seat]):.1f}"
    if abs(sooner) >= _NOTABLE_SHIFT:
        facts += f". The race ends this leg {percent(after.ends)}, not {percent(leg.ends)}"
    return f"{facts}."


def _leaves(view: View, valued: Valued) -> str:
    """What the search expects of the next player, and what it keeps for the mover's next turn."""
    if isinstance(valued.move, Throw) or not valued.line:
        return ""
    after = play(view, valued.move)
    match valued.line[0]:
        case Bet(racer):
            face, ev = after.tickets_left()[racer][0], Appraiser(after).ev(Bet(racer))
            reply = f"take the {racer} {face}, worth {ev:.1f}"
        case Throw():
            reply = "roll"
        case Boost():
            reply = "move their booster" if after.mover.booster else "lay a booster"
        case Ally():
            reply = "take an ally"
        case PlayCard(pile):
            reply = f"play on the {pile} pile"
    kept = ""
    match valued.line[len(view.players) - 1 :]:
        case (Bet(racer), *_):
            kept = f", with the {racer} pile still open next turn"
        case (PlayCard(_, str(racer)), *_):
            kept = f", with the {racer} card kept for next turn"
    return f"Expect {after.mover.name} to {reply}{kept}."


def _compares(view: View, advice: Advice, valued: Valued) -> str:
    best = advice.moves[0]
    if best.win_chance is None or best.coins_lost is None:
        early = isinstance(valued.move, PlayCard) and view.position.tiles_to_go > _LATE_TILES
        return (
            "A card is played only once, and waiting often pays."
            if early and valued is best
            else ""
        )
    if valued is best:
        return _why_it_is_best(advice)
    assert valued.win_chance is not None and valued.coins_lost is not None
    top, more_now = format_move(best.move, view.names), valued.ev - best.ev
    behind, rarer = valued.coins_lost - best.coins_lost, best.win_chance - valued.win_chance
    if more_now >= NOTABLE_COINS and behind >= NOTABLE_COINS:
        return f"{more_now:.1f} more now than {top}, but {behind:.1f} behind it by the end."
    if behind <= -NOTABLE_COINS and rarer >= NOTABLE_CHANCE:
        return f"It ends {-behind:.1f} coins ahead of {top}, but wins less often."
    return ""


def _why_it_is_best(advice: Advice) -> str:
    best, richest = advice.moves[0], max(advice.moves, key=lambda it: it.ev)
    assert best.win_chance is not None and best.coins_lost is not None
    greediest = min(advice.moves, key=lambda it: it.coins_lost or 0)
    if best.coins_lost >= NOTABLE_COINS and best.win_chance > (greediest.win_chance or 0):
        return f"It gives up {best.coins_lost:.1f} coins for a better chance to win."
    if (
        best.coins_lost < NOTABLE_COINS
        and min(best.win_chance, 1 - best.win_chance) < NOTABLE_CHANCE
    ):
        return (
            f"The game looks {'won' if best.win_chance > 0.5 else 'lost'}, so it plays for coins."
        )
    behind = (richest.coins_lost or 0) - best.coins_lost
    if richest.ev - best.ev >= NOTABLE_COINS and behind >= NOTABLE_COINS:
        return f"The highest ev, {richest.ev:.2f}, is {behind:.1f} coins behind it by the end."
    return ""


def _best_ticket(view: View, leg: LegOdds) -> float:
    return max([0.0, *ticket_evs(view, leg).values()])


def _times(chance: float) -> str:
    """As in '4 times in 9 ', and nothing for what is sure."""
    share = Fraction(chance).limit_denominator(36)
    times = "once" if share.numerator == 1 else f"{share.numerator} times"
    return "" if share == 1 else f"{times} in {share.denominator} "
