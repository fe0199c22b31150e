import pytest


@pytest.mark.parametrize(("newline", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8"), ("\r\n", "utf-16")])
def test_line_ends_and_encoding_are_kept(cli, recording, newline, encoding):
    text = recording.read_text().replace("\n", newline)
    recording.write_bytes(text.replace("WELL HOUSE", "PUMP HOUSE").replace("OK", "FINE", 1).encode(encoding))
    result = cli("replay", recording, "--update", "--encoding", encoding.removesuffix("-sig"))
    assert result.err == f"updated {recording}: 2 replies changed\n"
    assert recording.read_bytes() == text.encode(encoding)


@pytest.mark.parametrize("line", [">take lamp", "  > take lamp", ">\ttake lamp", "take lamp", ">>> take lamp"])
def test_mistyped_input_is_named_and_kept(cli, recording, line):
    text = recording.read_text().replace("> take lamp", line)
    recording.write_text(text)
    result = cli("replay", recording, "--update")
    assert (result.status, recording.read_text()) == (2, text)
    assert f":{text.split('\n').index(line) + 1}: not updated" in result.err


@pytest.mark.parametrize("line", [">TUG!<", "\\> look"])
def test_output_that_resembles_input_is_replaced(cli, recording, line):
    text = recording.read_text()
    recording.write_text(text.replace("\nOK\n", f"\n{line}\n", 1))
    assert (cli("replay", recording, "--update").status, recording.read_text()) == (0, text)


def test_replies_without_a_seed_are_kept(cli, recording):
    text = recording.read_text().replace("#! seed: 7\n", "").replace("WELL", "PUMP")
    recording.write_text(text)
    assert ("it has no seed" in cli("replay", recording, "--update").err, recording.read_text()) == (True, text)


def test_commands_without_replies_get_replies_and_a_seed(cli, recording):
    recording.write_text("#! data: woods350\n> no\n> in\n")
    assert "3 replies changed" in cli("replay", recording, "--update").err
    assert ("#! seed: 1\n" in recording.read_text(), cli("replay", recording).status) == (True, 0)
