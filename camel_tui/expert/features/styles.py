"""The players' styles, as inputs. A habit matters more the longer the race still has to run, so
each is also given multiplied by the share of the race that is left."""

import numpy as np

from camel_tui.engine.jit import helper
from camel_tui.engine.table import STYLE_UNIT, Struct, Structs
from camel_tui.rivals.habits import DOUBT, FORESIGHT, MEAN
from camel_tui.rules.style import EXPERT, HABITS, UNIT

_HABITS, _CARDS, _PATIENCE = len(HABITS), HABITS.index("cards"), HABITS.index("patience")
_EXPERTS_FORESIGHT = EXPERT.means[FORESIGHT] * STYLE_UNIT // UNIT


@helper
def describe_styles(table: Struct, odds: Struct, inputs: Struct, own: Structs) -> None:
    left, others = odds.to_go[0] / 8 + 0.25 * (1 - odds.ends), 0
    for seat in range(table.seats):
        player: Struct = own[seat]
        player.expert = table.style[seat, MEAN, FORESIGHT] == _EXPERTS_FORESIGHT
        player.expert *= table.style[seat, DOUBT, FORESIGHT] == 0
        others += player.expert == 0
    inputs.experts = 1 - others / table.seats
    for seat in range(table.seats):
        player, following = own[seat], own[(seat + 1) % table.seats]
        share = 0 if player.expert else 1 / others
        for k in range(_HABITS):
            habit = table.style[seat, MEAN, k] / (2 * STYLE_UNIT)
            doubt = table.style[seat, DOUBT, k] / STYLE_UNIT
            player.habits[k], player.habits_left[k] = habit, habit * left
            player.doubts[k], following.habits_before[k] = doubt / 2, habit / 2
            inputs.table_habits[k] += share * habit
            inputs.table_habits_left[k] += share * habit * left
            inputs.table_doubt += share * doubt / _HABITS
            inputs.mover_habits[k] += habit / 2 * (seat == table.turn)
        keenness = player.habits[_CARDS] - player.habits_left[_PATIENCE]
        inputs.keenest = max(inputs.keenest, (1 + keenness) * (share > 0))
    _describe_race_to_the_piles(table, min(left, 1.0), own)


@helper
def _describe_race_to_the_piles(table: Struct, left: float, own: Structs) -> None:
    """A card in hand is worth most when nobody else is in a hurry to play theirs."""
    now = later = 0.0
    for seat in range(table.seats):
        player: Struct = own[seat]
        skill = _gate(4 * player.habits[FORESIGHT] - 1.6)
        late = _gate(2.4 * player.habits[_CARDS] + 1.2)
        early = _gate(-2 * player.habits[_PATIENCE] - 0.4)
        player.appetite[0] = skill + (1 - skill) * early * (left + (1 - left) * late)
        player.appetite[1] = skill + (1 - skill) * late
        now, later = now + player.appetite[0], later + player.appetite[1]
        player.played_too_soon = skill * player.cards_played * left
        for pile in range(2):
            player.expert_hopes[pile] = skill * player.card_hopes[pile]
    for seat in range(table.seats):
        player = own[seat]
        player.slack[0] = 2 / (1 + now - player.appetite[0])
        player.slack[1] = 2 / (1 + later - player.appetite[1])
        player.played_too_soon *= player.slack[0]
        for pile in range(2):
            player.hopes_now[pile] = player.expert_hopes[pile] * player.slack[0]
            player.hopes_later[pile] = player.hopes_now[pile] * player.slack[1]


@helper
def _gate(value: float) -> float:
    """From 0 to 1, and a half at 0."""
    return float(0.5 + 0.5 * value / np.sqrt(1 + value * value))
