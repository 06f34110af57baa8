"""The lock that gives a log one writer at a time. Readers need none."""

from pathlib import Path
from typing import TYPE_CHECKING

from winded.engine.refusal import Refusal
from winded.saves.files import file_refusal, real_path

if TYPE_CHECKING:
    from filelock import BaseFileLock


def lock(path: Path) -> "BaseFileLock":
    """Become the one writer of a log. The system frees the lock of a process that dies."""
    try:
        return acquire(path)
    except OSError as error:
        raise file_refusal(path, error) from None


def acquire(path: Path) -> "BaseFileLock":
    """As `lock`, but an OSError is passed on, for a caller that can go on read-only."""
    from filelock import FileLock, Timeout  # It is slow to import, so readers never do.

    real = real_path(path)
    if not real.parent.is_dir():  # filelock would create the folder.
        raise Refusal(f"{path}: there is no folder {real.parent}.")
    file_lock = FileLock(f"{real}.lock", thread_local=False)
    try:
        file_lock.acquire(timeout=0)
    except Timeout:
        # Where a file system has no locks, the file itself is the lock, and a crash leaves it.
        way_out = f"Close that one first or, if there is none, delete {real.name}.lock"
        raise Refusal(f"{path} is open in another Winded. {way_out}.") from None
    return file_lock
