"""What a player does on the play page."""

from playwright.sync_api import expect

LAMP_COMMANDS = "no", "in", "take lamp"


def send_commands(page, *commands):
    entries = page.locator("#log > div")
    entries.first.wait_for()
    expected_count = entries.count() + len(commands)
    for command in commands:
        page.keyboard.type(f"{command}\n")
    expect(entries).to_have_count(expected_count)


def download_file(page, button, path):
    with page.expect_download() as download_info:
        page.get_by_role("button", name=button).click()
    download_info.value.save_as(path)
    return path


def fill_storage(page):
    page.evaluate("""() => {
        let padding = "";
        for (let length = 1 << 23; length; length >>= 1) {
            try { localStorage.padding = padding + "x".repeat(length); padding = localStorage.padding; } catch {}
        }
    }""")


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_commands(page, *commands):
    expect(page.locator("#log > div:not(:first-child) .command")).to_have_text([f"> {line}" for line in commands])
