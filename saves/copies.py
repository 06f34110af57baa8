"""New logs made from old ones. The original is never written."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from winded.engine.history import Action, Entry, History, Undo
from winded.engine.refusal import Refusal
from winded.saves import lines
from winded.saves.files import trouble
from winded.saves.log import Reader


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    rows, total = [lines.HEADER], 0
    for entry in entries:
        row, total = lines.encode(entry, total)
        rows.append(row)
    _create(path, b"".join(rows))


def copy_good_part(reader: Reader, path: Path) -> None:
    """Byte for byte, as far as the log is whole."""
    try:
        with reader.path.open("rb") as file:
            good = file.read(reader.offset)
    except OSError as error:
        raise trouble(reader.path, error) from None
    _create(path, good)


def up_to(history: History, count: int) -> Iterator[Entry]:
    """The entries of a log that holds just the first `count` actions in force."""
    kept = {action.number: action for action in history.actions[:count]}
    for first in history.made[: max(kept, default=0)]:
        if first.number in kept:
            yield kept[first.number]
        else:  # Ids come from action numbers, so one that was undone keeps its number.
            yield Action(first.number, first.commands)
            yield Undo(1)


def _create(path: Path, data: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except FileExistsError:
        raise Refusal(f"{path} is there already. Choose another name.") from None
    except OSError as error:
        path.unlink(missing_ok=True)
        raise trouble(path, error) from None
