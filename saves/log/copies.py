"""New logs made from old ones. The original is never written."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import repeat
from pathlib import Path

import msgspec
from msgspec.structs import replace

from winded.engine.history.history import History
from winded.engine.language import stored
from winded.engine.model.entries import Action, Correction, Entry, Undo
from winded.engine.refusal import Refusal
from winded.saves.files import create, file_refusal
from winded.saves.log import lines, upgrade, validate
from winded.saves.log.reader import Reader


def _log_bytes(entries: Iterable[Entry], times: Iterable[bytes]) -> bytes:
    """A whole log: the header, and a line for each entry with its time and checksum."""
    rows = [lines.HEADER]
    checksum = 0
    for entry, at in zip(entries, times, strict=False):
        row, checksum = lines.encode(entry, checksum, at)
        rows.append(row)
    return b"".join(rows)


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    create(path, _log_bytes(entries, repeat(lines.now())))


def copy_good_part(reader: Reader, path: Path) -> None:
    """Copy a log as far as its first bad line."""
    create(path, reader.as_bytes())


def up_to(history: History, count: int) -> Iterator[Entry]:
    """The entries of a log that holds just the first `count` actions in force."""
    kept = {action.number: action for action in history.actions[:count]}
    for original in history.made[: max(kept, default=0)]:
        if original.number in kept:
            yield kept[original.number]
        else:  # Ids come from action numbers, so one that was undone keeps its number.
            yield replace(original, events=())
            yield Undo(1)


def copy_edited(old: Path, new: Path) -> History:
    """Copy a log that was edited on purpose, with fresh checksums. Every line must make sense."""
    history = History()
    entries: list[Entry] = []
    times: list[bytes] = []
    values = _json_values(old)
    number, row = next(values, (1, b""))
    try:
        has_header = lines.is_header(row)
    except Refusal as refusal:
        raise Refusal(f"{old} {refusal}.") from None
    if not has_header:
        raise Refusal(f"{old}: Line {number} should read {lines.HEADER.decode().strip()}.")
    for number, row in values:
        try:
            line = lines.read_line(row)
            validate.check([line.entry])
            entry = upgrade.complete(line.entry, history)
            history.check(entry)
            _check_commands(entry)
            at = (msgspec.convert(line.at, datetime) if line.at else datetime.now()).astimezone(UTC)
        except (Refusal, ValueError, OverflowError, *lines.UNREADABLE) as error:
            raise _unusable(old, number, error) from None
        history.add(entry)
        entries.append(entry)
        times.append(at.isoformat(timespec="seconds").replace("+00:00", "Z").encode())
    create(new, _log_bytes(entries, times))
    return history


def _check_commands(entry: Entry) -> None:
    """Opening a log needs only its events, but a correction decides its commands again."""
    if isinstance(entry, Correction):
        for action in entry.actions:
            _check_commands(action)
    elif isinstance(entry, Action):
        for command in entry.commands:
            stored.check(command)


def _json_values(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each JSON value in a file, with its first line's number. An editor may have reflowed them."""
    from json import JSONDecoder  # The app starts without it.

    try:
        text = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise file_refusal(path, error) from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise _unusable(path, number, "it is not UTF-8 text") from None
    decoder = JSONDecoder()
    not_space = re.compile(r"\S")
    number = 1
    start = end = 0
    while found := not_space.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise _unusable(path, number, f"it is not JSON ({error})") from None
        yield number, text[start:end].encode()


def _unusable(path: Path, number: int, why: object) -> Refusal:
    return Refusal(f"{path}: Line {number} cannot be used: {str(why).rstrip('.'):.300}.")
