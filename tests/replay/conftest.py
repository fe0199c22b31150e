import pytest


@pytest.fixture
def recording(cli, tmp_path):
    """A short game of the 350, whose sixth turn is decided by a draw."""
    path = tmp_path / "walk.txt"
    path.write_text(cli("play", "woods350", "--seed", 7, stdin="no\nin\ntake lamp\nout\nn\nn\nquit\nyes\n").out)
    return path
