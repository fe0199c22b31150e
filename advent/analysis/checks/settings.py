"""Settings of the TOML file that have no effect. They are not errors, so that every older file still loads."""

from collections.abc import Iterator
from pathlib import Path

from advent.analysis.checks.findings import Finding, make_warning
from advent.analysis.exits import ExitTable
from advent.formats.config import find_setting_lines


def check_settings(table: ExitTable) -> Iterator[Finding]:
    cave, spec = table.cave, table.spec
    path = str(Path(cave.path).with_suffix(".toml"))
    used_landmarks = spec.list_used_landmarks(cave)
    for name, line in find_setting_lines(cave.configuration_text, "landmarks").items():
        if used_landmarks is not None and name not in used_landmarks:
            message = (
                f"no {cave.edition} rule that applies to this cave uses the landmark {name}, so it does not affect play"
            )
            yield make_warning("unused-landmark", line, None, message, path)
    for name, line in find_setting_lines(cave.configuration_text, "replies").items():
        if not spec.supports_replies:
            message = f"the reply {name} is ignored, since the edition {cave.edition} has no [replies]; remove it"
            yield make_warning("ignored-config", line, None, message, path)
