"""Where the app keeps its files. `CAMEL_TUI_HOME` moves all but the compiled kernels."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_USUAL = PlatformDirs("camel-tui", appauthor=False)


def data_folder() -> Path:
    return Path(os.environ.get("CAMEL_TUI_HOME") or _USUAL.user_data_dir)


def config_folder() -> Path:
    return Path(os.environ.get("CAMEL_TUI_HOME") or _USUAL.user_config_dir)


def cache_folder() -> Path:
    return Path(_USUAL.user_cache_dir)
