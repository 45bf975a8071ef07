"""Engine work, and the thread that does it. A job imports the engine only once it runs there."""
