"""Games that begin at a given table: a shared line, a position, or a moment of another game."""

from collections.abc import Iterator
from random import Random

from camel_tui.game.game import Game
from camel_tui.game.setup import Setup
from camel_tui.notation.lines import Join
from camel_tui.notation.positions import parse_position
from camel_tui.notation.sharing import is_share, parse_shared_entries
from camel_tui.notation.words import numbered_names
from camel_tui.rules.corrections import corrections
from camel_tui.rules.entries import Entry, SetPile, SetPosition
from camel_tui.rules.position import Position
from camel_tui.rules.state import Card, View

STAND_IN = "expert"  # the bot that takes over from each rival who is a person
SEATS = 4  # players in a game made from a position alone


def typed_game(text: str) -> Game:
    return read_shared(text) if is_share(text) else game_at(parse_position(text))


def read_shared(line: str) -> Game:
    start, entries = parse_shared_entries(line)
    history = Setup.like(start)._replace(position=start.position).history()
    for entry in entries:
        history.apply(entry)
    return Game(history)


def game_at(position: Position) -> Game:
    """A new game at this position, with numbered players."""
    return Setup(numbered_names(SEATS), edition=position.edition, position=position).start()


def play_on(view: View, chance: Random) -> Game:
    """A game against bots that goes on from `view`, for the player to move.

    The dice are new. The rivals' face-down cards are dealt again from what that player could guess,
    so no secret carries over.
    """
    view = view.seen_by(view.turn)
    bots = [player.bot or STAND_IN for player in view.players]
    setup = Setup.like(view)._replace(
        bots=tuple(None if seat == view.turn else bot for seat, bot in enumerate(bots)),
        me=view.turn,
        allies=view.allies,
        position=view.position,
        seed=f"{chance.getrandbits(64):x}",
    )
    history, goal = setup.history(), view._replace(cards=_deal(view, chance))
    for entry in _laying(goal.cards):
        history.apply(entry)
    for entry in corrections(history.state, goal):
        history.apply(entry)
    if len(history.steps) > 1:
        history.apply(Join(len(history.steps)))
    return Game(history)


def _deal(view: View, chance: Random) -> tuple[Card, ...]:
    from camel_tui.analysis.cards import card_values  # imported late: the engine loads slowly

    cards, racers = list(view.cards), view.position.edition.racers
    for index, card in enumerate(view.cards):
        if not card.racer:
            gone = {other.racer for other in cards if other.seat == card.seat}
            guesses = zip(racers, card_values(view).colours[index], strict=True)
            left = {racer: weight for racer, weight in guesses if racer not in gone}
            cards[index] = card._replace(racer=chance.choices([*left], [*left.values()])[0])
    return tuple(cards)


def _laying(cards: tuple[Card, ...]) -> Iterator[Entry]:
    """Entries that lay each card in its original position, which is the clue to its colour."""
    for count, card in enumerate(cards, start=1):
        pile = tuple((it.seat, it.racer) for it in cards[:count] if it.pile == card.pile)
        yield from (SetPosition(card.played_at), SetPile(card.pile, pile))
