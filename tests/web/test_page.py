import json
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

import advent
from advent import catalog
from tests.builders import build_woods_text
from tests.support import run_server
from tests.web.actions import LAMP_COMMANDS, download_file, fill_storage, send_commands

RELEASE_1_STORAGE = Path(__file__).with_name("release-1-storage.json")  # after LAMP_COMMANDS and "out"


def test_a_game_by_keyboard_with_history_undo_and_a_growing_map(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    expect(page.locator("#map .room")).to_have_count(1)
    send_commands(page, *LAMP_COMMANDS)
    expect(page.locator("#inventory")).to_have_text("Electric lamp")
    expect(page.locator("#map .room")).to_have_count(2)
    expect(page.locator("#status")).to_contain_text("of 285")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_label("Command")).to_have_value("take lamp")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#inventory")).to_have_text("Nothing")
    assert all(url.startswith(address) for url in requests)


def test_a_reload_or_a_restart_loses_nothing(page):
    with run_server("saltmarrow") as address:
        page.goto(address)
        send_commands(page, *LAMP_COMMANDS)
        expected_log = page.get_by_role("log").inner_text()
    page.keyboard.type("out\n")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_label("Command")).to_have_value("out")
    with run_server("saltmarrow", urlsplit(address).port):
        page.reload()
        expect(page.get_by_role("log")).to_have_text(expected_log, use_inner_text=True)
        send_commands(page, "i")
        expect(page.locator("#log > div").last).to_contain_text("Electric lamp")


def test_the_downloads_replay_and_restore(cli, page, address, tmp_path):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    save = download_file(page, "Download save", tmp_path / "save.json")
    assert advent.Game.restore(advent.load("saltmarrow"), save.read_text()).inventory == ["Electric lamp"]
    page.get_by_label("Command").focus()
    send_commands(page, "drop lamp")
    page.set_input_files("#file", save)
    expect(page.locator("#log .command")).to_have_text(["[Save loaded]"])
    expect(page.locator("#inventory")).to_have_text("Electric lamp")
    send_commands(page, "i")
    assert (
        cli("replay", download_file(page, "Download transcript", tmp_path / "game.txt")).out == "1 passed, 0 failed\n"
    )


