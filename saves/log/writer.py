"""The log on disk: read by any number, appended to by one, and never rewritten."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from winded.engine.model.entries import Entry
from winded.engine.refusal import Refusal
from winded.saves import files
from winded.saves.files import trouble
from winded.saves.log import lines, validate
from winded.saves.log.reader import Fault, Reader

if TYPE_CHECKING:
    from filelock import BaseFileLock


def read(path: Path) -> Reader:
    """An existing log, for those who only look."""
    reader = Reader(path).read()
    if not (reader.headed or reader.fault):
        raise Refusal(f"{path} is empty: it holds no Winded log.")
    return reader


def lock(path: Path) -> "BaseFileLock":
    """Become the one writer of a log. The system frees the lock of a process that dies."""
    try:
        return _lock(path)
    except OSError as error:
        raise trouble(path, error) from None


def _lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock, Timeout  # It is slow to import, and readers need none.

    real = _real(path)
    if not real.parent.is_dir():  # filelock would make it.
        raise Refusal(f"{path}: there is no folder {real.parent}.")
    held = FileLock(f"{real}.lock", thread_local=False)
    try:
        held.acquire(timeout=0)
    except Timeout:
        # Where a file system has no locks, the file itself is the lock, and a crash leaves it.
        way_out = f"Close that one first or, if there is none, delete {real.name}.lock"
        raise Refusal(f"{path} is open in another Winded. {way_out}.") from None
    return held


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises on a loop of links.


def _stamp(stat: os.stat_result) -> tuple[int, ...]:
    return stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns


class Writer(Reader):
    """The one process that appends to a log.

    The file is opened afresh for each line, so that none goes to a file that has been deleted or
    replaced. If it has been, the log is written out again from memory, and `path` may change.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.repair = ""  # what was mended on opening
        self.notice = ""  # what the last `append`, or `close`, had to do to keep the log
        self._place = _real(path)
        self._lock: BaseFileLock | None = None
        self._seen: tuple[int, ...] = ()  # the file's stamp, when it last held just this log
        try:
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise trouble(path, error) from None
            raise

    def _open(self) -> None:
        try:
            self._seen = _stamp(self._place.stat())
        except FileNotFoundError:
            self._create(self.path)
            return
        self.read()  # Before the lock, so that a file that is no log gets nothing beside it.
        try:
            self._place.open("r+b").close()
            self._lock = _lock(self.path)
            if self._seen != (stamp := _stamp(self._place.stat())):  # Another has only just left.
                self._seen = stamp
                self._start()
                self.read()
            if self.fault and self.fault.kind == "torn":
                self._set_aside()
            if not (self.headed or self.fault):
                self.headed = self._write(lines.HEADER)
        except OSError as error:
            if not self.fault or self.fault.kind == "torn":
                self.fault = Fault("read-only", self.line + 1, error.strerror or str(error))

    def _create(self, path: Path) -> None:
        """Go on in a new file, which holds all there is so far."""
        place, data = _real(path), self.whole()
        held = self._lock if self._lock and place == self._place else lock(path)
        try:
            files.create(place, data)
        except Refusal:
            if held is not self._lock:
                held.release()
                with suppress(OSError):
                    Path(held.lock_file).unlink()
            raise
        if self._lock and held is not self._lock:
            self._lock.release()
        self.path, self._place, self._lock, self._seen = path, place, held, _stamp(place.stat())
        self.offset, self.line = len(data), len(self.rows) + 1
        self.headed = self.ends_line = True

    def _set_aside(self) -> None:
        """Move a torn last line to a file beside the log."""
        aside = self._place.with_name(f"{self._place.name}.torn")
        with self._place.open("r+b") as log, aside.open("ab") as kept:
            log.seek(self.offset)
            kept.write(log.read() + b"\n")
            kept.flush()
            os.fsync(kept.fileno())
            files.sync_folder(aside.parent)
            log.truncate(self.offset)
        self.repair = f"{self.fault} It was moved to {aside.name}, and all before it is whole."
        self.fault, self._seen = None, _stamp(self._place.stat())

    def append(self, entry: Entry) -> None:
        """On disk first, and only then in the history."""
        self.notice = ""
        if self.fault:
            way_out = f"`winded check {self.path.name} --copy NEW` makes a copy to go on in"
            raise Refusal(f"{self.fault} It is open read-only: {way_out}.")
        if not self._lock:
            raise Refusal(f"{self.path} is closed.")
        try:
            validate.check([entry])
            self.history.check(entry)
            if not self._append(entry):
                self._rescue()
                if not self._append(entry):
                    raise Refusal(f"Something else keeps changing {self.path}.")
        except (OSError, Refusal) as error:
            why = trouble(self.path, error) if isinstance(error, OSError) else error
            raise Refusal(f"Not saved, so not done. {why} {self.notice}".strip()) from None

    def _append(self, entry: Entry) -> bool:
        line, _ = lines.encode(entry, self.sum)
        if written := self._write(line if self.ends_line else b"\n" + line):
            self._add([entry], [line.strip()])
        return written

    def _write(self, data: bytes) -> bool:
        """False if the file is not as it was left, or did not stay so."""
        try:
            # Appending, so that what another has added is never written over; but not creating.
            with open(self._place, "ab", 0, opener=_existing) as file:
                if _stamp(os.fstat(file.fileno())) != self._seen:
                    return False
                try:
                    written = 0
                    while written < len(data):
                        written += file.write(data[written:])
                    os.fsync(file.fileno())
                except OSError:
                    file.truncate(self.offset)  # Leave no part of the line behind.
                    raise
            stamp = _stamp(self._place.stat())
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return False
        if stamp[:3] != (*self._seen[:2], self.offset + len(data)):
            return False
        self._seen, self.offset, self.ends_line = stamp, stamp[2], True
        self.line += data.count(b"\n")
        return True

    def _found(self) -> Reader | None:
        """What is in the log's place now, if it is a log."""
        try:
            return Reader(self._place).read()
        except Refusal:
            return None

    def _rescue(self) -> None:
        """Make sure that a file holds this log and nothing else, without touching any other."""
        old, there = self.path, self._place.exists()
        stamp, found = (_stamp(self._place.stat()), self._found()) if there else ((), None)
        if found and found.headed and not found.fault and found.rows == self.rows:
            self._seen, self.offset, self.line = stamp, found.offset, found.line
            self.ends_line = found.ends_line
            return
        try:
            self._create(_unused(self._place) if there else self._place)
        except Refusal:  # Its folder may be gone too.
            shelf = files.home() / "campaigns"
            shelf.mkdir(parents=True, exist_ok=True)
            self._create(_unused(shelf / old.name))
        what = "changed by something else, and is left alone" if there else "deleted or moved"
        self.notice = f"{old.name} was {what}. This campaign is whole, in {self.path}."

    def close(self) -> None:
        """If the file has lost any of the campaign, that is first written out again."""
        self.notice = ""
        try:
            # Of a damaged log only the good part is known, and that must not pass for the whole.
            if self._lock and self.rows and not self.fault and not self._is_kept():
                self._rescue()
        except (OSError, Refusal) as error:
            self.notice = f"{self.path} has lost this campaign, and no copy could be made: {error}"
        finally:
            if self._lock:
                self._lock.release()
            self._lock = None

    def _is_kept(self) -> bool:
        with suppress(OSError):
            if _stamp(self._place.stat()) == self._seen:
                return True
        found = self._found()
        return found is not None and found.rows[: len(self.rows)] == self.rows


def _existing(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_CREAT)


def _unused(path: Path) -> Path:
    names = (f"{path.stem} (rescued{f' {n}' * (n > 1)}){path.suffix}" for n in count(1))
    return next(each for each in map(path.with_name, names) if not each.exists())
