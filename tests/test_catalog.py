import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import advent
from advent import catalog
from tests.builders import build_woods_text


class SilentHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def archive(tmp_path, monkeypatch):
    """A loopback server with one classic game, whose file is returned."""
    file = tmp_path / "served.dat"
    file.write_text(build_woods_text())
    server = HTTPServer(("127.0.0.1", 0), partial(SilentHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(catalog, "ARCHIVE_URL", f"http://127.0.0.1:{server.server_port}/")
    classic = catalog.ClassicGame("Tiny", file.name, hashlib.sha256(file.read_bytes()).hexdigest())
    monkeypatch.setitem(catalog.CLASSICS, "tiny", classic)
    yield file
    server.shutdown()
    server.server_close()


def test_a_known_game_is_downloaded_once(archive, capsys):
    assert len(advent.load("tiny").rooms) == 4
    assert "Downloading tiny" in capsys.readouterr().err
    archive.unlink()
    assert len(advent.load("tiny").rooms) == 4
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("corrupt_file", [lambda file: file.unlink(), lambda file: file.write_text("other")])
def test_a_failed_download_names_the_url_and_the_cache_path(archive, corrupt_file):
    corrupt_file(archive)
    with pytest.raises(advent.AdventError, match=r"get http://.*served.dat and save it as .*tiny.dat"):
        advent.load("tiny")
    assert not catalog.get_cache_path("tiny").exists()


def test_an_edited_copy_in_the_cache_is_not_overwritten(archive):
    cache_path = catalog.get_cache_path("tiny")
    cache_path.parent.mkdir()
    cache_path.write_text("my edits")
    with pytest.raises(advent.AdventError, match="SHA-256 differs"):
        advent.load("tiny")
    assert cache_path.read_text() == "my edits"


def test_the_350_is_read_from_the_classic_extra(monkeypatch):
    monkeypatch.delattr(catalog, "_download_classic")
    assert advent.Game(advent.load("woods350")).max_score == 350


def test_games_lists_every_name(cli):
    assert all(name in cli("games").out for name in [*catalog.CLASSICS, *catalog.BUNDLED])


def test_an_unknown_name_lists_the_known_ones(cli):
    status, _, error = cli("play", "zork")
    assert status == 2
    assert "zork: no such file" in error
    assert "woods350" in error


def test_loading_a_directory_suggests_a_data_file_in_it(tmp_path):
    with pytest.raises(advent.AdventError, match=r"this is a directory; name a data file$"):
        advent.load(tmp_path)
    (tmp_path / "cave.dat").touch()
    with pytest.raises(advent.AdventError, match=r"this is a directory; name a data file in it, such as .*cave\.dat$"):
        advent.load(tmp_path)
