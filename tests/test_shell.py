"""`advise`, `review` and `--help`, as a player reads them in a small window."""

import os
import re
from pathlib import Path

import pytest

from tests.support import ANN_ERRS, record, save_game
from tests.test_cli import help_for

pytestmark = pytest.mark.usefixtures("quick_judge")

LONG_NAMES = ", ".join(f"{letter * 24}" for letter in "ABCDEFGH")


@pytest.fixture(autouse=True)
def small_window(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def fits(text):
    return len(lines := text.splitlines()) < 24 and max(map(len, lines)) <= 80


@pytest.mark.parametrize("command", ["advise", "review"])
def test_a_game_is_the_latest_or_a_number_or_a_file(cli, command):
    def first_player(*game):
        return cli(command, *game, "--json").objects[0]["players"][0]["name"]

    assert cli(command).refused("no saved games")
    os.utime(save_game("older", ANN_ERRS, "Ann, Bo"), (1, 1))
    save_game("newer", "by", "Cy, Di")
    assert [first_player(), first_player(1), first_player(2)] == ["Cy", "Cy", "Ann"]
    assert cli(command, 3).refused("there is no game 3") and cli(command, 0).refused("no game 0")
    Path("2").write_text(record("bb", "Ed, Flo"), encoding="utf-8")
    assert first_player(2) == "Ed"


def test_a_review_passes_over_a_newer_game_with_no_moves_and_puts_my_slips_first(cli):
    os.utime(save_game("played", "me Bo;by;bp;r1"), (1, 1))
    save_game("rematch", "")
    assert cli("review").out.partition("Worst moves\n")[2].startswith("- Move 3, Bo")
    assert "No moves" in cli("review", 1).out


@pytest.mark.parametrize("players", ["Ann, Bo", LONG_NAMES])
def test_advice_leads_with_the_move_and_fits(cli, players):
    Path("game").write_text(record("bb;r1", players), encoding="utf-8")
    best, *_ = cli("advise", "game", "--json").objects[0]["moves"]
    brief, whole = (cli("advise", "game", *flags).out for flags in ([], ["--all"]))
    assert fits(brief) and " should " in brief.splitlines()[0]
    assert best["why"] in " ".join(brief.split())
    assert "loser blue" in whole and "loser blue" not in brief


@pytest.mark.parametrize("players", ["Ann, Bo", LONG_NAMES])
def test_a_review_gives_weak_spots_and_fits(cli, players):
    save_game("game", "by;bp;bg;by;bp;bg;by;bp;bg;by;bp;bg;+2;+4;+6;+8;r1", players)
    brief = cli("review").out
    assert fits(brief) and "Move by move" not in brief
    assert "Weak spots" in brief or players == LONG_NAMES
    assert "Move by move" in cli("review", "--all").out


def test_help_puts_a_players_commands_first_and_the_labs_apart():
    groups = [re.findall(r"^  ([a-z]+)  ", it, re.M) for it in help_for().split("the lab,")]
    assert groups[0][:3] == ["play", "advise", "review"]
    assert {"arena", "mine", "train", "bench"} <= set(groups[1]) - set(groups[0])
