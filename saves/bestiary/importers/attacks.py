"""A whole round of attacks, from what is printed under Attacks and under Damage."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import chain

from msgspec import Struct

from winded.saves.bestiary.importers.attack_lists import TOO_MANY, Item, items, words_in
from winded.saves.bestiary.importers.block import quoted
from winded.saves.bestiary.importers.damage import DIE, ROLLED, all_dice_in

# A number of attacks that is not fixed: `1-4 roots`, `1d6 arms`, `3/2`.
_VARIES = re.compile(rf"(?:(\d{{1,2}})(?:\s?-\s?|\sto\s)\d{{1,2}}|{DIE})\s?x?\s(?=[a-z])|\d/\d$")
# `+4 bite`, `bite +2, 1d6`: a signed figure at the start, after a word or after a bracket.
_TO_HIT = re.compile(
    r"([+-](?:(?<=^.)|(?<=[a-z(]\s.)|(?<=\(.))\d{1,2})(?:\sto\shit)?(?=,?\s\(?(?:[a-z]|\d*d\d))"
)
_NO_BLOW = re.compile("touch|gaze|drain")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "six": "6", "eight": "8"}
_SPELLED = re.compile(rf"\b({'|'.join(_NUMBERS)})\s")

_Attack = tuple[str, str]  # its name, which may be empty, and its dice


class Round(Struct, frozen=True):
    attacks: list[_Attack]
    to_hit: str
    warning: str
    harmless: str | None  # the name of an attack that does something else than damage
    whole: bool  # False if the text says more than this


def read_round(attacks: str, damage: str) -> Round:
    """From the two values as printed, of which either may be empty."""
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
    kinds = items(attacks, of_attacks=True)
    if damage:
        made, sure = _paired(kinds, items(damage, of_attacks=False), damage)
    else:
        made, sure = _as_listed(kinds), True
    if total and len(made) == 1:
        made *= total
    made = made[:TOO_MANY]
    # A bite with no damage printed has lost its dice. A touch, or damage in words, never had any.
    has_effect = damage or (kinds and all(_NO_BLOW.search(kind.name) for kind in kinds))
    is_harmless = not made and has_effect and not re.search(r"weapon|varie|\dd\d", printed)
    warning = ""
    if not made:
        warning = f"No damage dice in {said}{', so it does none' if is_harmless else ''}."
    elif varies or not sure:
        warning = f"Check the attacks: {said} is taken as {'/'.join(d for _, d in made[:12])}."
    name = kinds[0].name if kinds else ""
    return Round(
        made,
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
        if not damage and ROLLED.match(attacks) and not re.search("[a-ce-z]", attacks):
            return found[1], attacks, 0
    listed = re.fullmatch(
        r"([a-z\d /,]{1,80}?[a-z])[\s,:]\s?\(?((?:\d|d\d)[\dd+ -]*[/,][\dd+/, -]+)\)?", attacks
    )
    if listed and not damage and not ROLLED.search(listed[1]):
        return listed[1], listed[2], total
    return attacks, damage, total


def _as_listed(listed: list[Item]) -> list[_Attack]:
    made = []
    for item in listed:
        once = [(item.name, dice) for dice in item.dice]
        made += once * item.times if len(once) == 1 else once
    return made


def _paired(kinds: list[Item], hurts: list[Item], damage: str) -> tuple[list[_Attack], bool]:
    """Each attack with its damage, and whether they fitted together without doubt.

    `kinds` are the items under Attacks, and `hurts` those under Damage.
    """
    rolled = _as_listed(hurts)
    kinds = [kind for kind in kinds if kind.times]
    if not kinds:
        return rolled, len(rolled) < 2 or not all(name for name, _ in rolled)
    places = _places_of_words(kinds, hurts)
    if not any(places.values()):  # No names agree, so the order has to tell.
        slots = list(chain.from_iterable([kind.name] * kind.times for kind in kinds))
        in_order = zip(slots[:TOO_MANY], rolled, strict=False)
        if len(rolled) == len(slots):
            return [(slot or name, dice) for slot, (name, dice) in in_order], True
        if len(hurts) != len(kinds) and len(rolled) == 1:
            [(name, dice)] = rolled
            return [(slot or name, dice) for slot in slots[:TOO_MANY]], len(kinds) == 1
        if len(hurts) != len(kinds):
            return rolled[: len(slots)], False
    return _paired_by_name(kinds, hurts, places, damage)


def _places_of_words(kinds: list[Item], hurts: list[Item]) -> dict[str, set[int]]:
    """For each word in the attacks' names, the places in the list of damage that mention it.

    A stinger's damage is under `sting`, and a snakebite's under `bite`.
    """
    mentions = defaultdict(list)
    for place, hurt in enumerate(hurts):
        for word in hurt.words:
            mentions[word].append(place)
    names = " ".join(kind.name for kind in kinds)
    # Most words are in no other, which one search shows more quickly than trying each pair.
    mentioned, parts = " ".join(mentions), [other for other in mentions if other in names]
    places = {}
    for word in words_in(names):
        others = mentions if word in mentioned else parts
        alike = [mentions[other] for other in others if word in other or other in word]
        places[word] = set().union(*alike)
    return places


def _paired_by_name(
    kinds: list[Item], hurts: list[Item], places: dict[str, set[int]], damage: str
) -> tuple[list[_Attack], bool]:
    """An attack has the damage that shares most words with it, or else the one at its place."""

    @cache
    def damage_at(own: frozenset[int]) -> tuple[list[str], bool]:
        """The rolls at those places, as many as can matter, and whether all of them are alike."""
        rolled = [hurts[at] for at in sorted(own) if hurts[at].is_rolled]
        rolls = [dice for _, dice in _as_listed(rolled)[: TOO_MANY + 1]]
        return rolls, len({dice for hurt in rolled for dice in hurt.dice}) < 2

    made: list[_Attack] = []
    sure = True
    claimed = set().union(*places.values())
    for place, kind in enumerate(kinds):
        words = words_in(kind.name)
        own = _in_most([places[word] for word in words])
        if not own and place < len(hurts) and place not in claimed:
            own = frozenset([place])
        if not own:
            sure = sure and any(word in damage for word in words)
            continue
        name = kind.name or hurts[min(own)].name
        dice, alike = damage_at(own)
        if len(dice) != kind.times:
            sure = sure and alike
            dice = dice[:1] * kind.times
        if len(made) < TOO_MANY:
            made += [(name, each) for each in dice]
    return made, sure


def _in_most(sets: list[set[int]]) -> frozenset[int]:
    if len(sets) < 2:
        return frozenset().union(*sets)
    counts = Counter(chain.from_iterable(sets))
    most = max(counts.values(), default=0)
    return frozenset([each for each, count in counts.items() if count == most])


def _says_no_more(printed: str, made: list[_Attack]) -> bool:
    known = words_in(" ".join({name for name, _ in made})) | {"weapon"}
    return (
        words_in(printed) <= known
        and all_dice_in(printed) <= {dice for _, dice in made}
        and not re.search(r"weapon\s?[+-]|\*", printed)
    )
