"""Assigns the rooms of a map to panels and grid cells."""
