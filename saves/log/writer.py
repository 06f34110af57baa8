"""Appending to a log, and keeping it whole when the disk fails or the file is taken away."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from winded.engine.model.entries import Entry
from winded.engine.refusal import Refusal
from winded.saves import files
from winded.saves.files import file_refusal, patiently, refuse_device_name, sync
from winded.saves.log import lines, locking, moves, validate
from winded.saves.log.reader import Fault, Reader

if TYPE_CHECKING:
    from filelock import BaseFileLock


class _Stamp(NamedTuple):
    """Enough of a file's status to tell whether it has been replaced or changed."""

    identity: tuple[int, int]
    size: int
    modified: int


def _stamp(stat: os.stat_result) -> _Stamp:
    return _Stamp((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns)


class Writer(Reader):
    """The one process that appends to a log.

    The file is opened afresh for each line, so that none goes to a file that has been deleted or
    replaced. If it has been, the log is written out again from memory, and `path` may change.
    """

    def __init__(self, path: Path) -> None:
        refuse_device_name(path.name)
        super().__init__(path)
        self.repair = ""  # what was mended on opening
        self.notice = ""  # what the last `append`, or `close`, had to do to keep the log
        self._real_path = files.real_path(path)
        self._lock: BaseFileLock | None = None
        self._known_stamp: _Stamp | None = None  # from when the file last held just this log
        try:
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise file_refusal(path, error) from None
            raise

    def _open(self) -> None:
        try:
            self._known_stamp = _stamp(self._real_path.stat())
        except FileNotFoundError:
            self._create(self.path)
            return
        self.read()  # Before locking, so that no lock file is left beside what is not a log.
        try:
            self._open_to_change().close()  # This fails if the file is read-only.
            self._lock = locking.acquire(self.path)
            stamp = _stamp(self._real_path.stat())
            if stamp != self._known_stamp:  # Another writer added to it just before we locked it.
                self._known_stamp = stamp
                self._reset()
                self.read()
            if self.fault and self.fault.kind == "torn":
                self._set_torn_line_aside()
            if not self.has_header and not self.fault:  # The file is empty.
                self.has_header = self._write(lines.HEADER)
        except OSError as error:
            if not self.fault or self.fault.kind == "torn":
                self.fault = Fault("read-only", self.line + 1, error.strerror or str(error))

    def _open_to_change(self) -> BinaryIO:
        return patiently(lambda: self._real_path.open("r+b"))

    def _create(self, path: Path) -> None:
        """Write the log so far to a new file, and carry on in that one."""
        real_path = files.real_path(path)
        data = self.as_bytes()
        old_lock = self._lock
        new_lock = old_lock if old_lock and real_path == self._real_path else locking.lock(path)
        try:
            files.create(real_path, data)
        except Refusal:
            if new_lock is not old_lock:
                new_lock.release()
                with suppress(OSError):
                    Path(new_lock.lock_file).unlink()
            raise
        if old_lock and new_lock is not old_lock:
            old_lock.release()
        self._known_stamp = _stamp(real_path.stat())
        self.path = path
        self._real_path = real_path
        self._lock = new_lock
        self.offset = len(data)
        self.line = len(self.rows) + 1
        self.has_header = True
        self.ends_with_newline = True

    def _set_torn_line_aside(self) -> None:
        """Move a torn last line to a file beside the log."""
        aside = self._real_path.with_name(f"{self._real_path.name}.torn")
        with self._open_to_change() as log, aside.open("ab") as kept:
            log.seek(self.offset)
            kept.write(log.read() + b"\n")
            kept.flush()
            sync(kept.fileno())
            files.sync_folder(aside.parent)
            log.truncate(self.offset)
        self.repair = f"{self.fault} It was moved to {aside.name}, and all before it is whole."
        self.fault = None
        self._known_stamp = _stamp(self._real_path.stat())

    def append(self, entry: Entry) -> None:
        """Save an entry on disk, and only then add it to the history."""
        self.notice = ""
        if self.fault:
            way_out = f"`winded check {self.path.name} --copy NEW` makes a copy to go on in"
            raise Refusal(f"{self.fault} It is open read-only: {way_out}.")
        if not self._lock:
            raise Refusal(f"{self.path} is closed.")
        try:
            validate.check([entry])
            self.history.check(entry)
            if not self._try_append(entry):
                self._rescue()
                if not self._try_append(entry):
                    raise Refusal(f"Something else keeps changing {self.path}.")
        except (OSError, Refusal) as error:
            why = file_refusal(self.path, error) if isinstance(error, OSError) else error
            raise Refusal(f"Not saved, so not done. {why} {self.notice}".strip()) from None

    def _try_append(self, entry: Entry) -> bool:
        """Write an entry and add it to the history. False if something else changed the file."""
        line, _ = lines.encode(entry, self.checksum)
        if not self._write(line if self.ends_with_newline else b"\n" + line):
            return False
        self._add([entry], [line.strip()])
        return True

    def _write(self, data: bytes) -> bool:
        """Append and sync. False if something else changed the file, before or meanwhile."""
        try:
            # In append mode, what another program has added is never written over.
            with open(self._real_path, "ab", buffering=0, opener=_open_without_creating) as file:
                before = _stamp(os.fstat(file.fileno()))
                if before != self._known_stamp:
                    return False
                try:
                    written = 0
                    while written < len(data):
                        written += file.write(data[written:])
                    sync(file.fileno())
                except OSError:
                    file.truncate(self.offset)  # Leave no part of the line behind.
                    raise
            after = _stamp(self._real_path.stat())
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return False
        if after.identity != before.identity or after.size != self.offset + len(data):
            return False
        self._known_stamp = after
        self.offset = after.size
        self.ends_with_newline = True
        self.line += data.count(b"\n")
        return True

    def _read_file(self) -> Reader | None:
        """What is in the log's place now, if it is a log."""
        try:
            return Reader(self._real_path).read()
        except Refusal:
            return None

    def _rescue(self) -> None:
        """Make sure that a file holds this log and nothing else, without touching any other."""
        old_path, old_name = self._real_path, self.path.name
        if self._real_path.exists():
            if self._adopt_file_if_same():
                return
            new_path = _rescue_path(self._real_path)
            what = "changed by something else, and is left alone"
        else:
            new_path = self._real_path
            what = "deleted or moved"
        try:
            self._create(new_path)
        except Refusal:  # Its folder may be gone too.
            campaigns = files.home() / "campaigns"
            campaigns.mkdir(parents=True, exist_ok=True)
            self._create(_rescue_path(campaigns / old_name))
        if self._real_path != old_path:
            moves.note_same_campaign(old_path, self._real_path)
        self.notice = f"{old_name} was {what}. This campaign is whole, in {self.path}."

    def _adopt_file_if_same(self) -> bool:
        """Carry on in a file that was replaced by a copy of this very log, as syncing may do."""
        stamp = _stamp(self._real_path.stat())
        found = self._read_file()
        if found is None or not found.has_header or found.fault or found.rows != self.rows:
            return False
        self._known_stamp = stamp
        self.offset = found.offset
        self.line = found.line
        self.ends_with_newline = found.ends_with_newline
        return True

    def close(self) -> None:
        """Release the log. If its file has lost any of the campaign, first write that out again."""
        self.notice = ""
        try:
            # Of a damaged log only the good part is known, and that must not pass for the whole.
            if self._lock and self.rows and not self.fault and not self._file_holds_everything():
                self._rescue()
        except (OSError, Refusal) as error:
            self.notice = f"{self.path} has lost this campaign, and no copy could be made: {error}"
        finally:
            if self._lock:
                self._lock.release()
            self._lock = None

    def _file_holds_everything(self) -> bool:
        with suppress(OSError):
            if _stamp(self._real_path.stat()) == self._known_stamp:
                return True
        found = self._read_file()
        return found is not None and found.rows[: len(self.rows)] == self.rows


def _open_without_creating(path: str, flags: int) -> int:
    return patiently(lambda: os.open(path, flags & ~os.O_CREAT))


def _rescue_path(path: Path) -> Path:
    """A free path beside that one: `Caves (rescued).jsonl`, or `Caves (rescued 2).jsonl`."""
    rescued = path.with_name(f"{path.stem} (rescued){path.suffix}")
    number = 1
    while rescued.exists():
        number += 1
        rescued = path.with_name(f"{path.stem} (rescued {number}){path.suffix}")
    return rescued
