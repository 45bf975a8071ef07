"""`camel-tui rules`, `puzzles` and `progress`"""

import time
from argparse import Namespace

from camel_tui.analysis.ideas import IDEAS
from camel_tui.archive.lessons import Findings, Lessons
from camel_tui.archive.regulars import forget, recall
from camel_tui.cli.launch import edition_of, require_terminal
from camel_tui.cli.output import print_json, warn, with_progress
from camel_tui.coach.progress import Career
from camel_tui.coach.puzzles import MINE, shipped
from camel_tui.errors import CamelError, quoted
from camel_tui.notation.prose import counted
from camel_tui.notation.rulebook import rulebook, rulebook_lines
from camel_tui.rivals.cast import bot_style
from camel_tui.rivals.words import phrases, tags_by_name
from camel_tui.storage.migration import migrate
from camel_tui.storage.record import load_practice


def rules(arguments: Namespace) -> None:
    edition = edition_of(arguments)
    if not arguments.json:
        print("\n".join(rulebook_lines(edition)))
        return
    rules = [
        {"chapter": chapter, "heading": rule.heading, "text": rule.text}
        for chapter, its_rules in rulebook(edition).items()
        for rule in its_rules
    ]
    print_json({"edition": edition.number, "rules": rules})


def puzzles(arguments: Namespace) -> None:
    if arguments.json:
        wait = arguments.only in ("all", MINE, *IDEAS) and not arguments.no_wait
        _, mistakes, waiting = _findings(unfinished=True, wait=wait)
        line = load_practice(warn).line_up([*mistakes, *shipped()], time.time(), arguments.only)
        listed = [puzzle._asdict() for puzzle in line[: arguments.count]]
        print_json({"puzzles": listed, "waiting": waiting})
        return
    require_terminal("'camel-tui puzzles --json'")
    from camel_tui.ui.base_app import OnePage
    from camel_tui.ui.screens.learn.puzzles import Puzzles

    OnePage(lambda: Puzzles(arguments.only)).run()


def progress(arguments: Namespace) -> None:
    if arguments.forget is not None:
        _forget(" ".join(arguments.forget.split()), arguments.json)
        return
    if arguments.json:
        careers, _, waiting = _findings(unfinished=False, wait=not arguments.no_wait)
        names = [it.name for it in careers if not it.bot]
        styles = recall(names, warn, read=not arguments.no_wait)
        told = tags_by_name(styles)
        people = [_as_json(it, told.get(it.name, [])) for it in careers if not it.bot]
        bots = [_as_json(it, phrases(bot_style(it.bot, it.name))) for it in careers if it.bot]
        print_json({"players": people, "bots": bots, "waiting": waiting})
        return
    require_terminal("'camel-tui progress --json'")
    from camel_tui.ui.base_app import OnePage
    from camel_tui.ui.screens.learn.progress import Progress
    from camel_tui.ui.screens.learn.puzzles import Puzzles

    app: OnePage = OnePage(lambda: Progress(lambda idea: app.push_screen(Puzzles(idea))))
    app.run()


def _forget(name: str, as_json: bool) -> None:
    if not (games := forget(name)):
        raise CamelError(f"no finished game has a player called {quoted(name)}")
    if as_json:
        print_json({"forgotten": name, "games": games})
    else:
        print(
            f"{name} is a stranger again: the habits from {counted(games, 'game')} are forgotten."
        )


def _findings(*, unfinished: bool, wait: bool) -> Findings:
    """The findings from the saves. With `wait`, any game that needs it is reviewed first."""
    migrate(warn)
    lessons = Lessons(unfinished=unfinished)
    due = lessons.due()
    if not wait:
        return lessons.findings(waiting=len(due))
    for _ in with_progress(filter(None, lessons.catch_up(due)), "Reviewing games", len(due)):
        pass
    return lessons.findings()


def _as_json(career: Career, style: list[str]) -> dict[str, object]:
    return {
        "name": career.name,
        "bot": career.bot,
        "style": style,
        "games": len(career.games),
        "wins": career.wins,
        "taken_back": career.taken_back,
        "coins_lost_per_game": career.wasted_per_game,
        "coins_lost_per_move": career.wasted_per_move,
        "by_kind": career.by_kind,
        "by_idea": [it._asdict() | {"trend": it.trend} for it in career.by_idea],
        "luck_per_game": career.luck_per_game,
        "history": career.wasted,
    }
