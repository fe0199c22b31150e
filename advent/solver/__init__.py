"""Searches for the commands that win a game."""
