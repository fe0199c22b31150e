"""A search for any playable game."""

from advent.solver.explorer.search import extend_attempt, has_won, search_games

__all__ = ["extend_attempt", "has_won", "search_games"]
