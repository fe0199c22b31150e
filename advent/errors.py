"""The one exception that users can cause."""

from typing import Self


class AdventError(Exception):
    """Invalid input. The message names the cause and, where there are any, the file, the line and the remedy."""

    @classmethod
    def from_location(cls, path: object, line: int, message: str) -> Self:
        return cls(f"{path}:{line}: {message}")
