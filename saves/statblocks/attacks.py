"""A whole round of attacks, from what is printed under Attacks and under Damage."""

import re
from collections.abc import Iterator

from msgspec import Struct

from winded.engine import limits
from winded.saves.plurals import singular
from winded.saves.statblocks.text import quoted

_DIE = r"\d{0,3}d(?:\d{1,4}|%)"
_NOT_A_BONUS = r"[\dd%]|/(?:r|t)|\s(?:points?|levels?|str|dex|con|per|hp|fire|cold|acid|to\b)|-\d"
_DAMAGE = re.compile(
    rf"(?<![\w+])(?:(?P<dice>{_DIE}(?:\+{_DIE}(?![\d/]|\s[a-z]))?(?:x10)?"
    rf"(?:\s?[+-]\s?\d{{1,3}}(?!{_NOT_A_BONUS}))?)"
    r"|(?P<low>\d{1,3})\s?-\s?(?P<high>\d{1,3})(?P<plus>\+\d{1,2}(?![\dd]))?)(?!\d)"
)
_FLAT = re.compile(
    r"(?:^|[a-z]\s?[(:]?\s?)(\d{1,3})(?:\s?(?:points?|pts?|hp|damage|dmg)\b|\s?(?:$|[+)]|or\b|plus\b))"
)
_TIMES = re.compile(r"(\d{1,3})(?![\d']|d\d|\s?-\s?\d)\s?x?\s?")
_TIMES_AFTER = re.compile(r"(?<![a-z])x\s?(\d{1,2})\b(?!d)")
_VARIES = re.compile(rf"(?:(\d{{1,2}})(?:\s?-\s?|\sto\s)\d{{1,2}}|{_DIE})\s?x?\s(?=[a-z])|\d/\d$")
_TO_HIT = re.compile(
    r"(?:^|(?<=[a-z(]\s)|(?<=\())([+-]\d{1,2})(?:\sto\shit)?(?=,?\s\(?(?:[a-z]|\d*d\d))"
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "six": "6", "eight": "8"}
_SPELLED = re.compile(rf"\b({'|'.join(_NUMBERS)})\s")
_RIDER = r"\+(?!\s?\d)|\s\+\s?(?=\d)|\bplus\b"
_FILLER = {"x", "each", "per", "by", "as", "a", "or", "and", "for", "point", "pt", "hp", "damage",
           "dmg", "dam", "attack", "with", "type", "at", "doing"}  # fmt: skip
_REMARK = re.compile(r"(?:see|each|all|but|both|if|defensive|save)\b(?!.*\(\d*d\d)")
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class Round(Struct, frozen=True):
    attacks: list[tuple[str, str]]  # each one's name, which may be empty, and its dice
    to_hit: str = ""
    warning: str = ""
    harmless: str | None = None  # the name of an attack that does something else than damage
    whole: bool = True  # False if the text says more than this


class _Item(Struct):
    """One kind of attack: `2 claws`, `1d4 claw`, `2 x claw (1d4)`."""

    times: int
    name: str
    dice: list[str]
    words: set[str]


