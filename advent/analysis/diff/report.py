"""The result of comparing two caves, as text or JSON."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum

import attrs

SECTIONS = "rooms", "exits", "words", "objects", "messages", "tables"

_MAX_INLINE_LENGTH = 40  # of the old and new values together


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    RENUMBERED = "renumbered"


@attrs.frozen
class Change:
    kind: ChangeKind
    subject: str
    field: str | None = None
    old: str | None = None
    new: str | None = None
    count: int = 1  # of the words in a list, or of the numbers in a renumbered run

    def render_text(self) -> str:
        label = f"{self.subject}, {self.field}" if self.field else self.subject
        if self.kind in (ChangeKind.ADDED, ChangeKind.REMOVED):
            value = self.old or self.new
            return f"{'+' if self.kind is ChangeKind.ADDED else '-'} {label}" + (f": {value}" if value else "")
        if len(f"{self.old}{self.new}") > _MAX_INLINE_LENGTH:
            return f"~ {label}:\n      was {self.old}\n      now {self.new}"
        return f"{'=' if self.kind is ChangeKind.RENUMBERED else '~'} {label}: was {self.old}; now {self.new}"


@attrs.frozen
class DiffReport:
    changes: Mapping[str, Sequence[Change]]  # by section
    uncompared_features: Sequence[str]
    room_matches: Mapping[int, int]
    message_matches: Mapping[int, int]

    def count_changes(self) -> dict[str, dict[ChangeKind, int]]:
        """A room or an object with several changed fields counts once."""
        summary = {}
        for section, changes in self.changes.items():
            if section in ("rooms", "objects"):
                changes = list({change.subject if change.field else change: change for change in changes}.values())
            counts = Counter(change.kind for change in changes for _ in range(change.count))
            summary[section] = {kind: counts[kind] for kind in ChangeKind}
        return summary

    def render_text(self) -> str:
        if any(self.changes.values()):
            lines = ["Summary"]
            for section, counts in self.count_changes().items():
                summary = ", ".join(f"{count} {kind}" for kind, count in counts.items() if count)
                lines.append(f"  {section}: {summary or 'no differences'}")
        else:
            scope = "" if len(self.changes) == len(SECTIONS) else f" in {', '.join(self.changes)}"
            lines = [f"No differences{scope}."]
        if self.uncompared_features:
            lines.append(f"  not compared, because not decoded in both: {', '.join(self.uncompared_features)}")
        for section, changes in self.changes.items():
            if changes:
                lines += [f"\n{section.title()} ({len(changes)})", *(f"  {change.render_text()}" for change in changes)]
        return "\n".join(lines)

    def render_json(self) -> str:
        matches = {"rooms": self.room_matches, "messages": self.message_matches}
        return json.dumps(
            {
                "summary": self.count_changes(),
                "not_compared": self.uncompared_features,
                "room_pairs": sorted(self.room_matches.items()),
                "renumbered": {
                    section: [{"old": old, "new": new} for old, new in sorted(pairs.items()) if old != new]
                    for section, pairs in matches.items()
                },
                "changes": [
                    {"section": section, **attrs.asdict(change)}
                    for section, changes in self.changes.items()
                    for change in changes
                ],
            }
        )
