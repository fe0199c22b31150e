"""Immutable values: what a data file says."""
