"""What each player holds: its mean in coins, and how far it can swing against each rival's."""

import numpy as np

from camel_tui.engine.board import RACERS
from camel_tui.engine.game import ally_bonus
from camel_tui.engine.jit import helper
from camel_tui.engine.leg import Floats
from camel_tui.engine.table import DEPTH, FACES, LOSER, NOBODY, SEATS, WINNER, Struct
from camel_tui.expert.features.offers import LEG, WINNERS

_PODIUMS = RACERS * RACERS
_OUTCOMES = _PODIUMS + 2 * RACERS  # of the leg, then of the race's winner, then of its loser

RISKS = np.dtype(
    [
        ("pays_first", "f8", RACERS),  # what one seat's tickets gain if the racer is first
        ("pays_second", "f8", RACERS),
        ("chance", "f8", _OUTCOMES),
        ("swing", "f8", (SEATS, _OUTCOMES)),  # what a seat gets in each outcome, less the mean
        ("alone", "f8", SEATS),  # the variance that no outcome explains
    ]
)


@helper
def value_leg(
    table: Struct, odds: Struct, seat: int, offers: Struct, risks: Struct, inputs: Struct
) -> float:
    """The seat's coins, with the mean of what this leg will add."""
    held = 0
    for racer in range(RACERS):
        pays_first = count = 0
        for depth in range(DEPTH):
            has = (table.tickets[seat] >> (racer * DEPTH + depth)) & 1
            pays_first, count = pays_first + has * (FACES[depth] + 1), count + has
        risks.pays_first[racer], risks.pays_second[racer] = pays_first, 2 * count
        held += count
    ally, can_ally = table.ally[seat], table.allies and table.ally[seat] == NOBODY
    tickets = as_ally = 0.0
    for first in range(RACERS):
        for second in range(RACERS):
            pays = risks.pays_first[first] + risks.pays_second[second] - held
            if table.allies:
                bonus = ally_bonus(table, seat if can_ally else ally, first, second)
                pays += 0 if can_ally else bonus
                as_ally += odds.podiums[first, second] * bonus * can_ally
            risks.swing[seat, first * RACERS + second] = pays
            tickets += odds.podiums[first, second] * pays
    for podium in range(_PODIUMS):
        risks.swing[seat, podium] -= tickets
    takings = odds.landings[table.booster[seat]]
    risks.alone[seat] = 0.8 * takings  # landings are nearly a Poisson count

    inputs.booster_laid, inputs.takings = table.booster[seat] > 0, takings
    inputs.can_ally, inputs.allied, inputs.as_ally = can_ally, ally != NOBODY, as_ally / 2
    inputs.tickets, inputs.has_rolled = tickets / 4, table.pyramid_tickets[seat] > 0
    inputs.poverty = max(0, 3 - table.coins[seat]) / 3
    for k in range(2):
        inputs.on_favourites[k] = risks.pays_first[offers.who[LEG, k]] / 6
    return float(table.coins[seat] + table.pyramid_tickets[seat] + tickets + takings)


@helper
def value_cards(
    odds: Struct, piles: Struct, seat: int, offers: Struct, risks: Struct, inputs: Struct
) -> float:
    """The mean of what the seat's cards will pay. Also notes what a further card offers."""
    cards = 0.0
    for pile in range(2):
        mean = best = second = hopes = 0.0
        for racer in range(RACERS):
            chance, prize = odds.race[pile, racer], piles.prize[seat, pile, racer]
            played = piles.right[seat, WINNER, racer] + piles.right[seat, LOSER, racer]
            in_hand = max(0.0, 1 - played)
            mean += chance * piles.pays[seat, pile, racer]
            risks.alone[seat] += chance * piles.variance[seat, pile, racer]
            offer = max(0.0, chance * (prize + 1) - 1) * in_hand
            best, second = max(best, offer), max(second, min(best, offer))
            hopes += chance * prize * in_hand
            if racer == offers.who[WINNERS + pile, 0]:
                inputs.holds_favourites[pile] = in_hand
                inputs.cards_on_favourites[pile] = piles.gain[seat, pile, racer] / 6
        # As far as the race ends this leg, a winner card swings with the leg's tickets.
        with_leg = odds.ends if pile == WINNER else 0.0
        for racer in range(RACERS):
            swing = piles.pays[seat, pile, racer] - mean
            risks.swing[seat, _PODIUMS + pile * RACERS + racer] = swing * np.sqrt(
                1 - with_leg * with_leg
            )
            for other in range(RACERS):
                risks.swing[seat, racer * RACERS + other] += swing * with_leg
        inputs.best_card[pile], inputs.second_card[pile] = best / 2.5, second / 1.5
        inputs.card_hopes[pile] = hopes / 4
        cards += mean
    inputs.cards, inputs.cards_played = cards / 6, piles.played[seat] / 3
    return cards


@helper
def measure_spread(seats: int, odds: Struct, risks: Struct, spread: Floats) -> None:
    for racer in range(RACERS):
        for other in range(RACERS):
            risks.chance[racer * RACERS + other] = odds.podiums[racer, other]
        for pile in range(2):
            risks.chance[_PODIUMS + pile * RACERS + racer] = odds.race[pile, racer]
    for seat in range(seats):
        for rival in range(seat):
            variance = max(0.0, risks.alone[seat] + risks.alone[rival])
            for outcome in range(_OUTCOMES):
                difference = risks.swing[seat, outcome] - risks.swing[rival, outcome]
                variance += risks.chance[outcome] * difference * difference
            spread[seat, rival] = spread[rival, seat] = variance