def dice_for(low: int, high: int) -> str:
    """The dice that a referee would pick up for a range: 2-7 is 1d6+1, and 2-8 is 2d4."""
    if low and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}"
    span = high - low
    fits = [(n, span // n + 1) for n in range(1, max(low, 1) + 1) if span % n == 0]
    usual = [fit for fit in fits if fit[1] in _USUAL_DICE] or [fit for fit in fits if fit[1] == 3]
    count, sides = (usual or fits)[0]
    return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "") if span else str(low)


def read_round(attacks: str, damage: str) -> Round:
    said = " with ".join(map(quoted, filter(None, (attacks, damage))))
    attacks, damage = (
        _SPELLED.sub(lambda n: f"{_NUMBERS[n[1]]} ", t.lower()) for t in (attacks, damage)
    )
    bonus = _TO_HIT.search(attacks)
    if bonus and "," in attacks[: bonus.start()]:  # It is a later attack's alone.
        bonus = None
    attacks = _TO_HIT.sub("", attacks).replace(" , ", " ").strip()
    printed = f"{attacks} {damage}"
    attacks, damage, total = _rearranged(attacks, damage)
    varies = bool(damage and _VARIES.match(attacks))
    if varies:
        attacks = _VARIES.sub(lambda found: f"{found[1] or 1} ", attacks, count=1)
    kinds = _items(attacks, counts=True)
    if damage:
        made, sure = _paired(kinds, _items(damage, counts=False), damage)
    else:
        made, sure = [(kind.name, dice) for kind in kinds for dice in _each(kind)], True
    if total and len(made) == 1:
        made *= total
    warning = ""
    if not made:
        warning = f"No damage dice in {said}."
    elif varies or not sure:
        warning = f"Check the attacks: {said} is taken as {'/'.join(d for _, d in made[:12])}."
    name = kinds[0].name if kinds else ""
    is_harmless = not made and damage and not re.search(r"weapon|varie|\dd\d", printed)
    return Round(
        made[: limits.ATTACKS + 1],
        bonus[1] if bonus else "",
        warning,
        name if is_harmless or attacks.startswith(("none", "nil")) else None,
        not warning and _says_no_more(printed, made),
    )


def _rearranged(attacks: str, damage: str) -> tuple[str, str, int]:
    """Names under attacks and dice under damage, and the number before `3 (2 claws, bite)`."""
    total = 0
    if found := re.fullmatch(r"(\d{1,2})\s?\(([^()]+)\)", attacks):
        total, attacks = int(found[1]), found[2]
        if not damage and _DAMAGE.match(attacks) and not re.search("[a-ce-z]", attacks):
            return found[1], attacks, 0
    listed = re.fullmatch(
        r"([a-z\d /,]{1,80}?[a-z])[\s,:]\s?\(?((?:\d|d\d)[\dd+ -]*[/,][\dd+/, -]+)\)?", attacks
    )
    if listed and not damage and not _DAMAGE.search(listed[1]):
        return listed[1], listed[2], total
    return attacks, damage, total


def _split(text: str, between: str) -> Iterator[str]:
    """The parts of the text, never cut inside brackets."""
    depth = start = 0
    for found in re.finditer(rf"[(\[]|[)\]]|{between}", text):
        if found[0] in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if found[0] in "([" else -1))
        elif not depth:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _items(text: str, counts: bool) -> list[_Item]:
    """Of attacks joined by "or", the first counts."""
    items: list[_Item] = []
    chose = False
    for choice in _split(text, "[,;]"):
        first, *others = _split(choice, r"\bor\b")
        if _REMARK.match(first):
            continue
        if not first and others:  # `2 claws, 1 bite, or breath`
            break
        if (
            first[:1] + first[-1:] in ("[]", "()")
            and len(first) < len(text) + 1
            and first[1:2] != "x"
        ):
            if first[0] == "[" or not items:
                items += _items(re.sub(r"[\[\]]", " ", first[1:-1])[:200].lstrip("( "), counts)
            continue
        between = r"/(?!\s?(?:r\b|rd|rnd|round|turn|day|touch|level))|\band\b|&"
        between += r"|\+\s(?=\d\s?x?\s(?!hug|point|level)[a-z]|[a-z]+\s\(\d)" if counts else ""
        for part in filter(None, _split(first, between)):
            item = _item(part, counts)
            if not counts:
                item.words |= _words(" ".join(others)) & {"weapon"}
            # In `bite, sting or talons, sting`, the second sting goes with the talons.
            if not (chose and counts and any(item.name == each.name for each in items)):
                items.append(item)
        chose = chose or bool(others)
    return items


