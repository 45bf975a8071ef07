from pathlib import Path
from xml.etree import ElementTree

from textual import events

from camel_tui.storage.saves import games_folder
from camel_tui.ui.app import CamelApp
from camel_tui.ui.messages import StudyWanted
from tests.support import OPENING, game
from tests.ui.driver import playing, running


async def test_a_shared_table_is_copied_pasted_studied_and_left_with_the_game_untouched():
    async with playing("me Bo;bb;wr;+7", players="Ann, Bo, <Cy>") as ui:
        await ui.type("share;")
        await ui.see("camel2-")
        line, saved = ui.app.clipboard, Path("game.camel").read_text()
        await ui.press("escape")
        ui.app.post_message(events.Paste(f"`{line[:50]}\n{line[50:]}`"))
        await ui.see("STUDY")
        assert ui.app.screen.seat.share() == line
        await ui.type("r2;picture;")
        await ui.press("escape")
        await ui.type("y")
        await ui.see("saved ✓")
    assert Path("game.camel").read_text() == saved and not list(games_folder().glob("*.camel"))
    (picture,) = Path().glob("camel-up-*.svg")
    assert "<Cy>" in "".join(ElementTree.parse(picture).getroot().itertext())


async def test_the_front_door_asks_what_to_study():
    async with running(CamelApp()) as ui:
        await ui.type("32:red;")
        await ui.see("leaves out")
        ui.app.screen.focused.value = OPENING
        await ui.press("enter")
        await ui.see("STUDY")


async def test_a_study_begins_in_the_editor_and_turns_up_no_bots_card():
    async with running(CamelApp(StudyWanted(None))) as ui:
        await ui.see("Make the screen match")
        ui.app.post_message(
            StudyWanted(game("me Ann;bot Bo expert;bb;wr;setup 1:b,g,r,y 16:p 8:k,w").game)
        )
        await ui.see("STUDY")
        ui.app.screen.seat.enter("p1")
        assert [card.racer for card in ui.app.screen.seat.view.cards] == [None]


def test_study_in_a_pipe(cli):
    (table,) = cli("study", *OPENING.split(), "--json").objects
    assert cli("study", table["share"], "--json").objects == [table]
    assert cli("study", OPENING).refused("needs a terminal")
