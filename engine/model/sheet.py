"""A combatant's sheet: what the referee wrote down, as opposed to what has happened since."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from typing import Any, Literal, TypeVar

from msgspec import Struct

from winded.engine import limits
from winded.engine.dice.amount import Amount, amount
from winded.engine.model.power import Power
from winded.engine.record import Number, Record
from winded.engine.refusal import Refusal
from winded.engine.wording import quoted

# The number of the action that made the combatant, and its place there: "12.3".
Id = str
Kind = Literal["pc", "named", "extra"]
T = TypeVar("T")

PARTY = "party"
FOES = "foes"
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = ("death", "wands", "paralysis", "breath", "spells")
LEADER, FOLLOWER = "leader", "follower"  # The one raises the morale of the other (rule B8).
# What a creature can be, for the spells and powers that ask. A "monster" is none of the others.
NATURES = (
    "person", "animal", "snake", "plant", "giant", "dragon", "lycanthrope", "elemental",
    "construct", "enchanted", "monster", LEADER, FOLLOWER,
)  # fmt: skip


class Sheet(Record, frozen=True, dict=True, gc=True):
    name: str
    kind: Kind = "extra"
    side: str = FOES
    calling: str = ""  # the class, as typed
    like: str = ""  # the class whose table it uses, if its own is not in the book
    level: Number | None = None  # of a PC, or of a monster that goes by level and not by `hd`
    hd: str = "1"
    book_hp: Number | None = None  # a typed maximum that some models replace (rule B14)
    fixed_hp: Number | None = None  # a typed maximum that none does
    ac: Number = 10  # ascending
    ab: Number | None = None  # attack bonus
    weapon: str = "1d6"  # all that it carries, in full, the one in hand first (rule B15)
    missile: str = ""
    saves: tuple[Number, ...] = ()
    ml: Number = 7  # morale
    xp: Number | None = None
    speed: Number = 120
    abilities: tuple[Number, ...] = (10, 10, 10, 10, 10, 10)
    size: str = "medium"
    substance: Number | None = None  # hit points an inch of what it is made of (rule P2)
    rate: Number | None = None  # reserves a level (rule P3)
    talent: str = ""
    learn: Number | None = None  # the chance to learn spells (rule W14)
    slots: tuple[Number, ...] = ()
    rules: str = ""  # a hit point model of its own
    zero: str = ""  # a zero rule of its own
    helmet: bool = False
    undead: bool = False
    incorporeal: bool = False
    bloodless: bool = False
    unseen: bool = False
    note: str = ""
    needs: tuple[str, ...] = ()  # only these kinds of blow harm it (rule M3)
    immune: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()  # these do half
    regen: Number = 0
    breath: str = ""  # "fire", or "fire 3d6"
    powers: tuple[Power, ...] = ()  # with those that ride on its attacks
    die: Number | None = None  # the sides of its hit die, if not the usual
    half_shares: Number | None = None  # of XP, if not the usual (rule C1)
    talent_level: Number | None = None  # of the spell that is its wild talent (rule P8)
    spells: tuple[str, ...] = ()  # those memorised, a name for each copy (rule B20)
    nature: tuple[str, ...] = ()  # of `NATURES`. With none, its hit dice say if it is a person.
    lurking: bool = False  # unseen only until the party meets it

    def score(self, ability: str) -> int:
        return self.abilities[ABILITIES.index(ability)]

    @cached_property
    def has_standing_powers(self) -> bool:
        return any(power.is_standing for power in self.powers)

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """For `once_a_sheet`. It is no field, so it is never stored, compared or copied."""
        return {}


def once_a_sheet(work_out: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """A cache for what follows from a sheet alone, which the odds ask for at every blow."""

    @wraps(work_out)
    def look_up(sheet: Sheet) -> T:
        known: dict[object, T] = sheet.worked_out
        if work_out not in known:
            known[work_out] = work_out(sheet)
        return known[work_out]

    return look_up


class HitDice(Struct, frozen=True):
    count: int
    sides: int
    bonus: int = 0
    stars: int = 0
    whole: bool = True  # False for a fraction of a die

    @property
    def without_bonus(self) -> Amount:
        return amount(f"{self.count}d{self.sides}")

    @property
    def under_one(self) -> bool:
        return not self.whole or (self.count == 1 and self.bonus < 0)


@lru_cache(maxsize=1024)
def hit_dice(text: str) -> HitDice:
    """A monster's hit dice: `3+1`, `1-1`, `1/2` or `2**`."""
    found = re.fullmatch(r"(?:1/([1-9]\d?)|(\d+))(\**)(?:([+-])(\d+))?(\**)", text, re.ASCII)
    if not found:
        raise Refusal(f"{quoted(text)} is not hit dice. Try 2, 3+1, 1-1, 1/2 or 2**.")
    fraction, count, early_stars, sign, bonus, late_stars = found.groups("")
    plus = -limits.number(bonus) if sign == "-" else limits.number(bonus)
    stars = len(early_stars + late_stars)
    if dice := limits.within(limits.number(count), limits.DICE, "hit dice"):
        return HitDice(dice, 8, plus, stars)
    sides = max(1, 8 // int(fraction or 2))  # `0` is half a die, as `1/2` is.
    return HitDice(1, sides, plus, stars, whole=sides == 8)


class Attack(Struct, frozen=True):
    name: str
    damage: Amount
    plus: int = 0  # on attack rolls; `damage` has it already
    magic: bool = False
    silver: bool = False
    kind: str = ""  # of damage
    riders: tuple[str, ...] = ()  # the names of powers (rule M2)

    def __str__(self) -> str:
        return f"{self.name} {self.damage}".strip()

    @property
    def label(self) -> str:
        return f"{self.name} {self.plus:+}".strip() if self.plus else self.name

    @property
    def in_full(self) -> str:
        """As it could be typed: "sword +1 1d8+1", "bite 1d6 + poison"."""
        parts = (f"{self.label} {self.damage}".strip(), self.kind, *self.riders)
        return " + ".join(part for part in parts if part)
