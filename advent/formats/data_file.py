"""The text of a data file, before its edition is known."""

from advent.errors import AdventError
from advent.formats.sectioned.dialect import STANDARD_SECTIONS
from advent.formats.sectioned.records import SectionedFile

_SOURCE_SUFFIX = ".sck"
_DATABASE_HEADER_LENGTH = 12


class DataFile:
    """A file in any format. The formats that are recognized here are attributes; a spec reads others from `text`."""

    def __init__(self, text: str, path: str, has_config: bool = False) -> None:
        """`has_config` is whether it has a TOML file."""
        self.text, self.path, self.has_config = text, path, has_config
        self.is_source = is_source_path(path)
        self.is_database = not self.is_source and _has_database_header(text)
        self.sections: SectionedFile | None = None
        # Why `sections` is None. It is raised only if no spec accepts the file.
        self.format_error = AdventError.from_location(path, 1, "not a section-numbered data file")
        if not self.is_source and not self.is_database:
            try:
                self.sections = SectionedFile(text, path)
            except AdventError as error:
                self.format_error = error

    def require_sections(self) -> SectionedFile:
        if self.sections is None:
            raise self.format_error
        return self.sections


def is_source_path(path: str) -> bool:
    return path.lower().endswith(_SOURCE_SUFFIX)


def _has_database_header(text: str) -> bool:
    """A database starts with twelve integers. So does a sectioned file whose travel section is first."""
    header = text.split(maxsplit=_DATABASE_HEADER_LENGTH)[:_DATABASE_HEADER_LENGTH]
    if len(header) < _DATABASE_HEADER_LENGTH or not all(field.removeprefix("-").isdecimal() for field in header):
        return False
    first_line, second_line, *_ = [*text.lstrip().split("\n", 2), ""]
    return not (first_line.strip() == str(STANDARD_SECTIONS.travel) and len(second_line.split()) > 1)
