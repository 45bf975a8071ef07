"""Examples and notes that the dashboard and the plain prompt both show."""

from camel_tui.rules.editions import Edition

EXAMPLES = {Edition.FIRST: "1:b,g 2:w,o 3:y", Edition.SECOND: "2:p,r,b 3:y,g 14:k 16:w"}
"""A start for each edition."""

LETTERS_NOTE = "A colour can be its first letter, and black is k."

COLUMNS_NOTE = "ev +1.6: earns 1.6 coins on average. cost 0.2: 0.2 coins worse than the best"

ODDS_NOTE = (
    "Leg odds are exact. Race odds assume that no more boosters are laid. A move's ev, or "
    "expected value, is the coins that it earns on average: +1.00 for a roll."
)
