"""What has just happened, in words to read aloud to a four-year-old."""

from camel_tui.karuba.game import PIRATE_STEPS, TREASURES_TO_WIN, Game

_ENDINGS = {
    "win": "You win! You found all three treasures, and the pirates sail home.",
    "pirates": "The pirates have landed! They win this time. Shall we play again?",
    "blocked": "Every road is closed, and night is falling. Shall we play again?",
    "undecided": "That was the last tile, and nobody has won. Shall we play again?",
}


def story(game: Game) -> str:
    if game.ending:
        return _ENDINGS[game.ending]
    if not game.drawn:
        return "Find three treasures before the pirates land! Which tile did you turn over?"
    treasures, roads, pirates = game.progress
    still_open = "Only one road is still open!" if roads == 1 else f"{roads} roads are open."
    match game.drawn[-1]:
        case "treasure":
            return f"A treasure! {TREASURES_TO_WIN - treasures} more to find. {still_open}"
        case "tiger":
            return f"Grrr, a tiger! It closes a road. {still_open}"
        case "road":
            return "A road. On we go, into the jungle!"
        case "fork":
            return f"A fork, so there is one more way to go! {still_open}"
        case "crossroads":
            return f"A crossroads, so there are two more ways to go! {still_open}"
    left = PIRATE_STEPS - pirates
    distance = "Only one step" if left == 1 else f"{left} steps"
    return f"The pirates sail closer! {distance} to the beach."
