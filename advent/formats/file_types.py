"""Identifies a file that was given as a game but is not one, so that the error can name its type."""

import re
from pathlib import Path

_SAMPLE_LENGTH = 100_000
_TEXT_SIGNATURES = {
    r"\A\s*\Z": "the file is empty",
    r'\A\s*\{.*"advent-save"': "this is a saved game, not a data file; play its game and load it with /restore",
    r"\A\s*<(?i:!doctype html|html|head|body|meta)": (
        "this is an HTML page, not a data file; if it displays one, download the raw file"
    ),
    r"\A\s*<(?:\?xml|svg)": "this is an XML or SVG document, not a data file",
    r"\A\{\\rtf": "this is an RTF document, not a data file; save it as plain text",
    r"\Aversion https://git-lfs": "this is a Git LFS pointer, not a data file; run git lfs pull",
    r'\A\s*(?:\{\s*"|\[\s*[{"\]])': "this is a JSON document, not a data file",
    r"^[ \t]*\[(?:landmarks|replies|\[rules\])\]": (
        "this is a cave's TOML configuration, not a data file; give the data file of the same name"
    ),
    r'^[ \t]*(?:room|item)[ \t]+\S+[ \t]+"': "this looks like ScottKit source, whose file name must end in .sck",
    r"^(?:#! (?:edition|data|seed):|> \w|>>> \w)": "this is a transcript, not a data file; run it with advent replay",
    r"^(?:motions|locations):": "this is a YAML file, such as Open Adventure's, which advent does not read",
}
_BINARY_SIGNATURES = {
    b"PK\x03\x04": "a ZIP archive or an office document; extract the data file, or save it as plain text",
    b"\x1f\x8b": "a gzip archive; decompress it first",
    b"%PDF": "a PDF document, not a data file",
    b"\x89PNG": "a PNG image, not a data file",
    b"\x7fELF": "an executable, not a data file",
    b"MZ": "an executable, not a data file",
    b"Glul": "a Glulx story file, which advent does not read",
}


def identify_text_file(text: str) -> str | None:
    """Return an error message that names the type of the text, if it has a known signature."""
    sample = text[:_SAMPLE_LENGTH]
    return next(
        (message for pattern, message in _TEXT_SIGNATURES.items() if re.search(pattern, sample, re.MULTILINE)), None
    )


def identify_binary_file(path: Path) -> str | None:
    """Return a description of the file if it has the signature of a binary format."""
    try:
        with path.open("rb") as file:
            header = file.read(max(map(len, _BINARY_SIGNATURES)))
    except OSError:
        return None
    return next((name for signature, name in _BINARY_SIGNATURES.items() if header.startswith(signature)), None)
