"""Crowther's game, as his program of 31 March 1977 plays it. It keeps no score."""
