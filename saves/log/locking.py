"""The lock that gives a file one writer at a time. Readers need none."""

import errno
from pathlib import Path
from typing import TYPE_CHECKING

from winded.engine.refusal import Refusal
from winded.saves.files import file_refusal, real_path

if TYPE_CHECKING:
    from filelock import BaseFileLock

# What a network share says if it has no locks. filelock itself allows only for ENOSYS.
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


def lock(path: Path) -> "BaseFileLock":
    """Become the one writer of a log. The system frees the lock of a process that dies."""
    try:
        return acquire(path)
    except OSError as error:
        raise file_refusal(path, error) from None


def acquire(path: Path) -> "BaseFileLock":
    """As `lock`, but an OSError is passed on, for a caller that can go on read-only."""
    from filelock import Timeout  # It is slow to import, so readers never do.

    real = real_path(path)
    if not real.parent.is_dir():  # filelock would create the folder.
        raise Refusal(f"{path}: there is no folder {real.parent}.")
    try:
        return wait_for_lock(real, seconds=0)
    except Timeout as held:
        # Where a file system has no locks, the file itself is the lock, and a crash leaves it.
        way_out = f"Close that one first or, if there is none, delete {Path(held.lock_file).name}"
        raise Refusal(f"{path} is open in another Winded. {way_out}.") from None


def wait_for_lock(path: Path, seconds: float) -> "BaseFileLock":
    """Take the lock on any file, or raise filelock's Timeout."""
    import filelock

    file_lock: BaseFileLock = filelock.FileLock(f"{path}.lock", thread_local=False)
    try:
        file_lock.acquire(timeout=seconds)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        # This lock is held for as long as its file exists, and the try above has left a `.lock`.
        file_lock = filelock.SoftFileLock(f"{path}.held", thread_local=False)
        file_lock.acquire(timeout=seconds)
    return file_lock
