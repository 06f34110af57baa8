"""Splitting the list under Attacks, or under Damage, into its items. All text is in lower case."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from winded.engine import limits
from winded.saves.bestiary.importers.monster.damage_dice import DICE_OR_RANGE, first_damage_in
from winded.saves.bestiary.plurals import singular

# Lists are cut to this length, which bounds the work and is still enough for the engine to refuse.
TOO_MANY_ATTACKS = limits.ATTACKS + 1

# The 2 of `2 claws` or `2 x claw`, but not of `2d4`, `2-8` or `2'`
_TIMES_BEFORE = re.compile(r"(\d{1,3})(?![\d']|d\d|\s?-\s?\d)\s?x?\s?")
_TIMES_AFTER = re.compile(r"(?<![a-z])x\s?(\d{1,2})\b(?!d)")  # the `x2` of `claw x2`
_FILLER_WORDS = {
    "x", "each", "per", "by", "as", "a", "or", "and", "for", "point", "pt", "hp", "damage", "dmg",
    "dam", "attack", "with", "type", "at", "doing",
}  # fmt: skip
# An item that is not an attack: `see below`, `save or die`. With dice in brackets, it is one.
_REMARK = re.compile(r"(?:see|each|all|but|both|if|defensive|save)\b(?!.*\(\d*d\d)")
# The ` + ` of `1d4 + 1`, which adds to the damage and does not start an extra effect
_SPACED_BONUS = re.compile(r"(?<=\d)\s\+\s?(?=\d{1,2}(?:$|\s?[()]))")
# The 2 of `2` or `2 bite`, but not of `2 levels` or `2 in 6`
_FLAT_DAMAGE = re.compile(r"(\d{1,3})(?:$|\s(?!level|round|turn|in\b))")
_AFTER_NAME = re.compile(r"\(|\bper\b|\bfor\b")
_NAME_IN_BRACKETS = re.compile(r"\(([a-z ]{3,20})\)")  # the `(spear)` of `1d6 (spear)`
_WORD_OF_NAME = re.compile(r"[^\W\d][^\W\d'-]*(?:['-][^\W\d]+)?")  # `bite`, `two-handed`
_WORD = re.compile(r"[a-z]{2,}")


class _Splitter:
    """Splits text at a pattern, but never inside brackets."""

    def __init__(self, pattern: str) -> None:
        self._separator_or_bracket = re.compile(rf"[()\[\]]|{pattern}")

    def split(self, text: str) -> list[str]:
        parts = []
        open_brackets = 0
        start = 0
        for found in self._separator_or_bracket.finditer(text):
            if found[0] in "([":
                open_brackets += 1
            elif found[0] in ")]":
                open_brackets = max(0, open_brackets - 1)
            elif not open_brackets:
                parts.append(text[start : found.start()].strip())
                start = found.end()
        return [*parts, text[start:].strip()]


# `/`, `and` or `&`, but not the slash of `1d4/round`
_AND = r"/(?!\s?(?:r\b|rd|rnd|round|turn|day|touch|level))|\band\b|&"
_AT_COMMAS = _Splitter("[,;]")
AT_OR = _Splitter(r"\bor\b")
_BETWEEN_DAMAGES = _Splitter(_AND)
# Also at a plus before another attack: `2 claws + 1 bite`, `claw (1d4) + bite (1d6)`
_BETWEEN_ATTACKS = _Splitter(rf"{_AND}|\+\s(?=\d\s?x?\s(?!hug|point|level)[a-z]|[a-z]+\s\(\d)")
# `1d6 + poison`, `1d6 plus paralysis`, `1d6 + 1d4 fire`, but not `1d6+1`
_BEFORE_EXTRA_EFFECT = _Splitter(r"\+(?!\s?\d)|\s\+\s?(?=\d)|\bplus\b")


class AttackItem(Struct, frozen=True):
    """One item of either list: `2 claws`, `1d4 claw`, `2 x claw (1d4)`."""

    times: int
    name: str
    dice: list[str]
    words: frozenset[str]  # by which an attack and its damage are matched
    text: str  # all of it, with any extra effects


def split_list(text: str, under_attacks: bool) -> list[AttackItem]:
    """The items of a list. Where it offers a choice, as `bite or breath` does, the first counts.

    A bare number is a number of attacks under Attacks, and points of damage under Damage.
    """
    items: list[AttackItem] = []
    after_a_choice = False
    splitter = _BETWEEN_ATTACKS if under_attacks else _BETWEEN_DAMAGES
    for clause in _AT_COMMAS.split(text):
        chosen, *alternatives = AT_OR.split(clause)
        if _REMARK.match(chosen):
            continue
        if not chosen and alternatives:  # the last clause of `2 claws, 1 bite, or breath`
            break
        if _is_in_brackets(chosen):
            # Brackets hold a whole routine. But round ones after the first item hold a remark.
            if chosen.startswith("[") or not items:
                items += split_list(_inside_brackets(chosen), under_attacks)
            continue

        if under_attacks and alternatives and "(" not in chosen and not first_damage_in(chosen):
            chosen += _shared_damage(alternatives)
        # `1d6 or by weapon` is the damage for an attack called `weapon`.
        or_by_weapon = not under_attacks and "weapon" in key_words(" ".join(alternatives))
        for part in filter(None, splitter.split(chosen)):
            item = _read_item(part, under_attacks)
            if or_by_weapon:
                item = replace(item, words=item.words | {"weapon"})
            # In `bite, sting or talons, sting`, the second sting goes with the talons.
            if not (
                after_a_choice and under_attacks and item.name in [each.name for each in items]
            ):
                items.append(item)
        if alternatives:
            after_a_choice = True
    return items


def _shared_damage(alternatives: list[str]) -> str:
    """The ` (1d4)` of `1 x claws or bill (1d4)`. An attack with its own number shares nothing."""
    if any(each[:1].isdigit() or each.startswith("[") for each in alternatives):
        return ""
    _, bracket, damage = alternatives[-1].partition("(")
    return f" ({damage}" if bracket else ""


def _is_in_brackets(text: str) -> bool:
    """True of `[2 claws, bite]`, but not of a multiplier such as `(x2)`."""
    first_and_last = text[:1] + text[-1:]
    return first_and_last in ("[]", "()") and text[1] != "x"


def _inside_brackets(text: str) -> str:
    """Cut short, and with no brackets to open it, so that `split_list` cannot recurse deeply."""
    inside = text[1:-1].replace("[", " ").replace("]", " ")
    return inside[:200].lstrip("( ")


@lru_cache(maxsize=4096)
def _read_item(text: str, under_attacks: bool) -> AttackItem:
    attack = _BEFORE_EXTRA_EFFECT.split(_SPACED_BONUS.sub("+", text))[0]
    times, attack = _take_times(attack, under_attacks)
    dice = first_damage_in(attack)
    if not dice and not under_attacks and (points := _FLAT_DAMAGE.match(attack)):
        dice = [points[1]]
    return AttackItem(min(times, TOO_MANY_ATTACKS), _name_in(attack), dice, key_words(text), text)


def _take_times(text: str, under_attacks: bool) -> tuple[int, str]:
    """How many times the attack is made, and the text without that number."""
    times = None
    before = _TIMES_BEFORE.match(text)
    if before and (under_attacks or "x" in before[0]):
        times = int(before[1])
        text = text[before.end() :]
    # `x10` multiplies the dice, and not the attacks.
    if after := _TIMES_AFTER.search(text.replace("x10", "")):
        text = text.replace(after[0], "")
        if times is None:
            times = int(after[1])
    return 1 if times is None else times, text


def _name_in(text: str) -> str:
    """`claw`, from `claws (1d4 each)`. It is at most three words and 30 characters."""
    without_dice = DICE_OR_RANGE.sub(" ", text)
    name = _AFTER_NAME.split(without_dice, maxsplit=1)[0]
    if "(" in text and not _WORD.search(name) and (in_brackets := _NAME_IN_BRACKETS.search(text)):
        name = in_brackets[1]
    words = [word for word in _WORD_OF_NAME.findall(name) if word not in _FILLER_WORDS]
    return singular(" ".join(words[:3])[:30].strip())


@lru_cache(maxsize=1024)
def key_words(text: str) -> frozenset[str]:
    """The words that tell one attack from another, in the singular."""
    return frozenset(map(singular, _WORD.findall(text))) - _FILLER_WORDS
