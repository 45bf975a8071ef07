"""How people play. A `Style` is what we believe of somebody's habits.

`habits` says what each habit does, `options` what the mover can choose from, and `choice` how
likely they are to choose each. `inference` works backwards, from a move to the habits.

The other modules do not load the engine: `memory` carries a style from one game to the next,
`words` describes it, and `cast` has the bots' styles.
"""
