"""Tables with a monster in each row: CSV, TSV, or a table on a page."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from winded.saves.bestiary.importers.fields import ARMOUR_KEYS, PrintedBlock, Skipped, in_quotes
from winded.saves.bestiary.importers.layouts import records
from winded.saves.bestiary.importers.size_limits import Allowance

IN_SPREADSHEETS = (",", ";", "\t")
ON_PAGES = ("|", "\t", "  ")

_LONGEST_HEADER = 1_000
_FEWEST_COLUMNS = 3
_MAY_BE_HEADER = re.compile(r"[hl](?<![a-z].)(?:d|it.?dic?e|v|evel)\b")
_NONZERO_DIGIT = re.compile("[1-9]")  # No column's title has one, though THAC0 has a zero.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?:{'|'.join(_MONTHS)})"
# `1-jan`, `jan-01`, `1/1/2026`, `2026-01-01`
_DATE = re.compile(
    rf"\d\d?[- ]{_MONTH}(?:-\d{{2,4}})?|{_MONTH}[- ]\d\d?"
    r"|\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d"
)


def split(
    text: str, separators: tuple[str, ...], allowance: Allowance
) -> Iterator[str | PrintedBlock | Skipped]:
    """A block for each row of each table, and the text between the tables, in order."""
    lower = text.replace("İ", "I").lower()  # `İ` is the one letter that grows in lower case.
    lines = StringIO(text)
    done = position = 0
    while found := _MAY_BE_HEADER.search(lower, position):
        allowance.count_values(1)
        start = lower.rfind("\n", 0, found.start()) + 1
        lines.seek(start)
        header = lines.readline()
        if separator := _separator_in(header, separators):
            yield text[done:start]
            yield from _blocks_under(header, lines, separator, allowance)
            done = lines.tell()
        position = lines.tell()
    yield text[done:]


def _separator_in(line: str, separators: tuple[str, ...]) -> str:
    """What divides the titles of the columns, or "" unless they have AC and hit dice."""
    if len(line) > _LONGEST_HEADER or _NONZERO_DIGIT.search(line):
        return ""
    for separator in separators:
        titles = [title.strip('" ') for title in line.strip().split(separator)]
        keys = {records.key_of_label(title) for title in titles}
        if len(titles) >= _FEWEST_COLUMNS and keys & ARMOUR_KEYS and keys & {"hd", "level"}:
            return separator
    return ""


def _blocks_under(
    header: str, lines: StringIO, separator: str, allowance: Allowance
) -> Iterator[PrintedBlock | Skipped]:
    """Leaves `lines` at the first line that is not the table's."""
    end = lines.tell()
    try:
        titles = next(_rows(StringIO(header), separator))
        for cells in _rows(lines, separator):
            allowance.count_values(len(cells) + 1)
            is_next_header = cells == titles or _separator_in(separator.join(cells), (separator,))
            if is_next_header or (any(cells) and len(cells) < _FEWEST_COLUMNS):
                break
            end = lines.tell()
            if any(cells):
                yield _block_in(titles, cells, allowance)
    except csv.Error as error:
        end = lines.tell()
        yield Skipped(f"A row of the table cannot be read, so the table ends there: {error}.")
    lines.seek(end)


def _rows(lines: StringIO, separator: str) -> Iterator[list[str]]:
    rows: Iterator[list[str]]
    if separator == "  ":
        rows = (re.split("  +", line.strip()) for line in lines)
    elif separator == "|":
        rows = (line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines)
    else:
        # With a tab, `strict` would refuse a cell such as `"Red" Tom`, which a page may well have.
        strict = separator != "\t"
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ([cell.strip() for cell in row] for row in rows)


def _block_in(titles: list[str], cells: list[str], allowance: Allowance) -> PrintedBlock | Skipped:
    """Under a title that is not a label, the first column is the name and any other is a note."""
    record: dict[str, object] = {}
    warnings: list[str] = []
    for column, (title, cell) in enumerate(zip(titles, cells, strict=False)):
        key = records.key_of_label(title)
        if key in ("hd", "attacks", "damage"):
            cell = _before_it_was_a_date(title, cell, warnings)
        if cell and title in record and not key:
            record[title] = f"{record[title]}, {cell}"
        elif cell and (key or column):
            record.setdefault(title, cell)
    is_total = cells[0].lower() in ("total", "totals", "average")
    if is_total or not records.is_monster(record) or not re.search(r"[\d½¼]", "".join(cells)):
        row = in_quotes(records.one_line(" ".join(cells)))
        return Skipped(f"The row {row} does not have a monster's figures.")
    if any(cells[len(titles) :]):
        warnings.append("Its row has more cells than the table has columns, so check each figure.")
    return records.block_of(record, cells[0], allowance, warnings)


def _before_it_was_a_date(title: str, cell: str, warnings: list[str]) -> str:
    """A spreadsheet turns `1-1` into `1-Jan`, and `1/2` into `2-Jan` or `1-Feb`."""
    if not _DATE.fullmatch(cell.lower()):
        return cell
    parts = re.split(r"\W", cell.lower())
    numbers = (_MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in parts)
    low, high = sorted(numbers)[:2]  # The year is the greatest.
    is_fraction = records.key_of_label(title) == "hd" and low == 1 and high in (2, 4, 8)
    typed = f"{low}/{high}" if is_fraction else f"{low}-{high}"
    warnings.append(
        f"{records.one_line(title)} {in_quotes(cell)} is a date, which a spreadsheet may have "
        f"made of {typed}. It is taken as that."
    )
    return typed
