import json
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import advent
from tests.web.actions import click_button, expect_commands, send_commands


def post_hint(address, state):
    try:
        response = urlopen(f"{address}hint", json.dumps({"state": state}).encode())
    except HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


@pytest.mark.parametrize("width", [320, 1280])
def test_the_button_gives_a_clue_then_commands_and_takes_no_turn(page, address, width):
    page.set_viewport_size({"width": width, "height": 600})
    page.goto(address)
    hint_box = page.locator("#hint-text")
    click_button(page, "Hint")
    expect(hint_box).to_contain_text("waiting for an answer")
    expect(hint_box).not_to_contain_text("Try:")
    click_button(page, "Hint")
    expect(hint_box).to_contain_text("Try: no")
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    send_commands(page, "no")
    expect(hint_box).to_be_hidden()
    expect_commands(page, "no")


def test_revealed_commands_stay_while_they_are_typed(page, address):
    page.route("**/hint", lambda route: route.fulfill(json={"clue": "<b>Lamp</b>.", "commands": ["no", "in", "out"]}))
    page.goto(address)
    click_button(page, "Hint")
    click_button(page, "Hint")
    expect(page.locator("#hint-text")).to_have_text("<b>Lamp</b>. Try: no, in, out")
    send_commands(page, "no")
    expect(page.locator("#hint-text")).to_have_text("<b>Lamp</b>. Try: in, out")
    send_commands(page, "look")
    expect(page.locator("#hint-text")).to_be_hidden()


def test_concurrent_searches_are_refused(address):
    game = advent.Game(advent.load("saltmarrow"), 1)
    game.send("no")
    with ThreadPoolExecutor(4) as executor:
        responses = list(executor.map(post_hint, [address] * 4, [game.save()] * 4))
    assert {status for status, _ in responses} == {200, 503}


def test_an_invalid_state_is_refused(address):
    status, response_body = post_hint(address, "{}")
    assert (status, list(response_body)) == (400, ["error"])
