"""How people play. A `Style` is what we believe of somebody's habits.

`habits` says what each one does, `options` what a table has on offer, and `choice` how likely a
player is to take each. `reading` runs that backwards, from a move to the habits. The rest loads no
engine: `memory` carries a style from game to game, `words` describes it, and `cast` has the bots'.
"""
