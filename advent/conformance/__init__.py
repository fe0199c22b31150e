"""Tests another program against the original, whatever its random generator."""