def test_the_layout_fits_a_narrow_viewport(page, address):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(address)
    send_commands(page, "yes", "in", "look", "look")
    expect(page.get_by_label("Command")).to_be_in_viewport()
    expect(page.locator("#log p").last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_game_text_and_player_text_stay_text(page, tmp_path):
    markup = "<img src=x><b>&amp;"
    (tmp_path / "<b>.dat").write_text(
        build_woods_text(keys=1).replace("room 1", markup).replace("\tkeys", f"\t{markup}")
    )
    with run_server(tmp_path / "<b>.dat") as address:
        page.goto(address)
        send_commands(page, "no", "take keys", "say <i>x")
        for selector in "#log", "#inventory", "#view", "#map":
            expect(page.locator(selector)).to_contain_text("<img", ignore_case=True)
        expect(page.get_by_role("log")).to_contain_text("> say <i>x")
        assert page.locator("img, b, i").count() == 0


def test_a_game_stored_by_release_1_continues_with_undo(cli, page, address, tmp_path):
    page.goto(address + "play.js")  # the same origin, without running the page
    page.evaluate("entries => Object.assign(localStorage, entries)", json.loads(RELEASE_1_STORAGE.read_text()))
    page.goto(address)
    expect(page.locator("#log > div")).to_have_count(5)
    expect(page.locator("#map .room")).to_have_count(2)
    send_commands(page, "drop lamp")
    expect(page.locator("#inventory")).to_have_text("Nothing")
    for expected_count, expected_inventory in (5, "Electric lamp"), (4, "Electric lamp"), (3, "Nothing"):
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#log > div")).to_have_count(expected_count)
        expect(page.locator("#inventory")).to_have_text(expected_inventory)
    send_commands(page, "take lamp")
    expect(page.locator("#inventory")).to_have_text("Electric lamp")
    assert cli("replay", download_file(page, "Download transcript", tmp_path / "game.txt")).status == 0


def test_a_game_continues_with_a_notice_after_an_edit_of_the_data_file(cli, page, tmp_path):
    data_path, _ = ((catalog.DATA_DIRECTORY / f"saltmarrow.{suffix}").copy_into(tmp_path) for suffix in ("dat", "toml"))
    with run_server(data_path) as address:
        page.goto(address)
        send_commands(page, *LAMP_COMMANDS)
    data_path.write_text(data_path.read_text().replace("stone quay", "timber quay"))
    with run_server(data_path, urlsplit(address).port):
        page.reload()
        expect(page.locator(".notice")).to_contain_text("saltmarrow.dat has changed since this game was saved")
        assert str(tmp_path) not in page.content()
        expect(page.locator("#inventory")).to_have_text("Electric lamp")
        send_commands(page, "out", "look")
        expect(page.locator("#log > div").last).to_contain_text("timber quay")
        assert cli("replay", download_file(page, "Download transcript", tmp_path / "game.txt")).status == 0


def test_a_full_storage_quota_shortens_the_undo_history(page, address):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    fill_storage(page)
    send_commands(page, "drop lamp")
    expect(page.get_by_role("alert")).to_have_text("")
    page.reload()
    expect(page.locator("#log > div")).to_have_count(5)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#inventory")).to_have_text("Electric lamp")


def test_again_skips_answers(page, address):
    page.goto(address)
    send_commands(page, "no", "g")
    expect(page.locator("#log .command").last).to_have_text("> g")
    send_commands(page, "in", "quit", "no", "g")
    expect(page.locator("#log .command").last).to_have_text("> quit")


def test_history_keys_keep_the_draft(page, address):
    page.goto(address)
    send_commands(page, "no", "in")
    page.keyboard.type("take la")
    for key, expected_value in ("Down", "take la"), ("Up", "in"), ("Up", "no"), ("Down", "in"), ("Down", "take la"):
        page.keyboard.press(f"Arrow{key}")
        expect(page.get_by_label("Command")).to_have_value(expected_value)


def test_a_downloaded_save_shows_the_room_and_resumes_in_the_terminal(cli, page, address, tmp_path):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    save = download_file(page, "Download save", tmp_path / "save.json")
    assert json.loads(save.read_text())["origin"] == {"encoding": "utf-8", "game": "saltmarrow"}
    assert "Electric lamp" in cli("play", "--resume", save, stdin="inventory\n").out.partition("> inventory")[2]
    page.set_input_files("#file", save)
    view = advent.Game.restore(advent.load("saltmarrow"), save.read_text()).view
    expect(page.locator("#log > div").last).to_contain_text(view)


def test_a_downloaded_save_of_a_file_resumes_beside_it_or_in_its_directory(cli, page, tmp_path, monkeypatch):
    (data_directory := tmp_path / "data").mkdir()
    (data_path := data_directory / "mine.dat").write_text(build_woods_text(keys=1))
    with run_server(data_path) as address:
        page.goto(address)
        send_commands(page, "no")
        save = download_file(page, "Download save", tmp_path / "save.json")
    assert str(tmp_path) not in save.read_text()
    assert "'mine.dat' is not in the working directory" in cli("play", "--resume", save).err
    assert cli("play", "--resume", save.copy_into(data_directory)).status == 0
    monkeypatch.chdir(data_directory)
    assert cli("play", "--resume", save).status == 0


def test_a_phone_keeps_the_reply_the_error_and_the_focus_when_the_keyboard_opens(browser, address):
    with browser.new_context(viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True) as context:
        page = context.new_page()
        page.goto(address)
        send_commands(page, "yes", "in", "look", "look", "drop lamp")
        page.set_viewport_size({"width": 360, "height": 320})
        expect(page.locator("#log p").last).to_be_in_viewport(ratio=0.99)
        page.keyboard.type("take lamp")
        context.set_offline(True)
        page.get_by_role("button", name="Send").tap()
        expect(page.get_by_role("alert")).to_contain_text("offline")
        for locator in page.get_by_role("alert"), page.locator("#log p").last, page.get_by_label("Command"):
            expect(locator).to_be_in_viewport(ratio=0.99)
        expect(page.get_by_label("Command")).to_be_focused()
        context.set_offline(False)
        page.set_viewport_size({"width": 360, "height": 700})
        page.get_by_role("button", name="Map and files").tap()
        for selector in "#map .here", "#legend":
            expect(page.locator(selector)).to_be_in_viewport()
        page.get_by_role("button", name="Back").tap()
        expect(page.locator("#log p").last).to_be_in_viewport()


def test_a_game_continues_with_a_notice_after_an_edit_of_the_toml_file(page, tmp_path):
    data_path, toml_path = (
        (catalog.DATA_DIRECTORY / f"saltmarrow.{suffix}").copy_into(tmp_path) for suffix in ("dat", "toml")
    )
    with run_server(data_path) as address:
        page.goto(address)
        send_commands(page, *LAMP_COMMANDS)
    toml_path.write_text(toml_path.read_text() + '\n[[rules]]\nverb = "rub"\nobject = "lamp"\nsay = "It purrs."\n')
    with run_server(data_path, urlsplit(address).port):
        page.reload()
        send_commands(page, "rub lamp")
        expect(page.locator(".notice")).to_contain_text("edited the TOML file")
        expect(page.locator("#log > div").last).to_contain_text("It purrs.")
