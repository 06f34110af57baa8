"""Reading a log, as far as it is whole. Any number may read at once, and none writes."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from io import BufferedReader, BytesIO
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, cast

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.model.entries import Action, Entry
from winded.engine.refusal import Refusal
from winded.saves.files import trouble
from winded.saves.garbage_collection import uncollected
from winded.saves.log import lines, validate

# Bytes of a file that are looked at to tell whether it is a log at all.
_GLANCE = 8192
_BLOCK = 1 << 15  # small enough for what it decodes to stay in the processor's cache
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
        self.headed = False
        self.ends_line = True

    @property
    def damaged(self) -> bool:
        """A torn last line is not damage: all that was played is there."""
        return self.fault is not None and self.fault.kind == "damaged"

    @property
    def sum(self) -> int:
        """The checksum that the next line goes on from."""
        return lines.sum_in(self.rows[-1]) if self.rows else 0

    def read(self) -> Self:
        """Take in what has been added since the last call."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise Refusal(f"{self.path} is not a file. A log is one, such as game.jsonl.")
            with self.path.open("rb") as file, uncollected():
                self.fault = None
                if self.headed or self._take_header(file):
                    file.seek(self.offset)
                    while not self.fault and (block := file.read(_BLOCK) + file.readline()):
                        self._take_block(block)
                        if not block.endswith(b"\n"):
                            break  # What has come since belongs to this line, and to the next read.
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

    def _take_block(self, block: bytes) -> None:
        """Whole lines, and at the end of the file perhaps one with no line end."""
        # After a power cut, bytes that never reached the disk may read as NULs.
        nul = block.find(b"\0", block.rfind(b"\n") + 1)
        fault = "" if nul < 0 else _CUT_SHORT
        raws = BytesIO(block[:nul] if fault else block).readlines()
        rows, before = list(filter(None, map(bytes.strip, raws))), len(self.rows)
        # All at once is quicker, but only one at a time shows which is at fault.
        if self._try([rows]) and (why := self._try([r] for r in rows[len(self.rows) - before :])):
            bad = [at for at, raw in enumerate(raws) if raw.strip()][len(self.rows) - before]
            torn = not raws[bad].endswith(b"\n") and lines.is_unfinished(raws[bad].strip())
            fault = _CUT_SHORT if torn else why[:1].lower() + why[1:].rstrip(".")
            del raws[bad:]
        if raws:
            self.ends_line = raws[-1].endswith(b"\n")
            self.offset += sum(map(len, raws))
            self.line += len(raws) - (not self.ends_line)
        if fault:
            self.fault = Fault("torn" if fault == _CUT_SHORT else "damaged", self.line + 1, fault)

    def _try(self, lots: Iterable[list[bytes]]) -> str:
        """Take rows in until some are not sound, and say what is wrong with those."""
        try:
            for rows in lots:
                entries = lines.decode(rows, self.sum)
                validate.check(entries)
                self._add(entries, rows)
        except (lines.Damage, Refusal) as error:
            return str(error)
        return ""

    def _add(self, entries: list[Entry], rows: list[bytes]) -> None:
        at = 0
        for kind, group in groupby(entries, type):
            alike = list(group)
            own, at = rows[at : at + len(alike)], at + len(alike)
            if kind is Action:
                self.history.extend(cast(list[Action], alike), own)
                self.rows += own
                continue
            for entry, row in zip(alike, own, strict=True):
                self.history.check(entry)
                self.history.add(entry)
                self.rows.append(row)
