"""Shared lines, and the other ways to name a position to study."""

import base64
import zlib
from random import Random

import pytest

from camel_tui.errors import CamelError
from camel_tui.expert.observing import with_readings
from camel_tui.game import Role, Setup
from camel_tui.game.forks import read_shared
from camel_tui.notation import sharing
from camel_tui.notation.sharing import format_share, parse_share
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import Throw
from camel_tui.rules.play import legal_moves
from camel_tui.rules.style import NAMED, STRANGER
from tests.support import DATA, OPENING, Typist, game, record

NAMES = ("Ann", "[b]Bo[/b]", "Cy ; & *Di*", "小明", "oasis", "Ed 🐫", "F" * 24, "players")
MOVES = "me Bo;bb;wr;+7;l;r2;lb;by"


def facts(view):
    return view._replace(
        boosts_in_a_row=0, last_leg=None, seat=None, past=None, allies_undecided=False
    )


@pytest.mark.parametrize("seed", range(7))
def test_any_table_comes_back_the_same(seed):
    rng = Random(seed)
    setup = Setup(NAMES[: 2 + seed], me=seed % 2 or None, edition=Edition(1 + (seed > 1)))
    played = Typist(setup.start(chance=rng), Role.HOST)
    while not played.view.over:
        played.enter(played.line_for(rng.choice([Throw(), rng.choice(legal_moves(played.view))])))
        if played.view.over or rng.random() < 0.1:
            line = played.share()
            table = played.view if played.view.over else with_readings(played.view)
            assert line.replace("-", "").isalnum() and line.isascii()
            opened = Typist(read_shared(line))
            assert facts(parse_share(line)) == facts(opened.view) == facts(table)


def test_a_line_of_version_2_opens():
    view = parse_share((DATA / "shared_version_2.txt").read_text())
    assert view.players[3].style == NAMED["casual"] and view.past is None
    assert view.players[0].style.doubts != STRANGER.doubts
    assert [card.racer for card in view.cards] == ["red", None, "blue"]


def test_a_line_of_version_1_opens():
    assert facts(parse_share((DATA / "shared_version_1.txt").read_text())) == facts(
        game(MOVES).view
    )


def test_it_holds_only_the_colours_that_the_viewer_knows():
    assert game("me Bo;wr;lb").share() == game("me Bo;wg;lb").share() != game("me Bo;wg;ly").share()
    assert game("bot Bo expert;wr;lb").share() == game("bot Bo expert;wr;lg").share()


@pytest.mark.parametrize("chat", ["`{}`", ' "{}".\r\n', "**{}**", "> {}"])
def test_it_survives_a_chat(chat):
    line = game(MOVES).share()
    wrapped = "\n".join(line[start : start + 60] for start in range(0, len(line), 60))
    assert parse_share(chat.format(wrapped.upper())) == parse_share(line)


def forged(text):
    packer = zlib.compressobj(zdict=sharing._COMMON)
    return "camel1-" + base64.b32encode(packer.compress(text.encode()) + packer.flush()).decode()


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda line: line[:-9], "cut short"),
        (lambda line: line[:40] + line[41:], "cut short"),
        (lambda line: line[:40] + "é" + line[40:], "cut short"),
        (lambda line: line + "a" * 4000, "at most 4,000"),
        (lambda line: line.replace("camel2", "camel3"), "upgrade"),
        (lambda line: forged("a" * 10**6), "cut short"),
        (lambda line: forged("players A, B"), "does not describe"),
        (lambda line: forged(f"players A, B\nsetup {OPENING}\ndelete 1"), "does not describe"),
        (lambda line: forged(f"players A, \x1b[2J\nsetup {OPENING}"), "name"),
    ],
)
def test_a_bad_line_is_refused(spoil, why):
    with pytest.raises(CamelError, match=why):
        read_shared(spoil(format_share(game(MOVES).view)))


def test_advise_takes_a_file_a_shared_line_or_a_position(cli, tmp_path):
    (tmp_path / "game").write_text(record(MOVES))
    *_, answer = cli("plain", "--json", stdin=record(f"{MOVES};share")).objects
    from_file, from_line = cli("advise", "game", answer["share"], "--depth", 1, "--json").objects
    assert from_file == from_line
    for position in ([OPENING], OPENING.split()):
        (bare,) = cli("advise", *position, "--think", 0, "--json").objects
        assert (len(bare["players"]), bare["moves"][0]["move"]) == (4, "bet blue")
    assert cli("advise", "2:red").refused("leaves out")
    assert cli("advise", "C:\\absent.camel").refused("no such file")
