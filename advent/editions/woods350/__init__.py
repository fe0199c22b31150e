"""The 350-point game of 1977."""
