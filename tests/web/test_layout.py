"""The page at every size, both ways up, at the most crowded table."""

from tests.web.browser import expect, needs_chromium, phones
from tests.web.party import refereed, serving

pytestmark = needs_chromium

UPRIGHT = [(320, 568), (360, 640), (390, 664), (430, 932), (600, 960), (768, 1024)]
SIDEWAYS = [(568, 270), (568, 320), (640, 280), (640, 360), (844, 390), (1024, 768), (1366, 650)]
BOARDS = [(960, 540), (1024, 768), (1920, 1080), (768, 1024)]

NAMES = ["Christopher", "Christina", "Maximilian", "Bo", "Priya", "Jo Ann Smith", "Lena", "Tom"]
FULL_HAND = "red 5, red 3, red 2, green 3, green 2, blue 3, blue 2, yellow 2, purple 3, purple 2"
CROWDED = refereed(
    f"r1;by;bg;bp;by;bb;wr;lg;tickets Christopher, {FULL_HAND}",
    players=", ".join(NAMES),
    setup="1:red 2:purple,blue,yellow,green 16:black,white",
)

# Lists the faults of the elements that match a selector. Each must be whole, uncovered and legible.
FAULTS = """async (selector) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const found = [...document.querySelectorAll(selector)];
  const faults = found.length ? [] : [`no ${selector}`];
  for (const it of found) {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const owner = it.closest(".track") ?? it;
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    if (!edges.every((at) => owner.contains(document.elementFromPoint(...at)))) {
      faults.push(`hidden: ${it.textContent}`);
    }
    if (it.scrollWidth > it.clientWidth + 1) faults.push(`cut short: ${it.textContent}`);
  }
  for (const it of document.querySelectorAll("body *:not(svg *)")) {
    const reads = [...it.childNodes].some((child) => child.nodeValue?.trim());
    if (reads && it.offsetWidth && parseFloat(getComputedStyle(it).fontSize) < 11) {
      faults.push(`tiny: ${it.textContent}`);
    }
  }
  return faults;
}"""
RACE = "#track [data-tile] rect, #track .camel"


async def check(phone, size, *selectors):
    for selector in selectors:
        assert await phone.page.evaluate(FAULTS, selector) == [], (size, selector)


async def check_each_move(phone, size, choices=".choices label"):
    for action in ("roll", "bet", "booster", "card", "ally"):
        await phone.button(action).dispatch_event("click")
        if action != "roll":
            await phone[".choices input"].first.dispatch_event("click")
            await check(phone, (size, action), choices)
        await check(phone, (size, action), f"{RACE}, header button, .confirm button")
    await phone.page.keyboard.press("Escape")


async def test_the_race_the_choices_and_their_button_are_in_sight_together():
    async with phones(1) as (phone,), serving(CROWDED) as party:
        party.lobby.allow_hints(True)
        await phone.join(party.url, NAMES[0])
        await expect(phone["#brief-odds"]).to_contain_text("%", timeout=120_000)
        for size in UPRIGHT + SIDEWAYS:
            await phone.resize(*size)
            at_rest = "#latest, #dice .die, #brief-odds .wins_leg b, #mine .card, #actions button"
            await check(phone, size, f"{RACE}, {at_rest}")
            await check_each_move(phone, size)
        assert await phone["#players li > bdi"].all_inner_texts() == NAMES

        await phone.page.evaluate("document.documentElement.style.fontSize = '150%'")
        for size in (UPRIGHT[0], SIDEWAYS[1]):
            await phone.resize(*size)
            await check(phone, size, "#actions button")
            await check_each_move(phone, size, ".choices label:first-child")


async def test_the_invitation_shows_every_name_and_a_large_screen_is_a_board():
    async with phones(1) as (phone,), serving(CROWDED) as party:
        party.lobby.allow_hints(True)
        await phone.page.goto(party.url)
        await phone.see("Who are you?")
        for size in UPRIGHT + SIDEWAYS:
            await phone.resize(*size)
            await check(phone, size, "#names button")

        await phone.button("Just watch").tap()
        await phone.page.reload()  # and is not asked again
        for figures in ("#odds", "#players"):
            await expect(phone[figures]).to_contain_text("%", timeout=120_000)
        for size in BOARDS:
            await phone.resize(*size)
            await check(phone, size, f"{RACE}, #latest, #players li > bdi, .standing, #odds td")
            assert (await phone["#track"].bounding_box())["width"] == size[0]
