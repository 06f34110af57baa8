"""Winded's powers, spells and items, with the user's own from `powers.toml`."""

from functools import lru_cache
from typing import Any

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.engine.rules.powers import power_book
from winded.engine.rules.powers.power_book import SECTIONS, PowerBook
from winded.engine.wording import plain, quoted
from winded.saves.files import file_refusal, home, read_text
from winded.saves.rules import old_powers, toml_text

FILE = "powers.toml"
VERSION = 2
MOST_ENTRIES = 1_000
_PROBLEMS_TOLD = 5
_HOW_TO_START = "An entry starts with [[spell]], [[item]] or [[power]], in double brackets."


def book() -> PowerBook:
    """As the file now is, so an edit needs no restart."""
    return own_book() or power_book.shipped()


def own_book() -> PowerBook | None:
    """None if the user has added nothing, so that ours need not be read until it is wanted."""
    return _own()[0]


def warning() -> str:
    """What is wrong in the user's file, or "". Its other entries still work."""
    _, problems = _own()
    told = list(problems[:_PROBLEMS_TOLD])
    if more := len(problems) - len(told):
        told.append(f"There are more mistakes: {more}.")
    return plain(f"{FILE}: {' '.join(told)}") if told else ""


def _own() -> tuple[PowerBook | None, tuple[str, ...]]:
    path = home() / FILE
    try:
        return _parse(read_text(path)) if path.exists() else (None, ())
    except OSError as error:
        return None, (str(file_refusal(path, error)),)
    except Refusal as refusal:
        return None, (str(refusal),)


@lru_cache(maxsize=1)
def _parse(text: str) -> tuple[PowerBook | None, tuple[str, ...]]:
    """The book with the good entries in it, and what is wrong with the others."""
    try:
        version, sections = _sections(text)
        shared = toml_text.tidied({key: sections.pop(key, {}) for key in power_book.SHARED})
        reader = power_book.reader_of(shared)
    except Refusal as refusal:
        return None, (f"{refusal} None of it is used.",)
    found, problems = dict(power_book.shipped()), []
    for section, entries in sections.items():
        if section not in SECTIONS or not _are_entries(entries):
            problems.append(f"{quoted(section)} is not read. {_HOW_TO_START}")
            continue
        for number, fields in enumerate(entries, 1):
            try:
                entry = toml_text.tidied(fields)
                if version == 1:
                    entry = _from_version_1(entry, found)
                power_book.add_own(found, section, entry, reader)
            except (Refusal, RecursionError) as error:
                name = fields.get("name")
                called = f" ({quoted(name)})" if isinstance(name, str) else ""
                problems.append(f"{section.capitalize()} {number}{called} is left out. {error}")
    return found, tuple(problems)


def _from_version_1(fields: dict[str, Any], book: PowerBook) -> dict[str, Any]:
    try:
        return old_powers.power(fields, power_book.called(book, str(fields.get("like", ""))))
    except (LookupError, TypeError, AttributeError):
        raise Refusal("A field of it has the wrong type of value.") from None


def _sections(text: str) -> tuple[int, dict[str, Any]]:
    document = toml_text.parse(text)
    version = document.pop("version", None if document else VERSION)
    if isinstance(version, int) and version > VERSION:
        raise Refusal(f"Its version is over {VERSION}, so it needs a newer Winded.")
    if version not in (1, VERSION):
        raise Refusal(f"Its first line must be version = {VERSION}.")
    count = sum(len(entries) for entries in document.values() if _are_entries(entries))
    limits.within(count, MOST_ENTRIES, "entries")
    return version, document


def _are_entries(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)
