"""Computer players, and the arena in which they meet."""
