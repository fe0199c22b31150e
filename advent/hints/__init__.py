"""Hints from the position of a game in progress."""
