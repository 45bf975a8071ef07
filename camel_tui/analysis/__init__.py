"""What moves are worth: their `ev`, the expert's choice, and reviews.

Every function here takes a `View`, and so cannot peek.
"""
