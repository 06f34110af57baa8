"""Weapons: reading `sword +1, bite 1d6 + poison`, and which one is used (rules B15 and M2).

What is read is spelled out with all its dice, so that a log never needs the usual weapons again.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.model.sheet import Attack, Sheet, once_a_sheet
from winded.engine.refusal import Refusal
from winded.engine.rules import data
from winded.engine.wording import did_you_mean, quoted

# A whole round's attacks: one for a sword, and three for claw/claw/bite.
Weapon = tuple[Attack, ...]

_BY_SHAPE = ("bludgeoning", "piercing", "slashing")
# The types of damage, which follow the dice as riders do.
KINDS = ("fire", "cold", "acid", "lightning", "holy", *_BY_SHAPE)
# Words for one type, by any of which a blow or a defence may go.
_SAME_TYPE = ({"bludgeoning", "blunt", "crushing"}, {"slashing", "edged", "cutting"})
_BEFORE_A_RIDER = re.compile(r"\s*\+\s*(?=[^\W\d_])(?!d[\d%])", re.IGNORECASE)
_DICE = re.compile(r"(?<![^\W\d_])d[\d%]", re.IGNORECASE)
# The `+1` of a name. After a digit it belongs to the dice.
_PLUS = re.compile(r"(?:^|(?<=[^\d%\s]))(?:\s*\+|(?:^|\s+)[-−–])\s?\d{1,2}(?=[\s)]|$)")
# The spaces round the sign in `1d8 + 1` or `2d6 x 10`.
_SPACED_SIGN = re.compile(r"(?<=[\d%])\s*([-+−–x×*])\s*(?=d?[\d%])", re.IGNORECASE)
_BRACKETED_DICE = re.compile(r"\((\d*d\d[^()]*)\)$", re.IGNORECASE)


class UnknownWeapon(Refusal):
    pass


class Usual(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of data/weapons.toml, which explains these."""

    dice: str = ""
    type: str = ""
    missile: bool = False
    slow: bool = False
    hands: int = 1


@cache
def _table() -> dict[str, Usual]:
    return data.load("weapons", dict[str, Usual])


def usual() -> list[str]:
    """The names that need no dice after them."""
    return [name for name, weapon in _table().items() if weapon.dice]


@lru_cache(maxsize=1024)
def _like(name: str) -> Usual:
    """The longest usual name among its words: "rusty short sword" is a short sword."""
    words = re.findall(r"[^\W\d_]+", name.casefold())
    runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1)}
    runs |= {run.removesuffix("s") for run in runs}
    found = [each for each in _table() if re.sub(r"\W", "", each) in runs]
    if not found:
        return Usual()
    return _table()[max(found, key=lambda each: (bool(_table()[each].dice), len(each)))]


@lru_cache(maxsize=1024)
def damage_types(name: str, typed: str) -> frozenset[str]:
    """The one that was typed with it and the one that its name gives: a fiery sword still cuts."""
    found = {typed} if typed in _BY_SHAPE else {typed, _like(name).type}
    return by_every_word(kind for kind in found if kind)


def hands_for(attack: Attack) -> int:
    is_said = re.search(r"\b(two|2)[ -]?hand", attack.name, re.IGNORECASE)
    return 2 if is_said else _like(attack.name).hands


def by_every_word(kinds: Iterable[str]) -> frozenset[str]:
    """These types of damage, with all the other words for each: blunt is bludgeoning too."""
    words = frozenset(kinds)
    return words.union(*(same for same in _SAME_TYPE if words & same))


@lru_cache(maxsize=1024)
def read(text: str) -> tuple[Weapon, ...]:
    """Commas list several weapons, and slashes the attacks of one."""
    limits.within(text.count("/") + text.count(",") + 1, limits.ATTACKS, "attacks")
    pieces = text.split(",")
    weapons, start_of_a_name = [], ""
    for place, piece in enumerate(pieces, 1):
        try:
            weapons.append(tuple(map(_attack, (start_of_a_name + piece).split("/"))))
            start_of_a_name = ""
        except UnknownWeapon:  # In "big, rusty axe 1d6" the comma is part of a name.
            if place == len(pieces) or not _DICE.search(pieces[place]):
                raise
            start_of_a_name += f"{piece},"
    for weapon in weapons:
        limits.within(sum(attack.damage.count for attack in weapon), limits.DICE, "dice")
    return tuple(weapons)


def spelled_out(weapons: tuple[Weapon, ...]) -> str:
    return ", ".join("/".join(attack.in_full for attack in weapon) for weapon in weapons)


