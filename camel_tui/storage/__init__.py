"""What is kept on disk: saves, settings, and the database of reviews and puzzles."""
