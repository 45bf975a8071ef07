"""The memo that the search keeps its results in."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from camel_tui.engine.memo import Memo, distinct, table_keys
from camel_tui.engine.table import TABLE

BATCHES = st.lists(st.lists(st.integers(-20, 20), min_size=1, max_size=12), max_size=12)


@given(BATCHES)
def test_a_memo_is_right_however_often_it_overflows(batches):
    memo = Memo(8, (float, 2))
    for keys in map(np.array, batches):
        values = np.stack([keys, keys / 2], axis=1)
        assert (memo(keys, values.__getitem__) == values).all()
        examples, rows = distinct(keys)
        assert (keys[examples][rows] == keys).all()


def test_a_memo_asks_only_for_what_is_new_and_outlasts_an_error():
    memo, asked = Memo(64, float), []
    with pytest.raises(ZeroDivisionError):
        memo(np.array([7, 8]), lambda rows: 1 / 0)
    for keys in np.array([[7, 8, 7], [8, 9, 7], [9, 9, 9]]):
        memo(keys, lambda rows, keys=keys: asked.append(keys[rows].tolist()) or keys[rows])
    assert asked == [[7, 8], [9]]


def test_every_bit_of_a_table_changes_its_key():
    one_bit_each = np.packbits(np.eye(8 * TABLE.itemsize, dtype=bool), axis=1)
    keys = table_keys(one_bit_each.view(TABLE).ravel())
    assert len({*keys.tolist(), *table_keys(np.zeros(1, TABLE)).tolist()}) == len(keys) + 1
