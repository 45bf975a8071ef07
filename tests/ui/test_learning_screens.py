"""The puzzle and progress screens."""

from camel_tui import engine
from camel_tui.analysis import review
from camel_tui.analysis.ideas import IDEAS
from camel_tui.archive.lessons import LESSONS
from camel_tui.archive.regulars import recall
from camel_tui.coach.lessons import Lesson
from camel_tui.coach.progress import Scorecard
from camel_tui.coach.puzzles import KINDS, THUMB, shipped
from camel_tui.storage.files import digest
from camel_tui.storage.record import ANSWERS
from camel_tui.storage.settings import settings
from camel_tui.ui.base_app import OnePage
from camel_tui.ui.jobs import worker
from camel_tui.ui.jobs.lessons import CatchUp
from camel_tui.ui.screens.learn import progress
from camel_tui.ui.screens.learn.puzzles import Puzzles
from camel_tui.ui.widgets.trend import means
from tests.support import ANN_ERRS, LAST_STRETCH, save_game
from tests.ui.driver import playing, running


def results():
    return [answer.solved for answer in ANSWERS.entries(print)]


async def test_a_game_shows_in_progress_and_its_mistake_is_a_puzzle_after_a_restart():
    save_game("game", "by;br;r1", players="[b]Ann, Bo")
    async with playing() as ui:
        await ui.type("progress;")
        await ui.see("reviewing 0/1")
        await ui.see("Coins lost a game: ")
        assert "[b]Ann" in ui.text
    save_game("game", f"me Ann;{ANN_ERRS}")
    async with running(OnePage(Puzzles)) as ui:
        await ui.until(lambda: not ui.app.screen.query_one(CatchUp).busy)
        await ui.type("mine;")
        assert "Ann's own mistake" in ui.text and "F3 sets" in ui.text
        await ui.type("by;")
        await ui.see("✗ bet yellow costs")
        await ui.type("answer;easy;")
        assert (results(), "Easy puzzle" in ui.text) == ([False], True)
        await ui.press("escape")
        assert ui.app.return_code == 0


async def test_progress_with_no_games_draws_no_panel():
    async with playing() as ui:
        await ui.type("progress;")
        await ui.see("Finish a game")
        await ui.press("enter", "f", "tab")
        assert "╭" not in ui.text and "Finish a game" in ui.text


async def test_progress_tells_whether_an_ideas_cost_is_shrinking_and_drills_it():
    idea = IDEAS["ticket first"]
    for number, coins in enumerate([6.0, 7.0, 1.0, 2.0]):
        path = save_game(str(number), f"br;r{1 + number % 3};# {number}")
        lost = dict.fromkeys(KINDS.values(), 0.0) | {"roll": coins}
        card = Scorecard("Ann", None, True, 9, lost, 0.0, by_idea={idea.name: coins})
        LESSONS.put(digest(path.read_bytes()), Lesson([card], []))
    async with playing() as ui:
        await ui.type("progress;")
        await ui.see("Ticket first       4.0  ↓ shrinking")
        await ui.press("tab")
        assert idea.lesson in ui.text and "▔▔▔" in ui.text
        await ui.press("enter")
        await ui.see("Ticket first · Easy puzzle")
        await ui.type("answer;")
        await ui.see("Idea: ticket first. A good ticket")


async def test_progress_shows_a_style_and_forgets_it_once_that_is_confirmed(monkeypatch):
    monkeypatch.setattr(progress, "tags_by_name", lambda it: {key: ["loves to roll"] for key in it})
    save_game("game", ANN_ERRS)
    async with playing() as ui:
        await ui.type("progress;")
        await ui.see("Bo loves to roll.")
        await ui.type("fn")
        assert recall(["Ann", "Bo"], print).keys() == {"Ann", "Bo"}
        await ui.type("fy")
        await ui.see("Bo has no remembered style.")
    assert recall(["Ann", "Bo"], print).keys() == {"Ann"}


async def test_a_thumb_puzzle_adds_to_the_drills_old_record():
    settings.drill = settings.drill._replace(asked=7, right=4)
    puzzle = next(it for it in shipped() if it.kind == THUMB and it.grade == "easy")
    async with running(OnePage(lambda: Puzzles(THUMB))) as ui:
        await ui.see("4 of 7 right")
        await ui.type(f"{puzzle.answers[0][0]};")
        await ui.see("5 of 8 right")
        await ui.see("Who will most likely win")
    assert results() == [True]


async def test_with_no_mistakes_of_my_own_i_am_told_so_and_get_another():
    async with running(OnePage(lambda: Puzzles("mine"))) as ui:
        await ui.see("The saved games show no")
        assert "Easy puzzle" in ui.text and "History" not in ui.text


def test_more_games_than_columns_are_averaged():
    assert means([1, 3, 5, 7, 9, 11], 3) == [2, 6, 10]
    assert means([1, 3], 50) == [1, 3]


async def test_a_game_is_reviewed_while_it_is_played(monkeypatch):
    decided, decide = [], review.decide

    def noted(moment):
        decision = yield from decide(moment)
        decided.append(moment.number)
        return decision

    monkeypatch.setattr(review, "decide", noted)
    monkeypatch.setattr(worker, "QUIET", 0.01)
    monkeypatch.setattr(engine, "is_compiled", lambda: True)
    async with playing("by", "Ann, Bo", LAST_STRETCH) as ui:
        await ui.type("br;")
        await ui.until(lambda: decided == [1, 2])
        await ui.type("review;")
        await ui.see("bet yellow. Blunder")
        await ui.rest()
    assert decided == [1, 2]
