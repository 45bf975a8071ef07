"""Why a move is good, or why another is better, as a friend who plays well would say it.

A reason is shown under a heading that names the move, so it never tells the player what to do. It
gives facts, each worked out for the position. For a good move, it says what the move brings. If the
recommended move beats one with a higher `ev`, it names that move and says why. For a worse move, it
gives the flaw and says what is better.
"""

from collections import Counter

from camel_tui.analysis import ideas
from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.cards import card_values
from camel_tui.analysis.causes import Cause, find_cause, obvious_move
from camel_tui.analysis.grades import falls_short
from camel_tui.analysis.situation import NOTABLE_COINS, NOTABLE_SHIFT, NOTHING, situation
from camel_tui.analysis.values import Valued
from camel_tui.analysis.voice import Voice, coins, often, times
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import capitalised, counted, listed
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, Pile, PlayCard, Throw
from camel_tui.rules.scoring import CARD_PRIZES
from camel_tui.rules.state import View

_LONGEST = 160  # characters, which is what the smallest window has room for
_NOTABLE_CHANCE = 0.005
_LONG_SHOT, _LIKELY = 0.15, 0.25  # chances
_CLEARLY_LESS = 0.25  # coins
_WORTH_SAYING = 0.2  # coins
_THIN = 0.5  # coins: a ticket that is worth less is not taken for what it pays
_KINDS = {Bet: "ticket", Boost: "booster", Ally: "alliance", PlayCard: "card"}
_GUESSES = 3  # expected moves to tell; later ones seldom come true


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
    """The first few expected moves in words: 'Bo takes the red 5, you roll.'"""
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
    """Writes the reasons for the moves in one `Advice`, calling the seat `you` 'you'."""

    def __init__(self, view: View, advice: Advice, you: int | None) -> None:
        self._view, self._advice, self._table = view, advice, situation(view)
        self._voice, self._mover, self._best = Voice(view.names, you), view.turn, advice.moves[0]
        self._you, self._next = map(self._voice.who, (view.turn, self._table.following))

    def why(self, valued: Valued, *, names_the_best: bool = True) -> str:
        """A move's reason. Without `names_the_best`, it only hints at the best move's kind."""
        if proven := self._proven(valued):
            return proven
        if falls_short(valued, self._best):
            plain = self._ev_explains(valued) and valued.move != Throw()
            cause = Cause() if plain else self._cause(valued)
            return f"{self._flaw(valued, cause)} {self._better(valued, cause, names_the_best)}"
        if valued.move != self._best.move:
            return self._fact(valued) or f"This is about as good as {self._name(self._best)}."
        if obvious := obvious_move(self._table, self._advice.moves):
            return self._surprise(obvious)
        return self._fact(valued) or "No other move does better."

    def _proven(self, valued: Valued) -> str:
        if not valued.proof:
            return ""
        (seat, turns), voice = valued.proof, self._voice
        if isinstance(valued.move, Throw) and self._table.roll_ends > 1 - NOTHING:
            return f"The race ends, and {voice.does(seat, 'win')} whatever the die shows."
        if seat == self._mover:
            return f"This forces the win within {counted(turns, 'turn')}, whatever anyone does."
        if valued.move == self._best.move:
            return f"No move can stop {voice.who(seat)} from forcing the win."
        return f"After this, {voice.who(seat)} can force the win."

    def _surprise(self, obvious: Valued) -> str:
        """The recommended move's reason, when it passes over the obvious one."""
        cause, name = self._cause(obvious), capitalised(self._name(obvious))
        worth = "pays 1 coin" if isinstance(obvious.move, Throw) else _nets(obvious.ev)
        best = self._best.move
        this = self._name(self._best) if isinstance(best, Bet) else _this(best)
        if cause.flaw:
            contrast = f"{name} {worth}, but {cause.flaw}."
        elif cause.merit:
            contrast = f"{name} {worth}, but {this} {cause.merit}."
        elif falls_short(obvious, self._best):
            contrast = f"{name} {worth} now, but {this} {self._in_the_end(obvious)}."
        else:
            contrast = f"{name} {worth}, but the two moves are close."
        fact = "" if cause.is_the_point else self._fact(self._best, brief=True)
        if cause.flaw and not fact and falls_short(obvious, self._best):
            return f"{contrast} {capitalised(this)} {self._in_the_end(obvious)}."
        return f"{fact} {contrast}" if 0 < len(fact) < _LONGEST - len(contrast) else contrast

    # What a good move brings. These return "" if there is nothing to say in its favour.

    def _fact(self, valued: Valued, brief: bool = False) -> str:
        match valued.move:
            case Throw():
                return self._roll_fact(valued, brief)
            case Bet(racer) if valued.ev < _THIN:
                return ""
            case Bet(racer):
                fact = f"{self._chances(racer)}, so its {self._face(racer)} {_nets(valued.ev)}."
                return fact if brief else f"{self._not_the_usual_pick(racer)}{fact}"
            case Boost() as boost:
                return self._booster_fact(boost, brief)
            case Ally(partner):
                return self._ally_fact(valued, partner)
            case PlayCard(pile, racer):
                assert racer
                return self._card_fact(pile, racer, brief)

    def _roll_fact(self, valued: Valued, brief: bool) -> str:
        table = self._table
        if table.ending_suits(valued.win_chance):
            ends, wins = f"The race ends {times(table.roll_ends)}", table.wins_by_ending
            # Leave the figure out if it would contradict the chance to win that the move shows.
            if wins * table.roll_ends > (valued.win_chance or 1) + _NOTABLE_CHANCE:
                return f"{ends}."
            return f"{ends}, and then {self._voice.does(self._mover, 'win')} {often(wins)}."
        pays = "It pays 1 coin, whatever the die shows."
        tickets = [it for it in self._advice.moves if isinstance(it.move, Bet)]
        ticket = max(tickets, key=lambda it: it.ev, default=None)
        if not ticket or ticket.ev < 0.05:
            return "It pays 1 coin, and no ticket is worth taking."
        if ticket.ev < 0.95 and not brief:
            best_ticket = f"{self._name(ticket)}, is worth only {coins(ticket.ev)}"
            return f"It pays 1 coin, and the best ticket, {best_ticket}."
        if not brief and not table.roll_ends and table.offers and max(table.offers)[0] <= 1:
            return f"{pays} No die can leave {self._next} a ticket that beats rolling."
        return pays

    def _not_the_usual_pick(self, racer: str) -> str:
        """Why not to back the leader or the favourite, with a trailing space. Often empty."""
        table, face = self._table, self._face(racer)
        if racer == table.favourite != table.leader:
            return f"{table.leader.capitalize()} is in front, but {racer} is the favourite. "
        if (cheaper := self._face(table.favourite)) < face:
            left = f"is down to a {cheaper}" if cheaper else "is sold out"
            return f"The favourite, {table.favourite}, {left}. "
        return ""

    def _booster_fact(self, boost: Boost, brief: bool) -> str:
        booster, voice = self._table.booster(boost), self._voice
        if booster.is_a_pass:
            return "This is a way to pass: it changes next to nothing, and rolls no die."
        more = " more than it does now" if self._view.mover.booster else ""
        sizes = {
            f"collect {coins(booster.takings)}{more}": booster.takings,
            f"add {coins(booster.on_tickets)} to {self._bets}": booster.on_tickets,
            f"cost {voice.who(booster.rival)} {coins(-booster.on_rival)}": -booster.on_rival,
        }
        gains = [gain for gain, size in sizes.items() if size >= _WORTH_SAYING]
        if brief and gains[2:]:
            gains.remove(min(gains, key=sizes.__getitem__))
        if abs(booster.sooner) >= NOTABLE_SHIFT and len(gains) < 2:
            gains.append("hurry the finish" if booster.sooner > 0 else "hold up the finish")
        return f"It should {listed(gains)}." if gains else ""

    def _ally_fact(self, valued: Valued, partner: int) -> str:
        if valued.ev < _CLEARLY_LESS:
            return ""
        voice, gets = self._voice, self._table.pays_rivals(valued.move)[partner]
        fact = f"A share in {self._shared(partner)} is worth {coins(valued.ev)}"
        back = f", and so far {voice.does(partner, 'get')} nothing back" if gets < 0.05 else ""
        return f"{fact}{back}."

    def _card_fact(self, pile: Pile, racer: str, brief: bool) -> str:
        chance = f"{racer.capitalize()} {self._card_chance(pile, racer)}"
        prize, before = self._prize(pile, racer), len(self._view.pile(pile))
        if brief:
            return f"{chance}, and then pays {prize}."
        if not before:
            return f"{chance}. As the first card on the pile, it then pays {prize}."
        behind = "Even behind" if prize.endswith(str(CARD_PRIZES[0])) else "Behind"
        return f"{chance}. {behind} {counted(before, 'card')} on the pile, it then pays {prize}."

    # What is wrong with a worse move

    def _flaw(self, valued: Valued, cause: Cause) -> str:
        if cause.flaw:
            return f"{capitalised(_this(valued.move))} {cause.flaw}."
        match valued.move:
            case Throw():
                return "A roll pays just 1 coin."
            case Bet(racer):
                return self._ticket_flaw(valued, racer)
            case Boost() as boost:
                return self._booster_flaw(valued, boost)
            case Ally(partner):
                if self._table.pays_rivals(valued.move)[partner] >= valued.ev + NOTABLE_COINS:
                    return f"This does more for {self._voice.who(partner)} than for {self._you}."
                return self._worth(valued)
            case PlayCard(pile, racer):
                assert racer
                if self._race_chance(pile, racer) < _LONG_SHOT and self._is_poorer(valued):
                    return f"Too long a shot: {racer} {self._card_chance(pile, racer)}."
                return self._worth(valued)

    def _ticket_flaw(self, valued: Valued, racer: str) -> str:
        first, second = self._table.places(racer)
        if first + second < NOTHING:
            return f"As the track stands, {racer} cannot come first or second."
        if racer == self._table.leader != self._table.favourite:
            return f"{racer.capitalize()} is in front, but wins the leg {often(first)}."
        if first < _LONG_SHOT and second < _LIKELY and self._is_poorer(valued):
            return f"{racer.capitalize()} is a long shot: it wins the leg {often(first)}."
        return self._worth(valued)

    def _booster_flaw(self, valued: Valued, boost: Boost) -> str:
        booster, voice = self._table.booster(boost), self._voice
        if booster.is_a_pass:
            return "This booster changes next to nothing."
        if booster.on_tickets <= -2 * NOTABLE_COINS:
            return f"This booster works against {self._bets}."
        if booster.on_rival >= max(valued.ev, NOTABLE_COINS):
            return f"This does more for {voice.who(booster.rival)} than for {self._you}."
        if booster.landings < 0.25 and self._is_poorer(valued):
            return f"A camel will seldom land on tile {boost.tile}."
        return self._worth(valued)

    def _worth(self, valued: Valued) -> str:
        it = capitalised(_this(valued.move))
        if valued.ev >= 0.05 and self._is_poorer(valued):
            return f"{it} is worth only {coins(valued.ev)}."
        return f"{it} {_nets(valued.ev)}."

    def _better(self, valued: Valued, cause: Cause, named: bool) -> str:
        best = self._best
        name = capitalised(self._name(best) if named else _kind(best.move, valued.move))
        if best.proof and best.win_chance == 1:
            return f"{name} forces the win."
        if isinstance(best.move, Throw) and not named:  # any detail would give it away
            return f"{name} is better."
        if cause.merit and named:
            return f"{name} {cause.merit}."
        if cause.merit and not self._ev_explains(valued):
            return f"{name} {self._in_the_end(valued)}."
        if isinstance(best.move, Throw) and self._is_poorer(valued):
            return f"{name} is better: it pays a sure coin."
        if self._is_poorer(valued) and best.ev >= _CLEARLY_LESS:
            to_find = f"There is {_kind(best.move, valued.move)} worth {coins(best.ev)}."
            return f"{name} is worth {coins(best.ev)}." if named else to_find
        if cause.flaw:
            return f"{name} is better."
        return f"{name} {self._in_the_end(valued)}."

    def _in_the_end(self, other: Valued) -> str:
        """A general reason why the best move beats another, for when no cause was found."""
        if (self._best.lead or 0) > (other.lead or 0) + NOTABLE_COINS:
            return f"leaves {self._you} better off by the end of the game"
        return "wins the game more often"

    # Parts of sentences

    def _cause(self, other: Valued) -> Cause:
        return find_cause(self._table, self._voice, self._best, other)

    def _is_poorer(self, valued: Valued) -> bool:
        return valued.ev <= self._best.ev - _CLEARLY_LESS

    def _ev_explains(self, valued: Valued) -> bool:
        """Whether its lower `ev` explains most of its cost."""
        return self._is_poorer(valued) and self._best.ev - valued.ev >= (valued.coins_lost or 0) / 2

    def _name(self, valued: Valued) -> str:
        return self._voice.move(self._view, valued.move)

    @property
    def _bets(self) -> str:
        """The bets that pay the mover: 'your bets', or 'your ally's bets'."""
        whose = self._voice.whose(self._mover)
        return f"{whose} bets" if self._view.mover.tickets else f"{whose} ally's bets"

    def _face(self, racer: str) -> int:
        return max(self._view.tickets_left()[racer], default=0)

    def _chances(self, racer: str) -> str:
        first, second = self._table.places(racer)
        if first > 1 - NOTHING:
            return f"As the track stands {racer} is sure to win the leg"
        if first < _LIKELY and second > first:
            return f"{racer.capitalize()} comes first or second {often(first + second)}"
        return f"{racer.capitalize()} wins the leg {often(first)}"

    def _shared(self, partner: int) -> str:
        whose, player = self._voice.whose(partner), self._view.players[partner]
        if not player.tickets:
            return f"{whose} pyramid ticket"
        racer, face = max(player.tickets, key=lambda it: it.face * self._table.places(it.racer)[0])
        return f"{whose} {racer} {face}"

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


def _this(move: Move) -> str:
    return "a roll" if isinstance(move, Throw) else f"this {_KINDS[type(move)]}"


def _kind(best: Move, instead: Move) -> str:
    """The kind of the best move, in words that do not give it away."""
    if isinstance(best, Throw):
        return "a simpler move"
    kind = _KINDS[type(best)]
    if type(best) is type(instead):
        return f"another {kind}"
    return f"an {kind}" if isinstance(best, Ally) else f"a {kind}"
