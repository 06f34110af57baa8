"""Which labels belong to one monster, where each value ends, and what is left for the names."""

import re
from itertools import pairwise

from msgspec import Struct

from winded.engine import limits
from winded.saves.statblocks import labels, names
from winded.saves.statblocks.labels import REACH, Label

_ARMOUR = {"ac", "aac", "dac"}
_ANCHORS = {*_ARMOUR, "hd"}  # No monster has two of one of these.
_FIGHTING = {"hd", "hp", "attacks", "damage", "ml", "thac0", "ab"}
_REPEATABLE = {"other", "note"}
_WORDY = ("attacks", "damage", "other", "note")

_SENTENCE_END = r"(?<!\bvs)(?<!\bft)(?<!\bno)(?<!\bdmg)(?<!\bdam)(?<!\be\.g)[.!?](?=\s|$)"
_STOP = re.compile(rf"[()\[\]|]|\n\n?|{_SENTENCE_END}", re.IGNORECASE)
_INTRODUCES = re.compile(
    r"[^\W\d](?:[\s*]{0,3}(?:[(\[]\w{1,5}[)\]]|x\s?\d+))?[\s*]{0,3}(?:[:(\[]|\s-)\s*$"
)
_TITLE_LINE = re.compile(r"\n(?:#+ .*|(?:\d+ )?[A-Z][^\d:\n]*)\n")
_UNKNOWN_FIELD = re.compile(r"[^\W\d][\w /%]{1,24}:")
_UNFINISHED = re.compile(r"(?:[,+/&(-]|\b(?:x|or|and|by|per|plus))$", re.IGNORECASE)
_GOES_ON = re.compile(
    r"[(\[+/,]|\d*d\d|x\s|[wpbs]\s?\d|\d+(?:[-,;.)/]\S*)?$|\d+-\d+[,;./)]", re.I | re.M
)
_WRAPPED_NAME = re.compile(r"; [A-Z][A-Za-z ]{1,40}\n[A-Z][A-Za-z ]{1,40}[:(]\s?$")
_LAST_ITEM = re.compile(r"[;,](?!\s?\d+\s?[,;])|\s(?:and|with)\s")


class Field(Struct, frozen=True):
    key: str
    label: str
    value: str
    rest: str  # what follows the value, up to the next label


class Printed(Struct, frozen=True):
    """One monster's part of the text."""

    heading: names.Heading
    fields: list[Field]


class _Run:
    """Labels that follow each other."""

    def __init__(self, first: Label, gap: str = "", apart: int = 0) -> None:
        self.labels, self.keys = [first], {first.key}
        self.gap, self.apart = gap, apart  # the text before it, and how firmly that divides

    def add(self, more: list[Label]) -> None:
        self.labels += more
        self.keys |= {label.key for label in more}

    @property
    def is_block(self) -> bool:
        armour = bool(self.keys & _ARMOUR)
        return (armour or "hd" in self.keys) and armour + len(self.keys & _FIGHTING) > 1


def printed_blocks(text: str) -> list[Printed]:
    runs = _runs(text, labels.find(text))
    for apart in (1, 2, 3):
        runs = _joined(runs, apart)
    blocks = [run.labels for run in runs if run.is_block]
    limits.within(len(blocks), labels.MONSTERS, "stat blocks at once")
    if not blocks:
        return []
    heading = names.heading(text[max(0, blocks[0][0].start - REACH) : blocks[0][0].start])
    printed = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        fields = [_inner_field(text, label, then) for label, then in pairwise(block)]
        last = block[-1]
        gap = text[last.end : following[0].start if following else last.end + REACH]
        named_below = following is not None and all(label.key != "name" for label in following)
        end = _last_value_end(text, last, gap[:REACH], named_below and len(gap) <= REACH)
        lead = gap[end:][-REACH:]
        after = names.heading(lead) if named_below else names.Heading("", start=len(lead))
        rest = gap[end : len(gap) - len(lead) + after.start][:REACH].partition("\n\n")[0]
        printed.append(Printed(heading, [*fields, _field(last, gap[:end], rest)]))
        heading = after
    return printed


def _runs(text: str, found: list[Label]) -> list[_Run]:
    """Cut wherever a new monster might start. `_joined` mends the cuts that were wrong."""
    runs = [_Run(label) for label in found[:1]]
    for last, label in pairwise(found):
        run, gap = runs[-1], text[last.end : label.start]
        apart = 3 if label.key == "name" or len(gap) > REACH else _apartness(gap)
        if apart:
            runs.append(_Run(label, gap, apart))
        elif label.key in _ANCHORS & run.keys and run.is_block:
            runs.append(_Run(label, gap, 3))
        else:
            run.add([label])
    return runs


