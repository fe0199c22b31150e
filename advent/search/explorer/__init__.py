"""A search for any playable game."""
