"""Transcripts: reading, writing and replaying them."""