def _apartness(gap: str) -> int:
    """From 0, where there is nothing but a value, to 3, where a name seems to stand."""
    if _INTRODUCES.search(gap[-30:]):
        return 3
    after = gap[_value_end(gap) :]
    if any(map(str.isalpha, after)):
        return 3 if "\n\n" in after else 2
    if _TITLE_LINE.search(gap):
        return 2
    return int("\n" in gap.rstrip() or gap.endswith("\n\n") or after.startswith(")"))


def _joined(runs: list[_Run], apart: int) -> list[_Run]:
    joined = runs[:1]
    for run in runs[1:]:
        if run.apart == apart and _belong_together(joined[-1], run):
            joined[-1].add(run.labels)
        else:
            joined.append(run)
    return joined


def _belong_together(first: _Run, second: _Run) -> bool:
    gap = second.gap
    if len(gap) > 400 or (first.keys & second.keys) - _REPEATABLE:
        return False
    if second.apart == 1:
        return True
    after = gap[_value_end(gap) :]
    if after.startswith(")") or (first.is_block and second.is_block and second.apart == 3):
        return False
    starts_afresh = gap.rstrip(" ")[-1:] in "\n.;,|" or (
        second.apart == 2 and second.labels[0].colon
    )
    if not first.keys & _ANCHORS:
        unbroken = gap.endswith("\n") and "\n\n" not in gap and not _TITLE_LINE.search(gap)
        return unbroken and (len(first.labels) > 1 or "speed" in first.keys)
    if second.keys & _ANCHORS:
        return not (second.is_block and _INTRODUCES.search(gap[-30:]))
    if "\n\n" in after:  # A page's foot may stand in a block, but a room's treasure is not its.
        return starts_afresh and len(second.keys - _REPEATABLE) > 1
    return starts_afresh or (gap.endswith("(") and not after)


def _value_end(gap: str, wordy: bool | None = None) -> int:
    """At a sentence's end, a blank line, or the bracket that closes the whole block.

    Unless `wordy` is None, also at a line's end, where the next line does not carry on from it.
    """
    depth = 0
    for stop in _STOP.finditer(gap):
        mark, at = stop[0], stop.start()
        depth += (mark in "([") - (mark in ")]")
        if depth < 0 or mark == "\n\n" or (not depth and mark in ".!?|"):
            return at
        if mark == "\n" and not depth:
            if wordy is None:
                if _UNKNOWN_FIELD.match(gap, at + 1):
                    return at
            elif not _carries_on(gap, at, wordy):
                return at
    return len(gap)


def _carries_on(gap: str, at: int, wordy: bool) -> bool:
    if _UNFINISHED.search(gap[max(0, at - 5) : at]) or _GOES_ON.match(gap, at + 1):
        return True
    return wordy and (
        gap[at + 1 : at + 2].islower() or (gap[:at].isdigit() and "(" in gap[at:].split("\n")[1])
    )


def _last_value_end(text: str, label: Label, gap: str, name_follows: bool) -> int:
    """A block's last value has no label after it, and must leave the next monster its name."""
    on_next_line = text[label.end - 1] == "\n"
    if on_next_line and text[label.end - 2] == "\n" and not gap[:1].isdigit():
        return 0
    end = _value_end(gap, label.key in _WORDY)
    if name_follows and (wrapped := _WRAPPED_NAME.search(gap, 0, 200)) and wrapped.start() < end:
        return wrapped.start()
    if not name_follows or any(map(str.isalpha, gap[end:])):
        return end
    value = gap[:end].rstrip("\n:([ ")
    if "\n" in value and not _LAST_ITEM.search(value.rpartition("\n")[2]):
        return value.rindex("\n")
    if on_next_line and not gap[:1].isdigit():
        return 0
    if end < len(gap) and not _INTRODUCES.search(gap[-30:]):
        return end
    items = [found.start() for found in _LAST_ITEM.finditer(value)]
    return items[-1] if items else len(value.partition(" ")[0])


def _inner_field(text: str, label: Label, following: Label) -> Field:
    gap = text[label.end : following.start][:REACH]
    end = _value_end(gap, False if label.key == "name" else None)
    return _field(label, gap[:end], gap[end:])


def _field(label: Label, value: str, rest: str) -> Field:
    return Field(label.key, label.words, trimmed(value), trimmed(rest.lstrip(".!?)]")))


def trimmed(text: str) -> str:
    """On one line, without the punctuation that tied it to its neighbours."""
    return " ".join(text.split()).lstrip(",;:.| ").rstrip(",;:.|([ ").removesuffix(" -")
