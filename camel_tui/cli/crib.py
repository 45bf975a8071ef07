"""`camel-tui crib`"""

from argparse import Namespace

from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import print_json
from camel_tui.coach.crib.maxims import Crib, shipped
from camel_tui.coach.crib.page import page, page_lines
from camel_tui.rules.editions import Edition


def run(arguments: Namespace) -> None:
    edition = edition_of(arguments)
    if arguments.fit:
        from camel_tui.cli.crib_fit import fitted  # this loads the engine

        crib = fitted(arguments.fit, arguments.games, arguments.seed, arguments.cores)
    else:
        crib = shipped()
    if arguments.json:
        print_json(crib_json(edition, crib))
    else:
        print("\n".join(page_lines(edition, crib)))


def crib_json(edition: Edition, crib: Crib) -> dict[str, object]:
    terms, maxims = page(edition, crib)
    records = crib.records[str(edition.number)]
    return {
        "edition": edition.number,
        "terms": [{"name": name, "text": text} for name, text in terms.items()],
        "maxims": [
            {"name": name, "text": text, **records[name]._asdict()} for name, text in maxims.items()
        ],
        "thresholds": crib.thresholds._asdict(),
    }
