"""Where the app keeps its files on this computer."""

from platformdirs import PlatformDirs

FOLDERS = PlatformDirs("camel-tui", appauthor=False)
