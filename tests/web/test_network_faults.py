import pytest
from playwright.sync_api import expect

from tests.web.actions import LAMP_COMMANDS, click_button, expect_commands, send_commands


def test_a_failed_command_cancels_those_queued_after_it(page, address):
    page.goto(address)
    send_commands(page, "no")
    held_routes = []
    page.route("**/turn", lambda route: route.continue_() if held_routes else held_routes.append(route))
    page.keyboard.type("in\ntake lamp\n")
    expect(page.locator("#pending")).to_contain_text("in, take lamp")
    held_routes[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("Not played: in, take lamp.")
    expect_commands(page, "no")
    click_button(page, "Retry")
    expect_commands(page, *LAMP_COMMANDS)
    expect(page.get_by_label("Command")).to_have_value("")


def test_a_hanging_request_is_shown_and_times_out(page, address):
    page.clock.install()
    page.goto(address)
    send_commands(page, "no")
    page.route("**/turn", lambda route: None)
    page.keyboard.type("in\n")
    expect(page.locator("#pending")).to_be_visible()
    page.clock.fast_forward(16_000)
    expect(page.get_by_role("alert")).to_contain_text("did not answer in 15 seconds")


@pytest.mark.parametrize(("status", "body"), [(502, "<h1>Bad Gateway</h1>"), (200, "<h1>Log in</h1>"), (200, "{}")])
def test_a_failed_first_request_is_explained_and_the_next_command_recovers(page, address, status, body):
    page.route("**/turn", lambda route: route.fulfill(status=status, body=body), times=1)
    page.goto(address)
    expect(page.get_by_role("alert")).to_have_text(f"The server sent an invalid reply (HTTP {status}).")
    expect(page.get_by_role("button", name="Download save")).to_be_disabled()
    page.keyboard.type("no\n")
    expect_commands(page, "no")


def test_undo_while_offline_never_shows_the_wrong_room(page, address):
    page.goto(address)
    send_commands(page, "no", "look")
    page.reload()  # the map of the turn before "look" is now uncached
    current_room = page.locator("#map[aria-busy=false] .here")
    expected_name = current_room.text_content()
    send_commands(page, "in")
    expect(current_room).not_to_have_text(expected_name)
    page.context.set_offline(True)
    click_button(page, "Undo")
    expect(current_room).to_have_text(expected_name)
    click_button(page, "Undo")
    expect(page.locator("#map")).to_contain_text("The map is unavailable")
    page.context.set_offline(False)
    expect(current_room).to_have_count(1)
