"""Text to values and back: positions, the lines of a game, and the old solver's files."""
