"""From a text in any layout to a `PrintedBlock` for each monster.

Data has a library's parser. `documents` reads JSON and YAML, and `tables` reads rows. Both give
*records*, which are keys with values, and `records` takes the fields from them. `foundry` first
makes an ordinary record of a Foundry VTT actor.

Running text has only its labels to go by. Take `4 Orcs: **AC** 6, HD 1, Att spear 1d6`.

1. `clean_text` removes markup and evens out the typography: `4 Orcs: AC 6, HD 1, Att spear 1d6`.
2. `labels` finds the labels `AC`, `HD` and `Att`.
3. `split_blocks` groups them by monster. `value_ends` says where each value stops, `headings` finds
   the words that introduce the monster, and `names` takes `Orcs` and `4` from them. `prose` takes
   the rules that are printed under it.

A label's *gap* is all the text from it to the next label: its value, then perhaps prose or the next
monster's name.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.saves.bestiary.importers.fields import PrintedBlock, Skipped
from winded.saves.bestiary.importers.layouts import documents, prose, records, tables
from winded.saves.bestiary.importers.layouts.clean_text import (
    even_out_spaces,
    with_labels_first,
    without_markup,
)
from winded.saves.bestiary.importers.layouts.split_blocks import split_blocks
from winded.saves.bestiary.importers.size_limits import LONGEST_RULES, MAX_LINES, Allowance
from winded.saves.files import TEXT_LIMIT

_Blocks = Iterator[PrintedBlock | Skipped]

# JSON is YAML too.
_YAML_FENCE = re.compile(
    r"\n(?:```|~~~)(?:statblock|ya?ml|json) *\n(.*?)(?:\n(?:```|~~~)|\Z)", re.S
)
_FRONT_MATTER = re.compile(r"\s*+---\n(.{1,20000}?)\n---\n", re.S)


def blocks_in(text: str, file_name: str) -> _Blocks:
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"That is over the limit of {TEXT_LIMIT // 1_000_000} MB.")
    if "\0" in text:
        raise Refusal("That is binary data, not text. Copy the text out of it first.")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    file, allowance = PurePath(file_name), Allowance()
    if documents.is_json(text) or file.suffix.lower() in (".json", ".jsonl"):
        for document in documents.read_json(text, allowance):
            yield from records.blocks_in(document, file.stem, allowance)
    elif file.suffix.lower() in (".yaml", ".yml"):
        yield from records.blocks_in(documents.read_yaml(text, allowance), file.stem, allowance)
    else:
        limits.within(text.count("\n"), MAX_LINES, "lines to look through at once")
        yield from _in_a_note(text, file.stem, allowance)


def _in_a_note(text: str, title: str, allowance: Allowance) -> _Blocks:
    """Text that may have YAML in it, between fences or as its front matter."""
    before, *rest = _YAML_FENCE.split(f"\n{text}")
    if not rest and (front := _FRONT_MATTER.match(text)):
        body = text[front.end() :]
        found = list(_in_yaml(front[1], body, title, allowance))
        # It is more often a note's tags, or only text between two rules.
        if found and isinstance(found[0], PrintedBlock):
            yield from found
            return
        before = text
    yield from _in_text(before, allowance)
    for yaml, after in zip(rest[::2], rest[1::2], strict=True):
        yield from _in_yaml(yaml, after, title, allowance)


def _in_yaml(yaml: str, after: str, title: str, allowance: Allowance) -> _Blocks:
    """The text after it describes its monster, unless that has other stat blocks."""
    found = list(records.blocks_in(documents.read_yaml(yaml, allowance), title, allowance))
    names = {each.name for each in found if isinstance(each, PrintedBlock)}
    in_text = [
        each
        for each in _in_text(after, allowance)
        if isinstance(each, Skipped) or each.name not in names  # A note may print it again.
    ]
    if not in_text and len(found) == 1 and isinstance(found[0], PrintedBlock):
        passages = prose.passages(even_out_spaces(without_markup(after[:LONGEST_RULES])))
        found = [replace(found[0], description=found[0].description + passages)]
    yield from (*found, *in_text)


def _in_text(text: str, allowance: Allowance) -> _Blocks:
    """A spreadsheet is read as it was saved. A page's table shows once the markup is gone."""
    for part in tables.split(text, tables.IN_SPREADSHEETS, allowance):
        if not isinstance(part, str):
            yield part
            continue
        for piece in tables.split(without_markup(part), tables.ON_PAGES, allowance):
            if isinstance(piece, str):
                yield from split_blocks(with_labels_first(even_out_spaces(piece)), allowance)
            else:
                yield piece
