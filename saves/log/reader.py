"""Reading a log, as far as it is whole. Any number may read at once, and none writes."""

from codecs import BOM_UTF8
from io import BufferedReader, BytesIO
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, cast

from msgspec import Struct

from winded.engine.history.history import History
from winded.engine.model.entries import Action, Entry
from winded.engine.refusal import Refusal
from winded.saves.files import file_refusal, patiently
from winded.saves.garbage_collection import uncollected
from winded.saves.log import lines, upgrade, validate

# How many bytes at the start of a file are read to tell whether it is a log at all.
_HEADER_SEARCH = 8192
# How many bytes are read at a time. More would open a log a little sooner, but each block leaves
# only one checkpoint in the history, so looking back would take longer.
_BLOCK = 256 * 1024


class Fault(Struct, frozen=True):
    """Why a log cannot be read, or written, from some line on.

    A torn line is a last one whose writing was interrupted. Any other bad line is damaged.
    """

    kind: Literal["torn", "damaged", "read-only"]
    line: int
    why: str

    def __str__(self) -> str:
        if self.kind == "read-only":
            return f"The log cannot be written: {self.why}."
        return f"Line {self.line} is {self.kind}: {self.why}."


def read(path: Path) -> "Reader":
    """Read an existing log, without locking or changing it."""
    reader = Reader(path).read()
    if not reader.has_header and not reader.fault:
        raise Refusal(f"{path} is empty: it holds no Winded log.")
    return reader


