"""Why a move is worth what it is, in a player's words."""

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.cards import card_table
from camel_tui.analysis.values import Appraiser, Valued
from camel_tui.notation.moves import format_move
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, PlayCard, Throw
from camel_tui.rules.state import View

_NOTABLE_COINS = 0.1
_LATE_TILES = 4


def explain(view: View, advice: Advice, valued: Valued) -> str:
    """The facts behind the `ev`, and why the expert's order differs from it, where it does."""
    best, richest = advice.moves[0], max(advice.moves, key=lambda it: it.ev)
    if valued.move == richest.move and _is_early_card(view, valued) and valued is best:
        remark = "It is early, and a card is played only once: waiting often pays."
        if best.win_chance is not None:
            remark = "It is early, and waiting often pays, but a rival may get there first."
    elif best.win_chance is None or richest.ev - best.ev < 0.005:
        remark = ""
    elif valued is best:
        remark = f"Beats {format_move(richest.move, view.names)}: {_why(view, advice, richest)}."
    elif valued.ev > best.ev:
        remark = f"More coins now, but {_why(view, advice, valued)}."
    else:
        remark = ""
    return f"{_facts(view, advice, valued)} {remark}".strip()


def _facts(view: View, advice: Advice, valued: Valued) -> str:
    racers = view.position.edition.racers
    match valued.move:
        case Throw():
            ends = view.position.rolls_left == 1
            return "A sure coin, and it ends the leg." if ends else "A sure coin."
        case Bet(racer):
            first, second = advice.leg.places[racers.index(racer), :2]
            face = view.tickets_left()[racer][0]
            return f"Pays {face} if first ({first:.0%}), 1 if second ({second:.0%})."
        case Boost(tile) as boost:
            landings = Appraiser(view).leg_after(boost).landings[tile - 1]
            given_up = advice.leg.landings[view.mover.booster - 1] if view.mover.booster else 0
            facts = f"{landings:.2f} landings"
            facts += f", less {given_up:.2f} where it lies" if view.mover.booster else " expected"
            if abs(on_tickets := valued.ev - landings + given_up) >= 0.005:
                facts += f", {on_tickets:+.2f} on tickets"
            return f"{facts}."
        case Ally(partner):
            return f"{view.names[partner]}'s best ticket pays {valued.ev:.2f} on average."
        case PlayCard(pile, racer):
            assert advice.race and racer
            card = PILES.index(pile), racers.index(racer)
            prize = card_table(view).prize[view.turn][card]
            verb = "wins" if pile == "winner" else "loses"
            pays = "8" if prize > 7.995 else f"about {prize:.1f}"
            return f"{racer.capitalize()} {verb} {advice.race.chances[card]:.0%}, and pays {pays}."


def _why(view: View, advice: Advice, richer: Valued) -> str:
    """Why the expert's choice wins more often than a move with a higher `ev`."""
    best, following = advice.moves[0], view.names[(view.turn + 1) % len(view.players)]
    if isinstance(richer.move, PlayCard) and not isinstance(best.move, PlayCard):
        return "that card can wait until the race is clearer"
    if isinstance(best.move, Boost) and (victim := _most_affected(view, best.move, -1)):
        return f"the booster on {best.move.tile} costs {victim}"
    if isinstance(richer.move, Boost) and (friend := _most_affected(view, richer.move, 1)):
        return f"the booster on {richer.move.tile} gives {friend}"
    if isinstance(richer.move, Ally):
        return f"that alliance pays {view.names[richer.move.partner]} too"
    if isinstance(richer.move, Throw):
        if view.position.rolls_left > 1:
            return f"a roll shows {following} more before they choose"
        ending = "may end the race" if advice.leg.ends else f"gives {following} the new leg's pick"
        return f"this roll {ending}"
    return _race_for_the_lead(view, advice, richer)


def _race_for_the_lead(view: View, advice: Advice, richer: Valued) -> str:
    assert advice.win_chances
    best, standing = advice.moves[0], advice.win_chances[view.turn] * len(view.players)
    bolder = _risk(view, advice, best) - _risk(view, advice, richer)
    if standing < 0.7 and bolder > 0.5:
        return "a player who trails needs the bolder move"
    if standing > 1.3 and bolder < -0.5:
        return "a player who leads should take the safer move"
    match best.move:
        case Throw():
            return "a roll now leaves rivals less to take"
        case Bet(racer):
            return f"the {racer} ticket would go to a rival"
        case PlayCard(pile):
            return f"rivals may get onto the {pile} pile first"
        case Ally(partner):
            return f"a rival may ally with {view.names[partner]} first"
    return "that booster spot leaves rivals less to take"


def _most_affected(view: View, boost: Boost, sign: int) -> str | None:
    rivals = [it for it in enumerate(Appraiser(view).effects(boost)) if it[0] != view.turn]
    seat, effect = max(rivals, key=lambda it: sign * it[1])
    return f"{view.names[seat]} {abs(effect):.1f}" if sign * effect >= _NOTABLE_COINS else None


def _risk(view: View, advice: Advice, valued: Valued) -> float:
    """Roughly the standard deviation of what a move pays."""
    racers = view.position.edition.racers
    prize: float
    match valued.move:
        case Bet(racer):
            chance, prize = advice.leg.places[racers.index(racer), 0], view.tickets_left()[racer][0]
        case PlayCard(pile, str(racer)) if advice.race:
            chance = advice.race.chances[PILES.index(pile), racers.index(racer)]
            prize = (valued.ev + 1) / max(chance, 1e-9) - 1
        case _:
            return 0.0
    return float((prize + 1) * max(0, chance * (1 - chance)) ** 0.5)


def _is_early_card(view: View, valued: Valued) -> bool:
    return isinstance(valued.move, PlayCard) and view.position.tiles_to_go > _LATE_TILES
