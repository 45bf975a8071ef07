"""What a phone is told beside the table."""

import pytest

from camel_tui.game import Seat
from camel_tui.notation.fixes import in_words
from tests.support import LAST_STRETCH, game
from tests.web.party import refereed, serving


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bot Bo medium", "A bot now plays for Bo"),
        ("coins Bo 1", "The host sets Bo's purse to 1 coin"),
        ("turn Cy", "The host makes it Cy's turn"),
        ("leg 3", "The host makes this leg 3"),
        ("pyramid Bo 2", "The host counts 2 rolls for Bo in this leg"),
        ("tickets Bo, blue 5, red 3", "The host changes Bo's tickets to blue 5 and red 3"),
        ("allies on", "This game is now played with allies"),
        ("pile winner Bo red", "The host corrects the winner pile"),
    ],
)
def test_a_fix_is_told_as_a_sentence(line, words):
    step = Seat(game(line).game, None).steps[-1]
    assert in_words(step.entry, step.before) == words


async def notice(party, url):
    return ((await party.get(f"{url}/table"))["notice"] or {}).get("text")


async def test_whoever_loses_a_move_is_told_until_they_move_again():
    async with serving(refereed(settings="takebacks on")) as party:
        cy, ann, bo = [await party.seat(name) for name in ("Cy", "Ann", "Bo")]
        await party.move(ann, "bet red")
        await party.move(bo, "winner blue")
        party.type("undo")
        party.type("undo")
        lost = "The host took back your move (Bo plays a card on the winner pile)."
        assert await notice(party, bo) == lost
        assert "took back a move (Ann takes" in await notice(party, cy)

        await party.move(ann, "bet green")
        assert await notice(party, ann) is await notice(party, cy) is None
        assert await notice(party, bo) == f"{lost} It is your turn."
        assert [it["text"][:24] for it in (await party.get(f"{bo}/table"))["news"][:4]] == [
            "Ann takes the green 5 ti",
            "The host took back a mov",
            "The host took back a mov",
            "Bo joined from a phone",
        ]
        await party.move(bo, "roll")
        assert await notice(party, bo) is None


async def test_a_seat_whose_answer_was_lost_is_given_again_only_to_the_same_claim():
    async with serving(refereed()) as party:
        seats, body = f"{party.url}/seats", {"name": "Bo", "claim": "1-2-3"}
        first = await party.ask(seats, body)
        assert first[0] == 200 and await party.ask(seats, body) == first
        for other in ({"name": "Bo", "claim": "4"}, {"name": "Bo"}):
            assert (await party.ask(seats, other))[0] == 409
        party.type("invite free Bo")
        await party.seat("Bo")
        assert (await party.ask(seats, body))[0] == 409


async def test_the_results_go_with_an_undo_and_stay_through_a_rematch(quick_judge):
    async with serving(refereed("by;br;r1", "Ann, Bo", LAST_STRETCH, "takebacks on")) as party:
        ann = await party.seat("Ann")
        party.type("undo")
        assert (await party.get(f"{ann}/table"))["results"] is None
        assert (await party.ask(f"{ann}/story"))[0] == 409
        party.type("redo")
        results = (await party.get(f"{ann}/table"))["results"]
        party.type("rematch")  # in which Ann has the second seat
        table = await party.get(f"{ann}/table")
        assert (table["finish"], table["results"]) == (None, results)
        slips = (await party.get(f"{ann}/review"))["moves"]
        assert "Take the yellow 5 ticket" in [it["played"] for it in slips]

        while not party.game.table.over:
            party.enter("roll")
        assert (await party.get(f"{party.url}/story"))["evening"]["games"] == 2
