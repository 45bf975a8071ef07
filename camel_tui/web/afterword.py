"""What a phone is told after the podium: the story of the game, and its own costliest moves."""

from typing import TYPE_CHECKING, NamedTuple

from camel_tui.analysis.story import Line, RunningScore, tell_story
from camel_tui.analysis.totals import worst_first
from camel_tui.archive.evening import running_score
from camel_tui.archive.reviews import reviewed
from camel_tui.rules.steps import SeenStep
from camel_tui.web import messages
from camel_tui.web import protocol as sent
from camel_tui.web.bulletin import FinishedGame

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_COSTLIEST = 3


class Afterword(NamedTuple):
    story: sent.Story
    slips: dict[str, list[sent.Slip]]  # by name


def afterword(game: FinishedGame) -> Afterword:
    """It reviews the game, so it is slow."""
    names, decisions = game.end.names, list(reviewed(game.steps, game.end))
    score = running_score(game.session)
    story, slips = tell_story(decisions, game.end, score), worst_first(decisions)
    return Afterword(
        {
            "lines": [_line(it, game) for it in story.lines],
            "race": [
                {"leg": leg, "orders": [it.racers for it in orders]}
                for leg, orders in story.race.items()
            ],
            "evening": _evening(score, names) if score else None,
            "text": story.for_a_chat(),
        },
        {
            name: [_slip(it) for it in slips if it.seat == seat][:_COSTLIEST]
            for seat, name in enumerate(names)
        },
    )


def _line(line: Line, game: FinishedGame) -> sent.StoryLine:
    return {
        "text": line.text,
        "name": None if line.seat is None else game.end.names[line.seat],
        "moment": _moment(game.steps[line.number - 1]) if line.number else None,
    }


def _moment(step: SeenStep) -> sent.Moment:
    return {
        "leg": step.before.leg,
        "move": messages.news(step),
        "before": messages.track(step.before),
        "after": messages.track(step.after),
        "players": messages.players(step.after),
    }


def _evening(score: RunningScore, names: list[str]) -> sent.Evening:
    rows = sorted(zip(score.wins, score.coins, names, strict=True), reverse=True)
    return {
        "games": score.games,
        "players": [{"name": name, "wins": wins, "coins": coins} for wins, coins, name in rows],
    }


def _slip(decision: "Decision") -> sent.Slip:
    return {
        "leg": decision.before.leg,
        "played": messages.in_words(decision.played.move, decision.before),
        "grade": decision.grade,
        "cost": str(decision.loss),
        "best": messages.in_words(decision.best.move, decision.before),
        "why": decision.best_why,
    }
