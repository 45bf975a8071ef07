"""Why a move is worth what it is, in a player's words. Every claim is worked out for the position.

A reason says what the move brings, what it leaves the next player, and how it compares with the
top move, which is the only other move that it names.
"""

from fractions import Fraction

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.values import Appraiser, Valued, ticket_evs
from camel_tui.engine import LegOdds, RaceOdds, leg_odds
from camel_tui.expert.chances import win_chances
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import percent
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, Pile, PlayCard, Throw
from camel_tui.rules.play import play
from camel_tui.rules.state import View

NOTABLE_COINS = 0.1
NOTABLE_CHANCE = 0.005
_LIKELY_ENOUGH = 0.2  # for what a roll may hand over to be worth a warning
_NOTABLE_SHIFT = 0.05  # in the leg's odds
_NOTHING = 1e-9  # what is left of an exact 0, once it has been summed in floats
_LATE_TILES = 4  # from the finish: a card that is played before then is early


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
        if isinstance(valued.move, Throw) and all(after.over for after, _ in _faces(view)):
            return f"Proven: {view.names[seat]} wins, whatever the die shows."
        return f"Proven: {view.names[seat]} can then force the win."
    if turns == 1:
        return "Proven: it wins at once, whatever the die shows."
    return f"Proven: it forces the win within {turns} turns, whatever anyone does."


def _brings(view: View, advice: Advice, valued: Valued) -> str:
    match valued.move:
        case Throw():
            return _roll(view, valued)
        case Bet(racer):
            return _ticket(view, advice.leg, racer)
        case Boost() as boost:
            return _booster(view, advice.leg, boost)
        case Ally(partner):
            return _alliance(view, partner, valued.ev)
        case PlayCard(pile, racer):
            assert advice.race and racer
            return _card(view, advice.race, pile, racer)


def _ticket(view: View, leg: LegOdds, racer: str) -> str:
    first, second = leg.places[view.position.edition.racers.index(racer), :2]
    face = view.tickets_left()[racer][0]
    prizes = [(f"{face} if first", first), ("1 if second", second)]
    possible = [f"{prize} ({percent(chance)})" for prize, chance in prizes if chance > _NOTHING]
    if not possible:
        return f"Costs 1: as things stand, {racer} cannot come first or second."
    return f"Pays {', '.join(possible)}{_or_else(first + second)}."


def _card(view: View, race: RaceOdds, pile: Pile, racer: str) -> str:
    card = PILES.index(pile), view.position.edition.racers.index(racer)
    prize, chance = card_values(view).prize[view.turn][card], race.chances[card]
    about = "" if abs(prize - round(prize)) < 0.005 else "about "
    result = f"{racer} {'wins' if pile == 'winner' else 'loses'} ({percent(chance)})"
    return f"Pays {about}{round(prize, 1):g} if {result}{_or_else(chance)}."


def _or_else(chance: float) -> str:
    return ", else -1" if chance < 1 - _NOTHING else ""


def _alliance(view: View, partner: int, ev: float) -> str:
    player, gift = view.players[partner], Appraiser(view._replace(turn=partner)).ev(Ally(view.turn))
    has_a_ticket = player.tickets or player.pyramid_tickets
    gives = f"shares a ticket worth {ev:.2f}" if has_a_ticket else "has no ticket to share yet"
    gets = f"{gift:.2f}" if gift >= 0.005 else "nothing"
    return f"{player.name} {gives}, and so far gets {gets} back."


def _roll(view: View, valued: Valued) -> str:
    faces = _faces(view)
    if finishes := [(after, chance) for after, chance in faces if after.over]:
        return _finish(view, valued, finishes)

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
        chance = sum(chance for ev, chance in offers if ev > worth + _NOTHING)
        if worth > now and chance >= _LIKELY_ENOUGH:
            return f"1 coin, but {_times(chance)}it hands {following} a ticket worth over {worth}."
    return f"1 coin, and it leaves {following} a ticket worth {mean:.1f} on average."


def _finish(view: View, valued: Valued, finishes: list[tuple[View, float]]) -> str:
    ends = sum(chance for _, chance in finishes)
    ending, name = f"1 coin, and {_times(ends)}it ends the race", view.mover.name
    if valued.proof:
        return f"{ending}."
    wins = sum(win_chances(after)[view.turn] * chance for after, chance in finishes)
    if valued.win_chance is not None and wins > valued.win_chance + NOTABLE_CHANCE:
        return f"{ending}."  # the viewer's cards say more than the mover's chance may show
    share = wins / ends
    if all(after.settled for after, _ in finishes) and min(share, 1 - share) < _NOTHING:
        return f"{ending}; {name} then {'wins' if share > 0.5 else 'loses'}."
    return f"{ending}; {name}'s chance to win is then {percent(share)}."


