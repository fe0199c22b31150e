from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support import run_server
from tests.web.actions import LAMP_COMMANDS, click_button, expect_commands, fill_storage, send_commands


def open_other_game(page):
    click_button(page, "Stored games")
    page.get_by_role("button", name="Open", disabled=False).click()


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


def test_a_new_game_can_be_undone_and_an_earlier_one_reopened_or_deleted(page, address):
    page.goto(address)
    send_commands(page, *LAMP_COMMANDS)
    click_button(page, "New game")
    expect_commands(page)
    click_button(page, "Undo")
    expect_commands(page, *LAMP_COMMANDS)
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
