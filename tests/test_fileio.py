"""Reading text as people save it, and writing it without losing a file."""

import os

import pytest

from advent import AdventError, fileio


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.txt"


@pytest.mark.parametrize(
    "content", [b"a\nb\n", b"a\r\nb\r\n", b"a\rb\r", b"\xef\xbb\xbfa\nb\n", b"a\r\nb\r\n\x1a\x1a", b"a\nb\n\0\0\n\0"]
)
def test_line_ends_and_padding_are_normalized(path, content):
    path.write_bytes(content)
    assert fileio.read_text(path) == "a\nb\n"


def test_a_ctrl_z_before_text_is_kept():
    assert fileio.strip_padding("a\x1ab\n") == "a\x1ab\n"


@pytest.mark.parametrize(("encoding", "line_number"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 1)])
@pytest.mark.parametrize("has_encoding_option", [False, True])
def test_another_encoding_is_reported_with_a_remedy_that_applies(path, encoding, line_number, has_encoding_option):
    text = "tea\ncafé\n" if encoding == "cp1252" else "tea\n"
    path.write_text(text, encoding)
    with pytest.raises(AdventError, match=f"file.txt:{line_number}: not utf-8 text.*save it as UTF-8") as error:
        fileio.read_text(path, has_encoding_option=has_encoding_option)
    assert ("--encoding" in str(error.value), fileio.read_text(path, encoding)) == (has_encoding_option, text)


def test_writing_keeps_the_mode_and_follows_a_symlink(path, tmp_path):
    path.touch(0o600)
    (tmp_path / "link").symlink_to(path)
    fileio.write_text(tmp_path / "link", "new")
    assert (path.read_text(), path.stat().st_mode & 0o777, (tmp_path / "link").is_symlink()) == ("new", 0o600, True)


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    path.write_text("old")
    monkeypatch.setattr(os, "access", lambda *arguments: False)  # chmod does not bind root
    with pytest.raises(AdventError, match="Permission denied"):
        fileio.write_text(path, "new")
    assert path.read_text() == "old"


def test_text_that_the_encoding_lacks_is_refused(path):
    path.write_text("old")
    with pytest.raises(AdventError, match="cannot be written as cp1252"):
        fileio.write_text(path, "Ω", "cp1252")
    assert [(file, file.read_text()) for file in path.parent.iterdir()] == [(path, "old")]


def test_only_stale_temporary_files_are_removed(tmp_path):
    kept_paths = {tmp_path / f".{os.getpid()}.advent-draft", tmp_path / ".notes.advent-draft"}
    stale_path = tmp_path / f".{os.getppid()}.advent-draft"
    for path in *kept_paths, stale_path, tmp_path / ".99999999.advent-draft":
        path.touch()
    os.utime(stale_path, (0, 0))
    fileio.remove_stale_temporary_files(tmp_path)
    assert set(tmp_path.iterdir()) == kept_paths
