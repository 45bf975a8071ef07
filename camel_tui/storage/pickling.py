"""Values as bytes for the database. Only the code that wrote them ever asks for them back, so a
pickle will do. Loading one makes arrays and this package's values, and calls nothing else."""

import io
import pickle
import zlib
from typing import Any

from camel_tui.rules.editions import Edition

DAMAGE = zlib.error, pickle.UnpicklingError, TypeError
"""What `unpack` raises for bytes that `pack` did not make."""

_PACKAGES_OF_VALUES = ("rules", "engine", "expert", "analysis")
_ARRAY_PARTS = {"dtype", "ndarray", "scalar", "_frombuffer", "_reconstruct"}


def pack(value: object) -> bytes:
    pickler = pickle.Pickler(file := io.BytesIO(), protocol=5)
    # Some releases of Python would name an edition through `getattr`.
    pickler.dispatch_table = {Edition: lambda edition: (Edition, (edition.number,))}
    pickler.dump(value)
    return zlib.compress(file.getvalue())


def unpack(packed: bytes) -> Any:
    return _ValueUnpickler(io.BytesIO(zlib.decompress(packed))).load()


class _ValueUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        library, _, rest = module.partition(".")
        if library == "numpy" and name in _ARRAY_PARTS:
            return super().find_class(module, name)
        if library == "camel_tui" and rest.partition(".")[0] in _PACKAGES_OF_VALUES:
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a review")
