"""The players' view of a log that someone else is writing."""

from pathlib import Path

from msgspec import Struct

from winded.engine.refusal import Refusal
from winded.engine.views.players import PlayersView, players_view
from winded.saves import log
from winded.saves.files import trouble

# Seconds between polls. One that finds nothing new is a single `stat`.
INTERVAL = 0.05


class _Stamp(Struct, frozen=True):
    file: tuple[int, int]
    size: int
    changed: int


class Follower:
    """It takes no lock and never writes, so it cannot hold the referee up.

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
        entries, reader = self._reader.history.entries, self._reader
        try:
            self._catch_up()
            damaged = f"{self.path} is damaged: `winded check` says where."
            self.trouble = damaged if self._reader.damaged else ""
        except Refusal as refusal:
            self.trouble = str(refusal)
        if self._view and self._reader is reader and reader.history.entries == entries:
            return None
        view = players_view(self._reader.history.state)
        if view == self._view:
            return None
        self._view = view
        return view

    def _catch_up(self) -> None:
        now, reader = self._stat(), self._reader
        if now == self._stamp and (now.size == reader.offset or self._reader.damaged):
            return
        grown = now.file == self._stamp.file and now.size > reader.offset
        if grown:
            reader.read()
        # Each checksum goes on from the last, so a longer log copied over this one reads as damage.
        if not grown or self._reader.damaged:
            self._reader = log.read(self.path)
        # Taken after reading, or a line that came in between would look like a rewrite.
        self._stamp = now if self._reader.damaged else self._stat()

    def _stat(self) -> _Stamp:
        try:
            stat = self.path.stat()
        except OSError as error:
            raise trouble(self.path, error) from None
        return _Stamp((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns)
