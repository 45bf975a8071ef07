"""What helps a player get better: the rule of thumb, and its drill."""
