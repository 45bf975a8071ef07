"""The expert: a learned model of who will win, and a search that asks it.

`features` describes a table, `model` turns that into a forecast, `lookahead` tries each move,
`search` follows the likely lines and `proof` the forced ones. `lab.training` makes the weights.
"""
