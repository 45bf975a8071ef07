"""Why a move is good, or what it misses, as a strong friend would say it.

A good move gets its idea, and then one fact. A worse one gets its flaw, and then what it misses.
Every claim is worked out for the position.
"""

from collections import Counter

from camel_tui.analysis import ideas
from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.grades import falls_short
from camel_tui.analysis.situation import NOTABLE_COINS, NOTABLE_SHIFT, NOTHING, situation
from camel_tui.analysis.values import Valued
from camel_tui.analysis.voice import Voice, coins, often, times
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import counted
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, Pile, PlayCard, Throw
from camel_tui.rules.state import View

_NOTABLE_CHANCE = 0.005
_LIKELY_ENOUGH = 0.2  # for what a roll may hand over to be worth a warning
_LONG_SHOT = 0.25
_CLEARLY_LESS = 0.25  # coins
_LATE_TILES = 4  # from the finish: a card that is played before then is early
_KINDS = {Throw: "move", Bet: "ticket", Boost: "booster", Ally: "alliance", PlayCard: "card"}
_GUESSES = 3  # further ahead, the expected line seldom comes true


def explain(view: View, advice: Advice, valued: Valued) -> str:
    return Reasons(view, advice, view.seat).why(valued)


def idea_of(view: View, advice: Advice, valued: Valued) -> str | None:
    """The idea that a good move carries out, or that a worse one misses."""
    idea, _ = ideas.at_stake(situation(view), advice.moves, valued)
    return idea.name if idea else None


def expected_line(view: View, valued: Valued) -> list[str]:
    """The moves that the search expects next, each with its player, as a game file has them."""
    names = view.names
    turns = enumerate(valued.line, start=view.turn + 1)
    return [f"{names[turn % len(names)]}: {format_move(move, names)}" for turn, move in turns]


def expectation(view: View, valued: Valued) -> str:
    """The first of those moves in words: 'Bo takes the red 5, you roll.'"""
    voice, seats, piles = Voice(view.names, view.seat), len(view.players), view.tickets_left()
    taken, guesses = Counter([valued.move]), list[str]()
    for turn, move in enumerate(valued.line[: min(_GUESSES, seats)], start=view.turn + 1):
        match move:
            case Throw():
                verb, rest = "roll", ""
            case Bet(racer):
                verb, rest = "take", f" the {racer} {piles[racer][taken[move]]}"
            case Boost(tile, side):
                verb, rest = "lay", f" a {side:+} on tile {tile}"
            case Ally(partner):
                verb, rest = "ally", f" with {voice.who(partner)}"
            case PlayCard(pile, colour):
                verb, rest = "play", f" {colour or 'a card'} on the {pile} pile"
        taken[move] += 1
        guesses.append(voice.does(turn % seats, verb, first=not guesses) + rest)
    return f"{', '.join(guesses)}." if guesses else ""


