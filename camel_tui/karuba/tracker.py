"""The game on the tracker screen, with undo, saved after each tile."""

import json
import secrets
from contextlib import suppress

from camel_tui.errors import CamelError, IllegalError, reason
from camel_tui.folders import data_folder
from camel_tui.karuba.game import Game, parse_deck, parse_tiles
from camel_tui.storage.files import read_text, write_atomically

FORMAT_VERSION = 1


class Tracker:
    def __init__(self) -> None:
        self.game = Game()
        self.trouble: str | None = None  # a problem with the save, for the screen to show
        self._path = data_folder() / "karuba.json"
        self._earlier: list[Game] = []
        if self._path.is_file():
            self._load()

    def go_to(self, game: Game) -> None:
        self._earlier.append(self.game)
        self.game = game
        self._save()

    def undo(self) -> None:
        if not self._earlier and not self.game.drawn:
            raise IllegalError("there is nothing to undo")
        one_less = self.game._replace(drawn=self.game.drawn[:-1])
        self.game = self._earlier.pop() if self._earlier else one_less
        self._save()

    def _load(self) -> None:
        try:
            saved = json.loads(read_text(self._path))
            if saved["version"] != FORMAT_VERSION:
                raise CamelError("another version")
            self.game = Game(parse_deck([saved["deck"]])).draw(*parse_tiles(saved["drawn"]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            aside = self._path.with_name(f"karuba-unreadable-{secrets.token_hex(3)}.json")
            with suppress(OSError):
                self._path.rename(aside)
            self.trouble = f"The saved game could not be read, and is kept as {aside.name}"

    def _save(self) -> None:
        deck = ",".join(f"{tile}={count}" for tile, count in self.game.deck.items())
        saved = {"version": FORMAT_VERSION, "deck": deck, "drawn": ",".join(self.game.drawn)}
        try:
            write_atomically(self._path, json.dumps(saved).encode())
            self.trouble = None
        except OSError as error:
            self.trouble = f"The game is not saved: {reason(error)}"
