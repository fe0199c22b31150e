"""The list of checks. One that applies to a single edition belongs in that edition's `find_defects`."""

from collections.abc import Callable, Iterable

from advent.analysis.checks import limits, reachability, references, rooms, settings, travel
from advent.analysis.checks.findings import Finding
from advent.analysis.exits import ExitTable, build_exit_table
from advent.model.cave import Cave

type Check = Callable[[ExitTable], Iterable[Finding]]

GENERAL_CHECKS: tuple[Check, ...] = (
    rooms.check_rooms,
    references.check_item_locations,
    references.check_hint_messages,
    limits.check_table_limits,
    settings.check_settings,
)

# These do not apply where the travel rules and the motion words derive from actions.
TABLE_CHECKS: tuple[Check, ...] = (
    travel.check_condition_items,
    travel.check_destinations,
    travel.check_motions,
    travel.check_rule_grouping,
    travel.check_fallbacks,
    rooms.check_forced_loops,
    references.check_words,
    reachability.check_reachability,
)


def check_cave(cave: Cave) -> list[Finding]:
    table = build_exit_table(cave)
    checks = GENERAL_CHECKS if table.spec.derives_travel_rules else GENERAL_CHECKS + TABLE_CHECKS
    findings = [finding for check in checks for finding in check(table)]
    findings += [Finding(*diagnostic) for diagnostic in (*cave.diagnostics, *table.spec.find_defects(cave))]
    return sorted(
        dict.fromkeys(findings), key=lambda finding: (finding.severity, finding.file or "", finding.line, finding.code)
    )
