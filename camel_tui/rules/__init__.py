"""The rules of Camel Up, as immutable values and plain functions."""
