"""The language at a glance, for the help screen and the plain prompt."""

from camel_tui.notation.synonyms import BOX_TERMS
from camel_tui.rules.editions import Edition

EXAMPLES = {Edition.FIRST: "1:b,g 2:w,o 3:y", Edition.SECOND: "2:p,r,b 3:y,g 14:k 16:w"}
"""A start for each edition."""

LETTERS_NOTE = "A colour can be its first letter, and black is k."

ODDS_NOTE = (
    "Leg odds are exact. Race odds count the boosters on the track until the leg ends, and assume "
    "no new ones. A move's ev is the coins that it brings if the rest of the leg were only rolls."
)

LANGUAGE = {
    "Moves": [
        ("roll red 2, r2", "what the die shows (the grey one: k1, w3); 'roll' alone throws it"),
        ("bet purple, bp", "take a leg ticket"),
        ("boost 7 +, +7, -7", "lay or move a booster; also 'oasis 7', 'mirage 7'"),
        ("ally Bo", "ally with a player"),
        ("winner red, wr, lr", "play a card; 'w' or 'l' alone if you did not see its colour"),
        ("Bo: bet red", "any move, by a named player"),
        ("reveal winner red blue", "after the race, that pile's unknown cards in order"),
    ],
    "Mistakes": [
        ("undo, u, redo", "as far back as you like"),
        ("change 12 bet red", "replace move 12; the later ones replay"),
        ("insert 12 r2, delete 12", "add a move before move 12, or take it out"),
        ("redeal", "after such a fix, deal the later moves out in turn order"),
    ],
    "Match the table": [
        ("setup 3:red,blue 5:+ …", "camels (bottom first), boosters, and rolled:red,grey"),
        ("coins Bo 12, turn Bo", "also: leg 3, me Bo, allies on, allies off, bot Bo expert"),
        ("style Bo casual", "what to expect of Bo; also sharp, expert or unknown"),
        ("tickets Bo, blue 5", "all of Bo's leg tickets; 'pyramid Bo 2' for pyramid tickets"),
        ("owner 7 Bo", "whose booster lies on tile 7"),
        ("partners Ann, Bo", "who is allied; one name alone ends an alliance"),
        ("pile winner Ann red, Bo ?", "a whole pile of cards, in the order played"),
    ],
    "The box's words, which work too": list(BOX_TERMS.items()),
}
