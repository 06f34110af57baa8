"""Rewriting a table that has a monster in each row as lines of `label: value`."""

import csv
import re

from winded.engine import limits
from winded.saves.bestiary.importers.label_kinds import KINDS, is_label
from winded.saves.bestiary.importers.size_limits import MAX_LINES, SEARCH_DISTANCE

_SHORTEST_HEADER = len("AC,HD,")
_LONGEST_HEADER = 300
_FEWEST_COLUMNS = 3
_HIT_DICE = re.compile(r"[hH](?<!\w.)(?i:d|it dice)\b")  # `HD` or `Hit Dice`, as a whole word
_NONZERO_DIGIT = re.compile("[1-9]")  # No column's title has one, though THAC0 has a zero.
# Each separator of cells, and the spaces or quotes that may then stand around a title.
_PADDING = {"|": r"\s*+", "\t": r'[ "]*+', ",": r'[\s"]*+', ";": r'[\s"]*+', "  ": ""}


def _header_pattern(separator: str) -> re.Pattern[str]:
    """A line with a cell for armour class and one for hit dice, in any order: `name,hd,ac`."""
    edge, pad = re.escape(separator), _PADDING[separator]
    has_cell = [
        rf"(?=(?:.*{edge})?{pad}(?:{KINDS[kind].pattern}):*+{pad}(?:{edge}|$))"
        for kind in ("ac", "hd")
    ]
    return re.compile("".join(has_cell))


_HEADERS = {separator: _header_pattern(separator) for separator in _PADDING}


def rows_to_fields(text: str) -> str:
    """The text with each table's rows rewritten, and all other lines as they were."""
    lines: list[str] = []
    titles: list[str] = []  # of the table that we are in, if any
    separator = ""
    for line in text.split("\n"):
        if _SHORTEST_HEADER <= len(line) <= _LONGEST_HEADER and (header := _read_header(line)):
            titles, separator = header
            continue
        if not titles or not line.strip():
            lines.append(line)
            continue
        cells = _split_cells(line, separator)
        if len(cells) >= _FEWEST_COLUMNS and any(cells):
            lines += ["", *_row_as_fields(titles, cells), ""]
            limits.within(len(lines), MAX_LINES, "cells to look through at once")
        else:  # The table has ended.
            titles = []
            lines.append(line)
    return "\n".join(lines)


def _read_header(line: str) -> tuple[list[str], str] | None:
    """The titles of the columns and their separator, if the line is a table's header."""
    if not _HIT_DICE.search(line) or _NONZERO_DIGIT.search(line):
        return None
    lower = line.strip().lower()
    for separator, pattern in _HEADERS.items():
        if separator in lower and pattern.match(lower):
            titles = _split_cells(line, separator)
            if len(titles) >= _FEWEST_COLUMNS:
                return titles, separator
    return None


def _split_cells(line: str, separator: str) -> list[str]:
    line = line[:SEARCH_DISTANCE]
    if separator == "  ":
        return re.split("  +", line.strip())
    if separator == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    elif '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return list(map(str.strip, cells))


def _row_as_fields(titles: list[str], cells: list[str]) -> list[str]:
    """Under a title that is not a label, the first column is the name and any other is a note."""
    fields = []
    for column, cell in enumerate(cells[: len(titles)]):
        if not cell:
            continue
        title = titles[column].rstrip(":")
        if is_label(title):
            fields.append(f"{title}: {cell}")
        elif column == 0:
            fields.append(f"Name: {cell}")
        else:
            fields.append(f"Notes: {title} {cell}")
    return fields
