"""The transcript format, which docs/transcripts.md describes."""
