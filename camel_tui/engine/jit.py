"""Compiles kernels on first use, and keeps a bad cache from ever stopping the app."""

import functools
import hashlib
import shutil
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.extending import register_jitable

from camel_tui.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_compiling = threading.Lock()


def helper(function: Function) -> Function:
    """A function that only kernels call."""
    return cast(Function, register_jitable(forceinline=True, error_model="numpy")(function))


def kernel(function: Function) -> Function:
    """A function that Python calls, always with the same types. It runs without the GIL, and is
    handed all its arrays: making them in a kernel would double the time to compile."""
    compiled = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _compiling:
                compiled = compiled or _load(function, tuple(map(numba.typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)


def is_compiled() -> bool:
    """Whether an earlier run left its kernels in the cache."""
    try:
        return any(_cache_root().glob("*.sha256"))
    except OSError:
        return False


def _load(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    try:
        return _load_cached(function, types)
    except (OSError, RuntimeError):  # numba raises the latter if it can write nowhere
        return numba.njit(types, **_OPTIONS)(function)


def _load_cached(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    """Loading damaged machine code can crash the process, so a checksum comes first."""
    folder = _cache_root() / function.__name__.strip("_")
    seal = folder.with_suffix(".sha256")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock"), timeout=30):
        if not seal.exists() or seal.read_bytes() != _digest(folder.rglob("*.nb?")):
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled = numba.njit(types, cache=True, **_OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = usual
        if compiled.stats.cache_misses:
            seal.write_bytes(_digest(folder.rglob("*.nb?")))
    return compiled


def _cache_root() -> Path:
    """numba misses a change to a helper in another file, so the sources name the folder."""
    sources = _digest(Path(__file__).parent.glob("*.py")).hex()[:12]
    name = f"{sources}-{sys.implementation.cache_tag}-numba-{numba.__version__}"
    return Path(numba.config.CACHE_DIR or cache_folder()) / name


def _digest(files: Iterable[Path]) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).digest()
