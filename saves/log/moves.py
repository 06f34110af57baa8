"""Where play has gone on, so that `watch` and `serve` can go there too.

The writer adds a line to one file when play leaves a log for another. A follower reads only the
lines that were added after it started.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from winded.saves.files import home, real_path
from winded.saves.log import page_address


def _record() -> Path:
    return home() / "moves"


def note(old: Path, new: Path) -> None:
    """Play has left one log for another."""
    # It only serves the players' view, and is never a reason not to play.
    with suppress(OSError, UnicodeError):
        line = msgspec.json.encode([str(real_path(old)), str(real_path(new))]).decode()
        home().mkdir(parents=True, exist_ok=True)
        with _record().open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")


def note_same_campaign(old: Path, new: Path) -> None:
    """A campaign has been renamed or copied, and goes on in the new file."""
    page_address.hand_on(old, new)
    note(old, new)


class Trail:
    """The moves that are made from now on."""

    def __init__(self) -> None:
        self._record = _record()
        self._offset = self._size()

    def follow(self, path: Path) -> Path:
        """Where the moves since the last call lead from that log."""
        for line in self._new_lines():
            with suppress(msgspec.DecodeError, UnicodeError):
                old, new = msgspec.json.decode(line, type=tuple[str, str])
                if Path(old) == real_path(path):
                    path = Path(new)
        return path

    def _new_lines(self) -> list[bytes]:
        size = self._size()
        if size == self._offset:
            return []
        if size < self._offset:  # The user has cleared the record.
            self._offset = 0
        try:
            data = self._record.read_bytes()[self._offset :]
        except OSError:
            return []
        whole_lines = data[: data.rfind(b"\n") + 1]
        self._offset += len(whole_lines)
        return whole_lines.splitlines()

    def _size(self) -> int:
        try:
            return self._record.stat().st_size
        except OSError:
            return 0
