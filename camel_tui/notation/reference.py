"""Examples and notes that the dashboard and the plain prompt both show."""

from camel_tui.rules.editions import Edition

EXAMPLES = {Edition.FIRST: "1:b,g 2:w,o 3:y", Edition.SECOND: "2:p,r,b 3:y,g 14:k 16:w"}
"""A start for each edition."""

LETTERS_NOTE = "A colour can be its first letter, and black is k."

ODDS_NOTE = (
    "Leg odds are exact. Race odds count the boosters on the track until the leg ends, and assume "
    "no new ones. A move's ev is the coins that it brings if the rest of the leg were only rolls."
)
