"""Getting better: reviews, puzzles, progress and the drill."""
