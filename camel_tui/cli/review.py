"""`camel-tui review`"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from itertools import chain, zip_longest
from pathlib import Path

from camel_tui.analysis.review import Decision
from camel_tui.analysis.story import tell_story
from camel_tui.analysis.totals import Totals, totals_by_seat, worst_first
from camel_tui.archive.evening import score_after
from camel_tui.archive.reviews import reviewed
from camel_tui.cli.output import print_columns, print_json, with_progress, wrapped
from camel_tui.cli.which_game import game_meant_by
from camel_tui.coach.weak_spots import weak_spots
from camel_tui.game import Seat
from camel_tui.notation.moves import format_move
from camel_tui.rules.state import View
from camel_tui.storage.saves import load_game, seat_in_save

_BARS = "▁▂▃▄▅▆▇█"
_PLAIN_BARS = "_.,-=+*#"  # for an encoding that has no blocks
_PLOT_WIDTH = 24
_WORST_SHOWN = 8
_SMALL_WINDOW = 23  # rows, which leaves one for the shell's prompt


def run(arguments: Namespace) -> None:
    print_review(
        Path(game_meant_by(arguments.file, with_moves=True)), arguments.json, in_full=arguments.all
    )


def review_of(seat: Seat) -> list[Decision]:
    """Reviews a game on all cores, with a progress bar."""
    turns = sum(step.is_decision for step in seat.steps)
    review = reviewed(seat.steps, seat.view, helpers=(os.cpu_count() or 1) - 1)
    return list(with_progress(review, "Moves", turns))


def print_review(path: Path, as_json: bool, *, in_full: bool) -> None:
    viewer = seat_in_save(path, game := load_game(path))
    decisions = review_of(viewer)
    players = totals_by_seat(decisions, viewer.view.names)
    story = tell_story(decisions, viewer.view, score_after(game, path))
    if as_json:
        print_json(
            {
                "story": story.sentences,
                "players": [
                    _totals_json(player) | {"habits": weak_spots(decisions, seat, player.name)}
                    for seat, player in enumerate(players)
                ],
                "moves": [_as_json(decision) for decision in decisions],
                "mistakes": [decision.number for decision in worst_first(decisions)],
            }
        )
    elif not decisions:
        print("No moves have been made yet.")
    elif in_full:
        print(story.as_text(), end="\n\n")
        _print_text(players, decisions)
    else:
        print(*_in_brief(story.sentences, decisions, viewer.view), sep="\n")


def _in_brief(story: list[str], decisions: list[Decision], end: View) -> list[str]:
    """As much as fits a small window: the story, the weak spots and the worst moves. Those of `me`
    come first, and then each person's worst weak spot before anybody's second."""
    people = end.people or range(len(end.players))
    mine = [] if end.me is None else weak_spots(decisions, end.me)
    others = (weak_spots(decisions, it, end.names[it]) for it in people if it != end.me)
    spots = [*mine, *filter(None, chain.from_iterable(zip_longest(*others)))]
    slips = [it for it in worst_first(decisions) if it.seat in people and it.loss.costly]
    slips.sort(key=lambda it: it.seat != end.me)
    sections = {
        (): story,
        ("", "Weak spots"): [f"- {it}" for it in spots],
        ("", "Worst moves"): [f"- {_slip(it)}" for it in slips[:_WORST_SHOWN]],
    }
    lines: list[str] = []
    for heading, sentences in sections.items():
        for index, sentence in enumerate(sentences):
            rows = [*(() if index else heading), *wrapped(sentence, "  ")]
            if len(lines) + len(rows) >= _SMALL_WINDOW:
                break
            lines += rows
    return [*lines, "Add --all for everyone's skill and luck, and every move."]


def _slip(decision: Decision) -> str:
    names = decision.before.names
    played, best = (format_move(it.move, names) for it in (decision.played, decision.best))
    who = f"Move {decision.number}, {names[decision.seat]}"
    idea = f" ({decision.idea})" if decision.idea else ""
    return f"{who}: {played} instead of {best}{idea} cost {decision.loss}."


def _totals_json(player: Totals) -> dict[str, object]:
    figures = player._asdict()
    figures["cost"] = figures.pop("chance_lost")
    return figures


def _as_json(decision: Decision) -> dict[str, object]:
    names = decision.before.names
    return {
        "number": decision.number,
        "player": names[decision.seat],
        "bot": decision.before.mover.bot,
        "move": format_move(decision.action, names),
        "ev": decision.played.ev,
        "best": format_move(decision.best.move, names),
        "best_ev": decision.best.ev,
        "cost": decision.loss.chance,
        "coins_lost": decision.loss.coins,
        "win_chance": decision.played.win_chance,
        "best_win_chance": decision.best.win_chance,
        "grade": decision.grade,
        "why": decision.why,
        "best_why": decision.best_why,
        "idea": decision.idea,
        "expected": decision.expected,
        "luck": decision.luck,
        "win_chances": decision.win_chances,
    }


def _print_text(players: list[Totals], decisions: list[Decision]) -> None:
    print_columns(
        "Skill and luck, in coins",
        ["player", ">best moves", ">lost", ">luck", "chance to win"],
        ([*_totals_row(player), _plot(decisions, seat)] for seat, player in enumerate(players)),
    )
    columns = [">#", "player", "played", "best", ">cost", "grade", ">luck"]
    print_columns("Move by move", columns, map(_move_row, decisions))
    worst = [decision for decision in worst_first(decisions) if not decision.loss.slight]
    _print_paragraphs("The worst mistakes", map(_mistake, worst[:_WORST_SHOWN]))
    found = (weak_spots(decisions, seat, player.name) for seat, player in enumerate(players))
    _print_paragraphs("Weak spots", map("\n".join, filter(None, found)))


def _print_paragraphs(title: str, paragraphs: Iterable[str]) -> None:
    if text := "\n\n".join(paragraphs):
        print(f"{title}\n\n{text}\n")


def _mistake(decision: Decision) -> str:
    names = decision.before.names
    played, best = (format_move(it.move, names) for it in (decision.played, decision.best))
    idea = f" ({decision.idea})" if decision.idea else ""
    return (
        f"{decision.number}. {names[decision.seat]}, {decision.grade}{idea}: {decision.loss}\n"
        f"    Played {played}. {decision.why}\n"
        f"    Better was {best}. {decision.best_why}"
    )


def _totals_row(player: Totals) -> list[str]:
    best_moves = f"{player.best_moves}/{player.decisions}"
    return [player.name, best_moves, f"{player.coins_lost:.1f}", f"{player.luck:+z.1f}"]


def _move_row(decision: Decision) -> list[str]:
    names, luck = decision.before.names, decision.luck[decision.seat]
    slip = decision.grade != "best"
    return [
        str(decision.number),
        names[decision.seat],
        format_move(decision.action, names),
        format_move(decision.best.move, names) if slip else "",
        decision.loss.figure if slip else "",
        decision.grade,
        f"{luck:+z.1f}" if luck else "",
    ]


def _plot(decisions: list[Decision], seat: int) -> str:
    every = -(-len(decisions) // _PLOT_WIDTH) or 1
    chances = (decision.win_chances[seat] for decision in decisions[::-every][::-1])
    bars = _BARS if (sys.stdout.encoding or "").lower().startswith("utf") else _PLAIN_BARS
    return "".join(bars[round(chance * (len(bars) - 1))] for chance in chances)
