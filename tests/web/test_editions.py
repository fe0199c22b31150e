"""The page with the editions whose opening differs from the 350's, and with a cave that has hours."""

import shutil

import pytest
from playwright.sync_api import expect

import advent
from tests.support import get_data_path, run_server
from tests.web.actions import click_button, download_file, expect_commands, send_commands

ALWAYS_CLOSED = "[hours]\nweekday_prime_time = [[0, 24]]\nweekend_prime_time = [[0, 24]]\ndemo_turns = 4\n"


def get_last_entry(page):
    return page.locator("#log > div").last


@pytest.mark.parametrize(("edition", "max_score"), [("its448", 448), ("lupi440", 440)])
def test_play_reload_undo_map_and_hint(cli, page, tmp_path, edition, max_score):
    commands = "no", "no", "in", "take keys"
    with run_server(get_data_path(edition)) as address:
        page.goto(address)
        send_commands(page, *commands)
        page.reload()
        expect_commands(page, *commands)
        expect(page.locator("#status")).to_contain_text(f"of {max_score}")
        expect(page.locator("#inventory")).to_contain_text("keys", ignore_case=True)
        expect(page.locator("#map .room")).to_have_count(2)
        click_button(page, "Undo")
        expect(page.locator("#inventory")).to_have_text("Nothing")
        click_button(page, "Hint")
        expect(page.locator("#hint")).to_be_enabled(timeout=60_000)
        click_button(page, "Hint")
        expect(page.locator("#hint-text")).to_contain_text("Try:")
        transcript_path = download_file(page, "Download transcript", tmp_path / "game.txt")
    assert cli("replay", transcript_path, "--game", get_data_path(edition)).out == "1 passed, 0 failed\n"


def test_a_demonstration_game_survives_a_reload_and_an_undo(cli, page, tmp_path):
    shutil.copy(advent.load("woods350").path, tmp_path / "cave.dat")
    (tmp_path / "cave.toml").write_text(ALWAYS_CLOSED)
    with run_server(tmp_path / "cave.dat") as address:
        page.goto(address)
        expect(get_last_entry(page)).to_contain_text("COLOSSAL CAVE IS CLOSED")
        send_commands(page, "no", "yes", "no", "in")
        page.reload()
        expect_commands(page, "no", "yes", "no", "in")
        send_commands(page, "out")
        click_button(page, "Undo")
        expect_commands(page, "no", "yes", "no", "in")
        page.get_by_label("Command").focus()
        send_commands(page, "look", "look", "look")
        expect(get_last_entry(page)).to_contain_text("LASTED TOO LONG")
        transcript_path = download_file(page, "Download transcript", tmp_path / "game.txt")
    assert cli("replay", transcript_path).out == "1 passed, 0 failed\n"
