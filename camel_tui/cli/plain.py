"""`camel-tui plain`: a game at a line-by-line prompt."""

from argparse import Namespace

from camel_tui.cli.launch import read_setup, take_seat
from camel_tui.cli.opening import TableQuestions
from camel_tui.cli.prompt import Prompt
from camel_tui.errors import CamelError
from camel_tui.game import DamagedFileError
from camel_tui.storage.saves import PLAIN_PREFIX, fresh_path
from camel_tui.storage.session import SaveFile, Session, Unstarted, recover, resume


def run(arguments: Namespace) -> None:
    flags = read_setup(arguments)
    with (file := SaveFile(arguments.save_file or fresh_path(PLAIN_PREFIX))):
        found = open_at_prompt(file, arguments.recover)
        if isinstance(found, Session):
            take_seat(found, flags.me)
        start = found if isinstance(found, Session) else TableQuestions(flags, found.opening)
        Prompt(arguments, file, playing=False).converse(start)


def open_at_prompt(file: SaveFile, recovering: bool) -> Session | Unstarted:
    try:
        return resume(file, PLAIN_PREFIX)
    except DamagedFileError as damage:
        if damage.intact and not recovering:
            raise CamelError(f"{damage}; --recover plays on from the line before") from None
        return recover(damage, PLAIN_PREFIX)
