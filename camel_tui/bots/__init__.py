"""Computer players, the arena in which they meet, and the expert's training."""
