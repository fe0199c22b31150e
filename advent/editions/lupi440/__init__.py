"""Luckett and Pike's Adventure II, of 440 points."""
