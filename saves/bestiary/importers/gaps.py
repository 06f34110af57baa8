"""Where a value ends in its gap, which is the text from its label up to the next label."""

import re
from collections.abc import Callable

from winded.saves.bestiary.importers.labels import Label
from winded.saves.bestiary.importers.names import has_letters

_WORDY = ("attacks", "damage", "other", "note")  # Their values may run on in small letters.

_ABBREVIATED = "".join(rf"(?<!\b(?i:{word}).)" for word in ("vs|ft|no", r"dmg|dam|e\.g"))
# A bracket, a bar, the end of a line, or the end of a sentence.
_STOP = re.compile(rf"[()\[\]|\n.!?](?:(?<![.!?])|(?!\S){_ABBREVIATED})")
_INTRODUCES = re.compile(
    r"[^\W\d](?:[\s*]{0,3}(?:[(\[]\w{1,5}[)\]]|x\s?\d+))?[\s*]{0,3}(?:[:(\[]|\s-)\s*$"
)
_UNKNOWN_FIELD = re.compile(r"[^\W\d][\w /%]{1,24}:")
_UNFINISHED = re.compile(r"(?:[,+/&(-]|\b(?:x|or|and|by|per|plus))$", re.IGNORECASE)
_GOES_ON = re.compile(
    r"[(\[+/,]|\d*d\d|x\s|[wpbs]\s?\d|\d+(?:[-,;.)/]\S*)?$|\d+-\d+[,;./)]", re.I | re.M
)
_WRAPPED_NAME = re.compile(r"; [A-Z][A-Za-z ]{1,40}\n[A-Z][A-Za-z ]{1,40}[:(]\s?$")
_LAST_ITEM = re.compile(r"[;,](?!\s?\d+\s?[,;])|\s(?:and|with)\s")


def introduces(gap: str) -> bool:
    """Whether it ends as a name does before its figures: `Orc:`, `Orcs (4) (`, `Orc -`."""
    return gap.rstrip().endswith((":", "(", "[", "-")) and bool(_INTRODUCES.search(gap[-30:]))


def value_end(gap: str) -> int:
    """With a label to follow, a value runs over lines, as far as a field that we do not know."""
    return _end(gap, lambda at: not _UNKNOWN_FIELD.match(gap, at + 1))


def line_value_end(gap: str, label: Label) -> int:
    """A name, or a block's last value, ends with its line unless the next plainly carries on."""
    return _end(gap, lambda at: _carries_on(gap, at, label.key in _WORDY))


def _end(gap: str, runs_over: Callable[[int], bool]) -> int:
    """At the end of a sentence or a line, or at the bracket that closes the whole block."""
    depth = 0
    for stop in _STOP.finditer(gap):
        mark = stop[0]
        if mark in "([":
            depth += 1
        elif mark in ")]":
            depth -= 1
            if depth < 0:
                return stop.start()
        elif mark == "\n":
            at = stop.start()
            if gap[at + 1 : at + 2] == "\n" or not (depth or runs_over(at)):
                return at
        elif not depth:
            return stop.start()
    return len(gap)


def _carries_on(gap: str, at: int, wordy: bool) -> bool:
    if wordy and gap[at + 1 : at + 2].islower():
        return True
    if _GOES_ON.match(gap, at + 1) or _UNFINISHED.search(gap[max(0, at - 5) : at]):
        return True
    return wordy and gap[:at].isdigit() and "(" in gap[at + 1 :].partition("\n")[0]


def last_value_end(text: str, label: Label, gap: str, name_follows: bool) -> int:
    """A block's last value has no label after it, and must leave the next monster its name."""
    on_next_line = text[label.end - 1] == "\n"
    if on_next_line and text[label.end - 2] == "\n" and not gap[:1].isdigit():
        return 0
    end = line_value_end(gap, label)
    if name_follows and (wrapped := _WRAPPED_NAME.search(gap, 0, 200)) and wrapped.start() < end:
        return wrapped.start()
    if not name_follows or has_letters(gap[end:]):
        return end
    # The value took every word, so the name is its last line or its last item.
    value = gap[:end].rstrip("\n:([ ")
    if "\n" in value and not _LAST_ITEM.search(value.rpartition("\n")[2]):
        return value.rindex("\n")
    if on_next_line and not gap[:1].isdigit():
        return 0
    if end < len(gap) and not introduces(gap):
        return end
    items = [found.start() for found in _LAST_ITEM.finditer(value)]
    return items[-1] if items else len(value.partition(" ")[0])


def trimmed(text: str) -> str:
    """On one line, without the punctuation that tied it to its neighbours."""
    return " ".join(text.split()).lstrip(",;:.| ").rstrip(",;:.|([ ").removesuffix(" -")
