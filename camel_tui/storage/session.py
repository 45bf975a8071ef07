"""A game and its file, which is written after each line, before the line's effect is shown."""

from pathlib import Path

from camel_tui.errors import CamelError, reason
from camel_tui.game import Game
from camel_tui.storage.save_file import SaveFile
from camel_tui.storage.saves import fresh_path, without_terminal_codes

RESCUE_NOTE = "# This game could not be saved. Copy it into a file, and open that with --save-file."


class Session:
    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.unsaved: str | None = None  # why the latest save failed
        self._notices: list[str] = []
        game.on_change = self.save

    def save(self) -> None:
        """Never raises: play goes on, and `unsaved` says what is wrong."""
        data = self.game.text.encode()
        try:
            try:
                self.file.write(data)
            except CamelError as clash:
                self.move_to(fresh_path(), str(clash)).write(data)
            self.unsaved = None
        except OSError as error:
            self.unsaved = reason(error)

    def rescue(self) -> str | None:
        """Try a failed save once more. If that fails too, the file's text, for the terminal."""
        if self.unsaved:
            self.save()
        return f"{RESCUE_NOTE}\n{without_terminal_codes(self.game.text)}" if self.unsaved else None

    def move_to(self, path: Path, why: str) -> SaveFile:
        self.close()
        self.file = SaveFile(path)
        self._notices.append(f"{why}; play goes on in {path}")
        return self.file

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about the save."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        self.file.release()
