"""Avoids working out the same thing twice, for whole batches at a time.

A key is a 64-bit hash. Two different things getting the same key is too unlikely to check for.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import SCRAMBLE, Integers
from camel_tui.engine.table import Structs

_CELLS_PER_KEY = 4


class Memo:
    """Remembers a value for each key. When it is full, it forgets them all and starts again."""

    def __init__(self, room: int, dtype: DTypeLike) -> None:
        self._values, self._used = np.empty(room, dtype), 0
        self._keys, self._cells = _empty_index(room)

    def __call__(
        self, keys: Integers, work_out: Callable[[Integers], NDArray[Any]]
    ) -> NDArray[Any]:
        """The value for each key. `work_out` is given the rows of the keys that are new."""
        if len(keys) > len(self._keys):
            examples, rows = distinct(keys)
            return work_out(examples).take(rows, axis=0)
        if self._used + len(keys) > len(self._keys):
            self._used = 0
        new, slots = _find(keys, self._keys, self._cells, self._used)
        if len(new):
            self._values[self._used : self._used + len(new)] = work_out(new)
            self._used += len(new)
        return self._values.take(slots, axis=0)


def distinct(keys: Integers) -> tuple[Integers, Integers]:
    """The first row of each different key, and where each row's key comes among those."""
    return _find(keys, *_empty_index(len(keys)), 0)


def table_keys(tables: Structs) -> Integers:
    """A key for each table, from all of its bytes."""
    keys = np.empty(len(tables), np.int64)
    _hash_rows(np.frombuffer(tables, np.int64).reshape(len(tables), -1), keys)
    return keys


@helper
def mixed(key: int, number: int) -> int:
    """A key that depends on one more number."""
    key = (key ^ number) * SCRAMBLE
    return key ^ (key >> 32 & 0xFFFFFFFF)


@kernel
def _hash_rows(numbers: Integers, keys: Integers) -> None:
    for row in range(len(keys)):
        key = 1
        for column in range(numbers.shape[1]):
            key = mixed(key, numbers[row, column])
        keys[row] = key


def _empty_index(room: int) -> tuple[Integers, NDArray[np.int32]]:
    """Room for the keys in the order that they came, and a hash index of their slots there."""
    return np.empty(room, np.int64), np.zeros(_CELLS_PER_KEY << room.bit_length(), np.int32)


def _find(
    keys: Integers, known: Integers, cells: NDArray[np.int32], used: int
) -> tuple[Integers, Integers]:
    new, slots = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    return new[: _find_slots(keys, known, cells, used, new, slots)], slots


@kernel
def _find_slots(
    keys: Integers,
    known: Integers,
    cells: NDArray[np.int32],
    used: int,
    new: Integers,
    slots: Integers,
) -> int:
    """Keys that are not among the first `used` get the next slots. Returns how many those are. If
    two keys share a cell, the older is forgotten, which only costs time."""
    count = 0
    for row in range(len(keys)):
        cell = mixed(keys[row], 0) & (len(cells) - 1)
        if cells[cell] >= used + count or known[cells[cell]] != keys[row]:
            cells[cell], known[used + count], new[count] = used + count, keys[row], row
            count += 1
        slots[row] = cells[cell]
    return count
