"""Two games that differ only in colours that the viewer may not know look the same, whatever is
typed. `twins` and `typing` state that once, and each front end is put through it."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

import camel_tui
from camel_tui.errors import CamelError
from camel_tui.game import read_game
from camel_tui.notation.board_fields import format_fields, parse_fields
from camel_tui.notation.lines import Mend
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.storage.saves import games_folder
from tests.support import LAST_STRETCH, OPENING, game, read, record, state

MOVES = "bb;w{0};bg;by;bp;w{1};r1;l{2};+7"


class Company(NamedTuple):
    settings: str
    hidden: bool = False


ALONE = Company("me Ann;bot Bo roller;bot Cy roller")
TWO_AND_A_BOT = Company("bot Bo roller")
FRIENDS = Company("", hidden=True)
AT_A_TABLE = Company("me Ann", hidden=True)


def twins(company, setup=OPENING):
    """Bo's colours differ, and so do Cy's unless Cy's turn shows them."""
    hands = ("rrg", "grp") if company is TWO_AND_A_BOT else ("rrg", "gbp")
    moves = (f"{company.settings};{MOVES.format(*hand)}".strip(";") for hand in hands)
    return [record(it, "Ann, Bo, Cy", setup) for it in moves]


def typing(seed, count):
    """Lines that pry. None takes a seat over from a bot, which hands its cards over too."""
    rng = Random(seed)

    def name():
        return rng.choice(["Ann", "Bo", "Bo", "Cy"])

    def entry():
        card = rng.choice("wl") + rng.choice(["r", "g", "p", "b", ""])
        pile = ", ".join(f"{name()} {rng.choice('rgp??')}" for _ in range(rng.randrange(4)))
        return rng.choice(
            [
                *(card, f"{name()}: {card}", f"{name()}: {card}", f"{name()}: bp"),
                *(f"pile {rng.choice(['winner', 'loser'])} {pile}", f"turn {name()}"),
            ]
        )

    def line():
        at = rng.randrange(4, 16)
        mends = f"insert {at} {entry()}", f"change {at} {entry()}", f"delete {at}"
        others = "redeal", "redeal", "undo", "redo", f"me {name()}", "reveal winner r"
        return rng.choice([entry(), entry(), *mends, *others])

    return [line() for _ in range(count)]


def attempt(action, *arguments):
    try:
        result = action(*arguments)
        return list(result) if hasattr(result, "__next__") else result
    except CamelError as error:
        return str(error)


def edit_pile(played, cards):
    fields = format_fields(played.view)
    piles = [f"{fields.piles[0]}, {cards}", fields.piles[1]]
    return played.edit(parse_fields(fields._replace(piles=piles), played.view))


def all_that_the_core_shows(text, company, seed):
    played, rng = read_game(text.encode(), "game"), Random(seed)
    played.hidden = company.hidden
    for line in typing(seed, 25):
        yield attempt(played.preview, line)
        yield attempt(played.preview, "pile loser Bo red, Bo red")
        yield attempt(played.preview_all, [line, "Bo: lr", "undo"])
        yield attempt(played.preview_mend, Mend("insert", 5, "Bo: lg"))
        yield attempt(played.enter, line)
        yield attempt(played.preview_redeal)
        if rng.random() < 0.1:
            yield attempt(edit_pile, played, rng.choice(["Bo red", "Bo green", "Bo ?"]))
        if rng.random() < 0.1:
            played.what_if = True
            yield attempt(played.enter_all, [f"setup {LAST_STRETCH}", "r1"]), played.view
            played.what_if = False
        yield played.view, list(played.steps), played.steps.skipped
        yield None if company.hidden else played.export()
    assert read(played.text).state.shown_to(played.viewer) == played.view


@pytest.mark.parametrize("company", [ALONE, TWO_AND_A_BOT, FRIENDS, AT_A_TABLE])
def test_the_core(company):
    for seed in range(6):
        shown = (all_that_the_core_shows(text, company, seed) for text in twins(company))
        for one, other in zip(*shown, strict=True):
            assert one == other, seed


