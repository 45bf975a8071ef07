"""Compiles kernels on first use. A damaged or read-only cache costs time, and nothing else."""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from camel_tui import compiling
from camel_tui.engine.kernel_cache import OPTIONS, KernelFolder, remove_unused_folders

Function = TypeVar("Function", bound=Callable[..., Any])
Signature = tuple[Any, ...]

_loading = threading.Lock()
_kernels: list[Callable[..., Any]] = []


def helper(function: Function) -> Function:
    """A function that kernels call. Python can still call it too."""
    return cast(Function, register_jitable(**OPTIONS)(function))


def kernel(function: Function) -> Function:
    """A function that Python calls, always with the same types. It runs without the GIL."""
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
    """Whether the cache has every kernel that has been imported so far."""
    return _count_compiled() == len(_kernels)


def _count_compiled() -> int:
    return sum(KernelFolder(function).is_filled() for function in _kernels)


def _load(function: Function, signature: Signature) -> Function:
    folder = KernelFolder(function)
    with suppress(OSError):
        if folder.is_sound(signature):
            return _njit(function, signature, cache=True)
    with _reporting():
        with suppress(OSError), folder.lock():
            if not folder.is_sound(signature):  # another process may just have compiled it
                folder.empty()
            compiled = _njit(function, signature, cache=True)
            folder.mark_sound(signature)
            remove_unused_folders()
            return compiled
        return _njit(function, signature, cache=False)


def _njit(function: Function, signature: Signature, *, cache: bool) -> Function:
    """numba's settings are put back afterwards, as a program that imports us may use it too."""
    config = numba.config
    usual = config.CACHE_LOCATOR_CLASSES, config.DISABLE_JIT
    config.CACHE_LOCATOR_CLASSES = f"{KernelFolder.__module__}.{KernelFolder.__name__}"
    config.DISABLE_JIT = False  # kernels need integers that wrap around, and Python's do not
    try:
        return cast(Function, numba.njit([signature], cache=cache, nogil=True, **OPTIONS)(function))
    finally:
        config.CACHE_LOCATOR_CLASSES, config.DISABLE_JIT = usual


@contextmanager
def _reporting() -> Iterator[None]:
    compiling.report(compiling.Progress(_count_compiled(), len(_kernels)))
    try:
        yield
    finally:
        compiling.report(None)
