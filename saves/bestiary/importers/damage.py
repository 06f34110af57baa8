"""Damage as it is printed: dice, a range such as `2-7`, or a flat figure."""

import re

DIE = r"\d{0,3}d(?:\d{1,4}|%)"
_NOT_A_BONUS = r"[\dd%]|/(?:r|t)|\s(?:points?|levels?|str|dex|con|per|hp|fire|cold|acid|to\b)|-\d"
ROLLED = re.compile(
    rf"(?=[\dd])(?<![\w+])(?:(?P<dice>{DIE}(?:\+{DIE}(?![\d/]|\s[a-z]))?(?:x10)?"
    rf"(?:\s?[+-]\s?\d{{1,3}}(?!{_NOT_A_BONUS}))?)"
    r"|(?P<low>\d{1,3})\s?-\s?(?P<high>\d{1,3})(?P<plus>\+\d{1,2}(?![\dd]))?)(?!\d)"
)
_FLAT = re.compile(
    r"(?:^|[a-z]\s?[(:]?\s?)(\d{1,3})(?:\s?(?:points?|pts?|hp|damage|dmg)\b|\s?(?:$|[+)]|or\b|plus\b))"
)
_SLASH = re.compile(r"\s?/\s?")
_USUAL_SIDES = (100, 20, 12, 10, 8, 6, 4)


def dice_for(low: int, high: int) -> str:
    """The dice that a referee would pick up for a range: 2-7 is 1d6+1, and 2-8 is 2d4."""
    if low == high:
        return str(low)
    if low and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    span = high - low
    for sides in (*_USUAL_SIDES, 3, span + 1):  # The last always fits, with one die.
        count, over = divmod(span, sides - 1)
        if not over and count <= max(low, 1):
            break
    return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")


def dice_in(text: str) -> list[str]:
    """Its damage. Several only in a list such as `(1d4/1d4)`."""
    found = ROLLED.search(text)
    if not found:
        flat = _FLAT.search(text)
        return [str(int(flat[1]))] if flat else []
    dice = []
    while found:
        dice.append(_dice_of(found))
        slash = _SLASH.match(text, found.end())
        found = ROLLED.match(text, slash.end()) if slash else None
    return list(filter(None, dice))


def all_dice_in(text: str) -> set[str]:
    return set(filter(None, map(_dice_of, ROLLED.finditer(text))))


def _dice_of(found: re.Match[str]) -> str:
    """Nothing for a range that runs downwards."""
    if dice := found["dice"]:
        return ("1" if dice[0] == "d" else "") + dice.replace(" ", "")
    low, high = int(found["low"]), int(found["high"])
    return dice_for(low, high) + (found["plus"] or "") if low <= high else ""
