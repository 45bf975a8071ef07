import io
import os
import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from camel_tui import __version__
from camel_tui.cli import dashboard, games
from camel_tui.cli.arguments import parse_arguments
from camel_tui.cli.output import percent
from camel_tui.storage.saves import game_to_resume
from camel_tui.storage.session import open_game
from tests.support import DATA, LAST_STRETCH, OPENING, ROOT, read, record, saved, state
from tests.test_saves import disk_full

PLAIN = "plain", "--n-players", 3, "--setup", OPENING
NUMBERED = "Player 0, Player 1, Player 2"
MANUAL = (ROOT / "docs/commands.md").read_text("utf-8")
COMMANDS = sorted(set(re.findall(r"`camel-tui ([a-z]+)", MANUAL)))


def write(text, name="game.camel"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_odds_as_json(cli):
    (odds,) = cli("odds", OPENING, "--json").objects
    assert list(odds) == ["position", "leg", "landings", "ends_this_leg", "race"]
    assert odds["leg"]["blue"][0] == pytest.approx(0.359819387289)
    assert odds["race"]["loser"]["purple"] == pytest.approx(0.269, abs=0.002)
    assert "36.0%" in cli("odds", OPENING).out


def test_a_table_keeps_0_and_100_for_what_is_certain():
    shares = 0, 0.0001, 0.0005, 0.5, 0.9999, 1
    assert list(map(percent, shares)) == ["0.0%", "<0.1%", "0.1%", "50.0%", "99.9%", "100.0%"]


def test_odds_from_a_pipe_stop_at_a_bad_line(cli):
    run = cli("odds", "-", "--leg-only", "--json", stdin=f"\ufeff{OPENING}\r\n\n# hm\n2:red\n")
    assert [list(odds) for odds in run.objects] == [
        ["position", "leg", "landings", "ends_this_leg"]
    ]
    assert run.refused("line 4: the position leaves out")


def test_advise_reads_each_file_and_writes_none(cli):
    files = write(record("bb;r1"), "a"), write(record("w;r1", setup=LAST_STRETCH), "b")
    racing, over = cli("advise", *files, "--json", "--think", 0).objects
    assert list(racing) == [
        "position",
        "turn",
        "over",
        "players",
        "moves",
        "depth",
        "win_chance_with_advice",
    ]
    assert (racing["turn"], list(racing["moves"][0])[:2]) == ("Cy", ["move", "ev"])
    assert sum(player["win_chance"] for player in racing["players"]) == pytest.approx(1)
    assert (over["over"], over["moves"]) == (True, [])
    assert Path("a").read_text() == record("bb;r1")


def test_a_figure_that_rounds_to_nothing_has_no_minus(cli):
    table = cli("advise", "2:p,r,b 3:y,g 14:k 16:w", "--depth", 0, "--all").out
    assert re.search(r"bet yellow +\+0\.00 ", table)


def test_tables_show_names_as_text(cli):
    name = write(record("bb;r1;w", players="[/x], [b]李明"))
    for command in ("advise", "review"):
        assert "[b]李明" in cli(command, name).out


def test_review_as_json(cli):
    (review,) = cli("review", write(record("bp;coins Bo 4;r1")), "--json").objects
    assert [(move["number"], move["move"]) for move in review["moves"]] == [
        (1, "bet purple"), (3, "roll red 1"),
    ]  # fmt: skip
    assert review["players"][0]["cost"] == review["moves"][0]["cost"] > 0


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["odds", "2:red"], "leaves out"),
        (["advise", "missing\x1b.camel"], "missing\\x1b.camel: no such file"),
        (["advise", "."], ".: "),
        (["advise", "x", "--think", "nan"], "--think"),
        (["arena", "roller"], "2 to 8"),
        (["arena", "roller", "genius"], "no bot 'genius'"),
        (["arena", "roller", "gone.py:play"], "no file gone.py"),
        (["thumb"], "takes a position"),
        (["plain", "--n-players", "9"], "from 2 to 8"),
        (["plain", "--n-players", "2", "--id", "2"], "--id"),
        (["plain", "--edition", "1", "--setup", OPENING], "first edition"),
        (["games", "--export", "1"], "no game 1"),
        (["--edition", "1", "odds", OPENING], "does not apply"),
        (["dance"], "'camel-tui --help' lists them"),
        (["advice"], "did you mean 'camel-tui advise'?"),
        ([DATA / "version_1.camel"], "did you mean 'camel-tui --save-file "),
        (["plain", "--setup", DATA / "version_1.camel"], "a whole game, not a position"),
        (["advise", OPENING, "--depth", "13"], "from 0 to 12"),
        ([], "needs a terminal"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(cli, arguments, why):
    assert cli(*arguments).refused(why)


def test_a_file_past_the_limit_is_refused(cli):
    assert cli("advise", write(record() + "#" * 2**20)).refused("1 MB")


def help_for(*command):
    with pytest.raises(SystemExit, match="0"), redirect_stdout(text := io.StringIO()):
        parse_arguments([*command, "--help"])
    return text.getvalue()


def test_the_manual_has_every_command():
    assert sorted(re.findall(r"^  ([a-z]+)  ", help_for(), re.MULTILINE)) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_flag_and_the_help_a_sound_example(command):
    text = help_for(command)
    assert {flag for flag in re.findall("--[-a-z]+", text) if flag not in MANUAL} == set()
    example = shlex.split(text.partition("example:\n  camel-tui ")[2])
    assert parse_arguments(example).command == command


def test_the_version(cli, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli("--version")
    assert capsys.readouterr().out == f"camel-tui {__version__}\n"


def test_plain_answers_every_line_with_one_object(cli):
    lines = f"# hi\nplayers A, B\nbb\nsetup {OPENING}\n\nbb\nfly\nprint\nhelp\noptimal\nquit\nbg\n"
    run = cli("plain", "--json", "--think", 0, stdin=lines.encode().replace(b"fly", b"\xff"))
    assert (run.code, len(run.objects)) == (0, 11)
    assert [i for i, answer in enumerate(run.objects) if "error" in answer] == [2, 6]
    assert [i for i, answer in enumerate(run.objects) if "moves" in answer] == [9]
    assert run.objects[5]["players"] == [{"name": "A", "coins": 3}, {"name": "B", "coins": 3}]
    assert game_to_resume() is None


def test_plain_for_people(cli):
    run = cli(*PLAIN, "--id", 0, "--think", 0, stdin="optimal\nbb\nwr\n+2\nk1\nprint\nroll\n")
    for text in [
        " 1. bet blue       +1.60",
        "Error: there are camels on tile 2",
        "Player 2 rolls black 1: black goes to 13",
        "Winner pile: Player 1 ?",
        "4. Player 0 rolls",
    ]:
        assert text in run.out
    assert run.out.isascii()


def test_plain_resumes_its_file_with_redo(cli):
    cli(*PLAIN, "--save-file", "game.camel", stdin="bb\nr1\nundo\n")
    cli(*PLAIN, "--save-file", "game.camel", stdin="redo\n")
    assert cli("plain", "--edition", 1, "--save-file", "game.camel").code == 0
    assert saved(Path("game.camel")) == state("bb;r1", NUMBERED)


def test_plain_takes_the_old_solvers_files(cli):
    run = cli("plain", "--json", "--save-file", DATA / "old_solver_save.json", stdin="bet green\n")
    assert run.objects[0]["turn"] == "Player 1"
    assert "seat 0" in run.err


def test_plain_keeps_off_a_damaged_or_open_save(cli):
    name = write(record("bb;oops;bg"))
    assert cli("plain", "--save-file", name, stdin="r1\n").refused("line 4")
    run = cli("plain", "--json", "--recover", "--save-file", name, stdin="r1\n")
    assert run.objects[0]["turn"] == "Cy"
    assert Path(name).read_text() == record("bb;oops;bg")
    session = open_game(Path(write(record(), "open.camel")))
    assert cli("plain", "--save-file", session.file.path).refused("open in")


def test_plain_says_when_a_move_is_not_saved(cli, monkeypatch):
    monkeypatch.setattr(os, "fsync", disk_full)
    run = cli(*PLAIN, "--json", stdin="bb\n")
    assert run.objects[0]["saved"] is False
    assert "not saved: no space" in run.err
    assert read(run.err[run.err.index("# This game") :]).state == state("bb", NUMBERED)


def test_plain_prints_a_game_that_it_could_not_save(cli, monkeypatch):
    monkeypatch.setattr(os, "fsync", disk_full)
    out = cli(*PLAIN, stdin="bb\nr2\nquit\n").out
    assert read(out[out.index("# This game") :]).state == state("bb;r2", NUMBERED)


def test_plain_saves_a_note_and_throws_a_start(cli):
    lines = "players A, B\nsetup random\nbb\n# note\nexit\nbg\n"
    cli("plain", "--edition", 1, "--save-file", "game.camel", stdin=lines)
    assert Path("game.camel").read_text().endswith("edition:1\nA: bet blue\n# note\n")


def test_games_lists_exports_and_deletes(cli, home):
    cli(*PLAIN, stdin="bb\nr1\nu\n")
    assert str(home) in cli("games").out
    assert cli("games", "--json").objects[0]["games"][0]["state"] == "Leg 1, Player 1 to move"
    assert cli("games", "--export", 1).out.endswith("Player 0: bet blue\n")
    cli("games", "--delete", 1, stdin="n\n")
    assert "bet blue" in cli("games", "--review", 1).out
    cli("games", "--delete", 1, stdin="y\n")
    assert "no saved games" in cli("games").out


def test_games_resumes_on_the_dashboard(cli, monkeypatch):
    cli(*PLAIN, stdin="bb\n")
    assert cli("games", "--resume", 1).refused("needs a terminal")
    monkeypatch.setattr(games, "require_terminal", lambda _: None)
    monkeypatch.setattr(dashboard, "CamelApp", lambda found, *_: found)
    monkeypatch.setattr(dashboard, "run_app", (opened := []).append)
    cli("games", "--resume", 1)
    assert read(opened[0].game.text).state == state("bb", NUMBERED)
    assert cli("games", "--delete", 1, "--yes").refused("open in")
    opened[0].close()
    assert cli("games", "--delete", 1, "--yes").err == "Deleted.\n"


def test_bench_leaves_the_dashboard_out_without_a_pseudo_terminal(cli, monkeypatch):
    monkeypatch.setattr("camel_tui.lab.bench.seconds_each", lambda job: 1.0)
    monkeypatch.delattr(os, "openpty", raising=False)
    run = cli("bench", "--json")
    assert (run.code, "no pseudo-terminal" in run.err) == (0, True)
    assert list(run.objects[0]) == ["seconds"]


def test_one_of_a_thing_is_not_plural(cli):
    out = cli(*PLAIN, stdin="coins 0 1\nr1\nprint\n").out
    assert "Player 0: 1 coin, 1 pyramid ticket\nPlayer 1: 3 coins" in out


def test_the_arena_checks_its_forecasts(cli, no_workers):
    command = "arena", "roller", "leader", "--games", 1, "--calibration", "--json"
    rows = cli(*command).objects[0]["calibration"]
    total = sum(row["forecasts"] for row in rows)
    for share in ("said", "won"):  # each forecast is of one of two players
        assert sum(row["forecasts"] * row[share] for row in rows) == pytest.approx(total / 2)
