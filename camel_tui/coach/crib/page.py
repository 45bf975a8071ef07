"""The crib as it is printed."""

import textwrap

from camel_tui.coach.crib.maxims import TERMS, Crib, maxims_of
from camel_tui.rules.editions import Edition

HOW = "Follow the first that applies"
_WIDTH, _MARGIN = 74, 17


def page(edition: Edition, crib: Crib) -> tuple[dict[str, str], dict[str, str]]:
    """The terms and the maxims, by name."""
    fill = crib.thresholds._asdict()
    terms = {name: text.format(**fill) for name, text in TERMS.items()}
    return terms, {it.name: it.text.format(**fill) for it in maxims_of(edition)}


def sections(edition: Edition, crib: Crib) -> dict[str, list[tuple[str, str]]]:
    """Under each heading, lines of a label in the margin and some text."""
    terms, maxims = page(edition, crib)
    numbered = {
        f"{number:>2}. {name.capitalize()}": text
        for number, (name, text) in enumerate(maxims.items(), start=1)
    }
    return {"Count": _rows({f"    {k}": it for k, it in terms.items()}), HOW: _rows(numbered)}


def page_lines(edition: Edition, crib: Crib) -> list[str]:
    lines = [f"Camel Up, {edition}: a crib"]
    for heading, rows in sections(edition, crib).items():
        lines += ["", heading, *(label + text for label, text in rows)]
    return lines


def _rows(entries: dict[str, str]) -> list[tuple[str, str]]:
    return [
        (("" if number else label).ljust(_MARGIN), line)
        for label, text in entries.items()
        for number, line in enumerate(textwrap.wrap(text, _WIDTH - _MARGIN, break_on_hyphens=False))
    ]
