import pytest


@pytest.fixture
def recording(cli, tmp_path):
    """A short game of the 350, whose sixth turn is decided by a draw."""
    path = tmp_path / "walk.txt"
    path.write_text(cli("play", "woods350", "--seed", 7, stdin="no\nin\ntake lamp\nout\nn\nn\nquit\nyes\n").out)
    return path


@pytest.fixture
def replay_text(cli, tmp_path):
    def run_replay(text, *arguments, encoding="utf-8"):
        (tmp_path / "log.txt").write_text(text, encoding, newline="")
        return cli("replay", tmp_path / "log.txt", *arguments)

    return run_replay
