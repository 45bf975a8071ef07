"""`camel-tui crib`"""

from argparse import Namespace

from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import print_json
from camel_tui.coach.crib.maxims import shipped
from camel_tui.coach.crib.page import page, page_lines


def run(arguments: Namespace) -> None:
    edition = edition_of(arguments)
    if arguments.fit:
        from camel_tui.cli.crib_fit import fitted  # this loads the engine

        crib = fitted(arguments.fit, arguments.games, arguments.seed, arguments.cores)
    else:
        crib = shipped()
    if not arguments.json:
        print("\n".join(page_lines(edition, crib)))
        return
    terms, maxims = page(edition, crib)
    records = crib.records[str(edition.number)]
    print_json(
        {
            "edition": edition.number,
            "terms": [{"name": name, "text": text} for name, text in terms.items()],
            "maxims": [
                {"name": name, "text": text, **records[name]._asdict()}
                for name, text in maxims.items()
            ],
            "thresholds": crib.thresholds._asdict(),
        }
    )
