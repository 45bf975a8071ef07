"""Makes the expert's weights: in each of some `rounds` it plays `games`, `selfplay` draws examples
from them, and the model is `fit` to those."""