class Reasons:
    """For the moves of one piece of advice, told to the seat `you`."""

    def __init__(self, view: View, advice: Advice, you: int | None) -> None:
        self._view, self._advice, self._table = view, advice, situation(view)
        self._voice, self._mover, self._best = Voice(view.names, you), view.turn, advice.moves[0]
        self._you, self._next = map(self._voice.who, (view.turn, self._table.following))

    def why(self, valued: Valued, *, names_the_best: bool = True) -> str:
        if proven := self._proven(valued):
            return proven
        idea, choice = ideas.at_stake(self._table, self._advice.moves, valued)
        if falls_short(valued, self._best):
            return f"{self._flaw(valued, idea)} {self._missed(valued, names_the_best)}"
        return f"{self._point(choice, idea)} {self._fact(valued)}"

    def _proven(self, valued: Valued) -> str:
        if not valued.proof:
            return ""
        (seat, turns), voice = valued.proof, self._voice
        if isinstance(valued.move, Throw) and self._table.roll_ends > 1 - NOTHING:
            return f"The race ends, and {voice.does(seat, 'win')} whatever the die shows."
        if seat != self._mover:
            return f"After this, {voice.who(seat)} can force the win."
        return f"This forces the win within {counted(turns, 'turn')}, whatever anyone does."

    # A good move

    def _point(self, choice: ideas.Choice, idea: ideas.Idea | None) -> str:
        view, table, move = self._view, self._table, choice.good.move
        early = isinstance(move, PlayCard) and view.position.tiles_to_go > _LATE_TILES
        if early and not self._advice.depth:
            return "A card is played only once, and waiting often pays."
        match idea, move:
            case ideas.GAMBLE, _:
                return f"{self._does('are')} behind, so this gives up coins for a chance to win."
            case ideas.HOLD, _:
                return "The cards can wait."
            case ideas.FINISH, Bet() | Boost() | Ally():
                return self._urges(
                    f"leave the dice alone: a roll ends the race {times(table.roll_ends)}"
                )
            case ideas.WAIT, Bet() | Boost() | Ally() if view.position.rolls_left == 1:
                return self._urges("wait: the last die gives away first pick of the next leg")
            case ideas.NO_GIFTS, _:
                return self._urges(f"leave the dice alone: a roll {self._gift()}")
            case ideas.RIGHT_CARD, PlayCard(pile, str(racer)):
                place = "in front" if pile == "winner" else "last"
                return f"{racer.capitalize()} is not {place} yet, but is worth a card."
            case _, Throw():
                ends = table.roll_ends > 0
                return self._urges(
                    "roll for the finish" if ends else "roll, and take the sure coin"
                )
            case _, Bet(racer):
                return self._ticket_point(racer)
            case _, Boost() as boost:
                return self._booster_point(boost)
            case _, Ally(partner):
                return self._urges(f"share {self._shared(partner)}")
            case _, PlayCard(pile):
                empty = not view.pile(pile)
                return self._urges(
                    f"be first on the {pile} pile"
                    if empty
                    else f"get on the {pile} pile while it pays"
                )
        raise AssertionError(move)

    def _ticket_point(self, racer: str) -> str:
        table, face = self._table, self._face(racer)
        if racer != table.favourite:
            cheaper = self._face(table.favourite)
            if cheaper < face:
                left = f"is down to a {cheaper}" if cheaper else "is sold out"
                return f"The favourite {left}, but {racer} still has a {face}."
            return self._urges(f"try {racer}, though {table.favourite} is the favourite")
        if racer != table.leader:
            return f"{table.leader.capitalize()} is in front, but {racer} is the favourite."
        return self._urges(f"back the favourite while there is a {face} to take")

    def _booster_point(self, boost: Boost) -> str:
        booster = self._table.booster(boost)
        if booster.is_a_pass:
            return self._urges("wait")
        if booster.steers and booster.on_tickets >= -booster.on_rival:
            return f"This tilts the leg {self._voice.whose(self._mover)} way."
        if booster.steers:
            return f"This tilts the leg against {self._voice.who(booster.rival)}."
        if abs(booster.sooner) >= NOTABLE_SHIFT:
            return self._urges("hurry the finish" if booster.sooner > 0 else "hold up the finish")
        if booster.landings >= 0.5:
            return f"Tile {boost.tile} is right in the camels' path."
        return self._urges("mark time with the booster")

    def _fact(self, valued: Valued) -> str:
        match valued.move:
            case Throw():
                return self._roll_fact(valued)
            case Bet(racer):
                return f"{self._chances(racer)}, so its {self._face(racer)} {_nets(valued.ev)}."
            case Boost() as boost:
                return self._booster_fact(valued, boost)
            case Ally(partner):
                name, gets = self._voice.who(partner), coins(self._table.ally_gets(partner))
                return f"That {_nets(valued.ev)} to {self._you}, and so far {gets} to {name}."
            case PlayCard(pile, racer):
                assert racer
                chance, prize = self._card_chance(pile, racer), self._prize(pile, racer)
                return f"{racer.capitalize()} {chance}, and the card then pays {prize}."

    def _roll_fact(self, valued: Valued) -> str:
        table = self._table
        if table.roll_ends:
            ends, wins = f"The race ends {times(table.roll_ends)}", table.wins_by_ending
            # The viewer's cards may say more than the mover's chance is allowed to show.
            if wins * table.roll_ends > (valued.win_chance or 1) + _NOTABLE_CHANCE:
                return f"{ends}."
            return f"{ends}, and then {self._voice.does(self._mover, 'win')} {often(wins)}."
        if self._view.position.rolls_left == 1:
            picks = self._voice.does(table.following, "pick")
            return f"It ends the leg, and {picks} first in the next."
        if all(ev <= 1 for ev, _ in table.offers):
            return f"No die can leave {self._next} a ticket that beats rolling."
        return f"On average, a roll leaves {self._next} a ticket worth {coins(self._mean_offer())}."

    def _booster_fact(self, valued: Valued, boost: Boost) -> str:
        booster, voice = self._table.booster(boost), self._voice
        if booster.is_a_pass:
            if valued.line[:1] == (Throw(),):
                return f"This booster changes next to nothing, and {self._next} will likely roll."
            return "This booster changes next to nothing, and throws no die."
        gain = f"The booster {_nets(valued.ev)}"
        if booster.on_rival <= -_CLEARLY_LESS:
            hurts = f"takes {coins(-booster.on_rival)} off {voice.who(booster.rival)}"
            return f"{gain}, {'and' if valued.ev >= 0.05 else 'but'} {hurts}."
        if booster.on_tickets >= NOTABLE_COINS:
            return (
                f"{gain}, counting {booster.on_tickets:.1f} on {voice.whose(self._mover)} tickets."
            )
        moved = self._view.mover.booster and valued.ev >= 0.05
        return f"{gain} more there than where it lies." if moved else f"{gain}."

    # A worse move

    def _flaw(self, valued: Valued, idea: ideas.Idea | None) -> str:
        if idea is ideas.GAMBLE:
            return f"{self._does('are')} too far behind to play just for coins."
        match valued.move:
            case Throw():
                return self._roll_flaw()
            case Bet(racer):
                return self._ticket_flaw(valued, racer)
            case Boost() as boost:
                return self._booster_flaw(valued, boost)
            case Ally(partner):
                if self._table.ally_gets(partner) >= valued.ev + NOTABLE_COINS:
                    return f"This does more for {self._voice.who(partner)} than for {self._you}."
                return self._not_enough("This alliance", valued)
            case PlayCard(pile, racer):
                assert racer
                if self._race_chance(pile, racer) < _LONG_SHOT and self._is_poorer(valued):
                    return f"Too long a shot: {racer} {self._card_chance(pile, racer)}."
                if valued.ev >= self._best.ev and idea is ideas.HOLD:
                    return "It is too soon to spend this card."
                return self._not_enough("This card", valued)

    def _roll_flaw(self) -> str:
        table = self._table
        if table.roll_ends and table.wins_by_ending < (self._best.win_chance or 0):
            return f"A roll ends the race {times(table.roll_ends)}, too soon for {self._you}."
        if self._view.position.rolls_left == 1 and not table.roll_ends:
            return f"The last die gives {self._next} first pick of the next leg."
        if self._best.ev < 1 + NOTABLE_COINS and table.roll_is_a_gift:
            return f"A roll {self._gift()}."
        return "A roll brings just one coin."

    def _ticket_flaw(self, valued: Valued, racer: str) -> str:
        first, second = self._table.places(racer)
        if first + second < NOTHING:
            return f"As the track stands, {racer} cannot come first or second."
        if racer == self._table.leader != self._table.favourite:
            return f"{racer.capitalize()} is in front, but wins the leg {often(first)}."
        if max(first, second) < _LONG_SHOT and self._is_poorer(valued):
            return f"{racer.capitalize()} is a long shot: it wins the leg {often(first)}."
        return self._not_enough(f"The {racer} {self._face(racer)}", valued)

    def _booster_flaw(self, valued: Valued, boost: Boost) -> str:
        booster, voice = self._table.booster(boost), self._voice
        if booster.is_a_pass:
            return "This booster changes next to nothing."
        if booster.on_tickets <= -2 * NOTABLE_COINS:
            return f"This booster works against {voice.whose(self._mover)} own tickets."
        if booster.on_rival >= max(valued.ev, NOTABLE_COINS):
            return f"This does more for {voice.who(booster.rival)} than for {self._you}."
        if booster.landings < 0.25:
            return f"A camel will seldom land on tile {boost.tile}."
        return self._not_enough("This booster", valued)

    def _not_enough(self, it: str, valued: Valued) -> str:
        if valued.ev < 0.05:
            return f"{it} {_nets(valued.ev)}."
        if self._is_poorer(valued):
            return f"{it} is worth only {coins(valued.ev)}."
        return f"{it} is not as good as it looks."

    def _is_poorer(self, valued: Valued) -> bool:
        return valued.ev <= self._best.ev - _CLEARLY_LESS

    def _missed(self, valued: Valued, named: bool) -> str:
        best, misses = self._best, self._does("miss")
        if best.proof and best.win_chance == 1:
            return f"{misses} a forced win{f', with {self._name(best.move)}' if named else ''}."
        what = self._name(best.move) if named else _kind(best.move, valued.move)
        which = f"{what}, which" if named else f"{what} that"
        if isinstance(best.move, Throw) and named:
            gain = " that may end the race" if self._table.roll_ends else ", and its sure coin"
            return f"{misses} a roll{gain}."
        if isinstance(best.move, Throw):
            return f"{misses} a simpler move."
        if isinstance(best.move, Boost):
            booster = self._table.booster(best.move)
            if booster.is_a_pass:
                return f"{misses} a waiting move{f', {what}' if named else ''}."
            if -booster.on_rival >= max(best.ev, NOTABLE_COINS):
                rival = self._voice.who(booster.rival)
                return f"{misses} {which} takes {coins(-booster.on_rival)} off {rival}."
        if self._is_poorer(valued) and best.ev >= _CLEARLY_LESS:
            return f"{misses} {what}{',' * named} worth {coins(best.ev)}."
        richer = (valued.coins_lost or 0) > (best.coins_lost or 0) + NOTABLE_COINS
        return f"{misses} {which} {'pays more in the end' if richer else 'wins more often'}."

    # Parts of sentences

    def _does(self, verb: str) -> str:
        return self._voice.does(self._mover, verb, first=True)

    def _urges(self, deed: str) -> str:
        return self._voice.urges(self._mover, deed)

    def _name(self, move: Move) -> str:
        match move:
            case Throw():
                return "a roll"
            case Bet(racer):
                return f"the {racer} {self._face(racer)}"
            case Boost(tile, side):
                return f"a {side:+} on tile {tile}"
            case Ally(partner):
                return f"an alliance with {self._voice.who(partner)}"
            case PlayCard(pile, racer):
                return f"{racer} on the {pile} pile"

    def _face(self, racer: str) -> int:
        return max(self._view.tickets_left()[racer], default=0)

    def _chances(self, racer: str) -> str:
        first, second = self._table.places(racer)
        if first > 1 - NOTHING:
            return f"As the track stands {racer} cannot be caught"
        if second > 2 * first:
            return f"{racer.capitalize()} comes second {often(second)}"
        return f"{racer.capitalize()} wins the leg {often(first)}"

    def _shared(self, partner: int) -> str:
        whose, player = self._voice.whose(partner), self._view.players[partner]
        if not player.tickets:
            return f"{whose} pyramid ticket" if player.pyramid_tickets else f"{whose} next ticket"
        racer, face = max(player.tickets, key=lambda it: it.face * self._table.places(it.racer)[0])
        return f"{whose} {racer} {face}"

    def _gift(self) -> str:
        """As in 'a roll …'."""
        for worth in (4, 3, 2):
            chance = sum(chance for ev, chance in self._table.offers if ev > worth + NOTHING)
            if chance >= _LIKELY_ENOUGH:
                return f"hands {self._next} a ticket worth over {worth} coins, {times(chance)}"
        return f"hands {self._next} a ticket worth {coins(self._mean_offer())} on average"

    def _mean_offer(self) -> float:
        return sum(ev * chance for ev, chance in self._table.offers)

    def _card(self, pile: Pile, racer: str) -> tuple[int, int]:
        return PILES.index(pile), self._view.position.edition.racers.index(racer)

    def _race_chance(self, pile: Pile, racer: str) -> float:
        assert self._advice.race
        return float(self._advice.race.chances[self._card(pile, racer)])

    def _card_chance(self, pile: Pile, racer: str) -> str:
        result = "wins the race" if pile == "winner" else "ends last"
        return f"{result} {often(self._race_chance(pile, racer))}"

    def _prize(self, pile: Pile, racer: str) -> str:
        prize = card_values(self._view).prize[self._mover][self._card(pile, racer)]
        return f"{'' if abs(prize - round(prize)) < 0.005 else 'about '}{round(prize)}"


def _nets(ev: float) -> str:
    return f"costs {coins(-ev)}" if ev <= -0.05 else f"is worth {coins(ev)}"


def _kind(best: Move, instead: Move) -> str:
    """The best move, without giving it away."""
    kind = _KINDS[type(best)]
    if type(best) is type(instead):
        return f"another {kind}"
    return f"an {kind}" if isinstance(best, Ally) else f"a {kind}"
