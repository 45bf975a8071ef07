"""Compiles kernels on first use, and keeps a bad cache from ever stopping the app."""

import functools
import hashlib
import inspect
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, cast

import numba

from camel_tui import compiling
from camel_tui.engine.compiler import Function, Types, helper, linked, machine_code, processor
from camel_tui.folders import cache_folder

__all__ = ["helper", "is_compiled", "kernel"]

_PACKAGE = Path(__file__).parents[1]
_SHARED_SOURCES = ("engine/*.py", "rules/editions.py", "rules/scoring.py")
"""A kernel may use helpers and constants from these, and from its own folder."""

_UNUSED_FOR = 30 * 24 * 3600  # seconds, after which another install's cache is removed
_PATIENCE = 30  # seconds to wait for another process that is compiling the same kernel
_SEAL_SIZE = 32

_loading = threading.Lock()
_kernels: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """A function that Python calls, always with the same types. It runs without the GIL, and is
    handed all its arrays."""
    compiled = None
    _kernels.append(function)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _loading:
                compiled = compiled or _load(function, tuple(map(numba.typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)


def is_compiled() -> bool:
    """Whether earlier runs left every kernel in the cache that has been imported so far."""
    return _count_compiled() == len(_kernels)


def _count_compiled() -> int:
    with suppress(OSError):
        return sum(_file_of(function).exists() for function in _kernels)
    return 0


def _load(function: Function, types: Types) -> Function:
    _sweep()
    return linked(function, _read(function, types) or _compile(function, types))


def _read(function: Callable[..., Any], types: Types) -> bytes | None:
    """Damaged machine code can crash the process, so it is checked first."""
    with suppress(OSError):
        stored = _file_of(function).read_bytes()
        if stored[:_SEAL_SIZE] == _seal(types, stored[_SEAL_SIZE:]):
            return stored[_SEAL_SIZE:]
    return None


def _compile(function: Callable[..., Any], types: Types) -> bytes:
    from filelock import FileLock

    file = _file_of(function)
    with ExitStack() as at_the_end:
        compiling.report(compiling.Progress(_count_compiled(), len(_kernels)))
        at_the_end.callback(compiling.report, None)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            at_the_end.enter_context(FileLock(file.with_suffix(".lock"), timeout=_PATIENCE))
        if not (code := _read(function, types)):
            code = machine_code(function, types)
            with suppress(OSError):
                file.write_bytes(_seal(types, code) + code)
    return code


def _seal(types: Types, code: bytes) -> bytes:
    return hashlib.sha256(str(types).encode() + code).digest()


def _file_of(function: Callable[..., Any]) -> Path:
    stamp = _stamp(Path(inspect.getfile(function)).parent)
    return _cache_root() / f"{function.__name__.strip('_')}-{stamp}.kernel"


@functools.cache
def _stamp(folder: Path) -> str:
    return _digest(folder.glob("*.py"))[:8]


@functools.cache
def _cache_root() -> Path:
    """Named by the sources' contents, so all installs of one release share it."""
    sources = _digest(file for pattern in _SHARED_SOURCES for file in _PACKAGE.glob(pattern))
    name = f"{sources[:12]}-{sys.implementation.cache_tag}-numba-{numba.__version__}"
    return Path(numba.config.CACHE_DIR or cache_folder()) / name


@functools.cache
def _sweep() -> None:
    with suppress(OSError):
        os.utime(_cache_root())
    with suppress(OSError):
        for folder in _cache_root().parent.glob(f"{'[0-9a-f]' * 12}-*-numba-*"):
            if time.time() - folder.stat().st_mtime > _UNUSED_FOR:
                shutil.rmtree(folder)


def _digest(files: Iterable[Path]) -> str:
    """Of some sources, as this processor runs them."""
    sources = b"".join(file.read_bytes() for file in sorted(files))
    return hashlib.sha256(sources + processor().encode()).hexdigest()
