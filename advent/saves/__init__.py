"""The save format, which docs/saves.md describes."""
