"""Reading a log, as far as it is whole. Any number may read at once, and none writes."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from io import BufferedReader
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct

from winded.engine.entries import Action, Entry
from winded.engine.history import History
from winded.engine.refusal import Refusal
from winded.saves import lines, sense
from winded.saves.files import trouble
from winded.saves.startup import uncollected

# Bytes of a file that are looked at to tell whether it is a log at all.
_GLANCE = 8192
_BLOCK = 1 << 14  # small enough for what it decodes to stay in the processor's cache
_CUT_SHORT = "it was cut short while being written"


class Fault(Struct, frozen=True):
    kind: Literal["torn", "damaged", "read-only"]
    line: int
    why: str

    def __str__(self) -> str:
        if self.kind == "read-only":
            return f"The log cannot be written: {self.why}."
        return f"Line {self.line} is {self.kind}: {self.why}."


class Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: Fault | None = None
        self._start()

    def _start(self) -> None:
        self.history = History(lines.action_in)
        self.rows: list[bytes] = []  # its lines, which the history shares
        self.offset = 0  # the bytes read and found good
        self.line = 0  # the line ends among them
        self.sum = 0
        self.headed = False
        self.ends_line = True

    def read(self) -> Self:
        """Take in what has been added since the last call."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise Refusal(f"{self.path} is not a file. A log is one, such as game.jsonl.")
            with self.path.open("rb") as file, uncollected():
                self.fault = None
                if not self.headed and self._take_header(file):
                    try:
                        self._take_blocks(file)
                    except (KeyError, Refusal):  # Only a line at a time shows which is senseless.
                        self._start()
                        self._take_header(file)
                if self.headed:
                    file.seek(self.offset)
                    self._take(file)
        except OSError as error:
            raise trouble(self.path, error) from None
        return self

    def whole(self) -> bytes:
        """The log as it was read, whatever has become of its file since."""
        return b"\n".join((lines.HEADER.strip(), *self.rows, b""))

    def _take_header(self, file: BufferedReader) -> bool:
        file.seek(0)
        glance = file.read(_GLANCE)
        text = glance.removeprefix(BOM_UTF8).lstrip()
        row, end, rest = text.partition(b"\n")
        if not end:
            row = row.rstrip(b"\0")
        line = glance.count(b"\n", 0, len(glance) - len(text)) + 1
        try:
            self.headed = lines.is_header(row)
        except Refusal as refusal:
            raise Refusal(f"{self.path} {refusal}.") from None
        if self.headed:
            self.offset, self.line = len(glance) - len(text) + len(row + end), line - (not end)
            self.ends_line = bool(end)
        elif len(glance) < _GLANCE and not end and lines.HEADER.startswith(row):
            self.fault = Fault("torn", line, _CUT_SHORT) if text else None
        elif row.startswith(lines.HEADER.strip()) or any(map(lines.is_sealed, (row, rest.strip()))):
            self.fault = Fault("damaged", line, f"it should read {lines.HEADER.decode().strip()}")
        else:
            raise Refusal(f"{self.path} is not a Winded log: line {line} is not its header.")
        return self.headed

    def _take_blocks(self, file: BufferedReader) -> None:
        """The quick way through the lines that are whole and sound, which is usually all."""
        history = self.history
        file.seek(self.offset)
        while self.ends_line and (raws := file.readlines(_BLOCK)) and raws[-1].endswith(b"\n"):
            rows = list(filter(None, map(bytes.strip, raws)))
            if not (decoded := lines.decode_all(rows, self.sum)):
                break
            entries, self.sum = decoded
            sense.check_actions([entry for entry in entries if isinstance(entry, Action)])
            for entry, row in zip(entries, rows, strict=True):
                if not isinstance(entry, Action):
                    history.state  # noqa: B018 (what it takes away could be brought back)
                    sense.check(history, entry)
                history.add(entry, row)
            self.rows += rows
            self.offset += sum(map(len, raws))
            self.line += len(raws)
        history.state  # noqa: B018 (an event that names nobody raises KeyError)

    def _take(self, raws: Iterable[bytes]) -> None:
        for raw in raws:
            whole = raw[-1:] == b"\n"
            # After a power cut, bytes that never reached the disk may read as NULs.
            kept = raw if whole else raw.partition(b"\0")[0]
            if row := kept.strip():
                try:
                    entry, total = lines.decode(row, self.sum)
                    sense.check(self.history, entry)
                    self._add(entry, total, row)
                except (lines.Damage, Refusal) as error:
                    why = str(error).rstrip(".")
                    self._stop("" if not whole and lines.is_unfinished(row) else why)
                    return
            self.offset += len(kept)
            self.line += whole
            self.ends_line = whole or (self.ends_line and not kept)
            if not whole:  # Whatever has come since belongs to this line, and to the next read.
                if kept != raw:
                    self._stop("")
                return

    def _add(self, entry: Entry, total: int, row: bytes) -> None:
        self.history.add(entry, row)
        self.rows.append(row)
        self.sum = total

    def _stop(self, damage: str) -> None:
        why = damage[:1].lower() + damage[1:] or _CUT_SHORT
        self.fault = Fault("damaged" if damage else "torn", self.line + 1, why)
