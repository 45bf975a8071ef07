"""Where puzzles come from, and when each comes back."""

from collections import Counter
from itertools import product

import pytest

from camel_tui.analysis.ideas import IDEAS
from camel_tui.analysis.judge import Ruling
from camel_tui.coach import posing
from camel_tui.coach.practice import MISS_RETURNS_AFTER, RESTS, Answer, Practice
from camel_tui.coach.puzzles import GRADES, KINDS, MINE, THUMB, Puzzle, encode, kind_of, shipped
from camel_tui.coach.thumb import pick
from camel_tui.expert.search import Verdict
from camel_tui.lab import mining
from camel_tui.notation.moves import parse_move
from camel_tui.notation.sharing import parse_share
from camel_tui.rules.moves import Bet, Throw
from camel_tui.rules.play import legal_moves
from camel_tui.storage.record import load_practice, record_answer
from camel_tui.storage.settings import settings
from tests.support import ANN_ERRS, save_game

pytestmark = pytest.mark.usefixtures("reviews_here")

DAY = 86_400
PUZZLES = [Puzzle(f"{g} {n}", [], "bet", g, 2) for n, g in product(range(9), GRADES)]


def next_up(practice, now=0, puzzles=PUZZLES):
    return [puzzle.share for puzzle in practice.line_up(puzzles, now)]


def answer_next(practice, solved):
    practice.note(Answer(share := next_up(practice)[0], 0, solved))
    return share


def listed(cli, *flags):
    return cli("puzzles", "--json", *flags).objects[0]["puzzles"]


def own(cli):
    return listed(cli, "--only", "mine")


def test_a_missed_puzzle_comes_back_after_a_few_others_or_a_few_minutes():
    practice = Practice([])
    missed = answer_next(practice, False)
    assert next_up(practice, RESTS[0]).index(missed) == 0
    later = [answer_next(practice, True) for _ in range(MISS_RETURNS_AFTER + 1)]
    assert later.index(missed) == MISS_RETURNS_AFTER


def test_a_solved_puzzle_rests_ever_longer_until_it_is_missed():
    practice, day, rests = Practice([]), 0, []
    for solved in (False, True, True, True, False, True):
        practice.note(Answer("hard 8", day * DAY, solved))
        rests.append(
            next(n for n in range(99) if "hard 8" in next_up(practice, (day + n) * DAY)[:9])
        )
        day += rests[-1]
    assert rests == [0, 1, 3, 9, 0, 1]


def test_solving_a_puzzle_before_it_is_due_earns_no_longer_rest():
    practice = Practice([Answer("hard 8", 0, True)] * 3)
    assert [next_up(practice, n * DAY).index("hard 8") for n in (8, 9)] == [len(PUZZLES) - 1, 0]


def test_new_puzzles_get_harder_with_success_and_easier_with_misses():
    practice = Practice([])
    grades = [answer_next(practice, n < 10).split()[0] for n in range(12)]
    assert grades == ["easy"] * 5 + ["medium"] * 5 + ["hard", "medium"]


def test_my_own_mistakes_come_first_and_once_each():
    mistake = Puzzle("own", [], "bet", MINE, 2)
    assert next_up(Practice([]), 0, [*PUZZLES, mistake, mistake])[:2] == ["own", "easy 0"]


def test_a_mistake_in_a_saved_game_is_a_puzzle_that_the_advice_agrees_with(cli):
    path = save_game("game", f"me Ann;{ANN_ERRS}")
    puzzle = next(it for it in own(cli) if it["move"] == 2)
    assert (puzzle["source"], listed(cli)[0]["grade"]) == (str(path), "mine")
    (advice,) = cli("advise", puzzle["share"], "--depth", puzzle["depth"], "--json").objects
    assert advice["moves"][0]["move"] == puzzle["answers"][0]
    assert "bet yellow" not in puzzle["answers"]
    path.unlink()
    assert own(cli) == []


def test_only_my_mistakes_count_and_none_shows_a_card_that_i_may_not_see(cli):
    def movers():
        return {parse_share(it["share"]).mover.name for it in own(cli)}

    save_game("game", "wy;by")  # two friends, and the race is on
    assert movers() == set()
    save_game("game", "wy;by;r1")
    assert movers() == set()  # nothing says which of them I am
    mine = save_game("mine", "me bo", "Cy, bo")
    assert movers() == {"Bo"}
    mine.unlink()
    save_game("game", "bot Ann random;wy;by;r1")
    assert movers() == {"Bo"}
    save_game("game", "me Bo;wy;by")
    assert [parse_share(it["share"]).cards[0].racer for it in own(cli)] == [None]