@pytest.mark.parametrize("company", [ALONE, TWO_AND_A_BOT])
def test_plain_advise_review_and_the_saved_games(cli, company):
    def printed(text):
        games_folder().mkdir(parents=True, exist_ok=True)
        (save := games_folder() / "game.camel").write_text(text + "turn Bo\n")
        yield cli("advise", save, "--think", 0)
        yield cli("review", save, "--json")
        yield cli("games", "--export", 1)
        lines = "\n".join(["optimal", *(f"{line}\nprint" for line in typing(0, 40))])
        yield cli("plain", "--think", 0, "--save-file", save, stdin=lines)
        yield cli("games", "--json").objects[0]["games"][0]["state"]

    one, other = (list(printed(text)) for text in twins(company))
    assert one == other
    assert [run.code for run in one[:-1]] == [0] * 4


def on_the_computer(text):
    """The same game, begun by `play`, and with a bot that keeps the race going for long."""
    return text.replace("\nsetup", "\nseed 1\nsetup", 1).replace("roller", "leader")


@pytest.mark.parametrize("company", [ALONE, TWO_AND_A_BOT, FRIENDS])
@pytest.mark.parametrize("form", ["--plain", "--json"])
def test_play(cli, company, form):
    """A person's own card may be refused as a repeat, so friends here play only yellow."""
    lines = typing(2, 30)
    if company is FRIENDS:
        lines = [re.sub(r"^(\w+: )?([wl])[rgpb]$", r"\1\2y", line) for line in lines]

    def printed(text):
        Path("game.camel").write_text(on_the_computer(text))
        typed = "\n".join(f"{line}\nprint\nshare" for line in lines)
        return cli("play", form, "--save-file", "game.camel", stdin=typed)

    one, other = map(printed, twins(company))
    assert one == other
    assert (one.code, one.err) == (0, "")


@pytest.mark.parametrize("company", [ALONE, TWO_AND_A_BOT])
def test_the_api(company):
    def returned(text):
        Path("game.camel").write_text(text + "turn Bo\n")
        played = camel_tui.Game.load("game.camel")
        yield camel_tui.advise(played, think=0)
        for line in typing(1, 40):
            yield attempt(played.play, line), played.view.cards, played.view.legal_moves

    one, other = (list(returned(text)) for text in twins(company))
    assert one == other


def test_the_twins_do_differ_once_the_cards_are_turned_up():
    ends = (read_game(f"{text}setup {LAST_STRETCH}\nr1".encode(), "") for text in twins(ALONE))
    one, other = ((end.view.cards[0].racer, "Bo: winner red" in end.export()) for end in ends)
    assert (one, other) == (("red", True), ("green", False))


def test_a_colour_that_was_typed_in_is_known_and_a_bots_is_not():
    with pytest.raises(CamelError, match="Bo has already played the red card"):
        game("me Ann;bb;wr").enter("Bo: lr")
    played = game("me Ann;bot Bo roller;bb;wr")
    played.enter("Bo: lr")
    assert read(played.text).state == state("me Ann;bot Bo roller;bb;wr;Bo: l")


def test_pasted_lines_cannot_peek_past_the_finish():
    played = game("me Ann;bot Bo roller;bb;wr", setup=LAST_STRETCH)
    with pytest.raises(CamelError, match="line 2: the race is over by then"):
        played.enter_all(["r1", "pile loser Bo red"])


def test_a_hint_lasts_until_the_table_changes():
    played = game("wr;lb;y2", "Ann, Bo, Cy")
    played.hidden = True
    played.hint()
    assert (played.shows_advice, played.view.cards[0].racer) == (True, "red")
    played.enter("r1")
    played.enter("undo")
    assert (played.shows_advice, played.view.cards[0].racer) == (False, None)


def test_a_rivals_card_picked_from_the_list_has_no_colour():
    played = game("me Ann;bb")
    card = next(move for move in legal_moves(played.view) if isinstance(move, PlayCard))
    played.enter(played.line_for(card))
    assert played.text.endswith("Bo: winner\n")
