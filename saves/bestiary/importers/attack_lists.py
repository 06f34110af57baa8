"""The items of a list under Attacks or under Damage, which is given in small letters."""

import re
from functools import lru_cache

from msgspec import Struct

from winded.engine import limits
from winded.saves.bestiary.importers import damage
from winded.saves.bestiary.plurals import singular

TOO_MANY = limits.ATTACKS + 1  # enough attacks for the engine to refuse the round

_TIMES = re.compile(r"(\d{1,3})(?![\d']|d\d|\s?-\s?\d)\s?x?\s?")
_TIMES_AFTER = re.compile(r"(?<![a-z])x\s?(\d{1,2})\b(?!d)")
_FILLER = {"x", "each", "per", "by", "as", "a", "or", "and", "for", "point", "pt", "hp", "damage",
           "dmg", "dam", "attack", "with", "type", "at", "doing"}  # fmt: skip
_REMARK = re.compile(r"(?:see|each|all|but|both|if|defensive|save)\b(?!.*\(\d*d\d)")
_FIGURE = re.compile(r"[\d%]")
_BONUS = re.compile(r"(?<=\d)\s\+\s?(?=\d{1,2}(?:$|\s?[()]))")  # `1d4 + 1`, which is no rider
_POINTS = re.compile(r"(\d{1,3})(?:$|\s(?!level|round|turn|in\b))")
_AFTER_NAME = re.compile(r"\(|\bper\b|\bfor\b")
_NAME_IN_BRACKETS = re.compile(r"\(([a-z ]{3,20})\)")
_NAME_WORD = re.compile(r"[^\W\d][^\W\d'-]*(?:['-][^\W\d]+)?")
_WORD = re.compile(r"[a-z]{2,}")


class _Divider:
    """Cuts text at a pattern, but never inside brackets."""

    def __init__(self, pattern: str) -> None:
        self._alone = re.compile(pattern)
        self._or_bracket = re.compile(rf"[()\[\]]|{pattern}")

    def split(self, text: str) -> list[str]:
        if not self._alone.search(text):
            return [text.strip()]
        parts = []
        depth = start = 0
        for found in self._or_bracket.finditer(text):
            if (mark := found[0]) in "([":
                depth += 1
            elif mark in ")]":
                depth -= depth > 0
            elif not depth:
                parts.append(text[start : found.start()].strip())
                start = found.end()
        return [*parts, text[start:].strip()]


_AND = r"/(?!\s?(?:r\b|rd|rnd|round|turn|day|touch|level))|\band\b|&"
_COMMA, _OR = _Divider("[,;]"), _Divider(r"\bor\b")
_NEXT_DAMAGE = _Divider(_AND)
_NEXT_ATTACK = _Divider(rf"{_AND}|\+\s(?=\d\s?x?\s(?!hug|point|level)[a-z]|[a-z]+\s\(\d)")
_RIDER = _Divider(r"\+(?!\s?\d)|\s\+\s?(?=\d)|\bplus\b")


class Item(Struct, frozen=True):
    """One kind of attack: `2 claws`, `1d4 claw`, `2 x claw (1d4)`."""

    times: int
    name: str
    dice: list[str]
    words: frozenset[str]

    @property
    def is_rolled(self) -> bool:
        return len(self.dice) > 1 or bool(self.dice and self.times)


def items(text: str, of_attacks: bool) -> list[Item]:
    """A bare figure is a number of attacks, or else damage. Of choices, the first counts."""
    found: list[Item] = []
    names: set[str] = set()
    chose = False
    for choice in _COMMA.split(text):
        first, *others = _OR.split(choice)
        if _REMARK.match(first):
            continue
        if not first and others:  # `2 claws, 1 bite, or breath`
            break
        if first[:1] + first[-1:] in ("[]", "()") and first[1:2] != "x":
            if first[0] == "[" or not found:  # A whole round. Later round brackets are a remark.
                inside = first[1:-1].replace("[", " ").replace("]", " ")[:200].lstrip("( ")
                round_ = items(inside, of_attacks)
                found += round_
                names.update(item.name for item in round_)
            continue
        or_weapon = others and not of_attacks and "weapon" in words_in(" ".join(others))
        for part in filter(None, (_NEXT_ATTACK if of_attacks else _NEXT_DAMAGE).split(first)):
            item = _item(part, of_attacks)
            if or_weapon:
                item = Item(item.times, item.name, item.dice, item.words | {"weapon"})
            # In `bite, sting or talons, sting`, the second sting goes with the talons.
            if not (chose and of_attacks and item.name in names):
                found.append(item)
                names.add(item.name)
        chose = chose or bool(others)
    return found


@lru_cache(maxsize=4096)
def _item(text: str, of_attacks: bool) -> Item:
    main = _RIDER.split(_BONUS.sub("+", text) if "+" in text else text)[0]
    times, dice, rest = _figures(main, of_attacks) if _FIGURE.search(main) else (1, [], main)
    return Item(min(times, TOO_MANY), _name(rest), dice, words_in(text))


def _figures(text: str, of_attacks: bool) -> tuple[int, list[str], str]:
    """How many times, with what dice, and the text without the times."""
    times = _TIMES.match(text)
    if times and (of_attacks or "x" in times[0]):
        text = text[times.end() :]
    else:
        times = None
    if after := "x" in text and _TIMES_AFTER.search(text.replace("x10", "")):
        text = text.replace(after[0], "")
    dice = damage.dice_in(text)
    if not dice and not of_attacks and (points := _POINTS.match(text)):
        dice = [points[1]]
    counted = times or after
    return int(counted[1]) if counted else 1, dice, text


def _name(text: str) -> str:
    name = _AFTER_NAME.split(damage.ROLLED.sub(" ", text), maxsplit=1)[0]
    if "(" in text and not _WORD.search(name) and (aside := _NAME_IN_BRACKETS.search(text)):
        name = aside[1]  # `1d6 (spear)`
    words = [word for word in _NAME_WORD.findall(name) if word not in _FILLER]
    return singular(" ".join(words[:3])[:30].strip())


@lru_cache(maxsize=1024)
def words_in(text: str) -> frozenset[str]:
    """Those that tell one attack from another."""
    return frozenset(map(singular, _WORD.findall(text))) - _FILLER
