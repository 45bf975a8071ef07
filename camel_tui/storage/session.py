"""The game that the dashboard or the plain prompt is driving: a history, saved after each line."""

from pathlib import Path
from random import Random

from camel_tui.errors import CamelError
from camel_tui.rules.state import State
from camel_tui.storage.files import MAX_FILE_BYTES, reason
from camel_tui.storage.gamefile import MAX_LINES
from camel_tui.storage.history import History, Outcome
from camel_tui.storage.saves import SaveFile, fresh_path


class Session:
    def __init__(self, history: History, file: SaveFile | None) -> None:
        """With no file, it is a scratch game."""
        self.history, self.file = history, file
        self.dice = Random()
        self.unsaved: str | None = None  # why the latest save failed
        self._notices: list[str] = []

    @property
    def state(self) -> State:
        return self.history.state

    def enter(self, text: str) -> Outcome | None:
        trial = self.history.copy()
        outcome = trial.enter(text, self.dice)
        saved = trial.text().encode(errors="replace")
        if len(saved) > MAX_FILE_BYTES or saved.count(b"\n") > MAX_LINES:
            raise CamelError("this game's file is full; an export of it starts afresh")
        self.history = trial
        if outcome:
            self.save()
        return outcome

    def save(self) -> None:
        """Never raises: play goes on, and `unsaved` says what is wrong."""
        if not self.file:
            return
        data = self.history.text().encode(errors="replace")
        try:
            try:
                self.file.write(data)
            except CamelError as clash:
                self.move_to(fresh_path(), str(clash)).write(data)
            self.unsaved = None
        except OSError as error:
            self.unsaved = reason(error)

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
        if self.file:
            self.file.release()
