"""What moves are worth: their `ev`, the expert's choice, and reviews.

This package works from a `View`, so it cannot see a card that the viewer may not know.
"""
