import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import advent
from tests.support import run_server
from tests.web.actions import LAMP_COMMANDS, click_button, download_file, expect_commands, fill_storage, send_commands


def open_other_game(page):
    click_button(page, "Stored games")
    page.get_by_role("button", name="Open", disabled=False).click()


def list_stored_commands(page):
    """Return the commands of each stored game, sorted. An opening or a loaded save is None."""
    entries = page.evaluate("Object.keys(localStorage).filter(key => key != 'padding').map(key => localStorage[key])")
    games = [[turn["command"] for turn in json.loads(entry)] for entry in entries]
    return sorted(games, key=len)


def wait_until_idle(page):
    expect(page.locator("#pending")).to_have_js_property("hidden", True)


def press_undo_repeatedly(page):
    """Queue the presses before the page can disable the button."""
    page.evaluate("() => { for (let count = 0; count < 10; count++) document.getElementById('undo').onclick(); }")
    wait_until_idle(page)


@pytest.fixture
def save_path(tmp_path):
    game = advent.Game(advent.load("saltmarrow"), 1)
    for command in "no", "in", "take keys":
        game.send(command)
    path = tmp_path / "save.json"
    path.write_text(game.save())
    return path


@pytest.fixture(params=["new-game", "load-save"])
def leave_game(request, save_path):
    def start_other_game(page):
        if request.param == "new-game":
            click_button(page, "New game")
        else:
            page.set_input_files("#file", save_path)
        wait_until_idle(page)

    return start_other_game


def test_undo_stops_at_the_start_of_its_game(page, address, leave_game):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    leave_game(page)
    expect(page.locator("#previous-game")).to_be_visible()
    send_commands(page, "no", "look")
    expect(page.locator("#previous-game")).to_be_hidden()
    press_undo_repeatedly(page)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert list_stored_commands(page) == [[None], [None, *LAMP_COMMANDS]]


def test_a_game_without_turns_is_kept(page, address, leave_game):
    page.goto(address)
    send_commands(page, "no")
    leave_game(page)
    leave_game(page)
    click_button(page, "New game")
    press_undo_repeatedly(page)
    assert list_stored_commands(page) == [[None], [None], [None], [None, "no"]]


def test_another_tab_keeps_its_game(page, address, leave_game):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    other_page = page.context.new_page()
    other_page.goto(address)
    expect_commands(other_page, *LAMP_COMMANDS)
    leave_game(page)
    press_undo_repeatedly(page)
    send_commands(other_page, "out")
    for tab in page, other_page:
        tab.reload()
    expect_commands(other_page, *LAMP_COMMANDS, "out")
    expect(page.locator("#log > div")).to_have_count(1)


def test_leaving_a_game_that_is_not_stored_needs_confirmation(page, address, leave_game):
    page.goto(address)
    send_commands(page, "no")
    page.evaluate("() => { window.setItem = Storage.prototype.setItem; Storage.prototype.setItem = null; }")
    send_commands(page, "in")
    leave_game(page)  # Playwright dismisses the dialog
    expect_commands(page, "no", "in")
    page.evaluate("() => { Storage.prototype.setItem = window.setItem; }")
    leave_game(page)
    assert list_stored_commands(page) == [[None], [None, "no", "in"]]


def test_full_storage_erases_no_turn_of_another_game(page, address, leave_game):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    fill_storage(page)
    leave_game(page)
    send_commands(page, "no", *["look"] * 20)
    expect(page.locator("#storage-warning")).to_be_visible()
    for _ in range(3):
        press_undo_repeatedly(page)
    assert [None, *LAMP_COMMANDS] in list_stored_commands(page)


def test_a_refused_save_changes_nothing(page, address, save_path):
    page.goto(address)
    send_commands(page, "no")
    save_path.write_text("{}")
    page.set_input_files("#file", save_path)
    expect(page.get_by_role("alert")).not_to_be_empty()
    assert list_stored_commands(page) == [[None, "no"]]


