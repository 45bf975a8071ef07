"""Weights files: a model, the names of its inputs, and a note of the training that made it."""

import functools
import io
import json
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile

import numpy as np

from camel_tui.errors import CamelError
from camel_tui.expert.model import INPUTS, LAYERS, Model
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
    about = {"command": weights.command, "games": weights.games, "inputs": _input_names()}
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
    other_model = "these weights are for another version of the expert; 'train' makes new ones"
    if "arr_0" in arrays:  # as the first release wrote them
        raise CamelError(other_model)
    about = json.loads(str(arrays["about"]))
    if about["inputs"] != _input_names():
        raise CamelError(other_model)
    networks = {}
    for name in Model._fields:
        layers = [np.array(arrays[f"{name}.{it}"], np.float32, order="C") for it in Network._fields]
        if [layer.shape for layer in layers] != shapes(name):
            raise CamelError(other_model)
        if not all((abs(layer) < 1000).all() for layer in layers):
            raise CamelError("some weights are not sensible numbers, so the file is damaged")
        networks[name] = Network(*layers)
    return Weights(Model(**networks), str(about["command"]), int(about["games"]))


def _input_names() -> dict[str, list[str]]:
    return {
        name: [
            f"{field}[{index}]" if inputs[field].shape else field
            for inputs in both
            for field in inputs.names or ()
            for index in range(inputs[field].itemsize // 4)
        ]
        for name, both in INPUTS.items()
    }
