"""Finding a move, the review, and the tutor on screen."""

from camel_tui.ui.screens.find_the_move import FindTheMove
from tests.support import game
from tests.ui.driver import playing

BLUE_IS_SURE = "1:r,y 2:g,p 9:b 15:k 16:w rolled:r,y,g"
NO_CARDS = "pile winner Ann b, Ann r, Ann g, Ann y, Ann p"


async def test_the_answer_is_hidden_until_it_is_found():
    results = []
    screen = FindTheMove(game(NO_CARDS, setup=BLUE_IS_SURE).view, "Puzzle")
    screen.record = results.append
    async with playing() as ui:
        await ui.app.push_screen(screen)
        await ui.type("+1;")
        await ui.see("A booster cannot lie on tile 1")
        await ui.type("br;")
        await ui.see("✗ bet red costs")
        assert "+5.00" not in ui.text
        await ui.type("bb;")
        await ui.see("✓ bet blue is the best move")
        assert "+5.00" in ui.text
    assert results == [False]
