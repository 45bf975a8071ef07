"""The screens. Only this package imports Textual, and it paints before the engine loads."""
