"""One line of a log, to bytes and back. docs/log-format.md describes the format."""

import json
import time
import zlib
from typing import Any, cast

import msgspec

from winded.engine.entries import Action, Entry
from winded.engine.refusal import Refusal, quoted

VERSION = 1
HEADER = b'{"winded":"log","version":%d}\n' % VERSION
# A line opens with its checksum, which covers all that follows.
_OPENING = b'{"sum":"%08x",'
_BODY = len(_OPENING % 0)
# No game comes near this many digits, and sums with many more would overflow.
_DIGITS = 18
_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_TOO_LONG = b"0" * (_DIGITS + 1)
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Damage(Exception):
    """A line is not as it was written."""


class Line(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    sum: str
    at: str
    entry: Entry


_decode = msgspec.json.Decoder(Line).decode


def is_header(row: bytes) -> bool:
    """One of a newer format is refused, in words that follow the file's name."""
    try:
        header = msgspec.json.decode(row, type=dict[str, Any])
    except UNREADABLE:
        return False
    kind, version = header.pop("winded", None), header.pop("version", None)
    if kind != "log" or type(version) is not int or version < 1:
        return False
    if version > VERSION:
        raise Refusal(f"has format version {version}, and needs a newer Winded")
    if header:
        raise Refusal(f"has an unknown field in line 1, {quoted(min(header))}")
    return True


def is_sealed(row: bytes) -> bool:
    """Whether it opens as a log's lines do, whatever its checksum."""
    return row.startswith(_OPENING.partition(b"%")[0])


def is_unfinished(row: bytes) -> bool:
    """No part of a line is a whole JSON value, so a row that starts with one was not cut short."""
    try:
        json.JSONDecoder().raw_decode(row.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False


def now() -> bytes:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()).encode()


def seal(body: bytes, previous: int) -> tuple[bytes, int]:
    """A line from what follows its checksum. Each sum goes on from the last, so that a line that
    is missing, doubled or out of order shows too."""
    total = zlib.crc32(body, previous)
    return _OPENING % total + body + b"\n", total


def encode(entry: Entry, previous: int, at: bytes = b"") -> tuple[bytes, int]:
    fields = {"at": (at or now()).decode(errors="replace"), "entry": entry}
    line, total = seal(msgspec.json.encode(fields)[1:], previous)
    _decode(line)  # msgspec checks types on the way in only.
    return line, total


def decode(row: bytes, previous: int) -> tuple[Entry, int]:
    """`row` is a line without its line end."""
    total = zlib.crc32(row[_BODY:], previous)
    sound = row.startswith(_OPENING % total)
    try:
        entry = _decode(row).entry
    except UNREADABLE as error:
        why = "it may be from a newer Winded" if sound else "its checksum does not match"
        raise Damage(f"{why} ({error!s:.200})") from None
    if not sound:
        raise Damage("its checksum does not match")
    check_numbers(row)
    return entry, total


def decode_all(rows: list[bytes], previous: int) -> tuple[list[Entry], int] | None:
    """`decode` for many at once, which is quicker. None if any is not sound."""
    for row in rows:
        previous = zlib.crc32(row[_BODY:], previous)
        if not row.startswith(_OPENING % previous):
            return None
    if _TOO_LONG in b"".join(rows).translate(_AS_ZEROS):
        return None
    try:
        return [_decode(row).entry for row in rows], previous
    except UNREADABLE:
        return None


def action_in(row: bytes) -> Action:
    """From a line that has been decoded before, and found to hold one."""
    return cast(Action, _decode(row).entry)


def check_numbers(row: bytes) -> None:
    """The first look is quick, but takes digits in a note for a number too."""
    if _TOO_LONG in row.translate(_AS_ZEROS):
        json.loads(row, parse_int=_check_number)


def _check_number(digits: str) -> None:
    if len(digits.lstrip("-")) > _DIGITS:
        raise Damage(f"it holds a number of more than {_DIGITS} digits")
