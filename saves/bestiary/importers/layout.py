"""Which labels belong to one monster, and what text is left between monsters for their names."""

import re
from enum import IntEnum
from itertools import pairwise

from msgspec import Struct

from winded.engine import limits
from winded.saves.bestiary.importers import gaps, headings, labels
from winded.saves.bestiary.importers.bounds import MONSTERS, REACH
from winded.saves.bestiary.importers.gaps import introduces, trimmed
from winded.saves.bestiary.importers.labels import Label
from winded.saves.bestiary.importers.names import Heading, has_letters

_ARMOUR = {"ac", "aac", "dac"}
_ANCHORS = {*_ARMOUR, "hd"}  # No monster has two of one of these.
_FIGHTING = {"hd", "hp", "attacks", "damage", "ml", "thac0", "ab"}
_REPEATABLE = {"other", "note"}
_LONGEST_GAP = 400  # characters between two labels of one monster, once something else divides them
_TITLE_LINE = re.compile(r"\n(?:#+ .*+|(?:\d++ )?[A-Z][^\d:\n]*+)\n")


class Field(Struct, frozen=True):
    key: str
    label: str
    value: str
    rest: str  # what follows the value, up to the next label


class Printed(Struct, frozen=True):
    """One monster's part of the text."""

    heading: Heading
    fields: list[Field]


class _Apart(IntEnum):
    """What stands between two labels, besides the value of the first."""

    NOTHING = 0
    LINE_END = 1
    WORDS = 2
    NAME = 3


class _Run:
    """Labels that follow each other, and the gap before the first of them."""

    def __init__(self, first: Label, gap: str = "", after: str = "", apart: int = 0) -> None:
        self.labels, self.keys = [first], {first.key}
        self.gap, self.apart = gap, apart
        self.after = after  # the part of the gap that follows the value in it

    def add(self, more: list[Label]) -> None:
        self.labels += more
        self.keys |= {label.key for label in more}

    @property
    def is_block(self) -> bool:
        armour = bool(self.keys & _ARMOUR)
        return (armour or "hd" in self.keys) and armour + len(self.keys & _FIGHTING) > 1


def printed_blocks(text: str) -> list[Printed]:
    found = labels.find(text)
    # Where each value ends if the next label is the same monster's, counted from its start.
    ends = {
        label: gaps.value_end(text[label.end : min(then.start, label.end + REACH)])
        for label, then in pairwise(found)
    }
    runs = _runs(text, found, ends)
    for apart in (_Apart.LINE_END, _Apart.WORDS, _Apart.NAME):
        runs = _joined(runs, apart)
    blocks = [run.labels for run in runs if run.is_block]
    limits.within(len(blocks), MONSTERS, "stat blocks at once")
    if not blocks:
        return []
    heading = headings.find(text[max(0, blocks[0][0].start - REACH) : blocks[0][0].start])
    printed = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        fields = [_inner_field(text, label, then, ends[label]) for label, then in pairwise(block)]
        last, next_heading = _last_field(text, block[-1], following)
        printed.append(Printed(heading, [*fields, last]))
        heading = next_heading
    return printed


def _runs(text: str, found: list[Label], ends: dict[Label, int]) -> list[_Run]:
    """Cut wherever a new monster might start. `_joined` mends the cuts that were wrong."""
    runs = [_Run(label) for label in found[:1]]
    for last, label in pairwise(found):
        run, gap = runs[-1], text[last.end : label.start]
        after = gap[ends[last] :]
        apart = _Apart.NAME if label.key == "name" else _apartness(gap, after)
        if not apart and label.key in _ANCHORS & run.keys and run.is_block:
            apart = _Apart.NAME
        if apart:
            runs.append(_Run(label, gap, after, apart))
        else:
            run.add([label])
    return runs


def _apartness(gap: str, after: str) -> _Apart:
    if len(gap) > REACH or introduces(gap):
        return _Apart.NAME
    if has_letters(after):
        return _Apart.NAME if "\n\n" in after else _Apart.WORDS
    if _TITLE_LINE.search(gap):
        return _Apart.WORDS
    if "\n" in gap.rstrip() or gap.endswith("\n\n") or after.startswith(")"):
        return _Apart.LINE_END
    return _Apart.NOTHING


def _joined(runs: list[_Run], apart: _Apart) -> list[_Run]:
    joined = runs[:1]
    for run in runs[1:]:
        if run.apart == apart and _belong_together(joined[-1], run):
            joined[-1].add(run.labels)
        else:
            joined.append(run)
    return joined


def _belong_together(first: _Run, second: _Run) -> bool:
    gap, after, apart = second.gap, second.after, second.apart
    if len(gap) > _LONGEST_GAP or (first.keys & second.keys) - _REPEATABLE:
        return False
    if apart == _Apart.LINE_END:
        return True
    if after.startswith(")") or (apart == _Apart.NAME and first.is_block and second.is_block):
        return False
    if not first.keys & _ANCHORS:
        unbroken = gap.endswith("\n") and "\n\n" not in gap and not _TITLE_LINE.search(gap)
        return unbroken and (len(first.labels) > 1 or "speed" in first.keys)
    if second.keys & _ANCHORS:
        return not (second.is_block and introduces(gap))
    starts_afresh = gap.rstrip(" ")[-1:] in "\n.;,|" or (
        apart == _Apart.WORDS and second.labels[0].colon
    )
    if "\n\n" in after:  # A page's foot may stand in a block, but a room's treasure is not its.
        return starts_afresh and len(second.keys - _REPEATABLE) > 1
    return starts_afresh or (gap.endswith("(") and not after)


def _inner_field(text: str, label: Label, following: Label, end: int) -> Field:
    gap = text[label.end : following.start][:REACH]
    if label.key == "name":
        end = gaps.line_value_end(gap, label)
    return _field(label, gap[:end], gap[end:])


def _last_field(text: str, label: Label, following: list[Label] | None) -> tuple[Field, Heading]:
    """A block's last field, and the next block's heading, which share the gap between them."""
    gap = text[label.end : following[0].start if following else label.end + REACH]
    has_heading = following is not None and all(each.key != "name" for each in following)
    end = gaps.last_value_end(text, label, gap[:REACH], has_heading and len(gap) <= REACH)
    lead = gap[max(end, len(gap) - REACH) :]
    heading = headings.find(lead) if has_heading else Heading("", start=len(lead))
    rest = gap[end : len(gap) - len(lead) + heading.start][:REACH].partition("\n\n")[0]
    return _field(label, gap[:end], rest), heading


def _field(label: Label, value: str, rest: str) -> Field:
    return Field(label.key, label.words, trimmed(value), trimmed(rest.lstrip(".!?)]")))
