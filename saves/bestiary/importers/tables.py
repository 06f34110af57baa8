"""A table with a monster to a row, rewritten as a label and a value to a line."""

import csv
import re

from winded.engine import limits
from winded.saves.bestiary.importers import bounds, labels

_LONGEST_HEADER = 300
_HIT_DICE = re.compile(r"[hH](?<!\w.)(?i:d|it dice)\b")
_FIGURE = re.compile("[1-9]")  # No title has one, though THAC0 has a nought.
# What may stand between the cells, and what may then stand around a title.
_PADDING = {"|": r"\s*+", "\t": r'[ "]*+', ",": r'[\s"]*+', ";": r'[\s"]*+', "  ": ""}


def _header_pattern(between: str) -> re.Pattern[str]:
    """A line in which one cell is a label for armour class, and another for hit dice."""
    edge, pad = re.escape(between), _PADDING[between]
    cells = (
        rf"(?=(?:.*{edge})?{pad}(?:{labels.WORDS[key]}):*+{pad}(?:{edge}|$))"
        for key in ("ac", "hd")
    )
    return re.compile("".join(cells))


_HEADERS = {between: _header_pattern(between) for between in _PADDING}


def untabled(text: str) -> str:
    plain: list[str] = []
    titles: list[str] = []
    between = ""
    for line in text.split("\n"):
        if len("AC,HD") < len(line) <= _LONGEST_HEADER and (header := _header(line)):
            titles, between = header
        elif not titles or not line.strip():
            plain.append(line)
        elif len(cells := _cells(line, between)) > 2 and any(cells):
            plain += ["", *_fields(titles, cells), ""]
            limits.within(len(plain), bounds.LINES, "cells to look through at once")
        else:
            titles = []
            plain.append(line)
    return "\n".join(plain)


def _header(line: str) -> tuple[list[str], str] | None:
    """The titles of a table's columns, and what stands between them."""
    if not _HIT_DICE.search(line) or _FIGURE.search(line):
        return None
    lower = line.strip().lower()
    for between, pattern in _HEADERS.items():
        if between in lower and pattern.match(lower) and len(titles := _cells(line, between)) > 2:
            return titles, between
    return None


def _cells(line: str, between: str) -> list[str]:
    line = line[: bounds.REACH]
    if between == "  ":
        return re.split("  +", line.strip())
    if between == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    elif '"' in line:
        cells = next(csv.reader([line], delimiter=between, skipinitialspace=True))
    else:
        cells = line.split(between)
    return list(map(str.strip, cells))


def _fields(titles: list[str], cells: list[str]) -> list[str]:
    """Under a title that is no label, the first column is the name and any other is a note."""
    fields = []
    for column, cell in enumerate(cells[: len(titles)]):
        if cell:
            title = titles[column].rstrip(":")
            if labels.is_label(title):
                fields.append(f"{title}: {cell}")
            else:
                fields.append(f"Notes: {title} {cell}" if column else f"Name: {cell}")
    return fields
