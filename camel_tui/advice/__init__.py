"""What moves are worth: their `ev`, the expert's choice, reviews, and the rule of thumb.

Every function here takes the state as some seat sees it (`State.view`), and so cannot peek.
"""
