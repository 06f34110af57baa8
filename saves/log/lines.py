"""One line of a log, to bytes and back. docs/log-format.md describes the format."""

import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal, cast

import msgspec

from winded.engine.model.entries import Action, Entry
from winded.engine.refusal import Refusal
from winded.engine.wording import quoted
from winded.saves.log import upgrade

VERSION = 2
HEADER = b'{"winded":"log","version":%d}\n' % VERSION
# A line opens with its checksum, in eight hex digits. The checksum covers the rest of the line.
_BEFORE_CHECKSUM = b'{"sum":"'
_CHECKSUM_DIGITS = 8
_OPENING = _BEFORE_CHECKSUM + b'%08x",'
_BODY_START = len(_OPENING % 0)
# What decoding bad JSON can raise.
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class DamagedLine(Exception):
    """A line is not as it was written."""


class LogLine(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """A log that an earlier Winded began has lines of several versions."""

    entry: Entry
    sum: str = ""  # A line that was edited by hand may lack these two.
    at: str = ""
    v: Literal[1, 2] = 1


_decode = msgspec.json.Decoder(LogLine).decode
_VERSION_FIELD = b'"v":%d,' % VERSION


def read_line(row: bytes) -> LogLine:
    """A line of any version, with its entry as today's. Raises one of UNREADABLE."""
    # `find` is several times quicker than `in`, and every line comes through here.
    if row.find(_VERSION_FIELD) >= 0 or not upgrade.needs_reshaping(row):
        line = _decode(row)
    else:
        fields = msgspec.json.decode(row, type=dict[str, Any])
        if fields.get("v", 1) == 1:
            with suppress(LookupError, TypeError, AttributeError):  # Converting names the fault.
                upgrade.reshape(fields["entry"])
        line = msgspec.convert(fields, LogLine)
    if line.v == 1:
        line.entry = upgrade.with_old_rules(line.entry)
    return line


def is_header(row: bytes) -> bool:
    """Whether a row is a log's first line.

    The header of a newer format is refused. The caller puts the file's name before the message.
    """
    try:
        header = msgspec.json.decode(row, type=dict[str, Any])
    except UNREADABLE:
        return False
    kind = header.pop("winded", None)
    version = header.pop("version", None)
    if kind != "log" or type(version) is not int or version < 1:
        return False
    if version > VERSION:
        raise Refusal(f"has format version {version}, and needs a newer Winded")
    if header:
        raise Refusal(f"has an unknown field in line 1, {quoted(min(header))}")
    return True


def has_checksum(row: bytes) -> bool:
    """Whether a row opens with a checksum, right or wrong."""
    return row.startswith(_BEFORE_CHECKSUM)


def is_unfinished(row: bytes) -> bool:
    """Whether a row may have been cut short. If it starts with a whole JSON value, it was not."""
    from json import JSONDecoder  # A whole log opens without it.

    try:
        JSONDecoder().raw_decode(row.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False


def now() -> bytes:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()).encode()


def seal(body: bytes, previous: int) -> tuple[bytes, int]:
    """Put a checksum before a line's body. Returns the line and that checksum.

    Each checksum continues from the previous line's, so that a line that is missing, doubled or
    out of order shows too.
    """
    checksum = zlib.crc32(body, previous)
    return _OPENING % checksum + body + b"\n", checksum


def encode(entry: Entry, previous: int, at: bytes = b"") -> tuple[bytes, int]:
    """An entry's line and its checksum. `at` is the time to record, if that is not now."""
    fields = {"at": (at or now()).decode(errors="replace"), "v": VERSION, "entry": entry}
    line, checksum = seal(msgspec.json.encode(fields).removeprefix(b"{"), previous)
    _decode(line)  # msgspec checks types only when it decodes, and a bad line must not be saved.
    return line, checksum


def checksum_in(row: bytes) -> int:
    return int(row.removeprefix(_BEFORE_CHECKSUM)[:_CHECKSUM_DIGITS], 16)


def decode(rows: Sequence[bytes], previous: int) -> list[Entry]:
    """The entries of consecutive lines, given without their line ends."""
    checksum = previous
    for row in rows:
        checksum = zlib.crc32(row[_BODY_START:], checksum)
        if row[:_BODY_START] != _OPENING % checksum:
            why = "its checksum does not match"
            _entries([row], why)  # If the JSON is broken too, this raises and says where.
            raise DamagedLine(why)
    return _entries(rows, "it may be from a newer Winded")


def _entries(rows: Sequence[bytes], why_unreadable: str) -> list[Entry]:
    try:
        return [read_line(row).entry for row in rows]
    except UNREADABLE as error:
        raise DamagedLine(f"{why_unreadable} ({error!s:.200})") from None


@lru_cache(maxsize=128)  # Each paint asks again for the actions that are on the screen.
def action_in(row: bytes) -> Action:
    """The action in a line that has been decoded before, and is known to hold one."""
    return cast(Action, read_line(row).entry)
