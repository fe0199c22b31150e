"""The overwrite rule: identical or unedited output is replaced, other files need --force, and inputs never are."""

from pathlib import Path

import pytest

from advent import catalog
from tests.cli.support import run_advent
from tests.support import ROOT, get_shared_path

MAP_SUFFIXES = "svg", "html", "dot", "trizbort", "txt", "json"
CHECKSUMMED_COMMANDS = [
    *(("map", "kite.sck", "-o", f"out.{suffix}") for suffix in MAP_SUFFIXES),
    ("map", "kite.sck", "--only", "rooms", "-o", "out.txt"),
    ("map", "kite.sck", "--room", "back", "-o", "out.json"),
    ("compile", "kite.sck", "-o", "out.dat"),
    ("decompile", "kite.sck", "-o", "out.sck"),
]
CSV_COMMAND = ("map", "kite.sck", "-o", "out.csv")
GENERATING_COMMANDS = [*CHECKSUMMED_COMMANDS, CSV_COMMAND, ("lineage", "kite.sck", "-o", "out.svg")]
RECORD_COMMAND = ("play", "kite.sck", "--record", "out.txt")


@pytest.fixture(autouse=True)
def project_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "kite.sck", "saltmarrow.dat", "saltmarrow.toml":
        (catalog.DATA_DIRECTORY / name).copy_into(tmp_path)