def _item(text: str, counts: bool) -> _Item:
    main = next(_split(re.sub(r"(?<=\d)\s\+\s?(?=\d{1,2}(?:$|\s?[()]))", "+", text), _RIDER))
    times = _TIMES.match(main)
    if times and not counts and "x" not in times[0]:
        times = None
    rest = main[times.end() :] if times else main
    after = _TIMES_AFTER.search(rest.replace("x10", ""))
    rest = rest.replace(after[0], "") if after else rest
    dice = _dice_in(rest)
    if (
        not dice
        and not counts
        and (flat := re.match(r"(\d{1,3})(?:$|\s(?!level|round|turn|in\b))", rest))
    ):
        dice = [flat[1]]
    name = re.split(r"\(|\bper\b|\bfor\b", _DAMAGE.sub(" ", rest), maxsplit=1)[0]
    if not re.search("[a-z]{2}", name) and (aside := re.search(r"\(([a-z ]{3,20})\)", rest)):
        name = aside[1]  # `1d6 (spear)`
    words = [
        word
        for word in re.findall(r"[^\W\d][^\W\d'-]*(?:['-][^\W\d]+)?", name)
        if word not in _FILLER
    ]
    name = " ".join(words[:3])[:30].strip()
    count = int(times[1]) if times else int(after[1]) if after else 1
    return _Item(min(count, limits.ATTACKS + 1), singular(name), dice, _words(text))


def _dice_in(text: str) -> list[str]:
    """Its damage. Several only in a list such as `(1d4/1d4)`."""
    found = _DAMAGE.search(text)
    if not found:
        flat = _FLAT.search(text)
        return [str(int(flat[1]))] if flat else []
    dice = []
    while found:
        if found["dice"]:
            dice.append(re.sub(r"^d", "1d", found["dice"].replace(" ", "")))
        elif int(found["low"]) <= int(found["high"]):
            ranged = dice_for(int(found["low"]), int(found["high"]))
            dice.append(ranged + (found["plus"] or ""))
        slash = re.compile(r"\s?/\s?").match(text, found.end())
        found = _DAMAGE.match(text, slash.end()) if slash else None
    return dice


def _words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[a-z]{2,}", text)} - _FILLER


def _each(item: _Item) -> list[str]:
    return item.dice * item.times if len(item.dice) == 1 else item.dice


def _shared(kind: _Item, hurt: _Item) -> int:
    """A stinger's damage is under `sting`, and a snakebite's under `bite`."""
    return sum(any(a in b or b in a for b in hurt.words) for a in _words(kind.name))


def _paired(
    kinds: list[_Item], hurts: list[_Item], damage: str
) -> tuple[list[tuple[str, str]], bool]:
    """Each attack with its damage, and whether they fitted together without doubt."""
    rolled = [(hurt.name, dice) for hurt in hurts for dice in _each(hurt)]
    kinds = [kind for kind in kinds if kind.times]
    slots = [kind.name for kind in kinds for _ in range(kind.times)]
    if not kinds:
        return rolled, len(rolled) < 2 or not all(name for name, _ in rolled)
    if not any(_shared(kind, hurt) for kind in kinds for hurt in hurts):
        if len(rolled) == len(slots):
            return [(slot or name, d) for slot, (name, d) in zip(slots, rolled, strict=True)], True
        if len(hurts) != len(kinds):
            if len(rolled) == 1:
                return [(slot or rolled[0][0], rolled[0][1]) for slot in slots], len(kinds) == 1
            return rolled[: len(slots)], False
    made: list[tuple[str, str]] = []
    sure = True
    unclaimed = [hurt for hurt in hurts if not any(_shared(kind, hurt) for kind in kinds)]
    for place, kind in enumerate(kinds):
        most = max(_shared(kind, hurt) for hurt in hurts) if hurts else 0
        own = [hurt for hurt in hurts if most and _shared(kind, hurt) == most]
        if not own and place < len(hurts) and hurts[place] in unclaimed:
            own = [hurts[place]]
        if not own and not any(word in damage for word in _words(kind.name)):
            sure = False
        dice = [each for hurt in own for each in _each(hurt)]
        if len(dice) != kind.times:
            sure = sure and len(set(dice)) < 2
            dice = dice[:1] * kind.times
        made += [(kind.name or own[0].name, each) for each in dice]
    return made, sure


def _says_no_more(printed: str, made: list[tuple[str, str]]) -> bool:
    known = _words(" ".join(name for name, _ in made)) | {"weapon"}
    used = {dice for _, dice in made}
    all_dice = {dice for found in _DAMAGE.finditer(printed) for dice in _dice_in(found[0])}
    return (
        _words(printed) <= known
        and all_dice <= used
        and not re.search(r"weapon\s?[+-]|\*", printed)
    )
