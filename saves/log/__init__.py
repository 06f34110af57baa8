"""The log on disk: read by any number, appended to by one, and never rewritten."""

from winded.saves.log.reader import Fault, Reader
from winded.saves.log.writer import Writer, lock, read

__all__ = ["Fault", "Reader", "Writer", "lock", "read"]
