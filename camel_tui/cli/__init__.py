"""The command line. Each command is a module with a `run`, imported only when it is called."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from camel_tui.cli.arguments import parse_arguments
from camel_tui.errors import CamelError, printable


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not stop a narrow encoding
    try:
        arguments = parse_arguments(argv)
        import_module(f"camel_tui.cli.{arguments.command or 'dashboard'}").run(arguments)
        sys.stdout.flush()
    except CamelError as error:
        print(f"camel-tui: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
