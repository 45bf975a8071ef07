"""The few things remembered between runs. Losing them must never stop the app."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from camel_tui.errors import CamelError
from camel_tui.folders import config_folder
from camel_tui.storage.files import is_special, read_text, write_atomically

Value = TypeVar("Value")


def recall(key: str, default: Value) -> Value:
    value = _read().get(key)
    return value if isinstance(value, type(default)) else default


def remember(changes: Mapping[str, object]) -> None:
    with suppress(OSError):
        data = json.dumps(_read() | dict(changes), indent=2).encode()
        write_atomically(config_folder() / "settings.json", data)


def _read() -> dict[str, Any]:
    path = config_folder() / "settings.json"
    try:
        settings = {} if is_special(path) else json.loads(read_text(path))
    except (CamelError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}
