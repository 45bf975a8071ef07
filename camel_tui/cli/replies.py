"""The room's answers and events as the plain prompt gives them: lines of text, or keys of JSON."""

from collections.abc import Mapping
from typing import NamedTuple

from camel_tui.analysis.story import RunningScore, tell_story
from camel_tui.game import Report, Seat
from camel_tui.notation.prose import listed
from camel_tui.notation.reference import LETTERS_NOTE, ODDS_NOTE
from camel_tui.notation.rulebook import rulebook_lines
from camel_tui.notation.summary import board_lines, hand_line, leg_lines, odds_lines
from camel_tui.room import KEYBOARD, Room
from camel_tui.room.answers import HeldBack, Topic
from camel_tui.room.words import Circumstances, lines_for, words_for
from camel_tui.rules.editions import Edition
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import cards_in_hand
from camel_tui.rules.state import View


class Reply(NamedTuple):
    lines: list[str]
    data: Mapping[str, object] = {}


def advice_reply(
    view: View, think: float | None, depth: int | None, as_json: bool, brief: bool
) -> Reply:
    from camel_tui.analysis.adviser import advise  # this loads the engine
    from camel_tui.cli.advise import advice_json, ranking_lines

    advice = advise(view, think, depth)
    if as_json:
        return Reply([], advice_json(view, advice))
    return Reply(ranking_lines(view, advice, brief))


def odds_reply(view: View) -> Reply:
    from camel_tui.api import Position, odds  # this loads the engine
    from camel_tui.cli.odds import as_json

    result = odds(position := Position(view.position))
    return Reply(odds_lines(result.leg, result.winner, result.loser), as_json(position, result))


def story_reply(seat: Seat, score: RunningScore | None) -> Reply:
    from camel_tui.cli.review import review_of  # this loads the engine

    story = tell_story(review_of(seat), seat.view, score)
    lines = story.as_text().splitlines() or ["This game has no moves to tell of."]
    return Reply(lines, {"story": story.sentences})


def page_reply(topic: str, edition: Edition) -> Reply:
    """The rules or the crib, which need no game."""
    from camel_tui.cli.crib import crib_json
    from camel_tui.coach.crib.maxims import shipped
    from camel_tui.coach.crib.page import page_lines

    if topic == "rules":
        return Reply(rulebook_lines(edition))
    return Reply(page_lines(edition, shipped()), {"crib": crib_json(edition, shipped())})


def quick_reply(topic: Topic, view: View, room: Room) -> Reply:
    """The reply for any topic but the slow ones: the advice, the odds and the story."""
    match topic:
        case "help":
            return Reply(help_lines(room.circumstances))
        case "print":
            return Reply(board_lines(view))
        case "hand":
            assert view.seat is not None
            return Reply([hand_line(view)], {"hand": cards_in_hand(view, view.seat)})
        case "share":
            return Reply([shared := room.look(KEYBOARD).seat.share()], {"share": shared})
        case "invitation":
            return Reply(_invitation_lines(room), {"invite": room.lobby.url()})
        case "finish":
            return Reply(_finish_lines(view))
    return page_reply(topic, view.position.edition)


def tutor_reply(held: HeldBack) -> Reply:
    said = held.objection
    figures = {"grade": said.loss.grade, "cost": said.loss.chance, "coins_lost": said.loss.coins}
    data = figures | {"why": said.why, "idea": said.idea}
    if held.hints:
        return Reply([f"Tutor: {held.hints[-1]}"], {"tutor": data | {"hint": held.hints[-1]}})
    lines = [f"Tutor: {said.verdict} {said.why}".rstrip(), "Type another move, hint or anyway."]
    return Reply(lines, {"tutor": data})


def report_lines(report: Report, view: View, cards_wait: bool) -> list[str]:
    """The lines that tell of a change. `cards_wait` is true if watchers have yet to see the cards
    turned up."""
    lines = [f"{report.number}. {report.story}" if report.played else report.story]
    if report.played and report.played.ends_leg:
        lines += leg_lines(view)
    match report.played and report.played.entry:
        case Turn(seat, PlayCard(pile, None)) if seat == view.me == view.seat and not view.over:
            fix = f"change {report.number} {pile} blue"
            lines.append(f"That card is yours. To give its colour, type '{fix}', or the like.")
    if report.shifts_turns:
        lines.append("Later moves are now out of turn order; 'redeal' deals them out again.")
    if view.settled:
        lines.append(_standings(view))
        lines.append("Type 'story' for the story of the game.")
        lines += ["The watchers see the cards once you type 'reveal'."] * cards_wait
    return lines


def _standings(view: View) -> str:
    ranked = sorted(view.players, key=lambda player: -player.coins)
    return "Standings: " + ", ".join(f"{player.name} {player.coins}" for player in ranked)


def _finish_lines(view: View) -> list[str]:
    if view.settled:
        return [_standings(view)]
    pile = next(card.pile for card in view.cards if not card.racer)
    whose = listed([view.names[card.seat] for card in view.pile(pile) if not card.racer])
    return [f"Type 'reveal {pile}' and the colours of these players' cards, in order: {whose}"]


def _invitation_lines(room: Room) -> list[str]:
    lobby, names = room.lobby, room.game.table.names
    if not lobby.playable:
        return [f"Friends can watch at {lobby.url()}"]
    joined = ", ".join(names[seat] for seat in sorted(lobby.on_phones)) or "nobody"
    kept = (it for it in lobby.playable if it not in lobby.on_phones and not lobby.is_free(it))
    return [
        f"Friends can join at {lobby.url()}",
        f"On phones: {joined}. Hints are {'on' if lobby.hints else 'off'}",
        *(f"{names[it]} has a card down: 'invite free {names[it]}' lets a phone in" for it in kept),
    ]


def help_lines(circumstances: Circumstances) -> list[str]:
    words = [(word.name, word.meaning) for word in words_for(circumstances)]
    lines = []
    for topic, rows in (lines_for(circumstances) | {"Commands": words}).items():
        lines += [f"{topic}:", *(f"  {example:<27}{meaning}" for example, meaning in rows)]
    return [*lines, LETTERS_NOTE, ODDS_NOTE]
