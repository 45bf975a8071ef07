"""The box's words, whole sentences, typos, and how an unusual line's effect is told."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from camel_tui.errors import CamelError
from camel_tui.game import Setup
from camel_tui.notation.lines import Command, format_entry
from camel_tui.notation.narration import narrate
from camel_tui.notation.parser import parse_line
from camel_tui.notation.positions import parse_position
from camel_tui.notation.rulebook import rulebook, rulebook_lines
from camel_tui.notation.synonyms import FILLERS, MEANINGS, SYNONYMS, offered
from camel_tui.notation.words import parse_names, parse_seat, tidy
from camel_tui.room import Room
from camel_tui.room.completion import complete
from camel_tui.rules.editions import Edition
from camel_tui.storage.session import SaveFile, Session
from camel_tui.web.hosting import Hosting
from tests.support import OPENING, game, state
from tests.ui.driver import playing

FIVE = "Ann, Bo, Cy, Di, Jo Ann"
TABLE = state("bb;bg;bg;by;by", FIVE)


def saved(typed, table=TABLE):
    return format_entry(parse_line(tidy(typed), table), table.names)


SPELLINGS = {
    "Ann: boost 5 +": "oasis 5;spectator 5 +;booster 5 +;tile 5 oasis;5:+;5:+1;5:oasis;5+;"
    "boost 5 1;+ on 5;lays a +1 booster on tile 5;Spectator tile on space 5, cheering side up",
    "Ann: boost 5 -": "mirage 5;desert tile 5 mirage;5:−;booing 5;boost 5 -1;trap -1 5",
    "Ann: ally Jo Ann": "partner Jo Ann;partnership with jo ann;allies with 4;&Jo Ann;"
    "Ann partners with Jo Ann",
    "Ann: winner red": "win red;overall winner red;bet winner red;w red;red on the winner pile",
    "Ann: loser": "lose;loser ?;face down loser;plays a card on the loser pile",
    "Ann: roll red 2": "red 2;2 red;roll R2;pyramid red 2;red rolls a two;3. r2;red moved 2!",
    "Ann: roll white 1": "grey white 1;crazy camel white 1",
    "Ann: bet red": "bet red 5;ticket red;leg bet red;leg winner red;takes the red 5 ticket",
    "Ann: bet blue": "bet blue 3;b blue;bet: blue;'bet blue'",
    "Bo: roll red 2": "3. Bo: r2;3 Bo roll R2;Bo rolls red 2;Bo: red 2",
    "partners Ann, Bo": "partnership Ann, Bo;partners Ann and Bo",
    "pyramid Bo 2": "pyramid tickets Bo 2;pyramid tiles Bo 2",
    "tickets Bo, red 5": "leg tickets Bo, red 5",
    "reveal winner red": "reveal overall winner red;reveal win r",
    "allies off": "partnerships off",
    "coins Bo 5": "pounds Bo 5",
    "pile loser Bo ?": "pile lose Bo ?",
}


@pytest.mark.parametrize("line", SPELLINGS)
def test_a_line_as_people_say_it(line):
    spellings = SPELLINGS[line].split(";")
    assert {typed: saved(typed) for typed in spellings} == dict.fromkeys(spellings, line)


def test_other_words_for_commands():
    assert parse_line("Exit", TABLE) == Command("quit")


def test_a_file_may_use_them_and_a_save_does_not():
    text = game("oasis 5;red 1;replace 1 mirage 7", setup="2:prb 3:yg 14:k 16:w").text
    assert text == game("+5;r1;change 1 -7").text


def test_a_position_in_the_boxs_words():
    assert parse_position("2:prb 3:yg 5:oasis 7:Booing 14:k 16:w rolled:rg") == parse_position(
        f"{OPENING} 5:+ 7:- rolled:red,green"
    )
    assert parse_position(f"Position: {OPENING} pyramid:b,y,p,grey").rolled == {"red", "green"}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("boost 5", "did you mean 'boost 5 +' or 'boost 5 -'?"),
        ("oasis -5", "did you mean 'boost 5 +' or 'boost 5 -'?"),
        ("Bo: desert 5", "did you mean 'Bo: boost 5 +' or 'Bo: boost 5 -'?"),
        ("oasys 5", "did you mean 'boost 5 +'?"),
        ("pyramid", "did you mean 'roll'?"),
        ("r", "did you mean 'roll' or 'bet red' or 'roll red 2'?"),
        ("leg red", "did you mean 'bet red'?"),
        ("tickets red", "did you mean 'bet red'?"),
        ("bet red to win", "did you mean 'bet red' or 'winner red'?"),
        ("bte gren", "did you mean 'bet green'?"),
        ("bot red", "did you mean 'bet red'?"),
        ("grey 2", "did you mean 'roll black 2' or 'roll white 2'?"),
        ("Bob: bb", "nobody is called 'Bob'; did you mean 'Bo: bet blue'?"),
        ("black -2", "did you mean 'roll black 2'?"),
        ("setup oasis:5", "did you mean '5:oasis'?"),
        (f"setup {OPENING} rolled:r pyramid:r,g", "disagree"),
        ("undoo", "did you mean 'undo'?"),
        ("2:prb 3:yg 14:k 16:w", f"did you mean 'setup {OPENING}'?"),
        (f"setup {OPENING} 5:desert", "did you mean '5:+' or '5:-'?"),
        ("setup 2:prple", "did you mean 'purple'?"),
        ("bet blue 5", "the top blue ticket is the 3, not the 5; 'bet blue' takes it"),
        ("boost x -", "from 2 to 16, not 'x'"),
        ("roll red x", "from 1 to 3, not 'x'"),
        ("card red", "did you mean 'winner red' or 'loser red'?"),
        ("take red", "did you mean 'bet red'?"),
        ("tile 5", "did you mean 'boost 5 +' or 'boost 5 -'?"),
        ("undo 2", "did you mean 'undo'?"),
        ("/help", "did you mean 'help'?"),
        ("next", "'help' lists them"),
        ("dance", "'help' lists them"),
    ],
)
def test_a_near_miss_is_not_played_and_gets_the_nearest_line(typed, said):
    with pytest.raises(CamelError) as error:
        parse_line(typed, TABLE)
    assert str(error.value).endswith(said)


@pytest.mark.parametrize("typed", ["Ann Bo Cy", "Ann; Bo; Cy", "Ann and Bo and Cy"])
def test_names_without_commas(typed):
    with pytest.raises(CamelError, match=r"commas.*'Ann, Bo, Cy'"):
        parse_names([typed])


def test_names_without_their_verb(cli):
    assert "did you mean 'players Ann, Bo'?" in cli("plain", stdin="Ann,Bo\n").out


def test_names_keep_their_meaning_whatever_word_they_are():
    table = state(players="oasis, Bo and Cy, 3. Bo, Bo, red, with, position, off")
    for line in [
        "oasis: boost 5 -",
        "3. Bo: roll red 2",
        "partners Bo and Cy",
        "pyramid red 2",
        "tickets red",
        "oasis: ally with",
        "position: bet red",
        "allies off",
    ]:
        assert saved(line, table) == line
    assert saved("oasis 5", table) == "oasis: boost 5 +"
    assert saved("5:+7", table) == "with: boost 7 +"
    with pytest.raises(CamelError, match="'winner red' or 'red: winner'"):
        saved("red wins", table)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("Cy: bb", "(Ann and Bo are skipped)"),
        ("bb;Ann: bb", "(4 players are skipped)"),
        ("partners Bo", "changes nothing, as Bo has no ally; did you mean 'ally Bo'?"),
        ("ally Bo;partners Bo", "Bo's alliance ends"),
        ("bb;tickets Ann", "Ann now holds no leg tickets"),
        ("bb", "takes the blue 5 ticket"),
    ],
)
def test_an_odd_line_says_what_it_did(moves, said):
    assert narrate(game(moves, FIVE).steps[-1]).endswith(said)


def test_every_offered_word_is_completed_and_no_word_has_two_meanings():
    table = Setup(("Ann", "Bo"), allies=True).start()
    lines = Room(Session(table, SaveFile(Path("game.camel"))), Hosting).lines()
    for word in (word for ours in SYNONYMS for word in offered(ours)):
        assert complete(word[:-1], lines), word
    assert complete("spectator 5 che", lines) == "spectator 5 cheering"
    assert complete("Bo: mir", lines) == "Bo: mirage "
    listed = [word for others in SYNONYMS.values() for word in " ".join(others).split()]
    assert len({*listed, *SYNONYMS, *FILLERS}) == len(listed) + len(SYNONYMS) + len(FILLERS)


WORDS = [*MEANINGS, "on", "pile", "red", "k", "Bo", "Bo:", "3.", "5", "5:", ",", "bte", "²", "\x1b"]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join))
@settings(max_examples=400)
def test_any_words_give_a_line_or_a_clear_error_whose_hints_can_be_read(typed):
    try:
        parse_line(typed, TABLE)
    except CamelError as error:
        assert str(error).isprintable()
        hints = str(error).partition("did you mean '")[2].removesuffix("'?")
        for hint in filter(None, hints.split("' or '")):
            assert "setup" in map(MEANINGS.get, typed.split()) or parse_line(hint, TABLE)


@pytest.mark.parametrize(
    ("edition", "setup", "terms"),
    [
        (Edition.FIRST, "1:b,g 2:w,o 3:y edition:1", {"oasis", "desert"}),
        (Edition.SECOND, OPENING, {"cheering", "spectator", "partnership", "Crazy"}),
    ],
)
def test_the_rules_are_short_use_the_boxs_terms_and_teach_legal_lines(edition, setup, terms):
    lines = rulebook_lines(edition)
    assert len(lines) <= 40
    known = {"oasis", "desert", "cheering", "spectator", "partnership", "Crazy"}
    assert {term for term in known if term in " ".join(lines)} == terms
    for rule in (rule for rules in rulebook(edition).values() for rule in rules):
        if rule.typed not in ("", "roll"):
            assert game(rule.typed, FIVE, setup).steps


def test_the_app_throws_a_start_and_the_save_says_where(cli):
    lines = "rules\nplayers: Ann, Bo and Cy\nrandom\nsetup random\nrules\nexit\nbb\n"
    run = cli("plain", "--edition", 1, "--save-file", "game.camel", stdin=lines)
    text = Path("game.camel").read_text()
    first, second = re.findall("setup (.*edition:1)", text)
    assert f"start at {first}" in run.out
    assert f"1. setup {second}" in run.out
    assert ("random" in text, "bet" in text, run.out.count("How to play")) == (False, False, 2)
    assert "'Bo and Cy' counts as one of 2 players" in run.err
    assert cli("plain", "--n-players", 2, "--setup", "random").out.startswith("Leg 1")
    for moves, setup in [("", "random"), ("setup random", OPENING)]:
        with pytest.raises(CamelError, match="a file must say"):
            game(moves, setup=setup)


async def test_the_dashboard_takes_these_words_too():
    async with playing() as ui:
        for typed, shown in [
            ("reveiw;", "did you mean 'review'?"),
            ("what if;", "nothing is saved"),
            ("setup random", "The app throws a new start"),
            (";rules;", "Crazy camels"),
        ]:
            await ui.type(typed)
            await ui.see(shown)


def test_a_name_may_be_typed_without_its_accents_unless_two_would_fit():
    assert parse_seat("zoe", ["Ann", "Zoë"]) == 1
    assert parse_seat("zoe", ["Zoë", "Zoe"]) == 1
    with pytest.raises(CamelError, match="nobody is called"):
        parse_seat("zoe", ["Zoë", "Zoé"])
