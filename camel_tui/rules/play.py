"""Which moves are legal, and what each does to the table."""

from random import Random

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import TILES
from camel_tui.rules.movement import move_camels, throw
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.position import booster_obstacles, check_tile
from camel_tui.rules.scoring import score_leg
from camel_tui.rules.state import AnyTable, Card, Past, Table, Ticket


def legal_moves(state: Table) -> list[Move]:
    if state.over:
        return []
    return [
        Throw(),
        *(Bet(racer) for racer, faces in state.tickets_left().items() if faces),
        *(Boost(tile, side) for tile in booster_tiles(state) for side in (1, -1)),
        *(Ally(seat) for seat in possible_allies(state)),
        *(PlayCard(pile, racer) for pile in PILES for racer in cards_in_hand(state, state.turn)),
    ]


def booster_tiles(state: Table) -> list[int]:
    own = state.mover.booster
    obstacles = booster_obstacles(state.position, lifted=own)
    return [tile for tile in TILES if tile not in obstacles and tile != own]


def possible_allies(state: Table) -> list[int]:
    if not state.allies or state.mover.ally is not None:
        return []
    seats = enumerate(state.players)
    return [seat for seat, player in seats if seat != state.turn and player.ally is None]


def cards_in_hand(state: Table, seat: int) -> list[str]:
    """The colours that a player may still hold. Cards of unknown colour rule none out."""
    racers = state.position.edition.racers
    played = [card.racer for card in state.cards if card.seat == seat]
    return [racer for racer in racers if racer not in played] if len(played) < len(racers) else []


def carry_out(state: Table, move: Move | Action, dice: Random) -> Action:
    """Throws the die if the move is a `Throw`. Any other move is returned as it is."""
    return throw(state.position, dice) if isinstance(move, Throw) else move


def play(state: AnyTable, action: Action) -> AnyTable:
    """The table after the player to move has acted."""
    check_racing(state)
    state = with_allies(state) if isinstance(action, Ally) else state
    match action:
        case Roll():
            after = _roll(state, action)
        case Bet():
            after = _bet(state, action)
        case Boost():
            after = _boost(state, action)
        case Ally():
            after = _ally(state, action)
        case PlayCard():
            after = _play_card(state, action)
    boosts = state.boosts_in_a_row + 1 if isinstance(action, Boost) else 0
    turn = (state.turn + 1) % len(state.players)
    return after._replace(turn=turn, boosts_in_a_row=boosts, past=Past.of(state, action))


def check_racing(state: Table) -> None:
    if state.over:
        raise IllegalError("the race is over")


def check_racer(state: Table, colour: str) -> None:
    edition = state.position.edition
    if colour in edition.crazies:
        raise IllegalError(f"{colour} is a crazy camel, and takes no bets")
    if colour not in edition.racers:
        raise IllegalError(f"there is no {colour} camel in the {edition}")


def with_allies(state: AnyTable) -> AnyTable:
    """The table with allies switched on. Raises if this game does not allow them."""
    if not state.position.edition.has_allies:
        raise IllegalError(f"the {state.position.edition} has no allies")
    if not state.allies and not state.allies_undecided:
        raise IllegalError("allies are off in this game; 'allies on' switches them on")
    return state._replace(allies=True, allies_undecided=False)


def _roll(state: AnyTable, roll: Roll) -> AnyTable:
    journey = move_camels(state.position, roll)
    if journey.booster and (owner := state.booster_owner(journey.booster)) is not None:
        state = state.with_player(owner, coins=state.players[owner].coins + 1)
    state = state.with_player(state.turn, pyramid_tickets=state.mover.pyramid_tickets + 1)
    state = state._replace(position=journey.position)
    return state if journey.position.rolls_left else score_leg(state)


def _bet(state: AnyTable, bet: Bet) -> AnyTable:
    check_racer(state, bet.racer)
    faces = state.tickets_left()[bet.racer]
    if not faces:
        raise IllegalError(f"no {bet.racer} tickets are left this leg")
    tickets = (*state.mover.tickets, Ticket(bet.racer, faces[0]))
    return state.with_player(state.turn, tickets=tickets)


def _boost(state: AnyTable, boost: Boost) -> AnyTable:
    check_tile(boost.tile)
    own = state.mover.booster
    if boost.tile == own or boost.tile in booster_obstacles(state.position, lifted=own):
        raise IllegalError(_why_not_on(state, boost.tile))
    position = state.position.with_booster(boost.tile, boost.side, lifted=own)
    return state._replace(position=position).with_player(state.turn, booster=boost.tile)


def _why_not_on(state: Table, tile: int) -> str:
    if tile == state.mover.booster:
        return f"{state.mover.name}'s booster is already on {tile}, and must move to another tile"
    if other := booster_obstacles(state.position, lifted=state.mover.booster)[tile]:
        owner = state.booster_owner(other)
        whose = "the" if owner is None else f"{state.players[owner].name}'s"
        if other == tile:
            return f"tile {tile} already holds {'a' if owner is None else whose} booster"
        return f"tile {tile} is next to {whose} booster on {other}"
    return "a booster cannot lie on tile 1" if tile == 1 else f"there are camels on tile {tile}"


def _ally(state: AnyTable, ally: Ally) -> AnyTable:
    if ally.partner == state.turn:
        raise IllegalError(f"{state.mover.name} cannot be their own ally")
    for player in (state.mover, state.players[ally.partner]):
        if player.ally is not None:
            raise IllegalError(f"{player.name} is already allied with {state.names[player.ally]}")
    state = state.with_player(state.turn, ally=ally.partner)
    return state.with_player(ally.partner, ally=state.turn)


def _play_card(state: AnyTable, play: PlayCard) -> AnyTable:
    hand = cards_in_hand(state, state.turn)
    if not hand:
        raise IllegalError(f"{state.mover.name} has played all five cards")
    if play.racer:
        check_racer(state, play.racer)
        if play.racer not in hand:
            raise IllegalError(f"{state.mover.name} has already played the {play.racer} card")
    card = Card(state.turn, play.pile, play.racer, state.position)
    return state._replace(cards=(*state.cards, card))
