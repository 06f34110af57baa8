"""Readers of one field each. A reader returns what is left of the value, or None if it failed."""

import re
from collections.abc import Callable

from winded.engine import limits
from winded.engine.language import values
from winded.engine.model.sheet import SAVES, Sheet, hit_dice
from winded.engine.rules.lookups import classes
from winded.saves.bestiary.importers.block import StatBlock, quoted
from winded.saves.bestiary.importers.layout import Field

_WHOLE = r"(?!\d|d\d|\.\d|\s?%)"  # The figure before this is not the start of something longer.

_AC = re.compile(rf"\[?([-+]?\d{{1,2}}){_WHOLE}\]?(?:\s?\[\s?([-+]?\d{{1,2}})\s?\])?")
_POINTS = re.compile(
    r"(?:1?d(\d)|1\s?-\s?(\d)|(?P<fixed>\d{1,3}))\s?(?:hp|hit points?|points?)\b|1?d([1-4])\b", re.I
)
_HD = re.compile(
    rf"(?:1/(?P<part>[2-8])|(?P<half>0?\.5)|(?P<count>\d{{1,3}})(?:d(?P<sides>\d+))?){_WHOLE}(?P<early>\**)"
    rf"(?:\s?(?P<sign>[+-])\s?(?P<bonus>\d{{1,3}}){_WHOLE}(?!-\d))?(?P<stars>\s?\*+)?",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"\((?:(\d{1,3})|1?d\d|1-\d)\s?(?:hp|hit points?)\)(\s?\*+)?", re.IGNORECASE)
_POINTS_OF_ONE = r"\d{1,4}(?:\s?x\s?\d{1,3})?"  # `4`, or `4 x3` for three alike
_EACH_AND_TIMES = re.compile(r"(\d+)(?:\s?x\s?(\d+))?", re.IGNORECASE)
_LIST = (
    rf"{_POINTS_OF_ONE}(?:(?:\s?[,/&]\s?(?:and\s)?|\sand\s|\s){_POINTS_OF_ONE}"
    r"(?![\d-]|d\d|\s(?!each|hp|and|hit)[a-z]))*"
)
_HP = re.compile(rf"\(?({_LIST}){_WHOLE}(?!-\d)(?:\s?(?:hp)?\s?(each|ea\b\.?))?\)?", re.IGNORECASE)
# A list with no unit matches too, so that the search does not start again from each figure in it.
_HP_AFTER = re.compile(
    rf"\(?(?<![\d/d+-])({_LIST})(?P<unit>\s?(?:hp|hit points)(?:\seach)?\)?)?", re.IGNORECASE
)
_FIVE_SAVES = re.compile(
    r"[ ,/;]{0,2}".join([r"(?:[a-z]\s?:?\s?)?(\d{1,2})(?!\d)"] * 5) + r"(?:\s?\(\w{1,4}\))?", re.I
)
_SAVES_AS = re.compile(
    r"(?:as\s)?([a-z][a-z -]{0,11}?)\s?:?\s?(\d{1,2})(?!\d)|n[mh]\b|normal (?:man|human)", re.I
)
_INITIALS = {
    "f": "fighter",
    "c": "cleric",
    "t": "thief",
    "m": "mage",
    "d": "dwarf",
    "e": "elf",
    "h": "halfling",
}


def _armour(block: StatBlock, field: Field) -> str | None:
    found = _AC.match(field.value)
    if not found:
        return None
    figure, other = found.groups()
    read = {"aac": values.signed, "dac": values.descending}.get(field.key, values.armour_class)
    # B3 has the ascending figure in brackets, but `14 [5]` can only be the other way round.
    if other and not int(other) <= 9 < int(figure):
        figure, read = other, values.signed
    if block.ac is None or field.key == "aac":
        block.ac = int(read(figure))
    return field.value[found.end() :]


def _hit_dice(block: StatBlock, field: Field) -> str | None:
    value = field.value
    if points := _POINTS.match(value):
        return _points_for_hit_dice(block, field, points)
    found = _HD.match(value)
    if not found:
        return None
    dice = f"1/{found['part'] or 2}" if found["part"] or found["half"] else str(int(found["count"]))
    bonus = f"{found['sign']}{int(found['bonus'])}" if found["sign"] else ""
    left = value[found.end() :]
    is_range = found["sign"] == "-" and int(found["bonus"]) > int(found["count"] or 0)
    if (
        is_range
        or found["sides"] not in (None, "8")
        or re.match(r"\s?(?:to\s|[+/-]\s?)\d|\s1/", left)
    ):
        bonus, left = "" if is_range else bonus, value
        block.warnings.append(f"Check the hit dice: {quoted(value)} is taken as {dice}{bonus}.")
    stars = found["early"] + (found["stars"] or "").strip()
    if average := _AVERAGE.search(left):
        stars, left = stars + (average[2] or "").strip(), left.replace(average[0], "")
        if average[1] and not _is_average(points_given := int(average[1]), dice + bonus):
            block.warnings.append(
                f"{points_given} hp is not the average of HD {dice}{bonus}. The dice are rolled "
                f"unless you give hp={points_given}."
            )
    if to_hit := re.search(r"\((\+\d{1,2})\)", left):  # The attack bonus, in Basic Fantasy.
        block.ab, left = int(to_hit[1]), left.replace(to_hit[0], "")
    block.hd = dice + bonus + stars[:9]
    return left


