"""Prints the types of `camel_tui/web/protocol.py` as TypeScript, for `tsc` to check the page by."""

import json
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from camel_tui.web import protocol

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def spelled(kind):
    """A Python type in TypeScript. Raises `KeyError` for one that JSON cannot carry."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(spelled, parts))
    if origin in (list, Sequence):
        return f"ReadonlyArray<{spelled(parts[0])}>"
    if origin is tuple:
        return f"readonly [{', '.join(map(spelled, parts))}]"
    if origin is dict:
        return f"Record<{spelled(parts[0])}, {spelled(parts[1])}>"
    return kind.__name__ if is_typeddict(kind) else PLAIN[NoneType if kind is None else kind]


def declared(kind):
    if not is_typeddict(kind):
        return spelled(kind)
    fields = (
        f"{name}{'?' * (name in kind.__optional_keys__)}: {spelled(field)}"
        for name, field in get_type_hints(kind).items()
    )
    return f"{{ {'; '.join(fields)} }}"


print("declare namespace Sent {")
for name, kind in vars(protocol).items():
    if is_typeddict(kind) or get_origin(kind):
        print(f"  type {name} = {declared(kind)};")
print("}")
