"""What can happen, as facts. These are the log format: add to them, and never change one.

An event that moves a number carries the number as it now stands, so `evolve` needs no rule.
Each tag is spelled out, so that a class can be renamed without changing what is stored.
"""

from typing import Literal

from winded.engine.dice.cup import TOTAL
from winded.engine.model.power import Condition, HouseRule
from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Blow, Injury, Intent, Place, Regrowth, Spoken, Status
from winded.engine.record import Index, Number, Record

Modifier = tuple[str, Number]
Manner = Literal["melee", "ranged", "spell", "other"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Rest = Literal["rest", "recover", "sleep", "downtime"]


class Rolled(Record, frozen=True, tag="Rolled"):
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

    @property
    def natural(self) -> int | None:
        """What the dice showed, unless only their total was called out (rule B16)."""
        if self.dice != TOTAL:
            return self.shown
        return self.faces[0] if self.faces else None


class Noted(Record, frozen=True, tag="Noted"):
    text: str


class RulesSet(Record, frozen=True, tag="RulesSet"):
    model: str
    options: dict[str, str] = {}


class HouseSet(Record, frozen=True, tag="HouseSet"):
    """These are all the house rules in force."""

    house: tuple[HouseRule, ...]


# Who is on the table


class Joined(Record, frozen=True, tag="Joined"):
    who: Id
    sheet: Sheet
    tag: str = ""


class Revised(Record, frozen=True, tag="Revised"):
    """The referee rewrote part of a sheet."""

    who: Id
    sheet: Sheet
    changes: tuple[str, ...] = ()
    former_name: str = ""


class Reckoned(Record, frozen=True, tag="Reckoned"):
    """A maximum was worked out: on joining, for a new level, or under another model."""

    who: Id
    model: str
    hp: Number
    max_hp: Number
    fp: Number | None = None
    reserves: Number | None = None
    max_reserves: Number | None = None
    hp_dice: tuple[Number, ...] = ()


class Adjusted(Record, frozen=True, tag="Adjusted"):
    """The referee set someone's points outright."""

    who: Id
    hp: Number
    fp: Number | None = None
    reserves: Number | None = None


class Left(Record, frozen=True, tag="Left"):
    who: Id
    xp: Number = 0


class Away(Record, frozen=True, tag="Away"):
    who: Id


class Back(Record, frozen=True, tag="Back"):
    who: Id


# Experience


class XpAwarded(Record, frozen=True, tag="XpAwarded"):
    """XP from something other than a fight. Each share follows."""

    amount: Number
    label: str
    total: Number  # for the campaign so far


class XpGained(Record, frozen=True, tag="XpGained"):
    """It carries no total, so that correcting one award leaves all the later ones as they are."""

    who: Id
    amount: Number
    reaches: Number = 0  # the level that it now has the XP for


class XpSet(Record, frozen=True, tag="XpSet"):
    who: Id
    xp: Number


class Levelled(Record, frozen=True, tag="Levelled"):
    who: Id
    level: Number
    sheet: Sheet


# The fight


class Surprised(Record, frozen=True, tag="Surprised"):
    sides: tuple[str, ...]
    cancels: bool = False  # they all are, so none loses a round


class FightBegan(Record, frozen=True, tag="FightBegan"):
    individual: bool = False
    absent: tuple[Id, ...] = ()


class RoundBegan(Record, frozen=True, tag="RoundBegan"):
    round: Number  # 0 outside a fight


class InitiativeSet(Record, frozen=True, tag="InitiativeSet"):
    order: tuple[Place, ...]
    at: Index = 0
    sides: tuple[str, ...] = ()


class TurnBegan(Record, frozen=True, tag="TurnBegan"):
    at: Index
    members: tuple[str, ...] = ()


class FightEnded(Record, frozen=True, tag="FightEnded"):
    xp: Number = 0
    share: Number = 0
    total: Number = 0
    beaten: tuple[Id, ...] = ()
    itemised: bool = False  # Always true once read: each share follows as an `XpGained`.


class MoraleDue(Record, frozen=True, tag="MoraleDue"):
    side: str
    causes: tuple[str, ...]


class MoraleChecked(Record, frozen=True, tag="MoraleChecked"):
    side: str
    held: bool


class Reacted(Record, frozen=True, tag="Reacted"):
    who: Id | None
    meaning: str


class Withdrew(Record, frozen=True, tag="Withdrew"):
    who: Id


class Retreated(Record, frozen=True, tag="Retreated"):
    who: Id
    speed: Number
    pursuit: Number  # the speed of its fastest enemy


# Harm and healing


class SureHit(Record, frozen=True, tag="SureHit"):
    """The blows that follow need no attack roll."""

    who: Id
    why: str  # words that follow its name


class Damaged(Record, frozen=True, tag="Damaged"):
    who: Id
    amount: Number
    hp: Number
    fp: Number | None = None
    by: Id | None = None
    crit: bool = False


class Unharmed(Record, frozen=True, tag="Unharmed"):
    """A blow landed that cannot harm it (rule M3). A `Struck` that is a miss follows."""

    who: Id
    why: str  # words that follow its name


class Stopped(Record, frozen=True, tag="Stopped"):
    """A rule took some of a blow's damage. If none is `left`, a `Struck` that is a miss follows."""

    who: Id
    amount: Number
    left: Number


class Struck(Record, frozen=True, tag="Struck"):
    """How an attack or other blow came out, once all its effects are known (rule Z4)."""

    who: Id
    blow: Blow
    by: Id | None = None
    weapon: str = ""
    manner: Manner = "melee"
    types: tuple[str, ...] = ()  # of the damage, if nobody dealt it


class Bled(Record, frozen=True, tag="Bled"):
    """It lost hit points with no blow."""

    who: Id
    hp: Number


class Healed(Record, frozen=True, tag="Healed"):
    who: Id
    amount: Number
    hp: Number
    fp: Number | None = None
    magical: bool = False
    mending: Number | None = None  # hundredths of a point, carried to the next day


class Fell(Record, frozen=True, tag="Fell"):
    """No longer up, or down in another way than before."""

    who: Id
    status: Status
    strikes_back: bool = False


class KnockedOut(Record, frozen=True, tag="KnockedOut"):
    """It is down, and comes round when this runs out, unless it first wakes or falls further."""

    who: Id
    timer: Condition
    lasts: str


class Woke(Record, frozen=True, tag="Woke"):
    who: Id
    hp: Number
    fp: Number | None = None


class Survived(Record, frozen=True, tag="Survived"):
    """A rule has lifted it above 0 hit points, which does not wake it (rule W5)."""

    who: Id
    hp: Number


class Aided(Record, frozen=True, tag="Aided"):
    who: Id
    helps: bool = True


class HelmetRuined(Record, frozen=True, tag="HelmetRuined"):
    who: Id


class Injured(Record, frozen=True, tag="Injured"):
    who: Id
    injury: Injury
    days: Number | None = None


class InjuryHealed(Record, frozen=True, tag="InjuryHealed"):
    who: Id
    injury: Injury


class AbilityLost(Record, frozen=True, tag="AbilityLost"):
    who: Id
    ability: Ability
    points: Number  # under 0 for a gain
    score: Number


# Reserves, fatigue and magic


class Spent(Record, frozen=True, tag="Spent"):
    who: Id
    amount: Number
    purpose: str  # words for the log's sentence, which may be the referee's own
    reserves: Number | None = None
    fp: Number | None = None


class Refreshed(Record, frozen=True, tag="Refreshed"):
    who: Id
    amount: Number
    reserves: Number | None = None
    fp: Number | None = None


class Channelled(Record, frozen=True, tag="Channelled"):
    who: Id
    to: Id
    amount: Number


class Cast(Record, frozen=True, tag="Cast"):
    who: Id
    spell: str
    level: Number
    caster_level: Number
    kept: bool
    slot: bool  # it used one up


class SpellDeclared(Record, frozen=True, tag="SpellDeclared"):
    who: Id
    intent: Intent
    this_round: bool = False


class Disrupted(Record, frozen=True, tag="Disrupted"):
    """It cannot cast in this round, and loses any spell that it had declared (rule B21)."""

    who: Id
    lost: Intent | None = None
    slot: bool = False  # that used one up


class Fizzled(Record, frozen=True, tag="Fizzled"):
    who: Id


class Memorised(Record, frozen=True, tag="Memorised"):
    """It has all its spell slots again, and all the uses of its powers."""

    who: Id
    spells: bool = True  # False after a night with no sleep, which brings back only the powers


class Hexed(Record, frozen=True, tag="Hexed"):
    """A caster has spent FP to worsen its next save against spells (rule W13)."""

    who: Id
    penalty: Number  # 0 once the save has been made


class Declared(Record, frozen=True, tag="Declared"):
    """The rounds in which it may counter a spell (rule W14)."""

    who: Id
    rounds: tuple[Number, ...]


class Countered(Record, frozen=True, tag="Countered"):
    who: Id
    outcome: Literal["stopped", "failed", "too little", "unidentified"]
    rounds: tuple[Number, ...] = ()
    level: Number | None = None  # of a spell that is stopped


class SpellStopped(Record, frozen=True, tag="SpellStopped"):
    """The spell that was just paid for is the one that `who` countered, and does nothing."""

    who: Id


class Turned(Record, frozen=True, tag="Turned"):
    who: Id
    affected: Number
    fp: Number = 0  # spent on it


# Powers


class Used(Record, frozen=True, tag="Used"):
    """It used a power of its own, or an item."""

    who: Id
    power: str
    counts: bool = False  # against its uses for the day


class Affected(Record, frozen=True, tag="Affected"):
    """A power or a spell reached it. The events of its effects follow."""

    who: Id
    by: Id
    power: str
    kind: str
    unless: str = ""  # "saves", or why it is not affected, in words that follow its name


class PowerDue(Record, frozen=True, tag="PowerDue"):
    """What a power would have done, had it run by itself (rule M1)."""

    who: Id
    text: str  # words that follow its name


class Drained(Record, frozen=True, tag="Drained"):
    who: Id
    levels: Number
    level: Number
    sheet: Sheet


class Regenerated(Record, frozen=True, tag="Regenerated"):
    who: Id
    amount: Number
    hp: Number
    fp: Number | None = None


class RegrowthSet(Record, frozen=True, tag="RegrowthSet"):
    who: Id
    regrowth: Regrowth


class TrackSet(Record, frozen=True, tag="TrackSet"):
    who: Id
    track: str
    value: Number
    was: Number | None = None


class Said(Record, frozen=True, tag="Said"):
    """A rule's own line to read aloud. In it `{victim}` is `who`, and `{attacker}` is `by`."""

    who: Id
    by: Id
    line: str


class Answered(Record, frozen=True, tag="Answered"):
    """It was asked whether to use a rule."""

    who: Id
    rule: str
    yes: bool


class Unchanged(Record, frozen=True, tag="Unchanged"):
    """A roll on this table did nothing to it."""

    who: Id
    table: str


class Wielded(Record, frozen=True, tag="Wielded"):
    who: Id
    weapon: str
    sheet: Sheet


# Time


class TimePassed(Record, frozen=True, tag="TimePassed"):
    turns: Number
    rounds: Number = 0  # by which the campaign's count of rounds goes up


class Rested(Record, frozen=True, tag="Rested"):
    kind: Rest
    length: Number = 1
    quality: str = ""


class Wandered(Record, frozen=True, tag="Wandered"):
    """The wandering-monster check came up."""


class AdventureOpened(Record, frozen=True, tag="AdventureOpened"):
    """Its wandering check is `chance` in `sides`, once in `every` turns."""

    file: str
    title: str
    chance: Number
    sides: Number
    every: Number


class Entered(Record, frozen=True, tag="Entered"):
    place: str  # unlike a key, it is that of no other room
    key: str
    title: str


class Stayed(Record, frozen=True, tag="Stayed"):
    """It leaves the table, and waits in the room that the party is leaving."""

    who: Id
    beaten: bool = False  # the XP for it has just been given


class Returned(Record, frozen=True, tag="Returned"):
    """It was waiting in this room, and is on the table again."""

    who: Id
    tag: str


class Encountered(Record, frozen=True, tag="Encountered"):
    """A row of a wandering table came up."""

    table: str
    text: str


class Marked(Record, frozen=True, tag="Marked"):
    who: Id | None  # None for a timer
    condition: Condition
    lasts: str = ""
    beside: bool = False  # others of its name stay: a second stirge does not replace the first


class Unmarked(Record, frozen=True, tag="Unmarked"):
    who: Id | None
    name: str
    held_by: Id = ""  # only those of that name that this one holds


class Narrated(Record, frozen=True, tag="Narrated"):
    line: Spoken


Event = (
    Rolled | Noted | RulesSet | Joined | Revised | Reckoned | Adjusted | Left
    | Away | Back | XpAwarded | XpGained | XpSet | Levelled
    | Surprised | FightBegan | RoundBegan | InitiativeSet | TurnBegan | FightEnded
    | MoraleDue | MoraleChecked | Reacted | Withdrew
    | Damaged | Struck | Bled | Healed | Fell | Woke | Survived | Aided
    | HelmetRuined | Injured | InjuryHealed | AbilityLost
    | Spent | Refreshed | Channelled | Cast | Fizzled | Memorised | Hexed
    | Declared | Countered | SpellStopped | Turned
    | Unharmed | Used | Affected | PowerDue | Drained | Regenerated | RegrowthSet | Wielded
    | TimePassed | Rested | Wandered | Marked | Unmarked | Narrated
    | HouseSet | TrackSet | Stopped | KnockedOut | Said | Answered | Unchanged
    | AdventureOpened | Entered | Stayed | Returned | Encountered
    | Retreated | SureHit | SpellDeclared | Disrupted
)  # fmt: skip
