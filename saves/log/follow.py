"""The players' view of a log that someone else is writing."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.views.players import PlayersView, players_view
from winded.saves import log
from winded.saves.files import file_refusal
from winded.saves.log import moves

# Seconds between polls. One that finds nothing new opens no file.
INTERVAL = 0.05


class _Stamp(Struct, frozen=True):
    """Enough of a file's status to tell whether it has been replaced or changed."""

    identity: tuple[int, int]
    size: int
    modified: int


class Follower:
    """Follows a log as it grows. It never locks or writes, so it cannot hold the referee up.

    It goes where play goes: to the log's new name, a rescued copy, or the campaign that the app
    switches to. A file that is missing or is no log is refused at the start. Later, the last state
    stands and `trouble` says why, until there is a log to follow again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        self._trail = moves.Trail()
        self._reader = log.read(path)
        self._stamp = _stamp_of(path)
        self._renamed_to: Path | None = None  # by something other than Winded
        self._view: PlayersView | None = None
        self._state_viewed: State | None = None

    def latest(self) -> State:
        """The state as the log now has it. It is the same object until something is added."""
        try:
            self.path = self._trail.follow(self.path)
            self._catch_up(self._whereabouts())
            self.trouble = ""
            if self._reader.damaged:
                self.trouble = f"{self.path} is damaged: `winded check` says where."
        except Refusal as refusal:
            self.trouble = str(refusal)
        return self._reader.history.state

    def poll(self) -> PlayersView | None:
        """The view the first time, and after that whenever it has changed."""
        state = self.latest()
        if state is self._state_viewed:
            return None
        self._state_viewed = state
        view = players_view(state)
        if view == self._view:
            return None
        self._view = view
        return view

    def _whereabouts(self) -> Path:
        """Its own path comes first, since an app that has it open writes it back there."""
        if os.path.lexists(self.path):
            self._renamed_to = None
        elif not self.trouble and not (self._renamed_to and os.path.lexists(self._renamed_to)):
            self._renamed_to = self._find_renamed()
        return self._renamed_to or self.path

    def _find_renamed(self) -> Path | None:
        """The same file under another name in its folder."""
        rows = self._reader.rows
        with suppress(OSError):
            for other in self.path.parent.iterdir():
                with suppress(Refusal):
                    # A new file can be given the identity of one that was deleted.
                    same_file = _stamp_of(other).identity == self._stamp.identity
                    if same_file and log.read(other).rows[: len(rows)] == rows:
                        return other
        return None

    def _catch_up(self, path: Path) -> None:
        now = _stamp_of(path)
        nothing_to_read = now.size == self._reader.offset or self._reader.damaged
        if now == self._stamp and nothing_to_read:
            return
        same_file = path == self._reader.path and now.identity == self._stamp.identity
        grown = same_file and now.size > self._reader.offset
        if grown:
            self._reader.read()
        # Each checksum continues from the last, so a longer log that was copied over this one
        # looks damaged until it is read from its start.
        if not grown or self._reader.damaged:
            self._reader = log.read(path)
        # Taken after reading, or a line that came in between would look like a rewrite.
        self._stamp = now if self._reader.damaged else _stamp_of(path)


def _stamp_of(path: Path) -> _Stamp:
    try:
        stat = path.stat()
    except OSError as error:
        raise file_refusal(path, error) from None
    return _Stamp((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns)
