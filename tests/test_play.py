"""A game on the computer, at the plain prompt and in the core."""

from pathlib import Path

import pytest

from camel_tui.coach.guide import next_tip
from camel_tui.errors import CamelError
from camel_tui.game import Role, Setup, read_game
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Throw
from camel_tui.rules.play import legal_moves
from camel_tui.storage.settings import last_players
from camel_tui.ui.app import GUIDED_GAME
from tests.support import Typist, game, saved, write_settings
from tests.test_secrets import attempt

SAVE = Path("game.camel")


@pytest.fixture
def play(cli):
    def run(seats, lines="", *flags):
        arguments = "--plain", "--json", "--seed", 7, "--save-file", SAVE, *flags
        return cli("play", *seats.split(), *arguments, stdin=lines.replace(";", "\n"))

    return run


def refereed(seats):
    return Typist(Setup(seed="7").seating(seats.split()).start(), Role.HOST)


def test_each_line_gets_one_answer_once_the_bots_have_replied(play):
    first, refused, card = play("leader Ann LEADER", "bet red;roll red 1;wr").objects
    assert [it.partition(":")[0] for it in first["played"]] == [
        *("Leader", "Ann", "Leader 2", "Leader")
    ]
    assert (first["played"][1], first["turn"]) == ("Ann: bet red", "Ann")
    assert refused == {"error": "the app throws the dice in this game: type 'roll'"}
    assert card["played"][0] == "Ann: winner red"


def test_a_whole_game_is_fixed_by_its_seed(play):
    answers = play("Ann Bo roller", "wr;lr;" + "roll;" * 60).objects
    assert answers[0]["played"] == ["Ann: winner"]
    assert answers[-1] == {"error": "the race is over"}
    assert saved(SAVE).settled
    text = SAVE.read_text()
    SAVE.unlink()
    assert play("Ann Bo roller", "wr;lr;" + "roll;" * 60).objects == answers
    assert SAVE.read_text() == text


def test_undo_gives_the_same_die_again_even_after_a_restart(play):
    first, undone, again = play("Ann roller", "roll;undo;roll").objects
    assert (first, undone["played"]) == (again, [])
    assert play("", "undo;roll", "--seed", 8).objects[1] == first


def test_the_bots_opening_moves_are_not_for_undoing(play):
    assert play("roller Ann", "undo").objects == [{"error": "there is nothing to undo"}]


