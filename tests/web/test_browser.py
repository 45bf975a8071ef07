"""The page in Chromium, at a phone's size."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from tests.support import LAST_STRETCH, record, saved
from tests.web.browser import Phone, expect, needs_chromium, phones
from tests.web.party import refereed, serving

pytestmark = needs_chromium

MARKUP = "<img src=x>&amp;"  # a player's name


@asynccontextmanager
async def hosting():
    """Runs the real program. Its dice make a short race with a long last leg."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "camel_tui", "play", "Ann", MARKUP, "roller", "--seed", "9"),
        *("--host", "127.0.0.1:0", "--save-file", "game.camel", "--plain", "--json"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    try:
        yield json.loads(await process.stdout.readline())["invite"]
    finally:
        process.kill()
        await process.communicate()


async def test_a_whole_game_with_a_reload_and_a_restart_of_the_host():
    async with phones(2) as (ann, bo):
        async with hosting() as invitation:
            await ann.join(invitation, "Ann")
            await bo.join(invitation, MARKUP)
            await ann.play("card", "purple", "Play purple to win")
            await bo.see("Ann plays a card on the winner pile")
            await bo.play("booster", "tile 9", "Lay −1 on tile 9")
            await ann.page.reload()
            await expect(ann.page.locator(".down").get_by_label("purple card")).to_be_visible()
            await ann.play("bet", "red", "Take the red 5 ticket")
            await bo.see("Your turn")
        await bo.see("Cut off from the table")
        await expect(bo.button("roll")).to_be_disabled()

        async with hosting():
            await expect(bo["#notice"]).to_be_hidden()
            payouts = await asyncio.gather(roll_to_the_finish(ann), roll_to_the_finish(bo))
            end = saved(Path("game.camel"))
            assert payouts == [end.leg - 1] * 2
            for phone in (ann, bo):
                podium = phone.page.locator(".podium .place-1").first
                await expect(podium).to_contain_text(end.names[end.leaders[0]])
                await expect(phone[".pile"].get_by_label("purple card")).to_be_visible()
                await expect(phone.page.locator(".costliest li")).to_have_count(3, timeout=120_000)
                assert await phone.page.locator("img").count() == 0
                assert await phone.page.evaluate("document.documentElement.scrollWidth") == 360


async def roll_to_the_finish(phone):
    """Rolls until the race ends. Returns how many payouts appeared, at any point between taps."""
    payouts = 0
    next_tap = phone[
        "#results[open] .primary, #dialog[open] > :enabled, body:not(:has(dialog[open])) "
        ":is(#sheet .primary, #actions :first-child[aria-disabled=false][aria-expanded=false])"
    ].first
    while True:
        text = await next_tap.evaluate("it => (it.closest('#results') || it.click(), it.innerText)")
        if text == "See the board":
            return payouts
        payouts += text == "Back to the race"


async def test_stray_taps_the_keyboard_and_a_freed_seat():
    async with phones(1) as (ann,), serving(refereed(settings="allies on;takebacks on")) as party:
        await ann.join(party.url, "Ann")
        for x in range(36, 360, 72):
            for y in (500, 545, 605):
                await ann.page.touchscreen.tap(x, y)
                await ann.page.touchscreen.tap(x, y)
                await ann.page.keyboard.press("Escape")
        assert party.game.table.turn == 0

        await ann.button("roll").tap()
        party.enter("coins Bo 7")  # a move begun on one table cannot be finished on another
        await expect(ann.button("Roll a die")).to_be_hidden()

        for key in ("5", "Tab", "ArrowRight", "Tab", "Enter"):
            await ann.page.keyboard.press(key)
        await expect(ann["#spoken"]).to_have_text("Ann allies with Cy. Bo to move")

        await ann.button("Rules and your seat").tap()
        await ann.see("The aim")
        party.type("invite free Ann")
        await ann.page.get_by_role("link", name="Choose a seat").tap()
        await ann.button("Ann").tap()
        await ann.see("Ann allies with Cy")


async def test_an_onlooker_whose_stream_goes_silent_catches_up(monkeypatch):
    """As when a phone has slept: nothing more comes, and no error either."""
    write, dead, asleep = web.StreamResponse.write, [], False

    async def write_unless_dead(response, data):
        dead.extend([response] * asleep)
        if not any(it is response for it in dead):
            await write(response, data)

    monkeypatch.setattr(web.StreamResponse, "write", write_unless_dead)
    async with phones(1) as (phone,), serving(record("me Ann;wr")) as party:
        await phone.page.goto(party.url)
        await expect(phone.page.locator("#odds")).to_contain_text("36%")
        await expect(phone["#actions"]).to_be_hidden()
        asleep = True
        party.enter("r3")
        await phone.see("Cut off from the table")
        asleep = False
        await phone.see("Bo rolls red 3")
        await expect(phone["#notice"]).to_be_hidden()


async def test_the_odds_stand_on_the_choices_and_are_never_those_of_an_earlier_table():
    async with phones(1) as (ann,), serving(refereed(players="Ann, Bo")) as party:
        party.lobby.allow_hints(True)
        await ann.join(party.url, "Ann")
        await expect(ann.button("ally")).to_be_hidden()
        await ann.button("bet").tap()
        await expect(ann[".choices label:has(.blue)"]).to_contain_text("1st 36%", timeout=120_000)

        await ann.drop("odds")
        party.enter("roll")
        party.enter("bet red")
        await ann.see("The odds are late")
        await ann.button("bet").tap()
        assert "%" not in await ann["body"].inner_text()
        await ann.mend()
        await ann.see("%", ".choices")
        await expect(ann["body"]).not_to_contain_text("late")


async def test_a_request_that_is_dropped_is_tried_again_or_explained():
    async with phones(1) as (ann,), serving(refereed(players="Ann, Bo")) as party:
        party.lobby.allow_hints(True)
        await ann.page.goto(party.url)
        await ann.see("Who are you?")
        await ann.page.route("**/seats", drop_posts)
        await ann.button("Ann").tap()
        await ann.see("No answer")
        await ann.mend()
        await ann.see("Your turn, Ann")

        for path, opener, answer in [
            ("hint", "Hint", "Hint: "),
            ("rules", "Rules and your seat", "The aim"),
        ]:
            await ann.drop(path)
            await ann.button(opener).tap()
            await ann.see("No answer yet. Trying again…")
            await ann.mend()
            await expect(ann["body"]).to_contain_text(answer, timeout=120_000)
            await ann.page.keyboard.press("Escape")

        await ann.drop("moves")
        await ann.play("roll", "Roll a die")
        await ann.see("No answer came")
        party.enter("bet red")  # as if the move had got through after all
        await expect(ann["#notice"]).to_be_hidden()


async def drop_posts(route):
    await (route.abort() if route.request.method == "POST" else route.continue_())


async def test_a_tap_on_its_way_dismisses_neither_a_hint_nor_a_payout():
    text = refereed(
        "by;b1;bg;p1;bp;g1;by;y1;coins Ann 0", "Ann, Bo", LAST_STRETCH.replace("16", "13")
    )
    async with phones(1) as (ann,), serving(text) as party:
        party.lobby.allow_hints(True)
        await ann.join(party.url, "Ann")
        await ann.button("Hint").dblclick()
        await expect(ann["#sheet"]).to_contain_text("Hint: ", timeout=120_000)

        tap_at_once = """() => new MutationObserver(() => dialog.lastChild.click())
            .observe(dialog, { attributeFilter: ["open"] })"""
        await ann.page.evaluate(tap_at_once)
        await ann.play("roll", "Roll a die")
        await ann.see("Nobody goes below 0 coins, so Ann paid less than that.")
        await ann.button("Back to the race").tap()
        await expect(ann["#dialog"]).to_be_hidden()


async def test_a_seat_can_move_from_any_of_seven_tabs():
    async with phones(1) as (ann,), serving(refereed(players="Ann, Bo")) as party:
        await ann.join(party.url, "Ann")
        for _ in range(6):
            tab = Phone(await ann.page.context.new_page())
            await tab.page.goto(ann.page.url)
            await tab.see("Your turn")
        await tab.play("bet", "red", "Take the red 5 ticket")
        await ann.see("Bo to move")
        party.enter("bet red")
        await ann.play("bet", "red", "Take the red 2 ticket")
        await tab.see("Ann takes the red 2 ticket")


async def test_a_seat_that_another_browser_has_taken_is_not_offered_as_yours():
    async with phones(1) as (bo,), serving(refereed()) as party:
        await bo.join(party.url, "Bo")
        await bo.page.goto(party.url)
        await expect(bo.button("Bo your seat")).to_be_enabled()
        party.type("invite free Bo")
        await party.seat("Bo")
        await expect(bo.button("Bo taken")).to_be_disabled()
