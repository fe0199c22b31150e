"""The output directory of generate-tests, in which a suite replaces the previous one for the same game."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from advent import checksum, fileio
from advent.errors import AdventError

_FOOTER = checksum.Footer.TRANSCRIPT


class SuiteDirectory:
    def __init__(self, path: Path, data_name: str, *, force: bool) -> None:
        """Raise AdventError if a suite cannot be written to `path`. Call this before slow work."""
        self.path, self.data_name, self._force = path, data_name, force
        with fileio.translate_os_errors(path):
            ancestor = next(parent for parent in (path, *path.absolute().parents) if os.path.lexists(parent))
            if not ancestor.is_dir():
                raise AdventError(f"{ancestor}: this exists and is not a directory; choose another name")
            if not os.access(ancestor, os.W_OK | os.X_OK):
                raise AdventError(f"{ancestor}: this directory is not writable; choose another")
        if not force and (edited := [path for path, is_intact in self._find_generated().items() if not is_intact]):
            raise AdventError(
                f"{edited[0]}: this generated transcript has been edited; "
                f'to keep it, delete its line "{checksum.LABEL}"; to replace it, use --force'
            )

    def has_suite(self) -> bool:
        return bool(self._find_generated())

    def list_reserved_names(self) -> set[str]:
        """Return the lower-case names of the entries that `write_suite` must leave as they are."""
        return {path.name.lower() for path in set(self.path.glob("*")) - self._list_replaceable()}

    def write_suite(self, transcripts: Mapping[str, str]) -> int:
        """Write `transcripts` by file name, then delete the rest of the previous suite. Return the number deleted."""
        stale_paths = self._list_replaceable() - {self.path / name for name in transcripts}
        with fileio.translate_os_errors(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            for name, text in transcripts.items():
                fileio.write_text(self.path / name, checksum.append_checksum(text, _FOOTER))
            for path in stale_paths:
                path.unlink()
        return len(stale_paths)

    def _list_replaceable(self) -> set[Path]:
        return {path for path, is_intact in self._find_generated().items() if is_intact or self._force}

    def _find_generated(self) -> dict[Path, bool]:
        """Return whether each generated transcript of this game is unedited."""
        generated = {}
        markers = f"\n#! data: {self.data_name}\n", "\n" + _FOOTER.format(checksum.LABEL).rstrip()
        for path in sorted(self.path.glob("*.txt")):
            with suppress(AdventError):  # an unreadable file is not generated
                text = fileio.read_text(path) if path.is_file() and not path.is_symlink() else ""
                if all(marker in text for marker in markers):
                    generated[path] = checksum.has_valid_checksum(text)
        return generated
