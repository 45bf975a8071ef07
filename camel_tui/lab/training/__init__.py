"""Trains the expert's weights. In each of several `rounds`, it plays `games`, `selfplay` makes
examples from them, and the model is `fit` to those."""
