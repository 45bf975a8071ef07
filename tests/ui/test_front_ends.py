"""The same scripts through the dashboard, the plain prompt and, where a phone may, HTTP. Each must
refuse the same lines in the same words, and leave the same game."""

from pathlib import Path
from typing import NamedTuple

import pytest

from camel_tui.notation.lines import format_entry
from camel_tui.storage.saves import saved_paths
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.screens.game.game_screen import GameScreen
from tests.support import LAST_STRETCH, read, record, write_settings
from tests.test_tutor import BLUE_IS_SURE
from tests.ui.driver import running
from tests.web.party import refereed, serving

SAVE = Path("game.camel")
ONE_ROLL_TO_GO = "16:r,b,y,g,p 9:k 10:w rolled:grey"


class Script(NamedTuple):
    save: str
    lines: str  # separated by semicolons; a refused line is followed by " ! " and the cause
    moves: str  # the last moves of the latest game, afterwards
    from_phones: bool = False


SCRIPTS = {
    "moves": Script(
        refereed(),
        "bb;oasis 7;+8 ! next to Bo's booster;r2 ! the app throws;lr;Bo: bb ! Ann's turn",
        "Ann: bet blue;Bo: boost 7 +;Cy: loser red",
        from_phones=True,
    ),
    "a name begun": Script(
        refereed(players="Ann, Maya, Max", settings="allies on"),
        "ally ma ! nobody is called;ally may",
        "Ann: ally Maya",
        from_phones=True,
    ),
    "words among friends": Script(
        refereed("wr;bb;bg"),
        "hand;odds;crib;rules;print;share;help;hint;optimal;hide;tutor;tutor;hnit ! 'hint';by",
        "Cy: bet green;Ann: bet yellow",
    ),
    "words at a real table": Script(
        record("me Ann;wr"),
        "hand;odds;crib;hint;hide;hide;tutor;reveal ! only after;rematch ! not finished;r2",
        "Ann: winner red;Bo: roll red 2",
    ),
    "undo stops at a die": Script(
        refereed("Ann: roll red 1"),
        "bb;undo;undo ! once a die;coins Bo 9 ! takebacks;me Bo ! no 'me';redo",
        "Ann: roll red 1;Bo: bet blue",
    ),
    "a what-if": Script(record("bb"), "whatif;r1;g2;what if;by", "Ann: bet blue;Bo: bet yellow"),
    "the tutor": Script(
        refereed(players="Ann, Bo", setup=BLUE_IS_SURE),
        "anyway ! holding no move;tutor;br;hint;anyway;by;by",
        "Ann: bet red;Bo: bet yellow",
    ),
    "the reveal": Script(
        record("w;r1", "Ann, Bo", LAST_STRETCH),
        "reveal;rematch ! not finished;story ! finished;reveal winner red;reveal;story",
        "Bo: roll red 1;reveal winner red",
    ),
    "a rematch": Script(
        refereed("Ann: roll red 1", "Ann, Bo", ONE_ROLL_TO_GO), "rematch;bb", "Bo: bet blue"
    ),
}


def typed(script):
    return [line.partition(" ! ")[0] for line in script.lines.split(";")]


def check(script, refusals):
    for line, refusal in zip(script.lines.split(";"), refusals, strict=True):
        cause = line.partition(" ! ")[2]
        assert cause in refusal if cause else not refusal, (line, refusal)
    latest = next(iter(saved_paths()), SAVE)
    game = read(latest.read_bytes())
    ending = script.moves.split(";")
    entries = [format_entry(step.entry, game.start.names) for step in game.steps]
    assert entries[-len(ending) :] == ending


@pytest.mark.parametrize("command", ["plain", "play"])
@pytest.mark.parametrize("name", SCRIPTS)
def test_at_the_prompt(cli, name, command):
    SAVE.write_text((script := SCRIPTS[name]).save)
    run = cli(command, "--json", "--depth", 1, "--save-file", SAVE, stdin="\n".join(typed(script)))
    check(script, [answer.get("error", "") for answer in run.objects])


@pytest.mark.parametrize("name", SCRIPTS)
async def test_on_the_dashboard(name, monkeypatch):
    SAVE.write_text((script := SCRIPTS[name]).save)
    write_settings({"guide": False})
    refusals = []
    monkeypatch.setattr(GameScreen, "_refuse", lambda _, error: refusals.append(str(error)))
    async with running(CamelApp(try_to_open(SAVE))) as ui:
        for number, line in enumerate(typed(script), start=1):
            while not isinstance(ui.app.screen, GameScreen):
                await ui.press("escape")
            await ui.type(f"{line};")
            await ui.rest()
            refusals += [""] * (number - len(refusals))
    check(script, refusals)


@pytest.mark.parametrize("name", [name for name, it in SCRIPTS.items() if it.from_phones])
async def test_from_phones(name):
    refusals = []
    async with serving((script := SCRIPTS[name]).save) as party:
        seats = [await party.seat(it) for it in party.game.table.names]
        for line in typed(script):
            _, answer = await party.move(seats[party.game.table.turn], line)
            refusals.append(answer.get("error", ""))
    check(script, refusals)
