"""The expert: a learned model of who will win, and a search that asks it.

`features` describes a table, and `model` turns that into a forecast. `lookahead` tries one move,
`lines` follows the likely moves after it, and `proof` looks for a forced win. `search` uses them
all to rank the moves. `observing` reads the players' styles. `lab/training` makes the `weights`.
"""
