"""Parses files of numbered sections, in the dialect that the caller describes."""
