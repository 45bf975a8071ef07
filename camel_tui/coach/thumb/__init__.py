"""Rohan Rao's rule of thumb: which camel will most likely win the leg, by mental arithmetic."""
