"""`camel-tui rules`"""

from argparse import Namespace

from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import print_json
from camel_tui.notation.rulebook import rulebook, rulebook_lines


def run(arguments: Namespace) -> None:
    edition = edition_of(arguments)
    if not arguments.json:
        print("\n".join(rulebook_lines(edition)))
        return
    rules = [
        {"chapter": chapter, "heading": rule.heading, "text": rule.text}
        for chapter, its_rules in rulebook(edition).items()
        for rule in its_rules
    ]
    print_json({"edition": edition.number, "rules": rules})
