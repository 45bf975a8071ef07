import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from camel_tui.cli.launch import load_position
from camel_tui.errors import CamelError
from camel_tui.notation.board_fields import format_fields, parse_fields
from camel_tui.notation.lines import format_entry
from camel_tui.notation.parser import parse_line
from camel_tui.notation.positions import format_position, parse_position
from camel_tui.notation.words import tidy
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import Edition
from tests.support import DATA, OPENING, coins, game, history, positions, read, record, state

OLD_SAVE = json.loads((DATA / "old_solver_save.json").read_text())


@given(positions())
def test_a_position_survives_being_written(position):
    assert parse_position(format_position(position)) == position


def test_a_position_as_people_type_it():
    typed = " 16:White 5:−  ROLLED: Gray, r  3:yellow, green, 02 : p,r,b 14:k # after lunch"
    clean = "2:purple,red,blue 3:yellow,green 5:- 14:black 16:white rolled:grey,red"
    assert format_position(parse_position(typed)) == clean


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "empty"),
        ("2:red", "leaves out blue"),
        (f"{OPENING} 5:red", "red is on the track more than once"),
        (f"{OPENING} 2:+", "'2:' twice"),
        (f"{OPENING} 17:+", "no tile 17"),
        (f"{OPENING} 1:-", "tile 1"),
        (f"{OPENING} 5:+ 6:-", "next to each other"),
        (f"{OPENING} 5:pink", "'pink' is not a colour"),
        (f"{OPENING} rolled:black", "grey"),
        (f"{OPENING} rolled:r,r", "twice"),
        (f"{OPENING} rolled:r,g,b,y,p", "fifth roll"),
        (f"{OPENING} edition:3", "1 or 2"),
        (f"{OPENING} edition:1", "no purple camel in the first edition"),
        (f"{OPENING} soon", "'soon'"),
    ],
)
def test_a_bad_position_names_the_cause(text, why):
    with pytest.raises(CamelError, match=why):
        parse_position(text)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("r2", "Ann: roll red 2"),
        ("K1", "Ann: roll black 1"),
        ("w3", "Ann: roll white 3"),
        ("bb", "Ann: bet blue"),
        ("  BET   Purple ", "Ann: bet purple"),
        ("−7", "Ann: boost 7 -"),
        ("boost 7+", "Ann: boost 7 +"),
        ("w", "Ann: winner"),
        ("lr", "Ann: loser red"),
        ("ally 1", "Ann: ally Jo Ann"),
        ("jo  ann : ally RED", "Jo Ann: ally red"),
        ("red: bet red", "red: bet red"),
        ("coins Jo Ann 12", "coins Jo Ann 12"),
        ("tickets red, b5, red 3", "tickets red, blue 5, red 3"),
        ("pile winner red red, Jo Ann ?", "pile winner red red, Jo Ann ?"),
        ("pile loser", "pile loser"),
        ("partners 李明, 0", "partners 李明, Ann"),
        ("owner 7", "owner 7"),
        ("bot [/x] Steady", "bot [/x] steady"),
    ],
)
def test_lines_long_and_short(typed, saved):
    table = state(players="Ann, Jo Ann, red, 李明, [/x]")
    entry = parse_line(tidy(typed), table)
    assert format_entry(entry, table.names) == saved
    assert parse_line(saved, table) == entry


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ("Ann", "2 to 8"),
        ("Ann, ANN", "two players"),
        ("Zoë, Zoe\u0308", "two players"),
        ("Ann, 2", "all digits"),
        ("Ann, , Bo", "empty"),
        ("Ann, B:o", "colon"),
        ("Ann, \x1b[31mBo", "control character"),
        ("Ann, \u202eoB", "control character"),
        ("Ann, " + "o" * 25, "24 characters"),
        ("Ann, setup 2", "command"),
    ],
)
def test_names_that_are_refused(names, why):
    with pytest.raises(CamelError, match=why) as error:
        history(players=names)
    assert str(error.value).isprintable()


