"""One line of a log, to bytes and back. docs/log-format.md describes the format."""

import zlib
from datetime import UTC, datetime

import msgspec

from winded.engine.history import Entry
from winded.engine.refusal import Refusal

VERSION = 1
HEADER = b'{"winded":"log","version":%d}\n' % VERSION
# A line opens with its checksum, which covers all that follows.
_OPENING = b'{"sum":"%08x",'
_BODY = len(_OPENING % 0)


class Damage(Exception):
    """A line is not as it was written."""


class Header(msgspec.Struct):
    winded: str
    version: int


class Line(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    sum: str
    at: str
    entry: Entry


_decode = msgspec.json.Decoder(Line).decode


def check_header(row: bytes) -> None:
    try:
        header = msgspec.json.decode(row.removeprefix(b"\xef\xbb\xbf"), type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        header = None
    if header is None or header.winded != "log" or header.version < 1:
        raise Refusal("is not a Winded log: line 1 is not its header")
    if header.version > VERSION:
        raise Refusal(f"has format version {header.version}, and needs a newer Winded")


def seal(body: bytes, previous: int) -> tuple[bytes, int]:
    """A line from what follows its checksum. Each sum goes on from the last, so that a line that
    is missing, doubled or out of order shows too."""
    total = zlib.crc32(body, previous)
    return _OPENING % total + body + b"\n", total


def encode(entry: Entry, previous: int) -> tuple[bytes, int]:
    at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    line, total = seal(msgspec.json.encode({"at": at, "entry": entry})[1:], previous)
    _decode(line)  # msgspec checks types on the way in only.
    return line, total


def decode(row: bytes, previous: int) -> tuple[Entry, int]:
    """`row` is a line without its line end."""
    total = zlib.crc32(row[_BODY:], previous)
    if not row.startswith(_OPENING % total):
        raise Damage("its checksum does not match")
    try:
        return _decode(row).entry, total
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damage(f"this Winded cannot read it, and a newer one may: {error}") from None
