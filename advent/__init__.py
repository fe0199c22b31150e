"""Plays, maps and tests Colossal Cave and Scott Adams data files."""

from advent import a5
from advent.errors import AdventError
lazy from advent.game import Game
lazy from advent.loader import load
lazy from advent.model.cave import Cave
lazy from advent.solver.api import get_walkthrough, solve

__all__ = ["AdventError", "Cave", "Game", "a5", "get_walkthrough", "load", "solve"]