def test_my_puzzles_from_one_game_differ_in_their_ideas(cli):
    save_game("game", "me Ann;by;+2;by;+4;bp;+2;bp;+4;-14;+2;wy")
    ideas = [it["idea"] for it in own(cli)]
    assert len(set(ideas)) == len(ideas) > 1


def test_a_set_drills_one_idea(cli):
    assert {it["idea"] for it in listed(cli, "--only", "Busy-tile")} == {"busy tile"}
    assert {it.idea for it in shipped()} - {None} == set(IDEAS)
    assert cli("puzzles", "--only", "busy").refused("busy tile")


def test_the_record_outlasts_a_restart(cli):
    first, second = (Puzzle(**it) for it in listed(cli, "--count", 2))
    record_answer(practice := load_practice(pytest.fail), first, True, pytest.fail)
    record_answer(practice, second, False, pytest.fail)
    shares = [it["share"] for it in listed(cli)]
    assert (first.share in shares, shares.index(second.share)) == (False, MISS_RETURNS_AFTER)


def test_the_rule_of_thumb_joins_in_for_those_who_have_drilled_it(cli):
    assert THUMB not in [it["kind"] for it in listed(cli)]
    settings.drill = settings.drill._replace(asked=3)
    assert [n for n, it in enumerate(listed(cli)) if it["kind"] == THUMB] == [7, 15]


def test_the_shipped_puzzles_are_legal_and_of_every_kind_and_grade():
    for puzzle in shipped():
        view = puzzle.view
        if puzzle.kind == THUMB:
            assert puzzle.answers == [pick(view.position)]
        else:
            moves = [parse_move(answer, view.names) for answer in puzzle.answers]
            assert set(moves) < set(legal_moves(view))
            assert kind_of(moves[0]) == puzzle.kind
    counts = Counter(label for it in shipped() for label in (it.kind, it.grade))
    assert min(counts[label] for label in (*KINDS.values(), THUMB, *GRADES)) >= 20
    assert len({it.share for it in shipped()}) == len(shipped()) >= 250


def test_the_judge_agrees_with_the_shipped_answers():
    """If this fails after a change to the search or the weights, renew them with `mine --keep`."""
    for puzzle in [it for it in shipped() if it.kind != THUMB][::60]:
        assert posing.solved(puzzle.share, puzzle.grade).answers == puzzle.answers


def test_mining_anew_keeps_the_shipped_puzzles_with_todays_answers(cli, tmp_path, monkeypatch):
    right = mining.renewed(next(it for it in shipped() if (it.kind, it.grade) == ("bet", "easy")))
    outdated = right._replace(answers=["winner"], kind="card", grade="hard")
    monkeypatch.setattr("camel_tui.cli.mine.shipped", lambda: [outdated])
    monkeypatch.setattr("camel_tui.cli.mine.mine", lambda *_: [[right]])
    assert cli("mine", "set.jsonl", "--keep", "--json").objects[0]["puzzles"] == 1
    monkeypatch.setattr("camel_tui.cli.mine.mine", lambda *_: [[]])
    cli("mine", "set.jsonl", "--keep")
    assert (tmp_path / "set.jsonl").read_bytes().endswith(encode([right], {}).removeprefix(b"{}"))


def test_only_a_clear_answer_is_mined():
    def answers(*costs, chance=0.5):
        moves = [Bet("red"), Bet("blue"), Throw()]
        verdicts = [Verdict(move, chance, [], 0, (), None, 0) for move in moves]
        return mining.clear_answers(Ruling(verdicts, dict(zip(moves, costs, strict=True)), 1))

    assert answers(0, 2, 2) == [Bet("red")]
    assert answers(0, 0.1, 2) == [Bet("red"), Bet("blue")]
    assert answers(0, 0.5, 2) == answers(0, 2, 0) == answers(0, 2, 2, chance=0.05) == []


def test_mining_is_repeatable_and_its_harder_puzzles_are_not_the_top_ev(cli, tmp_path):
    (report,) = cli("mine", "set.jsonl", "--games", 1, "--each", 1, "--json").objects
    (found,) = mining.mine(1, 1, 1)
    written = (tmp_path / "set.jsonl").read_bytes().splitlines()[1:]
    assert sorted(written) == sorted(encode(found, {}).splitlines()[1:])
    assert report["puzzles"] == len(found) > 0
    assert cli("mine", "nowhere/set.jsonl").refused("cannot be written")
    for grade in GRADES:
        (puzzle,) = listed(cli, "--only", grade, "--count", 1)
        (advice,) = cli("advise", puzzle["share"], "--think", 0, "--json").objects
        assert (advice["moves"][0]["move"] in puzzle["answers"]) == (grade == "easy")
