"""Where a bare `roll` gets its die from."""

import re
from random import Random
from typing import NamedTuple

from camel_tui.errors import IllegalError, MalformedError
from camel_tui.rules.editions import Edition
from camel_tui.rules.entries import SetPosition
from camel_tui.rules.movement import throw, throw_start
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import Table

NO_START = "a file must say where the camels start, not 'setup random'"


def checked_seed(seed: str) -> str:
    if not re.fullmatch(r"[-0-9A-Za-z]{1,64}", seed):
        raise MalformedError("a seed is 1 to 64 letters, digits and dashes")
    return seed


class Dice(NamedTuple):
    chance: Random
    seed: str | None = None  # set in a game where the app throws every die

    def throw(self, table: Table) -> Roll:
        """Throws a die. With a seed, the result depends only on the point in the race, so an undo
        or a restart cannot change it."""
        if self.seed is None:
            return throw(table.position, self.chance)
        return throw(table.position, Random(f"{self.seed} {table.leg} {table.position.rolls_left}"))

    def throw_start(self, edition: Edition) -> SetPosition:
        chance = self.chance if self.seed is None else Random(f"{self.seed} start")
        return SetPosition(throw_start(edition, chance))

    def check_free(self) -> None:
        if self.seed is not None:
            raise IllegalError("the app throws the dice in this game: type 'roll'")

    def for_preview(self) -> "Dice":
        """Dice for a preview. They refuse the same lines, but give away none of the real rolls."""
        return Dice(Random(0), None if self.seed is None else "no game's seed")
