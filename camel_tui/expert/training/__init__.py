"""Makes the expert's weights: `rounds` of `selfplay`, each followed by a `fit` to its games."""