def _booster(view: View, leg: LegOdds, boost: Boost) -> str:
    appraiser = Appraiser(view)
    effects, after = appraiser.effects(boost), appraiser.leg_after(boost)
    landings, sooner = after.landings[boost.tile - 1], after.ends - leg.ends
    shift = max(abs(after.places - leg.places).max(), abs(sooner))
    if max(map(abs, effects)) < NOTABLE_COINS and shift < _NOTABLE_SHIFT:
        return "Really a pass: it hardly changes the odds, or anyone's coins."
    given_up = leg.landings[view.mover.booster - 1] if view.mover.booster else 0
    facts = f"{landings:.2f} landings expected"
    if given_up >= 0.005:
        facts += f", against {given_up:.2f} where it lies"
    if abs(on_tickets := effects[view.turn] - landings + given_up) >= 0.005:
        facts += f", {on_tickets:+.2f} on tickets"
    rivals = [seat for seat in range(len(effects)) if seat != view.turn]
    seat = max(rivals, key=lambda rival: abs(effects[rival]))
    if abs(effects[seat]) >= NOTABLE_COINS:
        verb = "gives" if effects[seat] > 0 else "costs"
        facts += f"; it {verb} {view.names[seat]} {abs(effects[seat]):.1f}"
    says_who_gains = max(abs(on_tickets), abs(effects[seat])) >= NOTABLE_COINS
    firsts = leg.places[:, 0], after.places[:, 0]
    racer = int(abs(firsts[1] - firsts[0]).argmax())
    if abs(sooner) >= _NOTABLE_SHIFT:
        facts += f". A finish this leg {_goes(leg.ends, after.ends)}"
    elif abs(firsts[1][racer] - firsts[0][racer]) >= _NOTABLE_SHIFT and not says_who_gains:
        name = view.position.edition.racers[racer].capitalize()
        facts += f". {name} to win the leg {_goes(firsts[0][racer], firsts[1][racer])}"
    return f"{facts}."


def _goes(before: float, after: float) -> str:
    return f"goes from {percent(before)} to {percent(after)}"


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
        case Ally(partner):
            reply = f"ally with {view.names[partner]}"
        case PlayCard(pile):
            reply = f"play on the {pile} pile"
    return f"Expect {after.mover.name} to {reply}{_keeps(after, view.mover.name, valued.line)}."


def _keeps(after: View, name: str, line: tuple[Move, ...]) -> str:
    rivals = len(after.players) - 1
    match line[rivals:]:
        case (Bet(racer) as bet, *_):
            face = after.tickets_left()[racer][line[:rivals].count(bet)]
            return f", and {name} to get the {racer} {face} next turn"
        case (PlayCard(_, str(racer)), *_):
            return f", and {name} to play the {racer} card next turn"
    return ""


def _compares(view: View, advice: Advice, valued: Valued) -> str:
    best = advice.moves[0]
    if best.win_chance is None or best.coins_lost is None:
        early = isinstance(valued.move, PlayCard) and view.position.tiles_to_go > _LATE_TILES
        warning = "A card is played only once, and waiting often pays."
        return warning if early and valued is best else ""
    if valued is best:
        return _why_it_is_best(advice)
    assert valued.win_chance is not None and valued.coins_lost is not None
    top, more_now = format_move(best.move, view.names), valued.ev - best.ev
    behind, rarer = valued.coins_lost - best.coins_lost, best.win_chance - valued.win_chance
    if best.proof and best.proof.seat == view.turn:
        return f"Unlike {top}, it is not proven to win."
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
    if best.coins_lost < NOTABLE_COINS:
        # A game is not won if only one move keeps it so: that move is not chosen for its coins.
        if sum((it.win_chance or 0) > 1 - NOTABLE_CHANCE for it in advice.moves) > 1:
            return "The game looks won, so it plays for coins."
        if best.win_chance < NOTABLE_CHANCE:
            return "The game looks lost, so it plays for coins."
    behind = (richest.coins_lost or 0) - best.coins_lost
    if richest.ev - best.ev >= NOTABLE_COINS and behind >= NOTABLE_COINS:
        return f"The move with the top ev, {richest.ev:.2f}, ends {behind:.1f} coins behind it."
    return ""


def _faces(view: View) -> list[tuple[View, float]]:
    """The table after each roll that may come, and its chance."""
    return [(play(view, roll), chance) for roll, chance in possible_rolls(view.position)]


def _best_ticket(view: View, leg: LegOdds) -> float:
    return max([0.0, *ticket_evs(view, leg).values()])


def _times(chance: float) -> str:
    """As in '4 times in 9 ', and nothing for what is sure."""
    share = Fraction(chance).limit_denominator(36)
    if share == Fraction(1, 2):
        return "half the time "
    times = "once" if share.numerator == 1 else f"{share.numerator} times"
    return "" if share == 1 else f"{times} in {share.denominator} "
