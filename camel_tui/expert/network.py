"""A small neural network that looks at one player, or one camel, at a time.

Its first layer takes some inputs that all of them share, and some that are about that one alone. So
one set of weights serves any number of players, and the shared part is worked out once.
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.dense import TILE_COLUMNS, Tensor, dense
from camel_tui.engine.table import Structs


class Inputs(NamedTuple):
    shared: Tensor  # [case, input]
    own: Tensor  # [case, member, input]


class Network(NamedTuple):
    shared: Tensor
    own: Tensor
    first_bias: Tensor
    middle: Tensor
    middle_bias: Tensor
    last: Tensor  # a whole tile wide, of which the first few columns are used
    last_bias: Tensor

    @staticmethod
    def shapes(shared: int, own: int, first: int, second: int) -> list[tuple[int, int]]:
        first_layer = [(shared, first), (own, first), (1, first)]
        return [
            *first_layer,
            (first, second),
            (1, second),
            (second, TILE_COLUMNS),
            (1, TILE_COLUMNS),
        ]

    def __call__(self, inputs: Inputs) -> Tensor:
        """By [case, member, output]."""
        return self.layers(inputs)[-1].reshape(*inputs.own.shape[:2], -1)

    def layers(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The values of each layer, with a row for each member of each case."""
        common = dense(inputs.shared, self.shared, self.first_bias, rectify=False)
        first = dense(inputs.own.reshape(-1, len(self.own)), self.own, common, rectify=True)
        second = dense(first, self.middle, self.middle_bias, rectify=True)
        return first, second, dense(second, self.last, self.last_bias, rectify=False)


def named_inputs(**sizes: int) -> np.dtype[np.void]:
    """A struct of inputs, each one number or a row of them."""
    return np.dtype([(name, "f4", (size,) if size > 1 else ()) for name, size in sizes.items()])


def as_tensor(structs: Structs) -> Tensor:
    return structs.view(np.float32).reshape(*structs.shape, -1)
