"""Generates a suite of transcripts that covers a data file."""
