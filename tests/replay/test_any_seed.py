"""advent replay --any-seed."""

import pytest

import advent
from tests.support import CLASSICS, get_shared_path, load_classic

COMMANDS = ["no", "in", "take lamp", "frobnicate", "out", "n", "n", "n"]


def render_log(name, commands=COMMANDS):
    game = advent.Game(load_classic(name), 99)
    return game.output + "\n" + "".join(f"> {command}\n{game.send(command)}\n" for command in commands)


@pytest.fixture
def replay_log(cli, tmp_path):
    def run(name, text, *arguments):
        (tmp_path / "log.txt").write_text(text)
        game = get_shared_path(f"data/{name}.dat")
        return cli("replay", tmp_path / "log.txt", "--game", game, "--any-seed", *arguments)

    return run


@pytest.mark.parametrize("name", CLASSICS)
@pytest.mark.parametrize("banner", ["", "==p82==\n"])
@pytest.mark.parametrize(("first_line", "compared_count"), [("", 9), ("> no\n", 8), ("> in\n", 7)])
def test_a_pass_counts_only_the_compared_replies(replay_log, name, banner, first_line, compared_count):
    log = render_log(name)
    result = replay_log(name, banner + log[log.index(first_line) :])
    assert result.status == 0
    assert f"compared {compared_count} replies;" in result.out
    assert ("not compared" in result.err) == bool(banner or first_line)


@pytest.mark.parametrize("name", CLASSICS)
def test_each_typo_is_shown(replay_log, name):
    log = render_log(name).lower().replace("well house", "well hosue").replace("welcome", "wlecome")
    result = replay_log(name, "==p82==\n" + log, "--loose")
    assert result.status == 1
    assert "2 differences" in result.out
    assert "[-hosue-]{+house+}" in result.out
    assert "[-wlecome-]{+welcome+}" in result.out


def test_case_differs_unless_loose(replay_log):
    log = render_log("woods350").lower()
    assert "--loose ignores" in replay_log("woods350", log).out
    assert replay_log("woods350", log, "--loose").status == 0


def test_reordered_objects_are_no_typo(replay_log):
    log, food = render_log("woods350"), "THERE IS FOOD HERE.\n"
    result = replay_log("woods350", log.replace(food, "").replace("> take lamp", f"{food}> take lamp"))
    assert "1 difference\n" in result.out
    assert "another order" in result.out


def test_a_second_game_is_checked(replay_log):
    first_game = render_log("woods350", ["no", "in", "take lamp", "quit", "yes"])
    assert "compared 14 replies; some" in replay_log("woods350", f"{first_game}.RUN\n{render_log('woods350')}").out
    assert "already over" in replay_log("woods350", f"{first_game}> look\nOK\n").out


@pytest.mark.parametrize(("text", "options"), [("no\nin\n", []), ("> no\nOK\n", ["--coverage"])])
def test_a_script_or_a_seeded_option_is_refused(replay_log, text, options):
    result = replay_log("woods350", text, *options)
    assert result.status == 2
    assert "--any-seed" in result.err
