"""Settings of the TOML file that have no effect. They are not errors, so that every older file still loads."""

from collections.abc import Iterator
from pathlib import Path

from advent.analysis.checks.findings import Finding, make_warning
from advent.analysis.exits import ExitTable
from advent.formats.config import find_setting_lines


def check_settings(table: ExitTable) -> Iterator[Finding]:
    """Yield a warning for each landmark and reply of the TOML file that the cave's edition does not use."""
    cave, spec = table.cave, table.spec
    if not cave.configuration_text:
        return
    path = str(Path(cave.path).with_suffix(".toml"))
    if (used_landmarks := spec.list_used_landmarks(cave)) is not None:
        for name, line in find_setting_lines(cave.configuration_text, "landmarks").items():
            if name not in used_landmarks:
                cause = f"no {cave.edition} rule that applies to this cave uses the landmark {name}"
                yield make_warning("unused-landmark", line, None, f"{cause}, so it does not affect play", path)
    if not spec.supports_replies:
        for name, line in find_setting_lines(cave.configuration_text, "replies").items():
            message = f"the reply {name} is ignored, since the edition {cave.edition} has no [replies]; remove it"
            yield make_warning("ignored-config", line, None, message, path)
