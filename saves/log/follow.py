"""The players' view of a log that someone else is writing."""

from pathlib import Path

from msgspec import Struct

from winded.engine.refusal import Refusal
from winded.engine.views.players import PlayersView, players_view
from winded.saves import log
from winded.saves.files import file_refusal

# Seconds between polls. One that finds nothing new is a single `stat`.
INTERVAL = 0.05


class _Stamp(Struct, frozen=True):
    """Enough of a file's status to tell whether it has been replaced or changed."""

    identity: tuple[int, int]
    size: int
    modified: int


class Follower:
    """Follows a log as it grows. It never locks or writes, so it cannot hold the referee up.

    A file that is missing or is no log is refused at the start. Later, the last view stands and
    `trouble` says why, until there is a log at that path again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._reader = log.read(path)
        self._stamp = self._stat()
        self._view: PlayersView | None = None

    def poll(self) -> PlayersView | None:
        """The view the first time, and after that whenever it has changed."""
        old_reader = self._reader
        old_entries = old_reader.history.entries
        try:
            self._catch_up()
            self.trouble = ""
            if self._reader.damaged:
                self.trouble = f"{self.path} is damaged: `winded check` says where."
        except Refusal as refusal:
            self.trouble = str(refusal)
        nothing_new = self._reader is old_reader and old_reader.history.entries == old_entries
        if self._view and nothing_new:
            return None
        view = players_view(self._reader.history.state)
        if view == self._view:
            return None
        self._view = view
        return view

    def _catch_up(self) -> None:
        now = self._stat()
        nothing_to_read = now.size == self._reader.offset or self._reader.damaged
        if now == self._stamp and nothing_to_read:
            return
        grown = now.identity == self._stamp.identity and now.size > self._reader.offset
        if grown:
            self._reader.read()
        # Each checksum continues from the last, so a longer log that was copied over this one
        # looks damaged until it is read from its start.
        if not grown or self._reader.damaged:
            self._reader = log.read(self.path)
        # Taken after reading, or a line that came in between would look like a rewrite.
        self._stamp = now if self._reader.damaged else self._stat()

    def _stat(self) -> _Stamp:
        try:
            stat = self.path.stat()
        except OSError as error:
            raise file_refusal(self.path, error) from None
        return _Stamp((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns)
