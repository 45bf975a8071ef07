"""Widgets draw what they are given, and change no game."""
