"""The screens. Only this package imports Textual, and it paints before the engine loads."""

import os

# Raise the frame rate. At Textual's usual 60 a second, a key pressed just after a paint would wait
# up to two frames to show. It costs little, since only what has changed is painted.
os.environ.setdefault("TEXTUAL_FPS", "500")

# Smooth scrolling has the terminal report the mouse in pixels. We have no use for that, and Textual
# divides by zero if the terminal does not know its size in pixels.
os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")
