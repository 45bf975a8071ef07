"""The story after the podium."""

import pytest

from camel_tui.analysis.story import RunningScore
from camel_tui.ui.screens.game import story
from camel_tui.ui.screens.game.finish import Podium
from tests.support import ANN_ERRS, LAST_STRETCH
from tests.test_story import EIGHT, played
from tests.ui.driver import playing

pytestmark = pytest.mark.usefixtures("quick_judge")


def finished(**options):
    return playing(ANN_ERRS, "Ann, Bo", LAST_STRETCH, **options)


async def test_it_follows_the_podium_and_a_line_leads_to_its_moment_and_back():
    async with finished() as ui:
        await ui.see("Enter story")
        await ui.press("enter")
        await ui.see("Bo won with")
        await ui.press("enter")
        await ui.see("Leg 1, move 3")
        assert "Ann: roll red 1" in ui.text
        await ui.press("escape", "c")
        assert "Bo won with" in ui.text
        assert "Bo won with" in ui.app.clipboard and "🟥" in ui.app.clipboard


async def test_a_rematch_does_not_wait_for_it(monkeypatch):
    monkeypatch.setattr(story, "review", lambda _: iter(list, None))  # which never ends
    async with finished() as ui:
        await ui.see("Enter story")
        await ui.press("enter")
        await ui.see("Looking back")
        await ui.press("enter", "c", "r")
        assert not any(isinstance(it, story.StoryPage | Podium) for it in ui.app.screen_stack)
        await ui.see("Follow a real table")


async def test_an_enter_that_cuts_the_ceremony_short_stays_on_the_podium():
    async with playing("wr;lb;r1", "Ann, Bo", LAST_STRETCH, motion=True) as ui:
        await ui.see("The winner pile")
        await ui.press("enter")
        await ui.see("Ann wins with")
        await ui.press("enter")
        await ui.see("The story of the game")


async def test_eight_players_and_the_evenings_score_fit_the_smallest_window(monkeypatch):
    decisions, end = played(EIGHT)
    told = story.tell_story(decisions, end, RunningScore(2, [1] * 8, [*range(8)]))
    monkeypatch.setattr(story, "tell_story", lambda *_: told)
    async with playing("r1", EIGHT, LAST_STRETCH) as ui:
        await ui.see("Enter story")
        await ui.press("enter")
        await ui.see("After 2 games")
        shown = " ".join(ui.text.split())
        assert all(it in shown for it in told.sentences) and "1st" in shown, ui.text
