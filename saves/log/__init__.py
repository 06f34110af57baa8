"""The log on disk: read by any number, appended to by one, and never rewritten."""

from winded.saves.log.locking import lock
from winded.saves.log.reader import Fault, Reader, read
from winded.saves.log.writer import Writer

__all__ = ["Fault", "Reader", "Writer", "lock", "read"]