class Reader:
    """A log's history up to its first bad line, if it has one. `fault` describes that line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: Fault | None = None
        self._replays_each_line = False
        self._reset()

    def _reset(self) -> None:
        self.history = History(lines.action_in)
        self.rows: list[bytes] = []  # each entry's line, without its line end
        self.offset = 0  # how many bytes have been read and found good
        self.line = 0  # how many line ends those bytes hold
        self.has_header = False
        self.ends_with_newline = True

    @property
    def damaged(self) -> bool:
        """A torn last line is not damage: all that was played is there."""
        return self.fault is not None and self.fault.kind == "damaged"

    @property
    def checksum(self) -> int:
        """The last line's checksum, which the next line's continues from."""
        return lines.checksum_in(self.rows[-1]) if self.rows else 0

    def read(self) -> Self:
        """Read what has been added since the last call."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise Refusal(f"{self.path} is not a file. A log is one, such as game.jsonl.")
            with patiently(lambda: self.path.open("rb")) as file, uncollected():
                self.fault = None
                if not self.has_header:
                    self._read_header(file)
                if self.has_header:
                    self._read_and_replay(file)
        except OSError as error:
            raise file_refusal(self.path, error) from None
        return self

    def as_bytes(self) -> bytes:
        """The log as it was read, whatever has become of its file since."""
        return b"\n".join((lines.HEADER.strip(), *self.rows, b""))

    def _read_header(self, file: BufferedReader) -> None:
        """Find the header, or else a fault. An empty file has neither."""
        file.seek(0)
        start = file.read(_HEADER_SEARCH)
        text = start.removeprefix(BOM_UTF8).lstrip()
        skipped = len(start) - len(text)
        blank_lines = start.count(b"\n", 0, skipped)
        number = blank_lines + 1
        row, newline, rest = text.partition(b"\n")
        if not newline:
            row = row.rstrip(b"\0")  # A power cut can leave these: see `_add_block`.
        try:
            self.has_header = lines.is_header(row)
        except Refusal as refusal:
            raise Refusal(f"{self.path} {refusal}.") from None
        header = lines.HEADER.strip()
        is_whole_file = len(start) < _HEADER_SEARCH and not newline
        if self.has_header:
            self.offset = skipped + len(row) + len(newline)
            self.line = number if newline else blank_lines
            self.ends_with_newline = bool(newline)
        elif is_whole_file and header.startswith(row):
            if text:
                self.fault = _torn(number)
        elif row.startswith(header) or lines.has_checksum(row) or lines.has_checksum(rest.strip()):
            self.fault = Fault("damaged", number, f"it should read {header.decode()}")
        else:
            raise Refusal(f"{self.path} is not a Winded log: line {number} is not its header.")

    def _read_and_replay(self, file: BufferedReader) -> None:
        try:
            self._read_entries(file)
        except Refusal:  # Only replaying each line as it comes shows which is at fault.
            self._replays_each_line = True
            self.fault = None
            self._reset()
            self._read_header(file)
            self._read_entries(file)

    def _read_entries(self, file: BufferedReader) -> None:
        file.seek(self.offset)
        while not self.fault:
            block = file.read(_BLOCK) + file.readline()
            if block:
                self._add_block(block)
                self.history.catch_up()
            if not block.endswith(b"\n"):
                # The end of the file. If a writer is finishing this line, the next read gets it.
                break
        self.history.state_at(len(self.history.actions))

    def _add_block(self, block: bytes) -> None:
        """Add whole lines, and at the end of the file perhaps one with no line end."""
        # After a power cut, bytes that never reached the disk may read as NULs.
        first_nul = block.find(b"\0", block.rfind(b"\n") + 1)
        torn = first_nul >= 0
        raw_lines = BytesIO(block[:first_nul] if torn else block).readlines()
        rows = list(filter(None, map(bytes.strip, raw_lines)))
        added, problem = self._add_good_rows(rows)
        if problem:
            not_blank = [index for index, raw in enumerate(raw_lines) if raw.strip()]
            bad = not_blank[added]
            torn = not raw_lines[bad].endswith(b"\n") and lines.is_unfinished(rows[added])
            del raw_lines[bad:]
        if raw_lines:
            self.ends_with_newline = raw_lines[-1].endswith(b"\n")
            self.offset += sum(map(len, raw_lines))
            self.line += len(raw_lines) if self.ends_with_newline else len(raw_lines) - 1
        if torn:
            self.fault = _torn(self.line + 1)
        elif problem:
            self.fault = Fault("damaged", self.line + 1, _as_clause(problem))

    def _add_good_rows(self, rows: list[bytes]) -> tuple[int, str]:
        """Add rows up to the first bad one. Returns how many, and what is wrong with that one."""
        before = len(self.rows)
        try:
            self._decode_and_add(rows)
        except (lines.DamagedLine, Refusal):
            # All at once is quicker, but only one at a time shows which is at fault.
            for index in range(len(self.rows) - before, len(rows)):
                try:
                    self._decode_and_add([rows[index]])
                except (lines.DamagedLine, Refusal) as error:
                    return index, str(error)
        return len(rows), ""

    def _decode_and_add(self, rows: list[bytes]) -> None:
        entries = lines.decode(rows, self.checksum)
        validate.check(entries)
        self._add(entries, rows)

    def _add(self, entries: list[Entry], rows: list[bytes]) -> None:
        """Add entries to the history. For speed, each run of actions goes in one call."""
        start = 0
        for is_plain, group in groupby(entries, _is_plain_action):
            run = list(group)
            run_rows = rows[start : start + len(run)]
            start += len(run)
            if is_plain and not self._replays_each_line:
                self.history.extend(cast(list[Action], run), run_rows)
                self.rows += run_rows
                continue
            for entry, row in zip(run, run_rows, strict=True):
                entry = upgrade.complete(entry, self.history)
                if self._replays_each_line:
                    self.history.check(entry)
                else:
                    self.history.check_numbers(entry)
                self.history.add(entry)
                self.rows.append(row)


def _is_plain_action(entry: Entry) -> bool:
    """Whether it is an action that its line alone gives, so that the line is all to keep."""
    return type(entry) is Action and not (entry.assumed and upgrade.is_incomplete(entry))


def _torn(line: int) -> Fault:
    return Fault("torn", line, "it was cut short while being written")


def _as_clause(sentence: str) -> str:
    """A sentence, made fit to follow a colon."""
    return sentence[:1].lower() + sentence[1:].rstrip(".")
