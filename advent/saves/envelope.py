"""What every version of the format shares: a JSON object with `format`, `version` and `checksum`."""

import zlib
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from advent.errors import AdventError
from advent.saves import v1
from advent.saves.v2 import FORMAT, VERSION, Save

MAX_SAVE_LENGTH = 1_000_000
MAX_LENGTH_WITH_MOVES = 200_000  # `moves` is the only part that play can grow without limit

_UNCHECKED_KEYS = ("checksum", "origin")  # a front end may add `origin` to a finished save
_CHECKSUM_PREFIX = b',"checksum":'
_SAVE_DECODER = msgspec.json.Decoder(Save)
_DECODING_ERRORS = msgspec.MsgspecError, RecursionError, UnicodeError


def encode_save(save: Save) -> str:
    """Return the canonical JSON of `save`, whose mappings must be in the order of their keys, with its checksum."""
    body = msgspec.json.encode(save)
    if len(body) > MAX_LENGTH_WITH_MOVES and save.moves:
        kept_moves = save.moves[: len(save.moves) * 3 // 4]
        return encode_save(replace(save, visited=save.list_visited_rooms(), moves=kept_moves))
    return _append_checksum(body).decode()


def _append_checksum(body: bytes) -> bytes:
    """Return the JSON object `body` with its checksum as a last key. Editing the text saves a second encoding."""
    return body.removesuffix(b"}") + _CHECKSUM_PREFIX + b"%d}" % zlib.crc32(body)


def extract_canonical_body(text: str) -> bytes | None:
    """Return the JSON of `text` without its checksum, or None unless `text` is exactly as `encode_save` wrote it."""
    if len(text) > MAX_SAVE_LENGTH:
        return None
    try:
        document = text.encode()
    except UnicodeError:
        return None
    body = document.rpartition(_CHECKSUM_PREFIX)[0] + b"}"
    return body if _append_checksum(body) == document else None


def decode_save(text: str) -> Save:
    """Verify a save of any version, and return it in the current schema."""
    if len(text) > MAX_SAVE_LENGTH:
        raise AdventError(f"not a save: it is longer than the limit of {MAX_SAVE_LENGTH:,} characters")
    body = extract_canonical_body(text)
    if body is not None:  # its checksum is verified, so it need not be encoded again
        with suppress(*_DECODING_ERRORS):
            return _SAVE_DECODER.decode(body)
    try:
        content = msgspec.json.decode(text.removeprefix("\N{BYTE ORDER MARK}"), type=dict[str, Any])
        _validate_envelope(content)
    except _DECODING_ERRORS as error:
        raise AdventError(f"not a save, or a damaged one: {error}") from None
    try:
        return v1.migrate_save(content) if content["version"] == 1 else msgspec.convert(content, Save, str_keys=True)
    except msgspec.MsgspecError as error:
        raise AdventError(f"invalid save: {error}") from None


def _validate_envelope(content: dict[str, Any]) -> None:
    if content.get("format") != FORMAT:
        raise AdventError(f'not a save: its "format" is not "{FORMAT}"')
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise AdventError(f"this save is in format version {version}, newer than {VERSION}; upgrade advent")
    if content.get("checksum") != compute_checksum(content) or version not in (1, VERSION):
        raise AdventError("this save is damaged: its checksum does not match its content")


def compute_checksum(content: dict[str, Any]) -> int:
    covered = {key: value for key, value in content.items() if key not in _UNCHECKED_KEYS}
    if content.get("version") == 1:
        return zlib.crc32(msgspec.json.encode(covered, order="sorted"))
    return zlib.crc32(msgspec.json.encode(_sort_keys(covered)))


def _sort_keys(value: object) -> object:
    """Sort the keys of nested objects: numbers by value, and names alphabetically."""
    if not isinstance(value, dict):
        return value
    return {key: _sort_keys(value[key]) for key in sorted(value, key=lambda key: (len(key) * key.isdigit(), key))}
