"""The model of a player: what it reads from moves, what it remembers, and what it changes."""

import functools
import math
from pathlib import Path

import numpy as np
import pytest

import camel_tui
from camel_tui.bots.arena import Tournament, opening, play_from, play_game
from camel_tui.engine.table import CARD
from camel_tui.expert.acting import play_as
from camel_tui.expert.observing import expected, readings, table_of
from camel_tui.expert.rivals import likely_moves
from camel_tui.expert.search import rank
from camel_tui.expert.weights import evaluator_for
from camel_tui.game import Setup
from camel_tui.notation.lines import format_entry
from camel_tui.notation.positions import format_position
from camel_tui.rivals.cast import CHARACTERS, bot_style, fitting_level
from camel_tui.rivals.habits import spread
from camel_tui.rivals.inference import pooled_with_others, rounded_up_to_expert
from camel_tui.rivals.memory import is_placeholder, remembered
from camel_tui.rivals.words import phrases, tags
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.style import HABITS, NAMED, STRANGER, Style
from camel_tui.storage.saves import games_folder
from tests.support import OPENING, game, read, record, state

BO_ROLLS = "bb;r1;bg;b1;by;g1;bp;y1;br;p1;bb;r1;bg;b1;by;g1;bp;y1;br;p1"


def habit(style, name):
    return style.means[HABITS.index(name)]


@functools.cache
def simulated(*styles, number=0):
    table, dice = opening(Tournament(("",) * len(styles), seed=1), number)
    return play_from(table, [functools.partial(play_as, style) for style in styles], dice)


def test_any_two_habits_are_guessed_apart():
    rows = spread()
    assert rows.mean(axis=1) == pytest.approx(0, abs=1e-9)
    for power in (1, 2):
        assert np.corrcoef(rows**power) == pytest.approx(np.eye(len(rows)), abs=1e-9)


@pytest.mark.parametrize("moves", ["", "bb;w;+7;r2", "allies on;bb;bg;r2;style Bo expert"])
def test_every_legal_move_has_a_chance(moves):
    view = state(moves).seen_by(None)
    (chances,) = likely_moves(evaluator_for(), table_of(view))
    named = sum(isinstance(it.move, PlayCard) for it in rank(view, 1).verdicts)
    assert np.count_nonzero(chances) == len(rank(view, 1).verdicts) - named + 2
    assert chances.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("rolling", 2.5, "to roll"),
        ("leader", 2.5, "backs the leader"),
        ("boosters", 2.2, "s boosters"),
        ("cards", -2.5, "plays a card"),
    ],
)
def test_a_habit_is_read_from_a_game_and_put_in_words(name, value, said):
    odd, usual = Style.of(0, **{name: value}), Style.of(0)
    ours, theirs = readings(simulated(odd, usual)[-1].after)
    assert (habit(ours, name) - habit(theirs, name)) * np.sign(value) > 50
    assert any(said in phrase for phrase in phrases(ours))


@pytest.mark.parametrize("taken_for", [STRANGER, NAMED["expert"]])
def test_experts_are_recognised_whatever_they_take_each_other_for(taken_for):
    def expert(view):
        players = tuple(player._replace(style=taken_for) for player in view.players)
        return rank(view._replace(players=players), 1).verdicts[0].move

    games = (opening(Tournament(("",) * 4, seed=1), number) for number in range(4))
    halfway = [play_from(table, [expert] * 4, dice)[40].after for table, dice in games]
    assert np.mean([habit(style, "foresight") for it in halfway for style in readings(it)]) > 70


def test_an_expert_is_recognised():
    end = play_game(Tournament(("expert", "easy") * 2, 4), 0)[-1].after
    foresight = [habit(style, "foresight") for style in readings(end)]
    assert np.mean(foresight[::2]) > np.mean(foresight[1::2]) + 60


def test_whoever_comes_near_the_expert_is_taken_for_one_by_degrees():
    seen = np.array([Style.of(0.3, foresight=it / 20) for it in range(40)])
    respected = rounded_up_to_expert(seen)
    assert (respected[:15] == seen[:15]).all()
    assert (respected[-5:] == NAMED["expert"]).all()
    assert abs(np.diff(respected, axis=0)).max() < 40


