"""Karuba Junior: the deck, its exact odds, and the tracker's save."""