def replace_text(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def assert_refused(cli, arguments, expected_message):
    original_content = Path(arguments[-1]).read_bytes()
    result = cli(*arguments)
    assert (result.status, expected_message in result.err) == (2, True)
    assert Path(arguments[-1]).read_bytes() == original_content


@pytest.mark.parametrize("arguments", CHECKSUMMED_COMMANDS, ids=" ".join)
def test_regenerating_after_an_edit_of_the_game_is_silent(cli, arguments):
    assert cli(*arguments).status == 0
    replace_text("kite.sck", "back garden", "back orchard")
    assert cli(*arguments) == (0, "", "")
    assert "orchard" in Path(arguments[-1]).read_text().lower()


@pytest.mark.parametrize("arguments", [*GENERATING_COMMANDS, RECORD_COMMAND], ids=" ".join)
def test_another_file_needs_force(cli, arguments):
    Path(arguments[-1]).write_text("dear diary\n")
    assert_refused(cli, arguments, "--force")
    assert cli(*arguments, "--force").status == 0
    assert "diary" not in Path(arguments[-1]).read_text()


@pytest.mark.parametrize("arguments", CHECKSUMMED_COMMANDS, ids=" ".join)
def test_edited_output_needs_force(cli, arguments):
    cli(*arguments)
    for word in "garden", "Garden":  # in a description, and in a room's name
        replace_text(arguments[-1], word, "meadow")
    assert_refused(cli, arguments, "--force")


def test_an_original_database_and_handwritten_source_need_force(cli):
    Path("circus.dat").write_bytes(get_shared_path("transcripts/adams/data/6_circus.dat").read_bytes())
    assert_refused(cli, ("compile", "kite.sck", "-o", "circus.dat"), "--force")
    assert_refused(cli, ("decompile", "circus.dat", "-o", "kite.sck"), "--force")


@pytest.mark.parametrize("arguments", GENERATING_COMMANDS, ids=" ".join)
def test_stdout_has_no_checksum_and_a_copy_of_it_is_replaced(cli, arguments):
    suffix = Path(arguments[-1]).suffix.removeprefix(".")
    format_options = ["--format", suffix.replace("txt", "text")] if arguments[0] in ("map", "lineage") else []
    output = cli(*arguments[:-2], *format_options).out
    assert "crc32" not in output
    Path(arguments[-1]).write_text(output)
    assert cli(*arguments).status == 0


@pytest.mark.parametrize("arguments", CHECKSUMMED_COMMANDS, ids=" ".join)
def test_a_file_has_one_visible_checksum_which_alone_identifies_it(cli, arguments):
    cli(*arguments)
    text = Path(arguments[-1]).read_text()
    assert text.count("crc32") == 1
    assert text.rstrip() + "\n" == text
    Path(arguments[-1]).write_text(text[: text.rindex("crc32")].rpartition("\n")[0] + "\n")
    replace_text("kite.sck", "back garden", "back orchard garden")
    assert_refused(cli, arguments, "--force")


def test_an_annotated_csv_needs_force(cli):
    cli(*CSV_COMMAND)
    replace_text("out.csv", ",1,\n", ",1,checked\n")
    assert_refused(cli, CSV_COMMAND, "--force")


def test_an_identical_csv_with_a_byte_order_mark_is_replaced(cli):
    replace_text("saltmarrow.dat", "\tWEST", "\tW\N{LATIN CAPITAL LETTER E WITH ACUTE}ST")
    arguments = "map", "saltmarrow.dat", "-o", "out.csv"
    assert cli(*arguments).status == cli(*arguments).status == 0
    assert Path("out.csv").read_text().startswith("\N{BYTE ORDER MARK}")


def test_a_junit_report_is_replaced_until_it_is_edited(cli):
    arguments = "replay", ROOT / "tests/transcripts/kite-win.txt", "--junit", "out.xml"
    assert cli(*arguments).status == cli(*arguments).status == 0
    replace_text("out.xml", "kite", "my-kite")
    assert_refused(cli, arguments, "--force")


def test_a_solution_is_replaced_only_by_the_same_game(cli):
    arguments = "solve", "kite", "--goal", "garden", "-o", "out.txt"  # the opening meets this goal
    assert cli(*arguments).status == cli(*arguments).status == 0
    assert cli("solve", "kite", "--force", "-o", "out.txt").status == 0
    assert_refused(cli, arguments, "the transcript is on stdout instead")
    assert_refused(cli, ("solve", "ferryman", "-o", "out.txt"), "--force")


def test_an_earlier_record_needs_force(cli):
    assert cli(*RECORD_COMMAND, stdin="look\n").status == 0
    assert_refused(cli, RECORD_COMMAND, "--force")


@pytest.mark.parametrize(
    "arguments",
    [
        ("compile", "kite.sck", "--force", "-o", "kite.sck"),
        ("decompile", "kite.sck", "--force", "-o", "link"),
        ("map", "saltmarrow.dat", "--format", "text", "--force", "-o", "saltmarrow.dat"),
        ("map", "saltmarrow.dat", "--format", "text", "--force", "-o", "saltmarrow.toml"),
        ("play", "saltmarrow.dat", "--force", "--record", "saltmarrow.toml"),
        ("play", "--resume", "save.json", "--force", "--record", "save.json"),
    ],
    ids=" ".join,
)
def test_force_never_overwrites_an_input(cli, arguments):
    Path("link").symlink_to("kite.sck")
    (ROOT / "tests/saves/v1/saltmarrow-terminal.json").copy("save.json")
    assert_refused(cli, arguments, "this command reads this file")


def test_a_record_never_overwrites_the_piped_commands():
    Path("out.txt").write_text("look\n")
    with Path("out.txt").open() as commands:
        assert run_advent(*RECORD_COMMAND, "--force", stdin=commands).returncode == 2
    assert Path("out.txt").read_text() == "look\n"


@pytest.mark.parametrize("name", ["out.png", "out.xlsx", "out.toml"])
def test_an_unknown_map_suffix_is_an_error(cli, name):
    result = cli("map", "kite", "-o", name)
    assert (result.status, "no map format has the suffix" in result.err, Path(name).exists()) == (2, True, False)


@pytest.mark.parametrize(
    "arguments", [("map", "kite", "-o"), ("play", "kite", "--seed", "1", "--record")], ids=" ".join
)
def test_dev_stdout_appends_to_a_redirected_file(cli, arguments):
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        assert run_advent(*arguments, "/dev/stdout", stdout=log).returncode == 0
    assert Path("log").read_text() == "earlier\n" + cli(*arguments[:-1]).out


@pytest.mark.parametrize("command", ["map", "lineage"])
@pytest.mark.parametrize("name", ["out.txt", "out.json"])
def test_an_edit_that_keeps_the_layout_of_a_report_is_not_overwritten(cli, command, name):
    assert cli(command, "kite", "-o", name).status == cli(command, "ferryman", "-o", name).status == 0
    edited_text = Path(name).read_text().replace("err", "ERR", 1)
    assert edited_text != Path(name).read_text()
    Path(name).write_text(edited_text)
    assert (cli(command, "kite", "-o", name).status, Path(name).read_text()) == (2, edited_text)


@pytest.mark.parametrize(
    "arguments",
    [
        ("compile", "kite.sck", "-o", "out.sck"),
        ("decompile", "kite", "-o", "out.dat"),
        ("play", "kite", "--record", "out.json"),
    ],
    ids=" ".join,
)
def test_the_suffix_of_another_format_needs_force(cli, arguments):
    result = cli(*arguments)
    assert (result.status, "the output is" in result.err, Path(arguments[-1]).exists()) == (2, True, False)
    assert (cli(*arguments, "--force").status, Path(arguments[-1]).exists()) == (0, True)


def test_a_compiled_database_has_no_token_after_its_last_number(cli):
    """ScottKit refuses one."""
    cli("compile", "kite.sck", "-o", "out.dat")
    assert Path("out.dat").read_text().split()[-3:] == cli("compile", "kite.sck").out.split()[-3:]
    assert cli("decompile", "out.dat").out == cli("decompile", "kite.sck").out
