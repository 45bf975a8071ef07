"""Getting to a game: the front door, the forms for a new one, and the saves."""
