"""The advent command: all printing, prompting and file writing."""

from advent.cli.main import main

__all__ = ["main"]
