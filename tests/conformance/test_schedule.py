from itertools import count

import pytest

from advent.conformance import schedule
from advent.conformance.planning import PuzzlePlan
from advent.search.planner.tasks import Take
from tests.conformance.support import create_run, load_edited_cave

UNPLANNED_TURN_COUNT = 300
KEYS = 1


@pytest.fixture
def set_planner_delay(monkeypatch):
    """Replace the planner's process with one whose plan is ready after a number of polls."""

    def set_delay(poll_count):
        class FakePool:
            def __init__(self, *arguments, **options):
                self._poll_counts = count()

            def __enter__(self):
                return self

            def __exit__(self, *exception_info):
                pass

            def has_result(self):
                return next(self._poll_counts) >= poll_count

            def get_result(self, timeout):
                if not self.has_result():
                    raise schedule.Empty
                return PuzzlePlan([Take(KEYS)])

        monkeypatch.setattr(schedule, "WorkerPool", FakePool)

    monkeypatch.setattr(schedule, "UNPLANNED_TURN_COUNT", UNPLANNED_TURN_COUNT)
    return set_delay


def test_the_commands_depend_neither_on_the_clock_nor_on_the_planner_s_speed(set_planner_delay, tmp_path):
    port_cave = load_edited_cave(tmp_path, "\n4\t7\t5\t46\t30\n", "\n4\t7\t5\t46\n")

    def list_lines(poll_count, seconds_per_reading):
        set_planner_delay(poll_count)
        run, lines = create_run(port_cave=port_cave)
        for _ in schedule.play_for_duration(run, 1e9, count(0, seconds_per_reading).__next__):
            if run.turn_count == 3 * UNPLANNED_TURN_COUNT:
                break
        (finding,) = run.findings.list_findings()
        assert finding.is_reproduced and not run.is_planning
        return lines

    assert list_lines(0, 0.001) == list_lines(50, 100)


def test_a_slow_program_gets_the_plan_early(set_planner_delay):
    set_planner_delay(0)
    run, _ = create_run()
    for _ in schedule.play_for_duration(run, 200, lambda: run.turn_count):
        pass
    assert (run.turn_count, run.is_planning) == (200, False)


def test_queued_differences_are_reproduced_before_the_time_limit(set_planner_delay):
    set_planner_delay(1000)
    run, _ = create_run(transform=lambda reply: reply.replace("YOU", "WE"))
    for _ in schedule.play_for_duration(run, 200, lambda: run.turn_count):
        pass
    assert (run.turn_count, run.findings.has_queued_difference) == (170, False)
