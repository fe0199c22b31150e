import hashlib
import re
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import advent
from advent import catalog, download, fileio
from advent.session import save_store
from tests.builders import build_woods_text

CONTENT = build_woods_text().replace("\n", "\r\n").encode()


class ArchiveHandler(BaseHTTPRequestHandler):
    """The path lists the responses to successive requests, as in /503/ok. The last one repeats."""

    def do_GET(self):
        behaviors = self.path.split("/")[1:]
        index = min(self.server.request_counts[self.path], len(behaviors) - 1)
        self.server.request_counts[self.path] += 1
        match behaviors[index]:
            case "ok":
                self.send_content(CONTENT, len(CONTENT))
            case "wrong":
                self.send_content(b"other", len(b"other"))
            case "truncated":
                self.send_content(CONTENT[:10], len(CONTENT))
            case "timeout":
                self.rfile.read()  # until the client disconnects
            case "closed":
                pass
            case status:
                self.send_error(int(status))

    def send_content(self, content, declared_length):
        self.send_response(200)
        self.send_header("Content-Length", str(declared_length))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def publish_game(monkeypatch):
    """Return a function that makes `tiny` a classic game at paths of a loopback server, and returns their counters."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), ArchiveHandler)
    server.request_counts = Counter()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "RETRY_DELAY_SECONDS", 0)

    def publish_paths(*paths):
        if "/timeout" in paths:
            monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.5)
        urls = tuple(f"http://127.0.0.1:{server.server_port}{path}" for path in paths)
        classic = catalog.ClassicGame("Tiny", urls, hashlib.sha256(CONTENT).hexdigest())
        monkeypatch.setitem(catalog.CLASSICS, "tiny", classic)
        return server.request_counts

    yield publish_paths
    server.shutdown()
    server.server_close()


def test_a_known_game_is_downloaded_once(publish_game, capsys):
    request_counts = publish_game("/ok", "/404")
    assert len(advent.load("tiny").rooms) == 4
    assert "Downloading tiny" in capsys.readouterr().err
    assert len(advent.load("tiny").rooms) == 4
    assert capsys.readouterr().err == ""
    assert request_counts == {"/ok": 1}


@pytest.mark.parametrize("path", ["/404", "/403", "/500", "/timeout", "/wrong", "/truncated", "/closed"])
def test_the_next_address_is_tried_after_a_failure(publish_game, path):
    request_counts = publish_game(path, "/ok")
    assert catalog.resolve_game_path("tiny").read_bytes() == CONTENT
    assert request_counts == {path: 1, "/ok": 1}


@pytest.mark.parametrize("path", ["/503/502/ok", "/429/ok", "/closed/ok", "/truncated/ok", "/wrong/ok"])
def test_only_a_transient_failure_is_retried(publish_game, path):
    request_counts = publish_game("/404", path)
    assert catalog.resolve_game_path("tiny").read_bytes() == CONTENT
    assert request_counts["/404"] == 1


def test_a_failed_download_names_each_address_with_its_cause(publish_game):
    causes = {
        "/404": "HTTP 404 Not Found",
        "/503": "HTTP 503 Service Unavailable",
        "/timeout": "timed out after 0.5 s",
        "/wrong": "wrong SHA-256",
    }
    request_counts = publish_game(*causes)
    with pytest.raises(advent.AdventError, match=r"save it as .*tiny.dat") as error:
        advent.load("tiny")
    assert dict(re.findall(r"http://[\d.:]+(/\w+): (.*)", str(error.value))) == causes
    assert request_counts["/503"] == download.ATTEMPT_COUNT
    assert list(catalog.get_cache_path("tiny").parent.iterdir()) == []


def test_the_cause_is_not_an_exception_that_the_caller_is_handling(publish_game):
    publish_game("/closed")
    try:
        raise KeyError("unrelated")
    except KeyError:
        with pytest.raises(advent.AdventError, match="/closed: Remote end closed connection"):
            advent.load("tiny")


def test_a_download_has_a_size_limit(publish_game, monkeypatch):
    publish_game("/ok")
    monkeypatch.setattr(fileio, "MAX_FILE_SIZE", 10)
    with pytest.raises(advent.AdventError, match="larger than the limit"):
        advent.load("tiny")


def test_a_cache_that_cannot_be_created_is_named(publish_game, tmp_path):
    publish_game("/ok")
    (tmp_path / "cache").touch()
    with pytest.raises(advent.AdventError, match="cache: File exists"):
        advent.load("tiny")


def test_every_classic_has_several_addresses():
    assert all(len(set(classic.urls)) > 1 for classic in catalog.CLASSICS.values())


def test_a_tilde_in_an_environment_variable_is_the_home_directory(publish_game, monkeypatch, tmp_path):
    request_counts = publish_game("/ok")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ADVENT_CACHE", "~/x")
    monkeypatch.setenv("ADVENT_SAVES", "~/y")
    advent.load("tiny")
    assert catalog.resolve_game_path("tiny") == tmp_path / "home/x/tiny.dat"
    assert request_counts == {"/ok": 1}
    assert save_store.create_save_path("tiny", "saved").parent == tmp_path / "home/y"
    assert not (tmp_path / "~").exists()


def test_an_edited_copy_in_the_cache_is_not_overwritten(publish_game):
    publish_game("/ok")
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
