"""Cutting a text into one block for each monster, with its heading and its fields.

The labels are first cut into groups wherever a new monster might start. Neighbouring groups are
then joined again where they turn out to be one monster's.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from winded.saves.bestiary.importers.fields import (
    ARMOUR_KEYS,
    TRAIT,
    PrintedBlock,
    PrintedField,
    has_letters,
    make_a_stat_block,
    trimmed,
)
from winded.saves.bestiary.importers.layouts import names, prose, value_ends
from winded.saves.bestiary.importers.layouts.headings import find_heading
from winded.saves.bestiary.importers.layouts.labels import Label, find_labels
from winded.saves.bestiary.importers.layouts.names import Heading
from winded.saves.bestiary.importers.layouts.value_ends import ends_with_name
from winded.saves.bestiary.importers.size_limits import LONGEST_RULES, SEARCH_DISTANCE, Allowance

_CORE_KEYS = {*ARMOUR_KEYS, "hd"}  # Every monster has one of these, and none has the same twice.
_REPEATABLE_KEYS = {"other", "note"}
_LONGEST_GAP = 400  # Two groups that are more characters apart than this are never joined.
# A line of its own that could be a title: `## Orc`, `Orc Chief`, `4 Orcs`
_TITLE_LINE = re.compile(r"\n(?:#+ .*+|(?:\d++ )?[A-Z][^\d:\n]*+)\n")
# The end of a sentence's words, where figures break into it: `will be a warden (`, `a king with `
_MID_SENTENCE = re.compile(r"\b[a-z]++,?\s[a-z]++,?\s\(?\Z")
# Earlier in such a sentence: `For every 8 bandits`, `One in ten`, `Each band`
_ONE_OF_MANY = re.compile(
    r"\b(?:(?:every|each) (?:\d|group|band|tribe|lair)|(?:for every|one in|1 in) \w)[^.:;]*+\Z",
    re.IGNORECASE,
)
_ONLY_A_SIZE = re.compile("lesser|intermediate|greater|small|medium|large|young|adult|old", re.I)


class _Break(Enum):
    """What stands between one field and the next, from the weakest sign of a new monster up."""

    LINE_END = auto()
    WORDS = auto()
    NAME = auto()


class _LabelGroup:
    """Labels that follow each other, and what divides them from the group before."""

    def __init__(
        self, first: Label, break_before: _Break | None = None, gap: str = "", after_value: str = ""
    ) -> None:
        self.labels = [first]
        self.keys = {first.key}
        self.break_before = break_before
        self.gap = gap  # from the label before this group up to its first
        self.after_value = after_value  # that gap, without the value that it starts with

    def add(self, labels: list[Label]) -> None:
        self.labels += labels
        self.keys |= {label.key for label in labels}

    @property
    def is_stat_block(self) -> bool:
        return make_a_stat_block(self.keys)


def split_blocks(text: str, allowance: Allowance) -> Iterator[PrintedBlock]:
    """The stat blocks in clean text, in order."""
    labels = find_labels(text, allowance)
    # How long each value is, supposing that the next label is the same monster's.
    value_lengths = {
        label: value_ends.inner_value_end(_gap_between(text, label, following))
        for label, following in pairwise(labels)
    }
    groups = _cut_into_groups(text, labels, value_lengths)
    for kind in _Break:  # the weakest first
        groups = _join_across(groups, kind)
    monsters = _without_mentions(text, [group for group in groups if group.is_stat_block])
    if not monsters:
        return

    pages = prose.Pages(text)
    start = monsters[0][0].start
    heading = find_heading(text[max(0, start - SEARCH_DISTANCE) : start])
    waiting: list[PrintedBlock] = []  # the last one, or an entry and any who are in its traits
    follows_an_entry = False
    for monster, next_monster in zip(monsters, [*monsters[1:], None], strict=True):
        fields, rules = [], []
        for label, following in pairwise(monster):
            gap = _gap_between(text, label, following)
            is_name = label.key == "name"
            end = value_ends.line_value_end(gap, label) if is_name else value_lengths[label]
            fields.append(PrintedField(label.key, label.words, trimmed(gap[:end])))
            rules += prose.passages(gap[end:]) if has_letters(gap[end:]) else []
        last = monster[-1]
        value, below, next_heading = _after_last_label(text, last, next_monster)
        fields.append(PrintedField(last.key, last.words, trimmed(value)))
        is_entry, start = _is_an_entry(text, monster), monster[0].start
        rules += prose.rules_under(below, is_entry)
        if follows_an_entry and _is_in_a_trait(text, start):  # The entry's traits go on below.
            own = sum(label.key != "other" or text[label.start - 1] != "\n" for label in monster)
            waiting[0].fields.extend(each for each in fields[own:] if each.key == "other")
            waiting[0].rules.extend(each for each in rules if TRAIT.match(each))
            fields[own:] = [each for each in fields[own:] if each.key != "other"]
            rules = [each for each in rules if not TRAIT.match(each)]
        else:
            yield from waiting
            waiting, follows_an_entry = [], is_entry

        if name := PrintedBlock("", fields).value("name"):
            heading = names.from_title(name.strip("\"'"))
        name, description = heading.name, prose.passages(heading.description)
        is_only_a_size = _ONLY_A_SIZE.fullmatch(name)  # `Lesser:`, on the page `Elemental`
        warnings = []
        if is_only_a_size and pages.title_at(start):
            name = f"{name} {pages.title_at(start)}"
        elif is_only_a_size:
            warnings.append(f"{name} is only a size. It may be part of another monster's entry.")
        if is_entry or is_only_a_size:
            description += pages.family_traits_at(start)
        waiting.append(PrintedBlock(name, fields, heading.count, rules, description, warnings))
        heading = next_heading
    yield from waiting


def _is_in_a_trait(text: str, start: int) -> bool:
    """True of the figures in `Leader: Theirs is Red Hob (AC 4, HD 3)`, but not in `Room 4: …`."""
    line = text[max(0, start - _LONGEST_GAP) : start].rpartition("\n")[2]
    title = TRAIT.match(line)
    return bool(title and line.endswith("(") and not re.search(r"\d", title[0]))


def _is_an_entry(text: str, labels: list[Label]) -> bool:
    """Whether its figures stand apart, as in a bestiary, and not within a line of other words."""
    return text[labels[0].start - 1] == "\n" and len(labels) > 4


def _without_mentions(text: str, groups: list[_LabelGroup]) -> list[list[Label]]:
    """A leader's few figures, in a sentence of a bestiary's entry, are part of that entry."""
    monsters: list[list[Label]] = []
    for group in groups:
        start = group.labels[0].start
        is_whole = group.keys >= {"hp", "ml"} or bool(
            group.keys & {"attacks", "damage"} and group.keys & ARMOUR_KEYS
        )
        is_mention = (
            bool(monsters)
            and _is_an_entry(text, monsters[-1])
            and start - monsters[-1][-1].end < LONGEST_RULES
            and _MID_SENTENCE.search(text[max(0, start - 60) : start])
            and (not is_whole or _ONE_OF_MANY.search(text[max(0, start - 120) : start]))
        )
        if not is_mention:
            monsters.append(group.labels)
    return monsters


def _gap_between(text: str, label: Label, following: Label) -> str:
    return text[label.end : min(following.start, label.end + SEARCH_DISTANCE)]


def _cut_into_groups(
    text: str, labels: list[Label], value_lengths: dict[Label, int]
) -> list[_LabelGroup]:
    if not labels:
        return []
    groups = [_LabelGroup(labels[0])]
    for previous, label in pairwise(labels):
        group = groups[-1]
        gap = text[previous.end : label.start]
        after_value = gap[value_lengths[previous] :]
        break_before = _Break.NAME if label.key == "name" else _break_in(gap, after_value)
        repeats_core_key = label.key in _CORE_KEYS and label.key in group.keys
        if break_before is None and repeats_core_key and group.is_stat_block:
            break_before = _Break.NAME
        if break_before is None:
            group.add([label])
        else:
            groups.append(_LabelGroup(label, break_before, gap, after_value))
    return groups


def _break_in(gap: str, after_value: str) -> _Break | None:
    if len(gap) > SEARCH_DISTANCE or ends_with_name(gap):
        return _Break.NAME
    if has_letters(after_value):
        return _Break.NAME if "\n\n" in after_value else _Break.WORDS
    if _TITLE_LINE.search(gap):
        return _Break.WORDS
    if "\n" in gap.rstrip() or gap.endswith("\n\n") or after_value.startswith(")"):
        return _Break.LINE_END
    return None


def _join_across(groups: list[_LabelGroup], kind: _Break) -> list[_LabelGroup]:
    """Join the neighbours that this kind of break divides, where they are one monster's."""
    joined = groups[:1]
    for group in groups[1:]:
        if group.break_before is kind and _are_one_monster(joined[-1], group):
            joined[-1].add(group.labels)
        else:
            joined.append(group)
    return joined