@pytest.mark.parametrize(("doubt", "same"), [(0.3, True), (0, False)])
def test_the_advice_counts_on_no_lapse_of_a_near_expert_unless_it_is_known(doubt, same):
    def verdicts(style):
        view = state("bb;r2", players="Ann, Bo").seen_by(0)
        return rank(view.with_player(1, style=style), 2).verdicts

    assert (verdicts(Style.of(doubt, foresight=1.6)) == verdicts(NAMED["expert"])) == same


def test_a_move_is_read_the_same_whoever_else_is_there():
    assert readings(state("style Bo casual;bb"))[0] == readings(state("style Bo expert;bb"))[0]


def beside(style, *others):
    return Style(*map(tuple, pooled_with_others(np.array([style, *others]))[0].tolist()))


def test_a_stranger_is_expected_to_be_somewhat_like_the_company():
    patient = Style.of(0.5, patience=1.5)
    one, three = (beside(STRANGER, *[patient] * count) for count in (1, 3))
    assert 0 < habit(one, "patience") < habit(three, "patience") < habit(patient, "patience")
    assert min(STRANGER.doubts) > min(one.doubts) > min(three.doubts) > min(patient.doubts)


def test_company_hardly_changes_what_is_well_known():
    keen, shy = Style.of(0.25, cards=1.5), Style.of(0.25, cards=-1.5)
    assert habit(beside(keen, shy, shy, shy), "cards") > 0.75 * habit(keen, "cards")


def test_bots_and_strangers_tell_nothing_of_their_company():
    bot, known = bot_style("hard"), Style.of(0.5, rolling=1)
    assert beside(known, bot, STRANGER) == known and beside(bot, known, known) == bot


@pytest.mark.parametrize("move", ["r1", "bp", "bg", "+12", "w", "l"])
def test_no_one_move_settles_a_reading_or_is_impossible(move):
    table = state(move)
    style = readings(table)[0]
    assert style != STRANGER and min(style.doubts) > 50 and phrases(style) == []
    assert expected(state(), table.past) > 0.008


def test_what_an_onlooker_may_see_adds_up_to_one():
    kinds = ["r1", "bb", "bg", "br", "by", "bp", "+9", "w", "l"]
    before = "bb;r2;+6;w;g1"
    chances = (
        expected(state(before), state(f"{before};{it.replace('r1', 'y1')}").past) for it in kinds
    )
    assert sum(chances) == pytest.approx(1)


def test_the_reading_foresees_better_than_a_stranger_or_a_blind_guess():
    steps = simulated(Style.of(0, rolling=1.5, cards=-2), Style.of(0, leader=1.5, patience=-1.5))
    read_, unread = (
        np.mean([math.log(expected(it.before._replace(**blank), it.after.past)) for it in steps])
        for blank in ({}, {"past": None})
    )
    assert read_ > unread > math.log(1 / 9)


def test_a_mend_or_an_undo_changes_the_reading_with_the_history():
    assert readings(state("bb;r1;undo")) == readings(state("bb"))
    assert readings(state("bb;r1;bg;change 2 by")) == readings(state("bb;by;bg"))
    assert readings(state("bb;r1;bg")) != readings(state("bb;by;bg"))


def test_a_colour_tells_nothing_and_a_bot_is_known():
    assert readings(state("wr;bb")) == readings(state("wp;bb")) == readings(state("w;bb"))
    assert readings(state("bot Bo easy;bb;r1"))[1] == bot_style("easy")


def test_a_style_is_what_to_expect_before_the_moves_whenever_it_is_said():
    assert readings(state("bb;r1;style Bo sharp")) == readings(state("style Bo sharp;bb;r1"))
    said = {word: phrases(style)[:1] for word, style in NAMED.items()}
    assert said == {
        "casual": ["plays by feel"],
        "sharp": ["knows the odds"],
        "expert": ["plays like the expert"],
        "unknown": [],
    }


def at_a_table_of(style, moves=""):
    styles = ";".join(f"style {name}, {style}" for name in ("Bo", "Cy", "Di"))
    return state(f"me Ann;{styles};{moves}").view()