def test_the_save_of_a_finished_game_loads_and_replays(cli, page, address, tmp_path):
    page.goto(address)
    send_commands(page, "no", "quit", "yes")
    page.set_input_files("#file", download_file(page, "Download save", tmp_path / "finished.json"))
    expect(page.locator("#log .command")).to_have_text(["[Save loaded]"])
    assert cli("replay", download_file(page, "Download transcript", tmp_path / "game.txt")).status == 0


def test_a_stored_game_with_a_save_in_the_middle_opens_whole(cli, page, address, save_path, tmp_path):
    """Earlier releases appended a loaded save to the game, and linked a new game to the previous one."""
    page.goto(address)
    send_commands(page, "no", "quit", "yes")
    restore_turn = page.request.post(address + "turn", data={"state": save_path.read_text()}).json()
    page.evaluate(
        """turn => {
            const key = localStorage.key(0);
            const turns = JSON.parse(localStorage[key]);
            localStorage[key + "0"] = JSON.stringify(turns);
            localStorage[key] = JSON.stringify([{ ...turns[0], previousKey: key + "0" }, ...turns.slice(1), turn]);
        }""",
        restore_turn,
    )
    page.reload()
    expect(page.locator("#log .command").last).to_have_text("[Save loaded]")
    send_commands(page, "out")
    assert cli("replay", download_file(page, "Download transcript", tmp_path / "game.txt")).status == 0
    press_undo_repeatedly(page)
    assert list_stored_commands(page) == [[None], [None, "no", "quit", "yes"]]


def test_another_game_on_the_same_port_overwrites_nothing(page):
    with run_server("saltmarrow") as address:
        page.goto(address)
        send_commands(page, *LAMP_COMMANDS)
    with run_server("kite", urlsplit(address).port):
        click_button(page, "New game")
        expect(page.get_by_role("alert")).to_contain_text("another game or version, kite")
        page.reload()
        send_commands(page, "inventory")
        expect_commands(page, "inventory")
    with run_server("saltmarrow", urlsplit(address).port):
        page.reload()
        expect_commands(page, *LAMP_COMMANDS)


def test_an_earlier_game_can_be_reopened_or_deleted(page, address):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    click_button(page, "New game")
    expect_commands(page)
    send_commands(page, "yes")
    page.reload()
    expect_commands(page, "yes")
    open_other_game(page)
    expect_commands(page, *LAMP_COMMANDS)
    click_button(page, "Stored games")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete", disabled=False).click()
    assert page.evaluate("localStorage.length") == 1


def test_a_slow_reply_does_not_roll_back_another_tab(page, address):
    page.goto(address)
    send_commands(page, "no")
    held_routes = []
    page.route("**/turn", lambda route: held_routes.append(route))
    page.keyboard.type("look\n")
    other_page = page.context.new_page()
    other_page.goto(address)
    send_commands(other_page, "in", "take lamp")
    held_routes[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("Another tab has played a turn, which is shown here. Not played")
    other_page.reload()
    for tab in page, other_page:
        expect_commands(tab, *LAMP_COMMANDS)
    send_commands(other_page, "out")
    expect_commands(page, *LAMP_COMMANDS, "out")


def test_full_storage_keeps_the_stored_game(page, address):
    page.goto(address)
    send_commands(page, "no")
    fill_storage(page)
    click_button(page, "New game")
    expect_commands(page)
    send_commands(page, *LAMP_COMMANDS, *["look"] * 8)
    expect(page.locator("#storage-warning")).to_be_visible()
    page.evaluate("delete localStorage.padding")
    send_commands(page, "out")
    expect(page.locator("#storage-warning")).to_be_hidden()
    open_other_game(page)
    expect_commands(page, "no")


def test_a_damaged_entry_is_not_overwritten(page, address):
    page.goto(address)
    send_commands(page, "no")
    key = page.evaluate("() => { const key = localStorage.key(0); localStorage[key] = '[{'; return key; }")
    page.reload()
    send_commands(page, "yes")
    assert page.evaluate("key => localStorage[key]", key) == "[{"
