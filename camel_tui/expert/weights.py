"""Weights files: a model, the names of its inputs, and a note of the training that made it."""

import functools
import io
import json
import threading
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile

import numpy as np

from camel_tui.engine.dense import TILE_COLUMNS
from camel_tui.errors import CamelError
from camel_tui.expert.model import INPUTS, LAYERS, Evaluator, Model
from camel_tui.expert.network import Network

SHIPPED = Path(__file__).with_name("weights.npz")

_MOST_BYTES = 1 << 20  # several times what the weights take


class Weights(NamedTuple):
    model: Model
    command: str  # that makes them
    games: int  # played so far


def shapes(name: str) -> list[tuple[int, int]]:
    shared, own = (inputs.itemsize // 4 for inputs in INPUTS[name])
    return Network.shapes(shared, own, *LAYERS[name])


def encode(weights: Weights) -> bytes:
    inputs = {name: _names(shared) + _names(own) for name, (shared, own) in INPUTS.items()}
    about = {"command": weights.command, "games": weights.games, "inputs": inputs}
    arrays = {
        f"{name}.{layer}": array
        for name, network in weights.model._asdict().items()
        for layer, array in network._asdict().items()
    }
    np.savez_compressed(file := io.BytesIO(), about=json.dumps(about), **arrays)
    return file.getvalue()


def load(path: Path) -> Weights:
    try:
        if not path.is_file():
            raise CamelError("there is no such file")
        with path.open("rb") as file:
            return _read(file)
    except CamelError as error:
        raise CamelError(f"{path}: {error}") from None
    except OSError as error:
        raise CamelError(f"{path}: {str(error.strerror).lower()}") from None


@functools.cache
def shipped_model() -> Model:
    return load(SHIPPED).model


class _Evaluators(threading.local):
    """Gives each thread its own evaluator for a model, and keeps it for what it remembers."""

    def __init__(self) -> None:
        self._by_model: dict[int, Evaluator] = {}

    def __call__(self, model: Model | None = None) -> Evaluator:
        model = model or shipped_model()
        if id(model) not in self._by_model:
            self._by_model[id(model)] = Evaluator(model)
        return self._by_model[id(model)]

    def cache_clear(self) -> None:
        self._by_model.clear()


evaluator_for = _Evaluators()


def _read(file: BinaryIO) -> Weights:
    try:
        with ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise CamelError("the file is too large to hold the expert's weights")
        file.seek(0)
        with np.load(file) as arrays:
            return _decode(dict(arrays))
    except CamelError:
        raise
    except Exception:  # one wrong bit can make `zipfile` or numpy raise nearly anything
        raise CamelError("this is not a weights file, or it is damaged") from None


def _decode(arrays: dict[str, np.ndarray]) -> Weights:
    about, networks = json.loads(str(arrays["about"])), []
    for name in Model._fields:
        layers = [np.array(arrays[f"{name}.{it}"], np.float32, order="C") for it in Network._fields]
        if not all((abs(layer) < 1000).all() for layer in layers):
            raise CamelError("some weights are not sensible numbers, so the file is damaged")
        networks.append(_fitted(name, Network(*layers), about["inputs"].get(name, [])))
    return Weights(Model(*networks), str(about["command"]), int(about["games"]))


def _fitted(name: str, network: Network, inputs: list[str]) -> Network:
    """Adapts a network to the current inputs. Any that it was trained without get no weight."""
    count, widths = len(network.shared), network.middle.shape
    wanted = Network.shapes(count, len(inputs) - count, *widths)
    known = [_names(part) for part in INPUTS[name]]
    if (
        [layer.shape for layer in network] != wanted
        or any(width % TILE_COLUMNS for width in widths)
        or not {*inputs[:count]} <= {*known[0]}
        or not {*inputs[count:]} <= {*known[1]}
    ):
        raise CamelError(
            "these weights are for another version of the expert; 'train' makes new ones"
        )
    shared, own = (np.zeros((len(names), widths[0]), np.float32) for names in known)
    shared[[known[0].index(it) for it in inputs[:count]]] = network.shared
    own[[known[1].index(it) for it in inputs[count:]]] = network.own
    return network._replace(shared=shared, own=own)


def _names(inputs: np.dtype[np.void]) -> list[str]:
    return [
        f"{field}[{index}]" if inputs[field].shape else field
        for field in inputs.names or ()
        for index in range(inputs[field].itemsize // 4)
    ]
