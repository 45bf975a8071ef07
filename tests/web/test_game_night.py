"""What the page says when the host steps in, and what it shows after the finish."""

from tests.support import LAST_STRETCH, record
from tests.web.browser import expect, needs_chromium, phones
from tests.web.party import refereed, serving

pytestmark = needs_chromium

ONE_ROLL_TO_GO = "1:black,white 16:yellow,purple,green,blue,red"
NEARLY_OVER = refereed("wy;br;bp;lg;by;bb", "Ann, Bo", ONE_ROLL_TO_GO, "takebacks on")


def finish(party):
    while not party.game.table.over:
        party.enter("roll")


async def test_whatever_the_host_does_the_phone_says_so_and_offers_the_next_step():
    async with phones(2) as (ann, bo), serving(refereed(settings="takebacks on")) as party:
        await ann.join(party.url, "Ann")
        await bo.join(party.url, "Bo")
        await ann.play("bet", "red", "Take the red 5 ticket")
        await bo.see("Your turn")
        party.type("undo")
        await ann.see(
            "took back your move (Ann takes the red 5 ticket). It is your turn", "#notice"
        )
        await bo.see("The host took back a move", "#notice")
        await ann.button("OK").tap()
        await expect(ann["#notice"]).to_be_hidden()

        party.type("bot Bo roller")
        await bo.see("The host has given your seat to a bot")
        await ann.see("A bot now plays for Bo", "#notice")
        await bo.page.reload()
        await bo.page.get_by_role("link", name="Watch the race").tap()
        await bo.button("Join").tap()
        await expect(bo.button("Cy")).to_be_enabled()

        party.type("invite stop")
        for phone in (ann, bo):
            await phone.see("The host stopped inviting")
            await phone.see("scan it to join again")


async def test_the_results_outlast_a_rematch_a_reload_and_the_host(quick_judge):
    async with phones(1) as (bo,):
        async with serving(NEARLY_OVER) as party:
            await bo.page.goto(party.url)
            await expect(bo.button("Bo ask the host")).to_be_disabled()  # he has a card down
            party.type("invite free Bo")
            await bo.join(party.url, "Bo")
            finish(party)
            winner = party.game.table.names[party.game.table.leaders[0]]
            party.type("rematch")
            await bo.see("A new game has begun", "#results")
            await bo.page.reload()
            await bo.see(winner, ".podium .place-1 >> nth=0")
            await expect(bo[".story li"].first).to_contain_text(winner, timeout=120_000)
            await bo.button("To the new game").tap()
            await bo.page.wait_for_function("() => localStorage[`${location.pathname} results`]")
            await bo.page.reload()
            await bo.button("The last game's results").tap()
            await bo.see(winner, ".story")
        await bo.see("The host has closed this game", "#results")
        await bo.see(winner, ".story")


async def test_a_line_of_the_story_leads_to_its_moment_and_the_story_can_be_copied(quick_judge):
    async with phones(1) as (phone,), serving(NEARLY_OVER) as party:
        finish(party)
        story = await party.get(f"{party.url}/story")
        await phone.page.context.grant_permissions(["clipboard-read"])
        await phone.page.add_init_script(  # over plain http the page has no clipboard
            "window.paste = navigator.clipboard.readText.bind(navigator.clipboard);"
            "delete Navigator.prototype.clipboard"
        )
        await phone.page.goto(f"{party.url}#watch")
        line = next(it for it in story["lines"] if it["moment"])
        await phone.button(f"{line['text']} ›").tap()
        await phone.see(line["moment"]["move"]["text"], "#dialog")
        await expect(phone["#dialog .camel"]).to_have_count(7)
        await phone.button("Back to the story").tap()
        await expect(phone[".race .place"]).to_have_count(5)
        await phone.button("Copy as text").tap()
        assert await phone.page.evaluate("paste()") == story["text"]


async def test_a_board_needs_no_touch():
    moves = "by;b1;bg;p1;bp;g1;by;y1"
    text = refereed(moves, "Ann, Bo", LAST_STRETCH.replace("16", "13"))
    async with phones(1) as (board,), serving(text) as party:
        await board.resize(1280, 720)
        await board.page.clock.install()
        await board.page.goto(party.url)
        await board.see("Who are you?")
        await board.page.clock.fast_forward("00:21")
        await board.see("Ann to move")
        await expect(board["#players"]).not_to_contain_text("wins")
        party.type("invite hints on")
        await expect(board[".standing"]).to_contain_text(["%", "%"], timeout=120_000)

        party.enter("roll")
        await board.see("wins leg 1", "#dialog")
        await board.page.clock.fast_forward("00:13")
        await expect(board["#dialog"]).to_be_hidden()

        finish(party)
        await expect(board[".podium"]).to_be_visible()
        party.type("rematch")
        await board.see("A new game has begun", "#results")
        await board.page.clock.fast_forward("00:46")
        await expect(board["#results"]).to_be_hidden()


async def test_a_real_tables_watcher_waits_for_the_cards():
    text = record("me Ann;wr;bb", "Ann, Bo", LAST_STRETCH)
    async with phones(1) as (phone,), serving(text) as party:
        await phone.page.goto(party.url)
        await phone.see("Ann to move")
        party.type("r1")
        await phone.see("Now for the cards")
        party.type("reveal")
        await expect(phone[".pile"].get_by_label("red card")).to_be_visible()
