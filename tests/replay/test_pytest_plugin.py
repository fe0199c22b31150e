"""The plugin never passes a run in which it was asked to check transcripts and checked none."""

import pytest


@pytest.fixture
def project(pytester):
    """A project with a passing test, so that an empty collection does not fail the run."""
    (pytester.mkdir("unit") / "test_unit.py").write_text("def test_nothing(): pass")
    return pytester


def write_transcripts(directory, recording):
    directory.mkdir(parents=True)
    (directory / "valid.txt").write_text(recording.read_text())
    (directory / "corrupt.txt").write_text(recording.read_text().replace("VALLEY", "RAVINE"))


@pytest.mark.parametrize(
    ("setting", "expected_error"),
    [
        ("advent_transcripts = absent", "absent: no such file or directory"),
        ("advent_transcripts = plays absent", "absent: no such file or directory"),
        ("advent_transcripts = unit", "unit: no transcripts found"),
        ("advent_transcripts = caves", "caves: no transcripts found"),
        ("advent_transcripts =", "names no directory"),
        ("advent_data_dirs = caves", "names no directory"),
    ],
)
def test_a_setting_that_selects_no_transcript_is_an_error(project, recording, setting, expected_error):
    write_transcripts(project.path / "plays", recording)
    write_transcripts(project.path / "caves/data", recording)
    project.makeini(f"[pytest]\n{setting}")
    result = project.runpytest_inprocess()
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([f"*advent_transcripts*{expected_error}*"])


@pytest.mark.parametrize("testpaths", ["", "unit"])
@pytest.mark.parametrize("directory", ["plays", ".plays", "build/plays", "../outside"])
def test_a_default_run_collects_each_transcript_once(project, recording, tmp_path, directory, testpaths):
    path = tmp_path / "outside" if directory == "../outside" else project.path / directory
    write_transcripts(path, recording)
    project.makeini(f"[pytest]\nadvent_transcripts = {path}\ntestpaths = {testpaths}")
    project.runpytest_inprocess().assert_outcomes(passed=2, failed=1)


@pytest.mark.parametrize("arguments", [["unit"], ["--ignore=plays"], ["--ignore-glob=*.txt"], ["-k", "nothing"]])
def test_the_command_line_can_leave_transcripts_out(project, recording, arguments):
    write_transcripts(project.path / "plays", recording)
    project.makeini("[pytest]\nadvent_transcripts = plays")
    project.runpytest_inprocess(*arguments).assert_outcomes(passed=1)


def test_a_symbolic_link_to_a_transcript_is_collected(project, recording):
    (project.mkdir("plays") / "walk.txt").symlink_to(recording)
    project.makeini("[pytest]\nadvent_transcripts = plays")
    project.runpytest_inprocess("plays").assert_outcomes(passed=1)


def test_a_subdirectory_that_pytest_skips_by_default_is_collected(project, recording):
    for directory in "plays", "plays/build", "plays/.old":
        write_transcripts(project.path / directory, recording)
    project.makeini("[pytest]\nadvent_transcripts = plays")
    project.runpytest_inprocess().assert_outcomes(passed=4, failed=3)
