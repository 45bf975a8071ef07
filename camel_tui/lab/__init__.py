"""What makes and measures the product: training, mining puzzles, fitting the crib, and timing.

Nothing here runs while someone plays. The commands that use it are in `cli`.
"""
