"""The types of everything that the page is sent.

The page's JavaScript is checked against these same types, under the name `Sent`: see `.ci/page/`.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from camel_tui.rules.moves import Pile

Ticket = tuple[str, int]  # a colour, and the number on it

# The things on the table


class DiePiece(TypedDict):
    kind: Literal["die"]
    colour: str
    pips: int


class TicketPiece(TypedDict):
    kind: Literal["ticket"]
    colour: str
    face: int


class BoosterPiece(TypedDict):
    kind: Literal["booster"]
    side: int


class CardPiece(TypedDict):
    kind: Literal["card"]
    colour: str | None


class TilePiece(TypedDict):
    kind: Literal["tile"]
    tile: int


class AllyPiece(TypedDict):
    kind: Literal["ally"]
    seat: int


Piece = DiePiece | TicketPiece | BoosterPiece | CardPiece | TilePiece | AllyPiece


class Die(TypedDict):
    colour: str
    out: bool  # of the pyramid
    pips: NotRequired[int]


class Track(TypedDict):
    tiles: int
    stacks: Sequence[tuple[int, Sequence[str]]]  # a tile, and its camels from the bottom up
    boosters: list[tuple[int, int, str | None]]  # a tile, +1 or -1, and the owner's name
    backward: Sequence[str]  # the crazy camels
    ranking: Sequence[str]


class Player(TypedDict):
    name: str
    coins: int
    tickets: Sequence[Ticket]
    pyramid_tickets: int
    ally: int | None  # a seat
    booster: int | None  # a tile


class News(TypedDict):
    seat: int | None  # whose move it was
    text: str
    piece: Piece | None


# Making a move

ActionName = Literal["roll", "bet", "booster", "card", "ally"]


class Move(TypedDict):
    label: str
    move: str  # what is posted to play it


class Choice(TypedDict):
    """What is tapped on the way to a move. A tile has two sides, and a card has two piles."""

    label: str
    piece: Piece | None
    moves: list[Move]


class Action(TypedDict):
    name: ActionName
    title: str
    about: str
    choices: list[Choice]


# The end of a leg, and of the game


class Paid(TypedDict):
    name: str
    held: Sequence[Ticket]
    before: int
    tickets: int
    pyramid: int
    ally: int
    after: int


class Payout(TypedDict):
    leg: int
    ranking: Sequence[str]
    players: list[Paid]
    note: str | None


class TurnedCard(TypedDict):
    name: str
    colour: str | None
    pays: int


class TurnedPile(TypedDict):
    name: Pile
    camel: str  # the one that its cards had to name
    cards: list[TurnedCard]


class Place(TypedDict):
    name: str
    place: int
    coins: int


class Finish(TypedDict):
    """It names its players, and not their seats, since those change in a rematch."""

    title: str
    ranking: Sequence[str]
    piles: list[TurnedPile]
    note: str | None
    places: list[Place]


class Results(TypedDict):
    number: int  # of the table at which the game finished
    finish: Finish


# The whole table


class Shared(TypedDict):
    """What is the same for every seat."""

    position: str
    turn: int
    over: bool
    players: list[Player]
    tickets_left: dict[str, list[int]]
    leg: int
    allies: bool
    track: Track
    dice: list[Die]
    payout: Payout | None
    finish: Finish | None


class Side(TypedDict):
    """What is one seat's own. An onlooker has no seat, no hand and no moves."""

    seat: int | None
    hand: Sequence[str]
    cards: list[tuple[int, str, str | None]]  # a seat, a pile, and the colour if it may be known
    history: list[str]
    legal_moves: list[str]
    actions: list[Action]


class ScriptView(Shared, Side):
    """What a script gets. It changes only when the table does."""

    number: int  # grows with each change
    hints: bool
    saved: bool


class Notice(TypedDict):
    """Of what the host has done to the game."""

    number: int  # of the table that this led to
    text: str


class Person(TypedDict):
    name: str
    free: bool
    on_phone: bool


class PageView(ScriptView):
    """What the page gets."""

    people: list[Person]  # those whose seats a phone could play
    news: list[News]  # the newest first
    notice: Notice | None
    results: Results | None  # of this game if it has finished, or else of the last one


class Goodbye(TypedDict):
    """The last event of the page's stream."""

    goodbye: str
    for_good: bool  # or else the address will work again when the host opens the game again


# What the page asks for


class SeatOnOffer(TypedDict):
    name: str
    free: bool


class Seats(TypedDict):
    seats: list[SeatOnOffer]


class SeatTaken(TypedDict):
    url: str


class Rule(TypedDict):
    heading: str
    text: str


class Chapter(TypedDict):
    title: str
    rules: list[Rule]


class Rules(TypedDict):
    chapters: list[Chapter]


class Chance(TypedDict):
    share: float
    text: str


class Chances(TypedDict):
    """One racer's."""

    wins_leg: Chance
    second: Chance
    wins_race: Chance
    last: Chance


class Odds(TypedDict):
    number: int  # of the table that they are for
    position: str
    racers: dict[str, Chances]
    worth: dict[str, float]  # the coins that each ticket, booster and ally brings on average


class Standings(TypedDict):
    number: int
    chances: list[Chance]  # to win, by seat


class Hint(TypedDict):
    best: Move
    why: str


class Slip(TypedDict):
    leg: int
    played: str
    grade: str
    cost: str
    best: str
    why: str


class Review(TypedDict):
    moves: list[Slip]


class Moment(TypedDict):
    leg: int
    move: News
    before: Track
    after: Track
    players: list[Player]


class StoryLine(TypedDict):
    text: str
    name: str | None  # if it is that player's own line
    moment: Moment | None


class Leg(TypedDict):
    leg: int
    orders: list[Sequence[str]]  # the racers from first to last, after each roll


class Score(TypedDict):
    name: str
    wins: int
    coins: int


class Evening(TypedDict):
    games: int
    players: list[Score]  # the leader first


class Story(TypedDict):
    lines: list[StoryLine]
    race: list[Leg]
    evening: Evening | None
    text: str  # all of it, for a chat


class Gets(TypedDict):
    """The answer to a GET of each address."""

    view: ScriptView
    table: PageView
    seats: Seats
    rules: Rules
    odds: Odds
    standings: Standings
    hint: Hint
    story: Story
    review: Review


class Posts(TypedDict):
    """The answer to a POST to each address."""

    seats: SeatTaken
    moves: ScriptView
    leave: dict[str, None]