VERBS = [
    "delete",
    "delete 3",
    "undo",
    "u",
    "roll",
    "me",
    "ally 1",
    "players",
    "version 1",
    "r2",
    "?",
]


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="#,\r\n"), max_size=8)
    | st.sampled_from(VERBS)
)
@settings(max_examples=200)
def test_no_accepted_name_makes_a_save_unreadable(name):
    try:
        played = history(players=f"Ann, {name}, Cy, Di, Ed")
    except CamelError:
        return
    for line in ("1: bb", "0: ally 1", "me 1", "tickets 1, r5", "pile winner 1 ?", "change 1 1: w"):
        played.enter(line)
    assert read(played.text()).state == played.state


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.upper().replace("ANN, BO, CY, DI", "Ann, Bo, Cy, Di").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", " \t\u00a0").replace(",", ", ").encode(),
        lambda text: ("# Friday\n\n" + text.replace("\n", "  # note: 1\n\n")).encode(),
        lambda text: f"version 1\n{text}print\nbg\nundo".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(save):
    moves = "bet blue;Cy: roll red 1;boost 7 -"
    assert read(save(record(moves))).state == state(moves)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "holds no game"),
        (b"players A, B", "no 'setup' line"),
        (b"bet red", "line 1: a game starts with"),
        (record("bb;roll").encode(), "line 4: 'roll' must say"),
        (record(players="Zoë, Bo").encode("cp1252"), "line 1: this is not UTF-8"),
        (record().encode("utf-16"), "not UTF-8"),
        (record("bot Bo genius").encode(), "no bot 'genius'"),
        (b"version 4\n" + record().encode(), "format version 4"),
        (b"\n" * 50_001, "50,000 lines"),
        (record("b" * 1001).encode(), "1,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause(data, why):
    with pytest.raises(CamelError, match=why):
        read(data)


def test_the_editors_fields_read_back_as_the_same_table():
    view = game("me Bo;bb;wr;+7;r1;3: bb;3: bg;l;partners 0, 4", "Ann, Bo, Cy, Jo Di, Ed").view
    assert corrections(view, parse_fields(format_fields(view), view)) == []


def test_the_old_solvers_save():
    table = read(json.dumps(OLD_SAVE)).state
    assert format_position(table.position) == (
        "3:green,yellow 5:purple 6:red,blue 9:+ 12:white,black rolled:grey,red"
    )
    assert coins(table) == [7, 0, 5]
    assert [(p.tickets, p.ally, p.booster) for p in table.players] == [
        ((("blue", 5), ("red", 5)), 2, None),
        ((("blue", 3),), None, 9),
        ((), 0, None),
    ]
    assert [card[:3] for card in table.cards] == [(2, "winner", None), (0, "loser", None)]


def test_the_old_solvers_setup_stacks_in_key_order(tmp_path):
    board = {"red": 1, "blue": 1, "yellow": 2, "purple": 3, "green": 2, "black": 15, "white": 15}
    (tmp_path / "start.json").write_text(json.dumps(board | {"+": [6], "-": [9]}), "utf-8-sig")
    assert format_position(load_position("start.json", Edition.SECOND)) == (
        "1:red,blue 2:yellow,green 3:purple 6:+ 9:- 15:black,white"
    )


WORDS = (
    "roll bet boost ally winner loser reveal allies on off me setup coins turn leg tickets pyramid "
    "owner partners pile bot change insert delete redeal undo redo players version Ann Bo: red k "
    "grey 0 1 3 7 99999 -1 ² ٣ + - − , : # ? r2 bb w rolled: edition:1 2:red 5:+ \x00 \ud800"
).split()
LINES = st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join) | st.text(max_size=20)


@given(LINES)
@settings(max_examples=200)
def test_any_text_gives_a_position_or_a_clear_error(text):
    with suppress(CamelError):
        assert len(parse_position(f"{OPENING} {text}").ranking) == 5


@given(st.integers(0, 150), st.binary(max_size=6))
@settings(max_examples=200)
def test_any_damage_gives_a_game_or_a_clear_error(where, junk):
    data = record("bb;r1;+7;w;coins Bo 4;undo;insert 1 g2").encode()
    with suppress(CamelError):
        assert read(data[:where] + junk + data[where + 2 :]).state.players


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


@pytest.mark.parametrize("junk", [None, True, -1, 0, 8, 99, 10**30, 1.5, "x", [], [[]], {}, [9, 9]])
def test_any_damage_to_an_old_save_gives_a_clear_error_or_a_game_that_reopens(junk):
    for *parents, key in list(paths(OLD_SAVE))[1:]:
        save = node = json.loads(json.dumps(OLD_SAVE))
        for parent in parents:
            node = node[parent]
        node[key] = junk
        try:
            imported = read(json.dumps(save))
        except CamelError:
            continue
        assert read(imported.text()).state == imported.state


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("style bo CASUAL", "style Bo casual"),
        ("style 1, unknown", "style Bo unknown"),
        ("style Bo, rolling −1.5~0.4", "rolling -1.50~0.40, boosters +0.00~1.00"),
    ],
)
def test_a_style_is_saved_as_it_reads_back(typed, saved):
    played = history(typed)
    assert saved in played.text() and read(played.text()).state == played.state


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("style Bo causal", "did you mean 'style Bo casual'"),
        ("style Bo, rolling 9~1", "from -4 to +4"),
        ("style Bo, luck 1~1", "a habit is written like"),
        ("style Bo", "written like 'style Bo casual'"),
    ],
)
def test_a_bad_style_is_refused(line, why):
    with pytest.raises(CamelError, match=re.escape(why)):
        history(line)
