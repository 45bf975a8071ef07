"""Finds a bot by its name, or in a user's file."""

import functools
import re
import runpy
import sys
from pathlib import Path

from camel_tui.analysis.judge import final_costs
from camel_tui.bots.public_view import PublicView
from camel_tui.bots.strategies import BOTS, Bot, expert
from camel_tui.errors import CamelError, quoted
from camel_tui.expert import weights
from camel_tui.expert.search import MOST_DEPTH
from camel_tui.notation.moves import parse_move
from camel_tui.notation.words import tidy
from camel_tui.rules.moves import Move, PlayCard, Roll, Throw
from camel_tui.rules.play import play
from camel_tui.rules.state import View


def check_bot_name(name: str) -> None:
    """Raises if the name is no bot's, without running any user's code."""
    path, _, function = name.rpartition(":")
    if name.lower() in BOTS or _advice(name) or _expert_with_weights(name):
        return
    if not path or not function:
        known = ", ".join(BOTS)
        raise CamelError(
            f"there is no bot {quoted(name)}: use {known}, advice, advice@DEPTH, expert@FILE or "
            "FILE.py:FUNCTION"
        )
    if not Path(path).is_file():
        raise CamelError(f"the bot {name} cannot be loaded: there is no file {path}")


@functools.cache
def load_bot(name: str) -> Bot:
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    if other_expert := _advice(name) or _expert_with_weights(name):
        return other_expert
    path, _, function_name = name.rpartition(":")
    sys.path.append(str(Path(path).resolve().parent))  # so that it can import its neighbours
    try:
        function = runpy.run_path(path).get(function_name)
    except (Exception, SystemExit) as error:
        raise CamelError(f"the bot {name} cannot be loaded: {error!r}") from None
    if not callable(function):
        raise CamelError(f"the bot {name} cannot be loaded: the file has no such function")

    def bot(state: View) -> Move:
        try:
            answer = function(PublicView(state))
        except (Exception, SystemExit) as error:
            raise CamelError(f"the bot {name} raised {error!r}") from None
        try:
            return _checked(answer, state)
        except CamelError as error:
            raise CamelError(f"the bot {name} played {quoted(str(answer))}, but {error}") from None

    return bot


def _advice(name: str) -> Bot | None:
    """`advice` plays what the dashboard settles on, and `advice@4` the top move at depth 4."""
    if not (match := re.fullmatch(r"advice(?:@([0-9]{1,9}))?", name.lower())):
        return None
    if not match[1]:
        return lambda view: final_costs(view).best.move
    if not 1 <= (depth := int(match[1])) <= MOST_DEPTH:
        raise CamelError(f"the depth in {quoted(name)} must be from 1 to {MOST_DEPTH}")
    return functools.partial(expert, depth=depth)


def _expert_with_weights(name: str) -> Bot | None:
    bot, at, file = name.partition("@")
    if not at or bot.lower() != "expert" or Path(name.rpartition(":")[0]).is_file():
        return None  # it may be a user's bot, in a file with such a name
    if not file:
        raise CamelError("'expert@' needs a weights file after it, as in expert@weights.npz")
    return functools.partial(expert, model=weights.load(Path(file).expanduser()).model)


def _checked(answer: object, state: View) -> Move:
    if not isinstance(answer, str):
        raise CamelError("a move is a string such as 'bet red'")
    move = parse_move(tidy(answer), state.names)
    if isinstance(move, Roll):
        raise CamelError("a bot cannot choose what the die shows")
    if isinstance(move, PlayCard) and not move.racer:
        raise CamelError("a bot's card needs a colour")
    if not isinstance(move, Throw):
        play(state, move)
    return move
