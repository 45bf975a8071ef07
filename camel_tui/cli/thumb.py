"""`camel-tui thumb`"""

from argparse import Namespace

from camel_tui.bots.arena import Tournament, play_games, positions
from camel_tui.cli.output import percent, print_columns, print_json, with_progress
from camel_tui.coach import thumb as rule
from camel_tui.engine import leg_odds
from camel_tui.errors import CamelError
from camel_tui.lab import thumb_proof as proof
from camel_tui.lab import thumb_study as study
from camel_tui.notation.positions import format_position, parse_position
from camel_tui.parallel import process_pool
from camel_tui.rules.position import Position

_STUDY_BOTS = ("steady", "classic", "steady", "greedy")


def run(arguments: Namespace) -> None:
    if bool(arguments.position) == bool(arguments.verify or arguments.fit or arguments.study):
        raise CamelError("thumb takes a position, or else one of --verify, --fit and --study")
    if arguments.verify:
        _verify(arguments.json)
    elif arguments.fit:
        _fit(arguments.json)
    elif arguments.study:
        _study(arguments.study, arguments.seed, arguments.json)
    else:
        _score(parse_position(" ".join(arguments.position)), arguments.json)


def _score(position: Position, as_json: bool) -> None:
    odds, scores, pick = leg_odds(position), rule.scores(position), rule.pick(position)
    chances = dict(zip(position.edition.racers, odds.places[:, 0].tolist(), strict=True))
    exact = max([pick, *chances], key=lambda racer: round(chances[racer], 12))
    if as_json:
        totals = {score.racer: score.total for score in scores}
        print_json({"pick": pick, "exact": exact, "scores": totals, "chances": chances})
        return
    print_columns(
        format_position(position),
        ["camel", "2·tile + 2·under + draft", ">score", ">wins the leg"],
        (
            [racer, working, "–" if total is None else str(total), percent(chances[racer])]
            for racer, total, working in scores
        ),
    )
    print(f"The rule picks {pick}, and the favourite is {exact}.")
    if position.edition.crazies or position.boosters or odds.ends:
        print("The rule ignores crazy camels, boosters and the finish line. The chances do not.")


def _verify(as_json: bool) -> None:
    cases = proof.FRESH + proof.PART_ROLLED
    with process_pool(None) as spread:
        fresh, *partial = with_progress(spread(proof.solve, cases), "Sets of dice", len(cases))
    counts = {
        kind: {
            "right": sum(layouts.right() for layouts in solved),
            "total": sum(len(layouts.favourites) for layouts in solved),
        }
        for kind, solved in {"fresh": [fresh], "partial": partial}.items()
    }
    if as_json:
        print_json(counts)
    else:
        rows = ([kind, f"{n['right']:,}", f"{n['total']:,}"] for kind, n in counts.items())
        print_columns("The rule against the engine", ["layouts", ">right", ">total"], rows)


def _fit(as_json: bool) -> None:
    layouts, candidates = proof.solve(*proof.FRESH), proof.candidate_weights()
    weights = max(with_progress(candidates, "Weights", len(candidates)), key=layouts.right)
    right, total = layouts.right(weights), len(layouts.favourites)
    if as_json:
        print_json({"weights": weights, "right": right, "total": total})
    else:
        formula = "{}·tile + {}·under + {}·draft".format(*weights)
        print(f"{formula} is right on {right:,} of {total:,} fresh layouts.")


def _study(games: int, seed: int, as_json: bool) -> None:
    arena = play_games(Tournament(_STUDY_BOTS, seed), range(games), positions)
    played = list(with_progress(arena, "Games", games))
    fitting, testing = (
        study.Sample([position for game in played[half::2] for position in game]) for half in (0, 1)
    )
    extensions = with_progress(study.extensions(), "Rules", len(study.extensions()))
    found = (study.improve(fitting, extras) for extras in extensions)
    rules = {"original": study.ORIGINAL, "best": max(found, key=lambda r: fitting.judge(r).right)}
    results = {name: testing.judge(terms) for name, terms in rules.items()}
    if as_json:
        figures = {name: {"rule": rules[name], **it._asdict()} for name, it in results.items()}
        print_json({"fitted_on": fitting.size, "tested_on": testing.size, **figures})
        return
    print_columns(
        f"Fitted on {fitting.size:,} positions, and scored on {testing.size:,} from other games",
        ["rule", "weights", ">picks the favourite", ">coins a miss"],
        (
            [name, _spelled(rules[name]), percent(right), f"{cost:.2f}"]
            for name, (right, cost) in results.items()
        ),
    )
    if results["best"].right <= results["original"].right:
        print("Nothing beats the original on the positions that it was not fitted on.")


def _spelled(terms: study.Rule) -> str:
    return ", ".join(f"{term} {weight:+}" for term, weight in terms.items())
