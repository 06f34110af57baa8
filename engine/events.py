"""What can happen, as facts. These are the log format: add to them, and never change one.

An event that moves a number carries the number as it now stands, so `evolve` needs no rule.
"""

from typing import Literal

from winded.engine.sheet import Id, Record, Sheet
from winded.engine.state import Blow, Condition, Injury, Place, Spoken, Status

Modifier = tuple[str, int]
Manner = Literal["melee", "ranged", "spell", "other"]
Rest = Literal["rest", "recover", "sleep", "downtime"]


class Fact(Record, frozen=True, tag=True):
    pass


class Rolled(Fact, frozen=True):
    name: str
    who: str | None  # an id, a side, or nobody
    dice: str
    shown: int
    total: int
    faces: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    success: bool | None = None
    under: bool = False
    label: str = ""


class Noted(Fact, frozen=True):
    text: str


class RulesSet(Fact, frozen=True):
    model: str
    options: dict[str, str] = {}


# Who is on the table


class Joined(Fact, frozen=True):
    who: Id
    sheet: Sheet
    tag: str = ""


class Revised(Fact, frozen=True):
    """The referee rewrote part of a sheet."""

    who: Id
    sheet: Sheet
    changes: tuple[str, ...] = ()


class Reckoned(Fact, frozen=True):
    """A maximum was worked out: on joining, for a new level, or under another model."""

    who: Id
    model: str
    hp: int
    max_hp: int
    fp: int | None = None
    reserves: int | None = None
    max_reserves: int | None = None
    hp_dice: tuple[int, ...] = ()


class Adjusted(Fact, frozen=True):
    """The referee set someone's points outright."""

    who: Id
    hp: int
    fp: int | None = None
    reserves: int | None = None


class Left(Fact, frozen=True):
    who: Id
    xp: int = 0


# The fight


class FightBegan(Fact, frozen=True):
    individual: bool = False
    absent: tuple[Id, ...] = ()


class RoundBegan(Fact, frozen=True):
    round: int  # 0 outside a fight


class InitiativeSet(Fact, frozen=True):
    order: tuple[Place, ...]
    at: int = 0
    sides: tuple[str, ...] = ()


class TurnBegan(Fact, frozen=True):
    at: int
    members: tuple[str, ...] = ()


class FightEnded(Fact, frozen=True):
    xp: int = 0
    share: int = 0
    total: int = 0
    beaten: tuple[Id, ...] = ()


class MoraleDue(Fact, frozen=True):
    side: str
    causes: tuple[str, ...]


class MoraleChecked(Fact, frozen=True):
    side: str
    held: bool


class Reacted(Fact, frozen=True):
    who: Id | None
    meaning: str


class Withdrew(Fact, frozen=True):
    who: Id


# Harm and healing


class Damaged(Fact, frozen=True):
    who: Id
    amount: int
    hp: int
    fp: int | None = None
    by: Id | None = None
    crit: bool = False


class Struck(Fact, frozen=True):
    """How an attack or other blow came out, once all its effects are known (Z4)."""

    who: Id
    blow: Blow
    by: Id | None = None
    weapon: str = ""
    manner: Manner = "melee"


class Bled(Fact, frozen=True):
    who: Id
    hp: int


class Healed(Fact, frozen=True):
    who: Id
    amount: int
    hp: int
    fp: int | None = None
    magical: bool = False
    mending: int | None = None


class Fell(Fact, frozen=True):
    """No longer up, or down in another way than before."""

    who: Id
    status: Status
    strikes_back: bool = False


class Woke(Fact, frozen=True):
    who: Id
    hp: int
    fp: int | None = None


class Survived(Fact, frozen=True):
    """Made the save against death at zero (W5)."""

    who: Id
    hp: int


class Aided(Fact, frozen=True):
    who: Id
    helps: bool = True


class HelmetRuined(Fact, frozen=True):
    who: Id


class Injured(Fact, frozen=True):
    who: Id
    injury: Injury
    days: int | None = None


class InjuryHealed(Fact, frozen=True):
    who: Id
    injury: Injury


class AbilityLost(Fact, frozen=True):
    who: Id
    ability: Literal["str", "dex", "con", "int", "wis", "cha"]
    points: int
    score: int


# Reserves, fatigue and magic


class Spent(Fact, frozen=True):
    who: Id
    amount: int
    purpose: str
    reserves: int | None = None
    fp: int | None = None


class Refreshed(Fact, frozen=True):
    who: Id
    amount: int
    reserves: int | None = None
    fp: int | None = None


class Channelled(Fact, frozen=True):
    who: Id
    to: Id
    amount: int


class Cast(Fact, frozen=True, omit_defaults=False):
    who: Id
    spell: str
    level: int
    caster_level: int
    kept: bool
    slot: bool  # it used one up


class Fizzled(Fact, frozen=True):
    who: Id


class Memorised(Fact, frozen=True):
    who: Id


class Hexed(Fact, frozen=True):
    who: Id
    penalty: int  # 0 once the save has been made


class Declared(Fact, frozen=True):
    who: Id
    rounds: tuple[int, ...]


class Countered(Fact, frozen=True):
    who: Id
    outcome: Literal["stopped", "failed", "too little", "unidentified"]
    rounds: tuple[int, ...] = ()


class Turned(Fact, frozen=True):
    who: Id
    affected: int


# Time


class TimePassed(Fact, frozen=True):
    turns: int


class Rested(Fact, frozen=True):
    kind: Rest
    length: int = 1
    quality: str = ""


class Wandered(Fact, frozen=True):
    """The wandering-monster check came up."""


class Marked(Fact, frozen=True):
    who: Id | None  # None for a timer
    condition: Condition
    lasts: str = ""


class Unmarked(Fact, frozen=True):
    who: Id | None
    name: str


class Narrated(Fact, frozen=True):
    line: Spoken


Event = (
    Rolled | Noted | RulesSet | Joined | Revised | Reckoned | Adjusted | Left
    | FightBegan | RoundBegan | InitiativeSet | TurnBegan | FightEnded
    | MoraleDue | MoraleChecked | Reacted | Withdrew
    | Damaged | Struck | Bled | Healed | Fell | Woke | Survived | Aided
    | HelmetRuined | Injured | InjuryHealed | AbilityLost
    | Spent | Refreshed | Channelled | Cast | Fizzled | Memorised | Hexed
    | Declared | Countered | Turned
    | TimePassed | Rested | Wandered | Marked | Unmarked | Narrated
)  # fmt: skip
