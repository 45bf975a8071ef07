"""Cached reviews. Each decision is worked out once, even while its game goes on.

Importing this loads no engine.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from camel_tui.folders import data_folder
from camel_tui.game import read_game
from camel_tui.game.secrets import SeenSteps
from camel_tui.notation.lines import format_entry
from camel_tui.notation.moves import format_move, parse_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import Past, View
from camel_tui.rules.steps import SeenStep
from camel_tui.storage.cache import Shelf
from camel_tui.storage.files import digest

if TYPE_CHECKING:
    from concurrent.futures import Future

    from camel_tui.analysis.review import Decision, Moment
    from camel_tui.analysis.values import Valued

Facts = dict[str, Any]

_PACKAGE = Path(__file__).parents[1]
_NOT_USED_BY_REVIEWS = {"cli", "ui", "web", "karuba", "lab"}
_ENTRIES_A_GAME = 2000  # the most to cache, counting undone moves and other seats' views
_STORE_EVERY = 1.0  # seconds
_MOVES_FOR_A_HELPER = 20  # reviewing this many takes about as long as starting a helper


@cache
def expert_digest() -> str:
    """A version for cached results: a digest of the weights, and of all code that could change a
    review. `#` comments do not count, but docstrings do."""
    parts = [
        _meaning(SourceFileLoader("", str(path)).get_code(""))
        if path.suffix == ".py"
        else digest(path.read_bytes())
        for path in sorted(_PACKAGE.glob("*/**/*"))
        if path.suffix in (".py", ".npz")
        and _NOT_USED_BY_REVIEWS.isdisjoint(path.relative_to(_PACKAGE).parts)
    ]
    return digest(repr(parts).encode())


REVIEWS = Shelf[dict[str, Facts]]("reviews", dict, expert_digest, room=1000)
"""The facts of each decision of a game, keyed by a digest of the game's start."""


class _Kept(dict[str, Facts]):
    """The decisions known for one game. Reviews that run at the same time share this, so that they
    neither repeat nor overwrite each other's work."""


_in_use = WeakValueDictionary[tuple[Path, str], _Kept]()


def reviewed(steps: Sequence[SeenStep], end: View, helpers: int = 0) -> Iterator[Decision]:
    """Yields each decision, from the cache or worked out on demand. Any thread may call it.

    Up to `helpers` other processes share the work, if there is enough to be worth starting them.
    """
    return filter(None, reviewing(steps, end, helpers))


def reviewing(
    steps: Sequence[SeenStep], end: View, helpers: int = 0, *, only_final: bool = False
) -> Iterator[Decision | None]:
    """Like `reviewed`, but also yields None every few milliseconds, so the caller can stop."""
    from camel_tui.analysis.review import aftermath, decide, moments
    from camel_tui.expert.observing import readings

    digests = _digests(steps, end)
    kept = _in_use.setdefault((data_folder(), digests[0]), _Kept())
    kept |= REVIEWS.get(digests[0]) or {}
    read_ahead = cache(lambda: readings(end))  # the moves are read far quicker in one batch
    stored, due = len(kept), time.monotonic() + _STORE_EVERY

    def store() -> int:
        if len(kept) > stored:
            REVIEWS.put(digests[0], dict([*kept.copy().items()][-_ENTRIES_A_GAME:]))
        return len(kept)

    wanted = (it for it in moments(steps, end) if it.is_final or not only_final)
    by_key = {_verdict_key(moment, digests): moment for moment in wanted}
    new = {key: moment for key, moment in by_key.items() if key not in kept}
    try:
        with _shared_out(new, helpers) as jobs:
            for key, moment in by_key.items():
                later = _aftermath_key(moment, digests)
                if key in jobs and not jobs[key].cancel():
                    kept[key], kept[later] = jobs[key].result()
                elif key not in kept:
                    read_ahead()
                    kept[key], kept[later] = _facts((yield from decide(moment)))
                elif later not in kept:
                    read_ahead()
                    luck, standings = aftermath(moment)
                    kept[later] = {"luck": luck, "win_chances": standings}
                if time.monotonic() > due:
                    stored, due = store(), time.monotonic() + _STORE_EVERY
                yield _decision(moment, kept[key] | kept[later])
    finally:
        store()