def test_the_chance_to_win_depends_on_who_is_there():
    casual, unknown, expert = (
        rank(at_a_table_of(it), 1).verdicts[0].chance for it in ("casual", "unknown", "expert")
    )
    assert casual > unknown + 0.1 > expert + 0.2 and 0.2 < expert < 0.4


def test_a_card_is_more_urgent_among_people_who_rush_the_piles():
    def urgency(habits):
        view = at_a_table_of(habits, "Bo: bb;Cy: bb;Di: bg")
        leads = {it.move: it.lead for it in rank(view, 2).verdicts}
        others = (lead for move, lead in leads.items() if not isinstance(move, PlayCard))
        return leads[PlayCard("winner", "blue")] - max(others)

    assert urgency("cards 2~0.2, patience -2~0.2") > urgency("cards -2.5~0.2, patience 2~0.2") + 0.3


def test_the_search_expects_only_what_a_rival_would_do():
    view = at_a_table_of("cards -3~0, patience 3~0, foresight -2~0")
    assert not any(
        isinstance(move, PlayCard) for it in rank(view, 2).verdicts for move in it.line[:2]
    )
    assert likely_moves(evaluator_for(), table_of(view._replace(turn=1)))[0, CARD:].sum() < 0.01


def test_a_sharp_players_card_is_more_surely_the_favourite():
    from camel_tui.analysis.cards import card_values

    sharp, casual = (
        card_values(at_a_table_of(it, "setup 4:r,y 5:g,p 8:b 15:k 16:w;Bo: w")).colours[0, 0]
        for it in ("sharp", "casual")
    )
    assert sharp > casual > 0.5


def test_without_me_the_standings_are_an_onlookers():
    def standings(moves):
        played = camel_tui.Game(["Ann", "Bo", "Cy"], OPENING)
        for line in moves.split(";"):
            played.play(line)
        return camel_tui.advise(played, depth=1).win_chances

    assert standings("wb;wp;lp") == standings("wp;wg;lb") == standings("w;w;l")
    assert standings("wb;wp;lp") == pytest.approx(standings("wb;wp;lp;turn Bo"), abs=0.06)


def test_a_view_and_a_shared_line_give_the_games_own_advice(cli):
    Path("game").write_text(record(f"me Ann;{BO_ROLLS};wr;l", players="Ann, Bo"))
    played = camel_tui.Game.load("game")
    assert played.view.history[-3:] == ["Bo: roll purple 1", "Ann: winner red", "Bo: loser"]
    assert camel_tui.advise(played, depth=2) == camel_tui.advise(played.view, depth=2)
    line = cli("study", "game", "--json").objects[0]["share"]
    ours, shared = (cli("advise", it, "--depth", 2, "--json").objects[0] for it in ("game", line))
    assert ours == shared and "roll" in ours["players"][1]["style"][0]


def test_recent_games_count_most_and_each_adds_to_what_is_known():
    keen, shy = Style.of(0.6, rolling=1), Style.of(0.6, rolling=-1)
    assert habit(remembered([keen, shy]), "rolling") > 0 > habit(remembered([shy, keen]), "rolling")
    doubts = [remembered([keen] * games).doubts[0] for games in (0, 1, 2, 5)]
    assert doubts == sorted(set(doubts), reverse=True) and doubts[-1] > 30


def test_placeholders_are_nobody():
    assert all(map(is_placeholder, ["Player 2", "player", "P1", "B", "Guest"]))
    assert not any(map(is_placeholder, ["Bo", "明", "Player of Games"]))


def save_a_game_in_which_bo_only_rolls(name="earlier", players="Ann, Bo"):
    steps = simulated(Style.of(0), Style.of(0, rolling=4))
    moves = ";".join(format_entry(step.entry, ["0", "1"]) for step in steps)
    games_folder().mkdir(parents=True, exist_ok=True)
    text = record(moves, players, format_position(steps[0].before.position))
    (games_folder() / f"{name}.camel").write_text(text)


