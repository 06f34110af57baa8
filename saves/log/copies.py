"""New logs made from old ones. The original is never written."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import repeat
from pathlib import Path

import msgspec

from winded.engine.history.history import History
from winded.engine.language import stored
from winded.engine.model.entries import Action, Correction, Entry, Undo
from winded.engine.refusal import Refusal
from winded.saves.files import create, trouble
from winded.saves.log import lines, validate
from winded.saves.log.reader import Reader


def sealed(entries: Iterable[Entry], times: Iterable[bytes]) -> bytes:
    """A whole log."""
    rows, total = [lines.HEADER], 0
    for entry, at in zip(entries, times, strict=False):
        row, total = lines.encode(entry, total, at)
        rows.append(row)
    return b"".join(rows)


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    create(path, sealed(entries, repeat(lines.now())))


def copy_good_part(reader: Reader, path: Path) -> None:
    create(path, reader.whole())


def up_to(history: History, count: int) -> Iterator[Entry]:
    """The entries of a log that holds just the first `count` actions in force."""
    kept = {action.number: action for action in history.actions[:count]}
    for first in history.made[: max(kept, default=0)]:
        if first.number in kept:
            yield kept[first.number]
        else:  # Ids come from action numbers, so one that was undone keeps its number.
            yield Action(first.number, first.commands)
            yield Undo(1)


class _Edited(msgspec.Struct, forbid_unknown_fields=True):
    entry: Entry
    at: datetime | None = None
    sum: str = ""


def copy_edited(old: Path, new: Path) -> History:
    """A log that was edited on purpose, with fresh checksums. Every line must make sense."""
    history, entries, times = History(), [], []
    values = _json_values(old)
    number, row = next(values, (1, b""))
    try:
        headed = lines.is_header(row)
    except Refusal as refusal:
        raise Refusal(f"{old} {refusal}.") from None
    if not headed:
        raise Refusal(f"{old}: Line {number} should read {lines.HEADER.decode().strip()}.")
    for number, row in values:
        try:
            line = msgspec.json.decode(row, type=_Edited)
            validate.check([line.entry])
            history.check(line.entry)
            _check_commands(line.entry)
            at = (line.at or datetime.now(UTC)).astimezone(UTC)
        except (Refusal, ValueError, OverflowError, *lines.UNREADABLE) as error:
            raise _unusable(old, number, error) from None
        history.add(line.entry)
        entries.append(line.entry)
        times.append(at.isoformat(timespec="seconds").replace("+00:00", "Z").encode())
    create(new, sealed(entries, times))
    return history


def _check_commands(entry: Entry) -> None:
    """Opening a log needs only its events, but a correction decides its commands again."""
    for action in entry.actions if isinstance(entry, Correction) else (entry,):
        if isinstance(action, Action):
            for command in action.commands:
                stored.check(command)


def _json_values(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each with the line that it starts on. An editor may have spread one over several."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise trouble(path, error) from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise _unusable(path, number, "it is not UTF-8 text") from None
    scan, ink = json.JSONDecoder().raw_decode, re.compile(r"\S")
    number, start, end = 1, 0, 0
    while found := ink.search(text, end):
        number, start = number + text.count("\n", start, found.start()), found.start()
        try:
            end = scan(text, start)[1]
        except (ValueError, RecursionError) as error:
            raise _unusable(path, number, f"it is not JSON ({error})") from None
        yield number, text[start:end].encode()


def _unusable(path: Path, number: int, why: object) -> Refusal:
    return Refusal(f"{path}: Line {number} cannot be used: {str(why).rstrip('.'):.300}.")