def _attack(text: str) -> Attack:
    head, *extras = _BEFORE_A_RIDER.split(text.strip())
    if any(_DICE.search(extra) for extra in extras):  # "sword + shield 1d8" is only a name.
        head, extras = text.strip(), []
    head, plus = _BRACKETED_DICE.sub(r" \1", head), 0
    if found := _PLUS.search(head):
        size = int(re.sub(r"\D", "", found[0]))
        plus = size if "+" in found[0] else -size
        head = f"{head[: found.start()]} {head[found.end() :]}"
    head = " ".join(head.split())
    if not re.search(r"[\d%]", head.rpartition(" ")[2]):
        dice, *usual_extras = _usual_dice(head).split(" + ")
        head, extras = f"{head} {dice}", [*usual_extras, *extras]
    attack = _name_and_dice(head)
    if plus and attack.damage.count and not attack.damage.bonus:
        attack = replace(attack, damage=amount(f"{attack.damage}{plus:+}"))
    extras = list(dict.fromkeys(extra.strip().casefold() for extra in extras))
    words = attack.name.casefold().split()
    return replace(
        attack,
        plus=plus,
        magic=bool(plus) or "magic" in words or "magical" in words,
        silver="silver" in words or "silvered" in words,
        kind=next((extra for extra in extras if extra in KINDS), ""),
        riders=tuple(extra for extra in extras if extra not in KINDS),
    )


def _name_and_dice(text: str) -> Attack:
    """In `2d6 x 10` and `1d8 + d6` all of it is damage, but `claw 2 x 1d6` has only a name."""
    for _ in range(2):  # An odd name may read differently once the dice beside it are respelled.
        try:
            attack = _split_at_last_word(_SPACED_SIGN.sub(r"\1", text))
        except Refusal:
            attack = _split_at_last_word(text)
        text = str(attack)
    return attack


def _split_at_last_word(text: str) -> Attack:
    name, _, dice = re.sub(r"(?<=\d) ?([+-]) ?(?=\d)", r"\1", text).rpartition(" ")
    if not re.search(r"[\d%]", dice):
        raise Refusal(f'{quoted(text)} needs its damage, as in weapon="morningstar 2d4".')
    limits.within(len(name), limits.NAME, "characters in a name")
    return Attack(name, amount(dice))


def _usual_dice(name: str) -> str:
    limits.within(len(name), limits.NAME, "characters in a name")
    if dice := _like(name).dice:
        return dice
    hint = did_you_mean(name, usual())
    raise UnknownWeapon(f'{quoted(name)} needs its damage, as in weapon="morningstar 2d4".{hint}')


def carried(sheet: Sheet) -> tuple[Weapon, ...]:
    """Its weapons, the one in hand first."""
    return read(sheet.weapon)


def missiles(sheet: Sheet) -> tuple[Weapon, ...]:
    return read(sheet.missile) if sheet.missile else ()


def in_hand(sheet: Sheet, ranged: bool = False) -> Weapon:
    """With no missile, a ranged attack throws the weapon."""
    held = read(sheet.weapon)[0]
    if ranged and sheet.missile and not _like(held[0].name).missile:
        return missiles(sheet)[0]
    return held


@once_a_sheet
def is_slow(sheet: Sheet) -> bool:
    """Whether the weapon in its hand makes it act last (rule B7)."""

    def is_unwieldy(attack: Attack) -> bool:
        usual = _like(attack.name)
        return usual.slow or (hands_for(attack) == 2 and not usual.missile)

    return all(map(is_unwieldy, in_hand(sheet)))


def is_shot(sheet: Sheet, attacks: Weapon) -> bool:
    """Whether they are with a bow or the like, or with what it carries only as a missile."""
    first = attacks[0]
    if _like(first.name).missile:
        return all(_like(attack.name).missile for attack in attacks)
    return bool(sheet.missile) and first in _only_for_throwing(sheet)


@once_a_sheet
def _only_for_throwing(sheet: Sheet) -> list[Attack]:
    held = [attack for weapon in carried(sheet) for attack in weapon]
    return [attack for weapon in missiles(sheet) for attack in weapon if attack not in held]


def wielding(sheet: Sheet, weapon: Weapon) -> Sheet:
    """The sheet with one of its weapons or missiles in hand. A bow puts the sword away."""
    held, spare = carried(sheet), missiles(sheet)
    is_a_bow = _like(weapon[0].name).missile
    if weapon in spare:
        sheet = replace(sheet, missile=spelled_out(tuple(dict.fromkeys((weapon, *spare)))))
    if weapon in held or is_a_bow:
        others = (each for each in held if not (each in spare and _like(each[0].name).missile))
        sheet = replace(sheet, weapon=spelled_out(tuple(dict.fromkeys((weapon, *others)))))
    return sheet


def answers_to(attack: Attack, name: str) -> bool:
    """Any word of its name will do, or the start of one."""
    return _answers_to(attack.label, name)


@lru_cache(maxsize=1024)
def _answers_to(label: str, name: str) -> bool:
    own = label.casefold().split()
    typed = name.casefold().split()
    closed_up = "".join(own).startswith("".join(typed))
    return closed_up or all(any(word.startswith(each) for word in own) for each in typed)