def styles_at_the_start(cli, opening="players Cy, BO"):
    Path("new").unlink(missing_ok=True)
    lines = f"{opening};setup {OPENING};optimal".replace(";", "\n")
    *_, advice = cli("plain", "--json", "--depth", 1, "--save-file", "new", stdin=lines).objects
    return [player["style"] for player in advice["players"]]


def test_a_new_game_remembers_and_writes_it_into_its_file(cli):
    save_a_game_in_which_bo_only_rolls()
    stranger, bo = styles_at_the_start(cli)
    assert (stranger, bo[0]) == ([], "loves to roll")
    (games_folder() / "earlier.camel").unlink()
    assert cli("advise", "new", "--think", 0, "--json").objects[0]["players"][1]["style"] == bo


def test_it_is_remembered_even_if_nobody_asks_and_is_no_move(cli):
    save_a_game_in_which_bo_only_rolls()
    cli("play", "Bo", "easy", "--json", "--save-file", "new", stdin="bet red\nundo")
    played = read(Path("new").read_text())
    assert habit(played.start.players[0].style, "rolling") > 100 and played.steps == []


def test_what_is_said_stands_and_placeholders_and_files_are_strangers(cli):
    save_a_game_in_which_bo_only_rolls()
    save_a_game_in_which_bo_only_rolls("other", "Player 0, Player 1")
    assert styles_at_the_start(cli, "players Cy, Bo;style Bo unknown") == [[], []]
    assert styles_at_the_start(cli, "players Player 0, Player 1") == [[], []]
    assert readings(game().view) == [STRANGER] * 4


def test_somebody_can_be_forgotten_until_they_play_again(cli):
    save_a_game_in_which_bo_only_rolls()
    assert cli("progress", "--forget", "bo", "--json").objects == [{"forgotten": "bo", "games": 1}]
    assert styles_at_the_start(cli) == [[], []]
    assert cli("progress", "--forget", "Zed").refused("no finished game")
    save_a_game_in_which_bo_only_rolls("later", "Cy, Bo")
    assert styles_at_the_start(cli)[1]


def test_somebody_stays_forgotten_if_a_save_is_renamed_copied_or_added_to(cli):
    save_a_game_in_which_bo_only_rolls()
    cli("progress", "--forget", "Bo")
    renamed = (games_folder() / "earlier.camel").rename(games_folder() / "renamed.camel")
    on_windows = renamed.read_text().replace("\n", "\r\n") + "# a note\r\n"
    renamed.with_stem("copy").write_bytes(on_windows.encode())
    assert styles_at_the_start(cli) == [[], []]


def test_a_record_that_names_only_the_files_still_forgets(cli, home):
    save_a_game_in_which_bo_only_rolls()
    (home / "record").mkdir()
    (home / "record" / "forgotten.jsonl").write_text('\n["bo", ["earlier.camel"]]')
    assert styles_at_the_start(cli) == [[], []]


def test_forgetting_is_refused_if_it_cannot_be_saved(cli, home):
    save_a_game_in_which_bo_only_rolls()
    (home / "record").touch()
    run = cli("progress", "--forget", "Bo")
    assert run.refused("Bo is not forgotten") and not run.out
    (home / "record").unlink()
    assert styles_at_the_start(cli)[1]


def test_bots_have_names_and_characters():
    names = Setup().seating(["Dusty", *["easy"] * 6, "expert"]).names
    assert set(names) == set(CHARACTERS)
    assert len({bot_style("easy", name) for name in names}) == len(names)


def test_a_level_fits_whoever_plays_like_it():
    assert [fitting_level(it) for it in NAMED.values()] == ["easy", "hard", "expert", "easy"]


def test_a_tag_says_what_sets_a_player_apart_at_this_table():
    rollers = [Style.of(0.3, rolling=1 + it / 50) for it in range(5)]
    assert all(phrases(it) == ["likes to roll"] for it in rollers)
    assert tags(rollers) == [[]] * 5
    assert tags([*rollers[:3], Style.of(0.3, rolling=1, boosters=1), Style.of(0.3)]) == [
        *([], [], []),
        ["likes boosters"],
        ["likes rolling least"],
    ]
    assert tags([rollers[0], STRANGER, STRANGER]) == [["likes to roll"], [], []]
