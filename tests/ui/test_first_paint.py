"""What the app puts off until after its first paint."""

from pathlib import Path

import pytest

from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import record
from tests.test_secrets import on_the_computer
from tests.ui.driver import running


@pytest.mark.parametrize("save", [None, record(), on_the_computer(record())], ids=range(3))
async def test_a_first_screen_needs_only_the_style_sheets_that_it_names(save):
    def rules():
        return [it.styles.base.get_rules() for it in ui.app.screen.walk_children(with_self=True)]

    Path("game.camel").write_text(save or "")
    async with running(CamelApp(save and try_to_open(Path("game.camel")))) as ui:
        await ui.rest()
        sheets, at_first = len(ui.app.stylesheet.source), rules()
        ui.app.read_styles(())
        ui.app.stylesheet.update(ui.app.screen)
        assert len(ui.app.stylesheet.source) > sheets
        assert rules() == at_first
