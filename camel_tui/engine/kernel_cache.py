"""Where numba keeps each compiled kernel, and whether what it kept can be trusted.

numba's own cache notices changes only in the file that defines a kernel, and loads whatever it
finds, though damaged machine code can crash the process. So each kernel has a folder that is named
after all the code that goes into it, and a checksum of what numba wrote there.
"""

import functools
import hashlib
import inspect
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np
from llvmlite.binding import get_host_cpu_name, get_process_triple

from camel_tui.folders import cache_folder

OPTIONS = {"error_model": "numpy", "forceinline": True}
"""For all compiled code. Division is not checked for 0, and helpers are inlined."""

_UNUSED_FOR = 30 * 24 * 3600  # seconds, after which a folder is removed
_PATIENCE = 60  # seconds to wait for another process that is compiling the same kernel


class KernelFolder:
    """One kernel's place in the cache. It is shared by all installs that have the same code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        name = f"{_fingerprint(function)}-{function.__name__.strip('_')}-numba-{numba.__version__}"
        self._path = _cache_root() / name
        self._checksum_file = self._path / "checksum"

    def is_filled(self) -> bool:
        with suppress(OSError):
            return self._checksum_file.exists()
        return False

    def is_sound(self, signature: object) -> bool:
        """Whether it holds undamaged code for these types of argument."""
        with suppress(OSError):
            os.utime(self._path)  # it is still in use
        with suppress(OSError):
            return self._checksum_file.read_bytes() == self._checksum(signature)
        return False

    def lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        self._path.mkdir(parents=True, exist_ok=True)
        return FileLock(self._path / "lock", timeout=_PATIENCE)

    def empty(self) -> None:
        for file in self._numbas_files():
            file.unlink()

    def mark_sound(self, signature: object) -> None:
        self._checksum_file.write_bytes(self._checksum(signature))

    def _checksum(self, signature: object) -> bytes:
        contents = b"".join(file.read_bytes() for file in self._numbas_files())
        return hashlib.sha256(str(signature).encode() + contents).digest()

    def _numbas_files(self) -> list[Path]:
        return sorted(self._path.glob("*.nb[ci]"))

    # What numba asks of a class that is named in NUMBA_CACHE_LOCATOR_CLASSES:

    @classmethod
    def from_function(cls, function: Callable[..., Any], _source: str) -> "KernelFolder":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(self._path)

    def ensure_cache_path(self) -> None:
        self._path.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._path.name

    def get_disambiguator(self) -> str:
        return "kernel"


@functools.cache
def remove_unused_folders() -> None:
    with suppress(OSError):
        for folder in _cache_root().glob(f"{'[0-9a-f]' * 12}-*-numba-*"):
            if time.time() - folder.stat().st_mtime > _UNUSED_FOR:
                shutil.rmtree(folder)


def _cache_root() -> Path:
    return Path(numba.config.CACHE_DIR or cache_folder())


@functools.cache
def _fingerprint(function: Callable[..., Any]) -> str:
    machine = get_process_triple(), get_host_cpu_name(), sys.implementation.cache_tag
    code = [*_ingredients(function.__code__, function.__globals__, set())]
    everything = repr((machine, OPTIONS, function.__module__, code))
    return hashlib.sha256(everything.encode()).hexdigest()[:12]


def _ingredients(code: CodeType, names: dict[str, Any], seen: set[CodeType]) -> Iterator[object]:
    """Some bytecode, and the constants and helpers that it uses."""
    if code in seen:
        return
    seen.add(code)
    yield code.co_code, code.co_names
    for value in (*code.co_consts, *map(names.get, code.co_names)):
        value = getattr(value, "__wrapped__", value)
        if inspect.iscode(value):
            yield from _ingredients(value, names, seen)
        elif inspect.isfunction(value):
            yield from _ingredients(value.__code__, value.__globals__, seen)
        elif isinstance(value, np.ndarray):
            yield value.dtype, value.shape, value.tobytes()
        elif isinstance(value, int | float | str | tuple | type | np.generic):
            yield value
