import pytest

from tests.support import get_data_path

BANNER = "From a printout of 1978\n\n"


@pytest.fixture
def log(cli):
    transcript = cli("play", "woods350", "--seed", 5, stdin="no\nin\ntake lamp\n").out
    return "".join(line for line in transcript.splitlines(keepends=True) if not line.startswith("#!"))


@pytest.fixture
def find_seed(cli, tmp_path):
    def run_search(text):
        (path := tmp_path / "log.txt").write_text(text)
        return cli("replay", path, "--game", "woods350", "--find-seed")

    return run_search


@pytest.mark.parametrize("banner", ["", BANNER])
@pytest.mark.parametrize("first_text", ["WELCOME", "> no", "YOU ARE STANDING", "> in"])
def test_a_log_may_start_after_the_opening(log, find_seed, banner, first_text):
    result = find_seed(banner + log[log.index(first_text) :])
    assert (result.status, "reproduced by seed 1, 3" in result.out) == (0, True)
    assert ("NO is assumed" in result.err) == (first_text in ("YOU ARE STANDING", "> in"))


def test_every_typo_is_shown(log, find_seed):
    text = (
        log.replace("WELCOME", "WELCOM").replace("BUILDING", "BIULDING").replace("SHINY ", "").replace("GULLY", "GUL")
    )
    result = find_seed(BANNER + text)
    assert (result.status, "except for 3 replies" in result.out, "1978" in result.out) == (1, True, False)
    for difference in ("[-WELCOM-]{+WELCOME+}", "[-GUL.-]{+GULLY.+}", "{+SHINY +}"):
        assert difference in result.out


def test_a_banner_alone_does_not_pass(find_seed):
    assert find_seed(BANNER + "> no\n").status != 0


@pytest.mark.parametrize("option", ["--find-seed", "--any-seed"])
@pytest.mark.parametrize("first_text", ["> no", "Welcome", "> no\n\nYou are standing", "You are standing", "> in"])
def test_a_log_may_start_after_either_of_two_opening_questions(cli, tmp_path, option, first_text):
    game = get_data_path("lupi440")
    log = cli("play", game, "--seed", 5, stdin="no\nno\nin\ntake lamp\n").out
    (path := tmp_path / "log.txt").write_text(log[log.index(first_text) :])
    result = cli("replay", path, "--game", game, option)
    assert result.status == 0, result.out
