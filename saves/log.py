"""The log on disk: read by any number, appended to by one, and never rewritten."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from winded.engine.history import Entry, History
from winded.engine.refusal import Refusal
from winded.saves import lines
from winded.saves.files import trouble

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Fault(Struct, frozen=True):
    kind: Literal["torn", "damaged"]
    line: int
    why: str

    def __str__(self) -> str:
        return f"Line {self.line} is {self.kind}: {self.why}."


class Reader:
    """A log's history, as far as it is whole. It never writes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.history = History()
        self.fault: Fault | None = None
        self.offset = 0  # the bytes read and found good
        self.line = 0  # the line ends among them
        self.sum = 0
        self.headed = False
        self.ends_line = True

    def read(self) -> "Reader":
        """Take in what has been added since the last call."""
        self.fault = None
        try:
            with self.path.open("rb") as file:
                file.seek(self.offset)
                if not self.headed:  # Whatever this file is, do not read all of it to find out.
                    self._take(file.readline(200))
                for raw in file:
                    if self.fault:
                        break
                    self._take(raw)
        except OSError as error:
            raise trouble(self.path, error) from None
        return self

    def _take(self, raw: bytes) -> None:
        row, whole = raw.strip(), raw.endswith(b"\n")
        if not raw:
            return
        try:
            if not self.headed:
                self._take_header(row, whole)
            elif row:
                entry, total = lines.decode(row, self.sum)
                self._add(entry)
                self.sum = total
        except lines.Damage as damage:
            torn = not whole and "checksum" in str(damage) and not row.endswith(b"}}")
            why = "it was cut short while being written" if torn else str(damage)
            self.fault = Fault("torn" if torn else "damaged", self.line + 1, why)
            return
        self.offset += len(raw)
        self.line += whole
        self.ends_line = whole

    def _take_header(self, row: bytes, whole: bool) -> None:
        try:
            lines.check_header(row)
        except Refusal as refusal:
            if not whole and lines.HEADER.startswith(row):
                raise lines.Damage("checksum") from None
            raise Refusal(f"{self.path} {refusal}.") from None
        self.headed = True

    def _add(self, entry: Entry) -> None:
        try:
            self.history.add(entry)
        except Refusal as refusal:
            raise lines.Damage(str(refusal).rstrip(".")) from None


def read(path: Path) -> Reader:
    """An existing log, for those who only look."""
    reader = Reader(path).read()
    if not reader.headed:
        raise Refusal(f"{path} is empty: it holds no Winded log.")
    return reader


def lock(path: Path) -> "BaseFileLock":
    """Become the one writer of a log. The system frees the lock of a process that dies."""
    from filelock import FileLock, Timeout  # It is slow to import, and readers need none.

    real = path.resolve()
    if real.is_dir():
        raise Refusal(f"{path} is a folder. Name a file, such as {path / 'game.jsonl'}.")
    held = FileLock(real.with_name(f"{real.name}.lock"), thread_local=False)
    try:
        held.acquire(timeout=0)
    except Timeout:
        raise Refusal(f"{path} is open in another Winded. Close that one first.") from None
    except OSError as error:
        raise trouble(path, error) from None
    return held


class Writer(Reader):
    """The one process that appends to a log."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.repair = ""
        self._lock = lock(path)
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            self._lock.release()
            raise trouble(path, error) from None
        try:
            self._make_ready()
        except BaseException:
            self.close()
            raise

    def _make_ready(self) -> None:
        self.read()
        if self.fault and self.fault.kind == "torn":
            self._set_aside()
        if not self.headed:
            self._write(lines.HEADER)
            self.headed = True

    def _set_aside(self) -> None:
        """Move a torn last line to a file beside the log."""
        aside = self.path.with_name(f"{self.path.name}.torn")
        try:
            with self.path.open("rb") as log, aside.open("ab") as kept:
                log.seek(self.offset)
                kept.write(log.read() + b"\n")
                kept.flush()
                os.fsync(kept.fileno())
            self._file.truncate(self.offset)
        except OSError as error:
            raise trouble(aside, error) from None
        self.repair = f"{self.fault} It was moved to {aside.name}, and all before it is whole."
        self.fault = None

    def append(self, entry: Entry) -> None:
        """On disk first, and only then in the history."""
        if self.fault:
            raise Refusal(f"{self.fault} The log is read-only: go on in a copy of the good part.")
        self.history.check(entry)
        line, total = lines.encode(entry, self.sum)
        self._write(line if self.ends_line else b"\n" + line)
        self.sum = total
        self.history.add(entry)

    def _write(self, data: bytes) -> None:
        try:
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
            os.fsync(self._file.fileno())
        except OSError as error:
            self._file.truncate(self.offset)  # Leave no part of the line behind.
            raise Refusal(f"Not saved, so not done: {trouble(self.path, error)}") from None
        self.offset += len(data)
        self.line += data.count(b"\n")
        self.ends_line = True

    def close(self) -> None:
        self._file.close()
        self._lock.release()
