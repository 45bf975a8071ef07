"""The screens. Only this package imports Textual, and it paints before the engine loads."""

import os

# Textual paints only what has changed. At its usual 60 frames a second, a key that follows a paint
# would wait up to two frames for its own.
os.environ.setdefault("TEXTUAL_FPS", "500")

# Smooth scrolling has the terminal report the mouse in pixels. We have no use for that, and Textual
# divides by zero if the terminal does not know its size in pixels.
os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")
