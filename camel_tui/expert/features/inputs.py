"""The names of what the model is told. A weights file lists them too.

Where an input has two numbers, they are for the winner pile and the loser pile, unless it says
otherwise.
"""

from camel_tui.expert.network import named_inputs
from camel_tui.rules.editions import ROLLS_PER_LEG
from camel_tui.rules.style import HABITS

TICKETS_SEEN, TILES_SEEN, RACERS_SEEN = 10, 4, 3

# These come first among a seat's inputs. The table's inputs repeat them for the mover, the next
# player and the average player.
_OUTLINE = {
    "booster_laid": 1,
    "takings": 1,  # the landings to expect on the seat's booster
    "can_ally": 1,
    "as_ally": 1,  # what the seat would pay a new ally
    "tickets": 1,  # their mean payout
    "best_card": 2,  # the top `ev` in the hand
    "card_hopes": 2,  # what the hand would pay if it could wait until the race is decided
    "over_best": 1,  # the lead over the richest rival
    "cards_played": 1,
    "next_pick": 1,  # the best thing that is likely to be left on the seat's next turn
}
OUTLINE = sum(_OUTLINE.values())

SEAT_INPUTS = named_inputs(
    **_OUTLINE,
    waits=4,  # a 1 for the number of turns before the seat's own
    moves_last=1,
    wait=1,
    over_mean=1,
    over_next=1,
    sureness=1,  # the smallest lead over a rival, in standard deviations
    risk=1,  # the usual size of such a deviation
    poverty=1,  # how near the purse is to 0, where losses stop
    has_rolled=1,
    allied=1,
    best_partner=1,
    on_favourites=2,  # what the tickets gain if the leg's first or second favourite wins it
    cards=1,  # their mean payout
    second_card=2,
    cards_on_favourites=2,
    holds_favourites=2,
    rival_card_first=2,  # the best card of a rival who moves sooner
    ticket_in_turn=2,  # on the next turn and the one after, if everyone takes tickets
    pick_after=1,  # as `next_pick`, a round later
    rolls_first=1,  # whether the seat is the first with nothing better to do
    follows_roll=1,
    expert=1,  # the seat follows the advice, or is the expert itself
    habits=len(HABITS),
    habits_left=len(HABITS),  # times the share of the race that is left
    doubts=len(HABITS),
    habits_before=len(HABITS),  # of the player before, who leaves this one the table
    appetite=2,  # for playing a card now, and at the finish
    slack=2,  # how little appetite the rivals have, at the same two times
    # What the hand is worth to a player who times their cards well:
    expert_hopes=2,
    hopes_now=2,  # with the first slack
    hopes_later=2,  # with both
    played_too_soon=1,
)

TABLE_INPUTS = named_inputs(
    average=OUTLINE,
    mover=OUTLINE,
    next_mover=OUTLINE,
    rolls_left=ROLLS_PER_LEG,
    grey_in=1,
    has_crazies=1,
    few_seats=1,
    seats=3,  # a 1 for two, three or four players
    allies=1,
    boosts_in_a_row=1,
    stalled=1,
    ends=1,  # the chance that the race ends this leg
    may_end=1,
    to_go=3,  # for the first, the second and the last racer
    nearness=2,  # of the finish, on two scales
    tickets=TICKETS_SEEN,  # the best `ev`s on offer
    tiles=TILES_SEEN,  # the most landings on open tiles
    picks_before_roll=1,
    # For the leg's favourites, in order:
    first=RACERS_SEEN,
    second=RACERS_SEEN,
    top_face=RACERS_SEEN,
    pile_left=RACERS_SEEN,
    # For the race's:
    winner=RACERS_SEEN,
    loser=RACERS_SEEN,
    experts=1,  # their share of the seats
    mover_habits=len(HABITS),
    # Over the players who are not experts:
    table_habits=len(HABITS),
    table_habits_left=len(HABITS),
    table_doubt=1,
    keenest=1,  # to play a card now
)
