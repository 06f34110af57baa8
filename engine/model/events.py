"""What can happen, as facts. These are the log format: add to them, and never change one.

An event that moves a number carries the number as it now stands, so `evolve` needs no rule.
"""

from typing import Literal

from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Blow, Condition, Injury, Place, Spoken, Status
from winded.engine.record import Number, Record

Modifier = tuple[str, Number]
Manner = Literal["melee", "ranged", "spell", "other"]
Rest = Literal["rest", "recover", "sleep", "downtime"]


class Fact(Record, frozen=True, tag=True):
    pass


class Rolled(Fact, frozen=True):
    name: str
    who: str | None  # an id, a side, or nobody
    dice: str
    shown: Number
    total: Number
    faces: tuple[Number, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    target: Number | None = None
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
    hp: Number
    max_hp: Number
    fp: Number | None = None
    reserves: Number | None = None
    max_reserves: Number | None = None
    hp_dice: tuple[Number, ...] = ()


class Adjusted(Fact, frozen=True):
    """The referee set someone's points outright."""

    who: Id
    hp: Number
    fp: Number | None = None
    reserves: Number | None = None


class Left(Fact, frozen=True):
    who: Id
    xp: Number = 0


# The fight


class FightBegan(Fact, frozen=True):
    individual: bool = False
    absent: tuple[Id, ...] = ()


class RoundBegan(Fact, frozen=True):
    round: Number  # 0 outside a fight


class InitiativeSet(Fact, frozen=True):
    order: tuple[Place, ...]
    at: Number = 0
    sides: tuple[str, ...] = ()


class TurnBegan(Fact, frozen=True):
    at: Number
    members: tuple[str, ...] = ()


class FightEnded(Fact, frozen=True):
    xp: Number = 0
    share: Number = 0
    total: Number = 0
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
    amount: Number
    hp: Number
    fp: Number | None = None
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
    hp: Number


class Healed(Fact, frozen=True):
    who: Id
    amount: Number
    hp: Number
    fp: Number | None = None
    magical: bool = False
    mending: Number | None = None


class Fell(Fact, frozen=True):
    """No longer up, or down in another way than before."""

    who: Id
    status: Status
    strikes_back: bool = False


class Woke(Fact, frozen=True):
    who: Id
    hp: Number
    fp: Number | None = None


class Survived(Fact, frozen=True):
    """Made the save against death at zero (W5)."""

    who: Id
    hp: Number


class Aided(Fact, frozen=True):
    who: Id
    helps: bool = True


class HelmetRuined(Fact, frozen=True):
    who: Id


class Injured(Fact, frozen=True):
    who: Id
    injury: Injury
    days: Number | None = None


class InjuryHealed(Fact, frozen=True):
    who: Id
    injury: Injury


class AbilityLost(Fact, frozen=True):
    who: Id
    ability: Literal["str", "dex", "con", "int", "wis", "cha"]
    points: Number
    score: Number


# Reserves, fatigue and magic


class Spent(Fact, frozen=True):
    who: Id
    amount: Number
    purpose: str
    reserves: Number | None = None
    fp: Number | None = None


class Refreshed(Fact, frozen=True):
    who: Id
    amount: Number
    reserves: Number | None = None
    fp: Number | None = None


class Channelled(Fact, frozen=True):
    who: Id
    to: Id
    amount: Number


class Cast(Fact, frozen=True):
    who: Id
    spell: str
    level: Number
    caster_level: Number
    kept: bool
    slot: bool  # it used one up


class Fizzled(Fact, frozen=True):
    who: Id


class Memorised(Fact, frozen=True):
    who: Id


class Hexed(Fact, frozen=True):
    who: Id
    penalty: Number  # 0 once the save has been made


class Declared(Fact, frozen=True):
    who: Id
    rounds: tuple[Number, ...]


class Countered(Fact, frozen=True):
    who: Id
    outcome: Literal["stopped", "failed", "too little", "unidentified"]
    rounds: tuple[Number, ...] = ()


class Turned(Fact, frozen=True):
    who: Id
    affected: Number


# Time


class TimePassed(Fact, frozen=True):
    turns: Number


class Rested(Fact, frozen=True):
    kind: Rest
    length: Number = 1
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
