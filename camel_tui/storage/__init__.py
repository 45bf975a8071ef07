"""A game's history with undo, and what is kept on disk: saves and settings."""
