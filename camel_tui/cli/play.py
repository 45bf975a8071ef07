"""`camel-tui play`: a game on the computer, for any mix of people and bots."""

import random
from argparse import Namespace

from camel_tui.cli.launch import edition_of, require_terminal
from camel_tui.cli.opening import PlayQuestions, split_seats
from camel_tui.cli.output import warn
from camel_tui.cli.plain import open_at_prompt
from camel_tui.cli.prompt import Prompt
from camel_tui.game import Setup
from camel_tui.storage.saves import PLAIN_PREFIX, fresh_path
from camel_tui.storage.session import SaveFile, Session, open_awaited
from camel_tui.storage.settings import last_players, settings


def run(arguments: Namespace) -> None:
    setup = Setup(edition=edition_of(arguments), takebacks=arguments.takebacks)
    setup = setup.with_dice(arguments.seed)
    if words := split_seats(arguments.seats):
        setup = setup.seating(words)
    if arguments.seed is not None:
        random.seed(arguments.seed)  # for the bots that use chance
    if arguments.plain or arguments.json:
        _at_the_prompt(arguments, setup)
        return
    require_terminal("'camel-tui play --plain'")
    from camel_tui.cli.dashboard import open_app  # the prompt has no need of Textual

    # The tutor is remembered, but not for friends, who would all read what it says of a card.
    if arguments.tutor or setup.bots.count(None) > 1:
        settings.tutor = arguments.tutor
    if not words and not arguments.edition and (last := last_players(on_computer=True)):
        setup = setup._replace(edition=last.edition)
    open_app(arguments.save_file, setup, arguments.host)


def _at_the_prompt(arguments: Namespace, setup: Setup) -> None:
    with (file := SaveFile(arguments.save_file or fresh_path(PLAIN_PREFIX))):
        found = open_at_prompt(file, arguments.recover)
        hosting = arguments.host is not None and not arguments.json  # a script names its file
        if hosting and (awaited := open_awaited(setup, arguments.save_file and found)):
            print("The phones are waiting for this game, so it goes on. 'new' starts another.")
            found, awaited.prefix = awaited, PLAIN_PREFIX
        elif isinstance(found, Session):
            if setup.names and list(setup.names) != found.game.table.names:
                warn(f"{found.file.path} holds a game already, which goes on with its own players")
            if not found.game.refereed:
                warn("this game was not begun with 'play', so its dice are not fixed")
        start = found if isinstance(found, Session) else PlayQuestions(setup, found.opening)
        Prompt(arguments, file, playing=True).converse(start)
