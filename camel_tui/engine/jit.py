"""Compiles kernels on first use, and keeps a bad cache from ever stopping the app."""

import functools
import hashlib
import inspect
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import register_jitable

from camel_tui.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel allocates, so none needs numba's reference counts, which are slow to compile and run.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_PACKAGE = Path(__file__).parents[1]
_SHARED_SOURCES = ("engine/*.py", "rules/editions.py", "rules/scoring.py")
"""A kernel may use helpers and constants from these, and from its own folder."""

_UNUSED_FOR = 30 * 24 * 3600  # seconds, after which another install's cache is removed

_compiling = threading.Lock()
_kernels: list[str] = []


def helper(function: Function) -> Function:
    """A function that only kernels call."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """A function that Python calls, always with the same types. It runs without the GIL, and is
    handed all its arrays."""
    compiled = None
    _kernels.append(_name_of(function))

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _compiling, _configured(DISABLE_JIT=False):  # Python's integers don't wrap
                compiled = compiled or _load(function, tuple(map(numba.typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)


def is_compiled() -> bool:
    """Whether earlier runs left every kernel in the cache that has been imported so far."""
    try:
        return all((_cache_root() / name).with_suffix(".sha256").exists() for name in _kernels)
    except OSError:
        return False


def _load(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    try:
        return _load_cached(function, types)
    except (OSError, RuntimeError):  # numba raises the latter if it can write nowhere
        return numba.njit(types, nogil=True, **_OPTIONS)(function)


def _load_cached(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    """Loading damaged machine code can crash the process, so a checksum comes first."""
    folder = _cache_root() / _name_of(function)
    seal = folder.with_suffix(".sha256")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock"), timeout=30):
        if not seal.exists() or seal.read_bytes() != _digest(folder.glob("*.nb?")):
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        with _configured(CACHE_LOCATOR_CLASSES=f"{__name__}.{_Locator.__name__}"):
            compiled = numba.njit(types, cache=True, nogil=True, **_OPTIONS)(function)
        if compiled.stats.cache_misses:
            seal.write_bytes(_digest(folder.glob("*.nb?")))
    _sweep(folder.parent)
    return compiled


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """numba goes by a source's path and age, and misses a change to a helper in another file. Here
    the sources' contents name the folder, so all installs of one release share it."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(_cache_root() / _name_of(function))

    def get_source_stamp(self) -> int:
        return 0

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__name__.strip('_')}-{_stamp(Path(inspect.getfile(function)).parent)}"


@functools.cache
def _stamp(folder: Path) -> str:
    return _digest(folder.glob("*.py")).hex()[:8]


def _cache_root() -> Path:
    return Path(numba.config.CACHE_DIR or cache_folder()) / _build_name()


@functools.cache
def _build_name() -> str:
    sources = _digest(file for pattern in _SHARED_SOURCES for file in _PACKAGE.glob(pattern))
    return f"{sources.hex()[:12]}-{sys.implementation.cache_tag}-numba-{numba.__version__}"


@functools.cache
def _sweep(in_use: Path) -> None:
    with suppress(OSError):
        in_use.touch()
        for folder in in_use.parent.glob(f"{'[0-9a-f]' * 12}-*-numba-*"):
            if time.time() - folder.stat().st_mtime > _UNUSED_FOR:
                shutil.rmtree(folder)


def _digest(files: Iterable[Path]) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).digest()


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    usual = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update(settings)
    try:
        yield
    finally:
        vars(numba.config).update(usual)
