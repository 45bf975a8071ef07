"""The screens. Only this package imports Textual, and it paints before the engine loads."""

import os

# Textual paints only what has changed. At its usual 60 frames a second, a key that follows a paint
# would wait up to two frames for its own.
os.environ.setdefault("TEXTUAL_FPS", "500")
