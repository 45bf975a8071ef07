"""What makes and measures the product: training, mining puzzles, the crib's fit, rollouts, timing.

Nothing here runs while someone plays. The commands that use it are in `cli`.
"""
