"""A search for any playable game."""

from advent.solver.explorer.search import has_won, search_games

__all__ = ["has_won", "search_games"]