def _is_average(points: int, printed: str) -> bool:
    dice = hit_dice(printed)
    return abs(dice.without_bonus.mean + dice.bonus - points) < 1


def _points_for_hit_dice(block: StatBlock, field: Field, points: re.Match[str]) -> str | None:
    """`HD 1d4 hp` is half a hit die, and `HD 3 hp` a fixed maximum."""
    most, fixed = int(next(filter(None, points.groups()))), points["fixed"]
    if most == 1 or (most in (2, 4) and not fixed):
        block.instead["hd"] = f"1/{8 // most}"
    elif fixed and most:
        block.instead["hp"] = str(most)
    else:
        return None
    given = " ".join(f"{key}={text}" for key, text in block.instead.items())
    block.warnings.append(
        f"{field.label} {quoted(field.value)} is hit points, so it joins with {given}."
    )
    return field.value[points.end() :]


def _hit_points(block: StatBlock, field: Field) -> str | None:
    found = _HP.match(field.value)
    return field.value[found.end() :] if found and _take_hit_points(block, found) else None


def _take_hit_points(block: StatBlock, found: re.Match[str]) -> bool:
    listed = [(int(each), int(times or 1)) for each, times in _EACH_AND_TIMES.findall(found[1])]
    if not 0 < sum(times for _, times in listed) <= limits.COUNT:
        return False
    points = [each for each, times in listed for _ in range(times)]
    if not min(points):
        return False
    block.hp = points
    return True


def _to_hit(block: StatBlock, field: Field) -> str | None:
    found = re.match(
        rf"([-+]?)\s?(\d{{1,2}}){_WHOLE}(?:\s?[\[(]([-+]?\d{{1,2}})[\])])?", field.value
    )
    if not found:
        return None
    figure = found[1] + found[2]
    if field.key == "thac0" and found[1] != "+":
        figure = found[3] if found[3] and "[" in found[0] else values.descending(figure)
    block.ab = int(figure)
    return field.value[found.end() :]


def _morale(block: StatBlock, field: Field) -> str | None:
    found = re.match(rf"([a-z]+\s\()?(\d{{1,2}}){_WHOLE}", field.value, re.IGNORECASE)
    if not found:
        return None
    block.ml = score = int(found[2])
    if found[1] or not 2 <= score <= 12:
        block.instead["ml"] = taken = str(min(max(score, 2), 12))
        block.warnings.append(
            f"Morale {quoted(field.value)} is not on the 2-12 scale, so it joins with {taken}."
        )
        return field.value
    return field.value[found.end() :]


def _experience(block: StatBlock, field: Field) -> str | None:
    level = r"\w{1,4}\s?/\s?" if "/" in field.label else ""
    found = re.match(
        rf"{level}(\d{{1,3}}(?:[, ]\d{{3}}\b)|\d{{1,6}}){_WHOLE}(?!,\d{{3}})", field.value
    )
    if not found:
        return None
    block.xp = int(re.sub("[, ]", "", found[1]))
    return field.value[found.end() :]


def _speed(block: StatBlock, field: Field) -> str | None:
    """Speed and saves are worth no warning: where they are not understood, the note has them."""
    unit = r"""\s?(?:'|"|ft\b\.?|feet)?"""
    found = re.match(
        rf"((?:fly|swim)\w*\s)?\(?(\d{{1,4}})(?!\d){unit}\)?(?:\s?\(\d+{unit}\))?",
        field.value,
        re.I,
    )
    if found:
        block.speed = int(found[2])
    return field.value[found.end() :] if found and not found[1] else field.value


def _saves(block: StatBlock, field: Field) -> str | None:
    value = field.value
    if found := _FIVE_SAVES.match(value) or re.match(rf"(\d{{1,2}}){_WHOLE}\+?", value):
        numbers = tuple(map(int, found.groups()))
    elif found := _SAVES_AS.match(value):
        word = (found[1] or "fighter").lower()
        calling = _INITIALS.get(word) or classes.ALIASES.get(word, word)
        if calling not in classes.CLASSES:
            return value
        like = Sheet("", like=calling, level=int(found[2] or 0))
        numbers = tuple(classes.save_number(like, save) for save in SAVES)
    if not found or not min(numbers):
        return value
    block.saves = numbers
    return value[found.end() :]


def unlabelled_hit_points(block: StatBlock, left: str) -> str:
    """From what is left of another field: `HD 2, 9 hp` and `HD 1 (6, 4, 3 hp)`."""
    found = next((each for each in _HP_AFTER.finditer(left[:100]) if each["unit"]), None)
    return left.replace(found[0], "") if found and _take_hit_points(block, found) else left


READERS: dict[str, Callable[[StatBlock, Field], str | None]] = {
    "ac": _armour, "aac": _armour, "dac": _armour, "hd": _hit_dice, "hp": _hit_points,
    "thac0": _to_hit, "ab": _to_hit, "ml": _morale, "xp": _experience, "speed": _speed,
    "saves": _saves,
}  # fmt: skip
