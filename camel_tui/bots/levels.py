"""The two lowest levels. They make the mistakes that people make, and never a random move."""

from camel_tui.coach.thumb.rule import pick
from camel_tui.rules.editions import TILES
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import booster_tiles, cards_in_hand, possible_allies
from camel_tui.rules.state import View


def easy(view: View) -> Move:
    """Sees only who is in front. It backs that camel once a leg, as soon as it can, bets on it for
    the race far too early, and is otherwise happy to roll."""
    leader = view.position.ranking[0]
    if view.tickets_left()[leader] and not view.mover.tickets:
        return Bet(leader)
    has_card_down = any(card.seat == view.turn for card in view.cards)
    if view.leg > 1 and not has_card_down:
        return PlayCard("winner", leader)
    return Throw()


def medium(view: View) -> Move:
    """Reads the stacks, but takes the race's order for its result, lays its booster out of habit,
    and rolls without a thought for what that shows the next player."""
    position, hand = view.position, cards_in_hand(view, view.turn)
    leader, *_, last = position.ranking
    favourite, piles = pick(position), {card.pile for card in view.cards if card.seat == view.turn}
    face = max(view.tickets_left()[favourite], default=0)
    if face >= 5:
        return Bet(favourite)
    if position.tiles_to_go <= len(TILES) // 3:
        for card in (PlayCard("winner", leader), PlayCard("loser", last)):
            if card.pile not in piles and card.racer in hand:
                return card
    if face >= 3 or (face and position.rolls_left <= 2):
        return Bet(favourite)
    for partner in possible_allies(view):
        if (favourite, 5) in view.players[partner].tickets:
            return Ally(partner)
    in_front = position.tile_of(leader) + 1
    if not view.mover.booster and position.rolls_left >= 4 and in_front in booster_tiles(view):
        return Boost(in_front, 1)
    return Throw()
