"""One layer of a neural network, with the same result on every machine.

BLAS adds in an order that depends on the processor, and numba's own loops are four times slower,
since they keep their sums in memory. Here a tile of sums stays in vector registers, and each grows
in the order of the inputs.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from camel_tui.engine.jit import kernel

Tensor = NDArray[np.float32]

TILE_ROWS, TILE_COLUMNS = 6, 16  # twelve of the sixteen registers of AVX2


def dense(inputs: Tensor, weights: Tensor, offsets: Tensor, *, rectify: bool) -> Tensor:
    """`inputs @ weights + offsets`, with negative results set to 0 if `rectify`. Each row of
    `offsets` serves an equal share of the rows. The columns must fill whole tiles."""
    assert inputs.shape[1] == len(weights) and weights.shape[1] % TILE_COLUMNS == 0
    outputs = np.empty((len(inputs), weights.shape[1]), np.float32)
    _dense(inputs, weights, offsets, np.float32(0 if rectify else -np.inf), outputs)
    return outputs


@kernel
def _dense(
    inputs: Tensor, weights: Tensor, offsets: Tensor, floor: np.float32, outputs: Tensor
) -> None:
    rows, columns = outputs.shape
    for top in range(0, rows, TILE_ROWS):
        for left in range(0, columns, TILE_COLUMNS):
            _multiply_tile(inputs, weights, outputs, top, left)
        for row in range(top, min(top + TILE_ROWS, rows)):
            share = row * len(offsets) // rows
            for column in range(columns):
                outputs[row, column] = max(outputs[row, column] + offsets[share, column], floor)


@intrinsic  # type: ignore[untyped-decorator]
def _multiply_tile(_: Any, inputs: Any, weights: Any, outputs: Any, top: Any, left: Any) -> Any:
    """Writes the tile of `inputs @ weights` that starts at [top, left]. A tile that would hang
    over the last row repeats its top row."""
    vector = ir.VectorType(ir.FloatType(), TILE_COLUMNS)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), TILE_COLUMNS), None)

    def emit(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        x, w, out = (context.make_array(inputs)(context, code, it) for it in arguments[:3])
        (top, left), (height, depth) = arguments[3:], cgutils.unpack_tuple(code, x.shape)

        def address(array: Any, row: Any, column: Any, kind: Any) -> Any:
            cell = cgutils.get_item_pointer(context, code, inputs, array, [row, column])
            return code.bitcast(cell, kind.as_pointer())

        rows = [code.add(top, top.type(step)) for step in range(TILE_ROWS)]
        rows = [code.select(code.icmp_signed("<", row, height), row, top) for row in rows]
        sums = [cgutils.alloca_once_value(code, vector(None)) for _ in rows]
        with cgutils.for_range(code, depth) as loop:
            factors = code.load(address(w, loop.index, left, vector), align=4)
            for row, total in zip(rows, sums, strict=True):
                value = code.load(address(x, row, loop.index, vector.element))
                values = code.insert_element(vector(None), value, ir.IntType(32)(0))
                values = code.shuffle_vector(values, values, first_lane)
                code.store(code.fadd(code.load(total), code.fmul(values, factors)), total)
        for row, total in zip(rows, sums, strict=True):
            code.store(code.load(total), address(out, row, left, vector), align=4)

    return numba.void(inputs, weights, outputs, top, left), emit
