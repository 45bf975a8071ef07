"""Two games that differ only in colours that the viewer may not know must look the same, whatever
is typed. `twins` makes such games, `typing` makes the lines, and each front end is tested."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

import camel_tui
from camel_tui.errors import CamelError
from camel_tui.game import Role, Seat, read_game
from camel_tui.notation.board_fields import format_fields, parse_fields
from camel_tui.notation.lines import Mend
from camel_tui.notation.masking import began_in_the_open, may_name_a_card
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.storage.saves import games_folder
from tests.support import LAST_STRETCH, OPENING, Typist, game, read, record, state

MOVES = "bb;w{0};bg;by;bp;w{1};r1;l{2};+7"


class Company(NamedTuple):
    settings: str
    hidden: bool = False


ALONE = Company("me Ann;bot Bo roller;bot Cy roller")
TWO_AND_A_BOT = Company("bot Bo roller")
FRIENDS = Company("", hidden=True)
AT_A_TABLE = Company("me Ann", hidden=True)


def twins(company, setup=OPENING):
    """Two games in which Bo's colours differ. So do Cy's, unless Cy's turn shows them."""
    hands = ("rrg", "grp") if company is TWO_AND_A_BOT else ("rrg", "gbp")
    moves = (f"{company.settings};{MOVES.format(*hand)}".strip(";") for hand in hands)
    return [record(it, "Ann, Bo, Cy", setup) for it in moves]


def typing(seed, count):
    """Lines that try to expose a secret. None takes over a bot's seat, which shows its cards."""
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
    played = Typist(played, hidden=company.hidden)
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
            played.keyboard.begin_what_if(lambda: None)
            yield attempt(played.enter_all, [f"setup {LAST_STRETCH}", "r1"]), played.view
            played.keyboard.end_what_if()
        yield played.view, list(played.steps), played.steps.skipped
        yield played.export(), played.share(), played.number
    assert read(played.text).state.shown_to(played.index) == played.view


@pytest.mark.parametrize("company", [ALONE, TWO_AND_A_BOT, FRIENDS, AT_A_TABLE])
def test_the_core(company):
    for seed in range(6):
        shown = (all_that_the_core_shows(text, company, seed) for text in twins(company))
        for one, other in zip(*shown, strict=True):
            assert one == other, seed


def twins_for(seat):
    """Two games in which three friends play two cards each. Only those of `seat` match."""
    for theirs in ("rg", "bp"):
        hands = ["yr" if it == seat else theirs for it in range(3)]
        moves = [f"{pile}{hand[n]}" for n, pile in enumerate("wl") for hand in hands]
        yield on_the_computer(record(";".join(moves), "Ann, Bo, Cy"))


def all_that_a_seat_shows(seat, line):
    yield attempt(seat.preview, line), attempt(seat.preview_all, [line, "undo"])
    yield seat.view, list(seat.steps), seat.latest, seat.share(), seat.fork().text


@pytest.mark.parametrize("index", [0, 1, 2, None])
def test_every_seat(index):
    """The others make their own moves, and a host with no seat fixes old ones."""

    def shown(text):
        played = read_game(text.replace("seed 1", "seed 1\ntakebacks on").encode(), "game")
        seat, host = Seat(played, index), Seat(played, None, Role.HOST, away={0, 1, 2})
        for line in typing(index or 0, 60):
            yield from all_that_a_seat_shows(seat, line)
            yield attempt(seat.enter, line), attempt(host.enter, line)
            if (turn := played.table.turn) != index:
                attempt(Seat(played, turn).enter, f"+{5 + played.number % 9}")
            yield played.export(), played.number

    one, other = (list(shown(text)) for text in twins_for(index))
    assert one == other


@pytest.mark.parametrize("keys", ["", "hint", "what if", "hint, what if"])
def test_a_keyboard_never_shows_or_plays_the_cards_of_a_seat_that_is_away(keys):
    def shown(text):
        played = read_game(f"{text}me Ann".encode(), "game")
        keyboard = Typist(played, Role.HOST, on_phones={0, 2}).keyboard
        if "hint" in keys:
            keyboard.hint()
        if "what if" in keys:
            keyboard.begin_what_if(lambda: None)
        yield from all_that_a_seat_shows(keyboard.seat, "wr")
        yield attempt(keyboard.hand)
        yield attempt(keyboard.seat.enter, "wr"), attempt(keyboard.seat.enter, "Ann: wr")

    one, other = (list(shown(text)) for text in twins_for(1))
    assert one == other
    assert keys.endswith("what if") or one[-1] == ("wait for Ann to move",) * 2


SPELLINGS = [
    *("w{0:.1}", "l {}", "winner {}", "{} winner", "bet winner {}", "Ann plays winner {}"),
    *("Ann: l{0:.1}", "1. Ann: overall loser {}", "{} card on the loser pile"),
]
SLIPS = ["winer {}", "winner {}d", "{} winer", "winner{}x", "Anne: winner {}", "card {}", "w {} 2"]


@pytest.mark.parametrize("form", ["--plain", "--json"])
def test_among_friends_no_spelling_and_no_slip_is_answered_with_its_colour(cli, form):
    def printed(colour):
        lines = [*SLIPS, *(f"{it}\nundo" for it in SPELLINGS), "w{0:.1}"]
        typed = "\n".join(it.format(colour) for it in lines)
        return cli("play", "Ann", "Bo", form, "--seed", 1, stdin=typed), cli("games", "--export", 1)

    one, other = map(printed, ("red", "green"))
    assert one == other
    assert one[0].out.lower().count("error") == len(SLIPS)


@pytest.mark.parametrize("colour", Edition.FIRST.racers + Edition.SECOND.racers)
def test_a_card_is_masked_from_the_first_letter_of_its_colour(colour):
    for spelling in (*SPELLINGS, *SLIPS):
        text = spelling.format(colour)
        for end in range(spelling.index("{") + 1, len(text) + 1):
            assert may_name_a_card(text[:end], ["Ann"]), text[:end]
    for text in (f"bet {colour}", f"b{colour[0]}", "ally Ann", "+7", "undo", "roll", "winner"):
        assert not may_name_a_card(text, ["Ann"]), text
    assert began_in_the_open(f"bet {colour} to win the race")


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
    """The same game as `play` would begin it, with a bot that makes the race last."""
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
    one, other = ((end.table.cards[0].racer, "Bo: winner red" in end.export()) for end in ends)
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
    played.keyboard.wants_advice = False
    played.keyboard.advise()
    assert (played.keyboard.shows_advice, played.view.cards[0].racer) == (True, "red")
    played.enter("r1")
    played.enter("undo")
    assert (played.keyboard.shows_advice, played.view.cards[0].racer) == (False, None)


def test_a_rivals_card_picked_from_the_list_has_no_colour():
    played = Typist(game("me Ann;bb").game, Role.HOST)
    card = next(move for move in legal_moves(played.view) if isinstance(move, PlayCard))
    played.enter(played.line_for(card))
    assert played.text.endswith("Bo: winner\n")
