"""The command line. A command's module is imported only when it is called."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TextIO

from camel_tui import compiling
from camel_tui.cli.arguments import parse_arguments
from camel_tui.cli.output import show_compiling, warn
from camel_tui.errors import CamelError, reason
from camel_tui.signals import Stopped, unwinding

_SHARED_MODULES = {
    "": "dashboard:run",
    "study": "dashboard:study",
    **{command: f"learning:{command}" for command in ("rules", "puzzles", "progress")},
}
"""The commands that share a module. Every other one has its own, with a `run` function."""

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
_WRITE_FAILURES = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO
_ASK_THE_EXPERT = "advise", "bench", "plain", "play", "review"


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # the default of 700 wastes a tenth of the start-up time
    _prepare_streams()
    try:
        with unwinding():
            _run(argv)
    except CamelError as error:
        warn(str(error))
        return 2
    except Stopped as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno in _CLOSED_PIPE and not error.filename:
            return 0  # the reader has had enough, as `head` does
        what = "the output could not be written" if error.errno in _WRITE_FAILURES else "stopped"
        warn(f"{error.filename or what}: {reason(error)}")
        return 1
    finally:
        _drop_unwritten(sys.stdout)
        _drop_unwritten(sys.stderr)
    return 0


def _run(argv: Sequence[str] | None) -> None:
    try:
        arguments = parse_arguments(argv)
        compiling.listeners[:] = [show_compiling]
        if arguments.command in _ASK_THE_EXPERT and (os.cpu_count() or 1) > 1:
            compiling.listeners.append(_share_the_compiling)
        home = _SHARED_MODULES.get(command := arguments.command or "", f"{command}:run")
        resolve_name(f"camel_tui.cli.{home}")(arguments)
    finally:
        sys.stdout.flush()  # also after --help, which exits


def _share_the_compiling(_: object) -> None:
    from camel_tui.analysis.warm_up import start_compiling

    start_compiling()


def _prepare_streams() -> None:
    # Python gives None for a closed stream. Output to it must fail, and warnings may be lost.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not fail on a limited encoding
    if os.name == "nt" and sys.stdin and sys.stdin is sys.__stdin__ and not os.isatty(0):
        _keep_piped_input_private()


def _keep_piped_input_private() -> None:
    """Gives `sys.stdin` a private copy of the pipe, and leaves standard input itself empty.

    On Windows, while one thread waits to read a pipe, anything else that looks at it waits too.
    Importing numpy looks at standard input, so the bots would hang until the next line came.
    """
    sys.stdin = os.fdopen(os.dup(0), encoding=sys.stdin.encoding)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)


def _drop_unwritten(stream: TextIO) -> None:
    """Discards output that cannot be written, or Python would try again at exit, and complain."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
