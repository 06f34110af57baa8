"""One line of a log, to bytes and back. docs/log-format.md describes the format."""

import json
import time
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

import msgspec

from winded.engine.model.entries import Action, Entry
from winded.engine.refusal import Refusal
from winded.engine.wording import quoted

VERSION = 1
HEADER = b'{"winded":"log","version":%d}\n' % VERSION
# A line opens with its checksum, which covers all that follows.
_OPENING = b'{"sum":"%08x",'
_BODY = len(_OPENING % 0)
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Damage(Exception):
    """A line is not as it was written."""


class LogLine(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    sum: str
    at: str
    entry: Entry


_decode = msgspec.json.Decoder(LogLine).decode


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


def sum_in(row: bytes) -> int:
    return int(row[_BODY - 10 : _BODY - 2], 16)


def decode(rows: Sequence[bytes], previous: int) -> list[Entry]:
    """Lines in a row, without their line ends."""
    for row in rows:
        previous = zlib.crc32(row[_BODY:], previous)
        if row[:_BODY] != _OPENING % previous:
            _entries([row], "its checksum does not match")  # To say where, if that shows.
            raise Damage("its checksum does not match")
    return _entries(rows, "it may be from a newer Winded")


def _entries(rows: Sequence[bytes], why_not: str) -> list[Entry]:
    try:
        return [_decode(row).entry for row in rows]
    except UNREADABLE as error:
        raise Damage(f"{why_not} ({error!s:.200})") from None


@lru_cache(maxsize=128)  # for those on the screen, which each paint asks for
def action_in(row: bytes) -> Action:
    """From a line that has been decoded before, and found to hold one."""
    return cast(Action, _decode(row).entry)
