"""A table that is compiled on demand."""

from collections.abc import Callable


class LazyTable[K, V](dict[K, V]):
    """Builds each entry at its first lookup, so that start-up does not pay for rooms that are never entered."""

    def __init__(self, build_entry: Callable[[K], V]) -> None:
        self._build_entry = build_entry

    def __missing__(self, key: K) -> V:
        self[key] = entry = self._build_entry(key)
        return entry
