"""What helps a player get better: puzzles, a record of progress, and the rule of thumb."""