def _are_one_monster(first: _LabelGroup, second: _LabelGroup) -> bool:
    gap, after_value, break_between = second.gap, second.after_value, second.break_before
    repeated_keys = (first.keys & second.keys) - _REPEATABLE_KEYS
    if repeated_keys or len(gap) > _LONGEST_GAP:
        return False
    if break_between is _Break.LINE_END:
        return True
    if after_value.startswith(")"):  # The bracket around the first block has closed.
        return False
    if break_between is _Break.NAME and first.is_stat_block and second.is_stat_block:
        return False
    if not first.keys & _CORE_KEYS:  # Some books put `Frequency` or `Move` above the armour class.
        directly_above = gap.endswith("\n") and "\n\n" not in gap and not _TITLE_LINE.search(gap)
        return directly_above and (len(first.labels) > 1 or "speed" in first.keys)
    if second.keys & _CORE_KEYS:
        return not (second.is_stat_block and ends_with_name(gap))

    # The second group is not a monster itself. It is either more fields, or prose.
    opens_phrase = gap.rstrip(" ")[-1:] in "\n.;,|"  # True of an empty gap too.
    has_colon = break_between is _Break.WORDS and second.labels[0].has_colon
    looks_like_field = opens_phrase or has_colon
    if "\n\n" in after_value:
        # A page's footer may interrupt a block. But a lone `Treasure:` or `XP:` is the room's.
        return looks_like_field and len(second.keys - _REPEATABLE_KEYS) > 1
    return looks_like_field or (gap.endswith("(") and not after_value)


def _after_last_label(
    text: str, label: Label, next_monster: list[Label] | None
) -> tuple[str, str, Heading]:
    """The gap between two blocks holds a value, perhaps some prose, and then a heading."""
    gap_end = next_monster[0].start if next_monster else label.end + LONGEST_RULES
    gap = text[label.end : gap_end]
    needs_heading = next_monster is not None and all(each.key != "name" for each in next_monster)
    name_follows = needs_heading and len(gap) <= SEARCH_DISTANCE
    value_end = value_ends.last_value_end(text, label, gap[:SEARCH_DISTANCE], name_follows)

    intro_start = max(value_end, len(gap) - SEARCH_DISTANCE)
    intro = gap[intro_start:]
    heading = find_heading(intro) if needs_heading else Heading("", start=len(intro))
    return gap[:value_end], gap[value_end : intro_start + heading.start], heading