@pytest.mark.parametrize("seats", ["Ann leader", "Ann Bo"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [("w", "say which card"), ("lr", "already played that card"), ("1: bb", "Ann's turn")],
)
def test_people_move_in_turn_with_cards_that_they_hold(play, seats, line, cause):
    lines = f"wr;{'bb;' * (seats == 'Ann Bo')}{line};hand"
    *_, refused, hand = play(seats, lines).objects
    assert cause in refused["error"]
    assert hand["hand"] == ["blue", "green", "yellow", "purple"]


def test_a_preview_does_not_tell_friends_which_card_is_gone():
    played = refereed("Ann Bo")
    played.enter_all(["wr", "bb"])
    assert played.preview("lr") == played.preview("lg") == "Ann plays a card on the loser pile"
    assert [*played.preview_all(["lr"])] == [*played.preview_all(["lg"])]
    played.keyboard.wants_advice = True
    own = played.keyboard.hand()
    assert (played.view.cards[0].racer, own.view.cards[0].racer) == (None, "red")


def test_nothing_sees_a_die_before_it_is_thrown():
    """Games that differ only in their seed look the same until a die is really thrown."""

    def shown(seed):
        start = game().view.position
        setup = Setup(("Ann", "Bo"), position=start, seed=seed, takebacks=True)
        played = Typist(setup.start(), Role.HOST)
        played.enter("bb")
        for line in ("roll", "insert 1 roll", "change 1 roll", "setup random"):
            yield attempt(played.preview, line)
        yield attempt(played.preview_all, ["roll"] * 5 + ["bb", "+4", "+5", "+6"])
        yield played.view, played.keyboard.hand().view, played.export(), played.share()
        played.keyboard.begin_what_if(lambda: None)
        played.keyboard.game.dice.chance.seed(1)
        yield played.enter_all(["roll"] * 5)

    assert list(shown("1")) == list(shown("2")) == list(shown("preview"))


@pytest.mark.parametrize(("people", "line"), [("A B C D E", "off"), ("A B C D E F", "on")])
def test_allies_follow_the_rulebook_and_the_save_says_so(play, people, line):
    play(people)
    assert f"\nallies {line}\n" in SAVE.read_text()


def test_friends_cannot_go_back_past_a_die_even_after_a_restart(play):
    answers = play("Ann Bo roller", "bb;undo;bb;bg;undo").objects  # the bot rolls after Bo's bet
    assert ["error" in it for it in answers] == [False] * 4 + [True]
    assert "once a die has been thrown" in play("", "undo").objects[0]["error"]
    assert not read_game(SAVE.read_bytes(), "").taken_back


@pytest.mark.parametrize("line", ["coins Bo 99", "turn Cy", "me Ann", "delete 1", "insert 1 bb"])
def test_friends_at_one_keyboard_cannot_change_the_table_by_hand(play, line):
    play("Ann Bo Cy", "wr;roll")
    before = SAVE.read_text()
    assert "error" in play("", line).objects[0]
    assert SAVE.read_text() == before


def test_a_friend_who_leaves_does_not_make_a_die_undoable(play):
    lines = "roll;roll;bot Bo leader;coins Ann 9;undo;undo"
    *_, fixed, handed_back, undone = play("Ann Bo", lines).objects
    assert "takebacks" in fixed["error"] and "once a die" in undone["error"]
    assert "error" not in handed_back


def test_pasted_lines_cannot_try_a_die_out():
    with pytest.raises(CamelError, match="line 2: among friends"):
        refereed("Ann Bo").enter_all(["roll", "+5"])


@pytest.mark.parametrize(("seats", "flags"), [("Ann Bo", ["--takebacks"]), ("Ann leader", [])])
@pytest.mark.parametrize("lines", ["roll;undo", "bb;coins Ann 9", "bb;change 1 bg"])
def test_whoever_may_take_back_has_the_game_marked(play, seats, flags, lines):
    assert "error" not in play(seats, lines, *flags).objects[-1]
    assert read_game(SAVE.read_bytes(), "").taken_back


def test_with_no_names_the_prompt_asks(play):
    needs, began = play("", "help;players Ann, roller", "--edition", 1).objects
    assert (needs, began["turn"]) == ({"needs": "players"}, "Ann")
    assert (saved(SAVE).players[1].bot, saved(SAVE).position.edition.number) == ("roller", 1)


def test_bad_seats_and_seeds_are_refused(play):
    assert play("Ann").refused("2 to 8 players, not 1")
    assert play("Ann ann").refused("two players are called")
    assert play("Ann Bo", "", "--seed", "a b").refused("a seed is")
    assert not SAVE.exists()
    with pytest.raises(CamelError, match="not 9"):
        refereed("easy " * 9)


def test_the_rules(cli):
    assert "spectator tile" in " ".join(cli("rules").out.split())
    (first,) = cli("rules", "--edition", 1, "--json").objects
    assert "Ally" not in [rule["heading"] for rule in first["rules"]]


def test_the_guided_game_has_room_for_all_five_actions_in_its_first_leg():
    for seed in range(5):
        played, taught = Typist(GUIDED_GAME.with_dice(str(seed)).start(), Role.HOST), []
        for kind in (Throw, Bet, Boost, PlayCard, Ally):
            taught.append((played.view.leg, next_tip(played.view, played.steps).action))
            played.enter(
                played.line_for(next(m for m in legal_moves(played.view) if type(m) is kind))
            )
            played.play_bot(played.bot_turn())
        assert taught == [(1, action) for action in range(5)]


@pytest.mark.parametrize("kept", [[], {"seats": 3}, {"seats": [["A", "none"], ["a", "none"]]}])
def test_damaged_memories_of_players_are_ignored(kept):
    write_settings({"last players at a table": kept})
    assert last_players(on_computer=False) is None