def review_ahead(save: bytes) -> Iterator[int]:
    """Fills the cache with the review that a game in play will need at the finish. That uses every
    card's colour, so this yields only the number of the last move reviewed."""
    game, number = read_game(save, ""), 0
    steps = SeenSteps(game.history.steps, None, face_up=True)
    for decision in reviewing(steps, game.table, only_final=True):
        yield (number := decision.number if decision else number)


@contextmanager
def _shared_out(
    moments: dict[str, Moment], helpers: int
) -> Iterator[dict[str, Future[tuple[Facts, Facts]]]]:
    """Starts a job for each move, last move first. The caller works on from the first move, and
    cancels each job that it reaches before a helper does."""
    if not (helpers := min(helpers, len(moments) // _MOVES_FOR_A_HELPER)):
        yield {}
        return
    from camel_tui.parallel import workers

    with workers(helpers) as pool:
        jobs = reversed(moments.items())
        yield {key: pool.submit(_help, it.before.moves, it) for key, it in jobs}


def _help(earlier: list[Past], moment: Moment) -> tuple[Facts, Facts]:
    """Judges one move in a helper process. `earlier` is there only for pickle: each move holds the
    one before, so sending them oldest first avoids recursing through the whole game."""
    from camel_tui.analysis.review import decide
    from camel_tui.expert.lines import finish

    return _facts(finish(decide(moment)))


def _verdict_key(moment: Moment, digests: list[str]) -> str:
    """A verdict's cache key. It includes only the mover's own card colours, so it is still valid
    when the others' are turned up, and no seat gets another's review."""
    known = [card.racer for card in moment.view.cards], moment.action
    return digest(f"verdict {digests[moment.number]} {known}".encode())


def _aftermath_key(moment: Moment, digests: list[str]) -> str:
    """The cache key for luck and the standings. It includes every colour that is known."""
    known = [(it.seat, [card.racer for card in it.cards]) for it in (moment.before, moment.after)]
    return digest(f"{digests[-1 if moment.after.over else moment.number]} {known}".encode())


def _digests(steps: Sequence[SeenStep], end: View) -> list[str]:
    """A digest of the start, and of the game up to each step. Card colours are left out, so the
    digests stay the same when the cards are turned up."""

    def then(so_far: str, step: SeenStep) -> str:
        entry = step.entry
        if isinstance(entry, Turn) and isinstance(entry.action, PlayCard):
            entry = Turn(entry.seat, PlayCard(entry.action.pile, None))
        return digest(f"{so_far} {format_entry(entry, end.names)} {bool(step.fault)}".encode())

    start = (steps[0].before if steps else end).seen_by(None)
    spelled = start._asdict() | {"position": format_position(start.position)}  # a set has no order
    first = digest(repr(spelled).encode())
    return list(accumulate(steps, then, initial=first))


def _facts(decision: Decision) -> tuple[Facts, Facts]:
    """A decision's verdict and aftermath as JSON, without what the game's steps supply."""

    def spelled(valued: Valued) -> Facts:
        move, *line = (format_move(it, decision.before.names) for it in (valued.move, *valued.line))
        return valued._asdict() | {"move": move, "line": line}

    facts = decision._asdict() | {
        "played": spelled(decision.played),
        "best": spelled(decision.best),
    }
    del facts["number"], facts["before"], facts["action"]
    aftermath = {name: facts.pop(name) for name in ("luck", "win_chances")}
    return facts, aftermath


def _decision(moment: Moment, facts: Facts) -> Decision:
    from camel_tui.analysis.review import Decision
    from camel_tui.analysis.values import Valued
    from camel_tui.expert.prover import Proof

    def valued(kept: Facts) -> Valued:
        move, *line = (parse_move(it, moment.before.names) for it in (kept["move"], *kept["line"]))
        proof = kept["proof"] and Proof(*kept["proof"])
        revived: Facts = {"move": move, "line": tuple(line), "proof": proof}
        return Valued(**kept | revived)._replace(chances=tuple(kept["chances"]))

    moves: Facts = {"played": valued(facts["played"]), "best": valued(facts["best"])}
    return Decision(moment.number, moment.view, moment.action, **facts | moves)


def _meaning(value: object) -> object:
    """Bytecode and its constants, without line numbers."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [*map(_meaning, value.co_consts)]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else value
