"""Powers, spells, items, conditions and house rules, which are all written in one language.

These are the log format too. docs/house-rules.md explains each field. Tests, amounts and times are
kept as text, and `rules/powers/syntax.py` reads each once.
"""

from typing import Literal

from msgspec import field

from winded.engine.record import Number, Record

Unit = Literal["r", "t", "d"]
Deed = Literal[
    "say", "damage", "cure", "condition", "end", "drain", "die", "flee", "raise", "timer",
    "fall", "wake", "gain", "lose", "set", "roll", "injure",
]  # fmt: skip
Whom = Literal["pcs", "party", "monsters", "everyone"]

# The tags that mean something to the rules. Any other is only a name for `immune=` and for tests.
BREATH = "breath"  # `breathe` uses it, and all of one creature's share their uses
POISON = "poison"  # under `poison=hazard` it hurts, and does not kill
DISPEL = "dispel"  # it ends only what spells have done, and may fail against a higher caster
ITEM = "item"
TOUCH = "touch"  # a foe must be hit in melee first
UNSEEN = "unseen"  # a monster that has it joins unseen
UNMISSABLE = "unmissable"  # no roll is needed to hit a monster that has it
FULL_DICE = "full dice"  # a monster that has it takes the most that its hit dice could give
UNERRING = "unerring"  # an attack with this rider needs no roll
GRIP = "grip"  # an attack with this rider is not made while it has hold of someone
MOVES_ON = "moves on"  # an attack with this rider turns from the helpless to others
SITUATIONAL = "situational"  # only the referee can say when it applies, so the chooser leaves it

SPELL = "spell"  # as the source of a condition


class Effect(Record, frozen=True):
    do: Deed = "say"
    amount: str = ""
    tests: tuple[str, ...] = field(name="if", default=())
    what: str = ""  # the number that it gains, loses or sets
    least: str = ""
    per_level: bool = False
    kind: str = ""  # the type of damage
    save: str = ""  # Effects in a row with the same save share one roll.
    save_mod: str = ""
    half: bool = False  # a save halves the damage, and does not avoid it
    one_in: Number = 0  # its chance of happening, once any save has failed
    condition: "Condition | None" = None  # or the injury
    holds: bool = False  # the condition ends when its user or its bearer falls
    stacks: bool = False  # its modifiers add to those of the same condition; each hold is its own
    lasts: str = ""
    ends: tuple[str, ...] = ()  # names of conditions
    status: Literal["unconscious", "dying"] = field(name="as", default="unconscious")
    table: "Table | None" = None
    roll: str = ""  # the name of its dice, if not the usual one
    instead: bool = False  # if it does anything, the later effects are skipped
    on_user: bool = False
    say: str = ""


class Row(Record, frozen=True):
    effects: tuple[Effect, ...]
    low: Number | None = None
    high: Number | None = None

    def covers(self, result: int) -> bool:
        is_too_low = self.low is not None and result < self.low
        return not is_too_low and (self.high is None or result <= self.high)


class Table(Record, frozen=True):
    name: str
    roll: str = ""  # With none, its one row is a named list of effects.
    rows: tuple[Row, ...] = ()


class Power(Record, frozen=True):
    """Effects for some moments, if some tests hold. A house rule's rules are these too."""

    name: str = ""
    about: str = ""
    when: tuple[str, ...] = ("use",)
    tests: tuple[str, ...] = field(name="if", default=())
    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ()
    whom: Whom = field(name="for", default="pcs")  # of a house rule
    ask: str = ""
    usually: tuple[str, ...] = ()  # tests that give the answer when nobody is asked
    uses: Number = 0  # a day; 0 is without limit
    on: Literal["", "self", "friends", "foes"] = ""  # whom it reaches if nobody is named
    most: Number = 0  # targets that may be named
    reach: tuple[str, ...] = ()  # how many of them it affects, as in "2d8 hit dice"
    levels: dict[str, Number] = {}  # of a spell, by class
    caster_level: Number = 0  # of an item
    slots: tuple[Number, ...] = ()  # the spells a day that it gives, from the first level
    healed_by: tuple[str, ...] = ()  # types of damage

    @property
    def is_standing(self) -> bool:
        """Whether it can matter before it is used, or before a hit delivers it."""
        if not {"use", "hit"}.issuperset(self.when) or any(each.what for each in self.effects):
            return True
        return not {GRIP, UNERRING, UNMISSABLE}.isdisjoint(self.tags)


class Condition(Record, frozen=True):
    """On a combatant, or as a timer on the table (rule B11). Positive modifiers are better."""

    name: str
    unit: Unit | None = None  # None lasts until removed
    ends: Number = 0  # the `State.now` of that unit at which it is over
    held_by: str = ""  # an id: it ends when that combatant or the bearer falls
    about: str = ""
    shown: bool = False  # the players can see it; any other is a secret
    ab: Number = 0
    ac: Number = 0
    save: Number = 0
    dmg: Number = 0
    ml: Number = 0
    strength: Number = 0  # added to the score; at 0 the bearer dies
    helpless: bool = False  # it cannot act, and cannot be missed in melee
    cannot: tuple[Literal["act", "attack", "cast", "be cured"], ...] = ()
    immune: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    each_round: str = ""  # dice of damage at each new round
    kind: str = ""  # the type of that damage
    fatal: bool = False  # the bearer dies when it runs out
    decoys: Number = 0  # each takes one attack in the bearer's place
    sided: bool = False  # as an injury, it is to the left or the right
    rules: tuple[Power, ...] = ()  # that hold for its bearer
    keeps_off: str = ""  # a test: those who pass it cannot strike the bearer in melee
    source: str = ""  # "spell", "power", or what its data says, such as "potion"
    caster_level: Number = 0  # of the spell that gave it

    def answers_to(self, name: str) -> bool:
        """Tests and effects may call it by its name or by its source."""
        return name.casefold() in (self.name.casefold(), self.source)

    @property
    def loses_turns(self) -> bool:
        return self.helpless or "act" in self.cannot


class Track(Record, frozen=True):
    """A number that a house rule keeps for each combatant."""

    name: str
    max: str = ""
    start: str = ""
    whom: Whom = field(name="for", default="pcs")
    soaks: bool = False  # it takes damage before hit points do…
    unless: tuple[str, ...] = ()  # …unless any of these tests holds


class SameInjury(Record, frozen=True):
    """What becomes of an injury that is given again (rule I8)."""

    for_good_over: str
    lasts: str
    roll: str = ""


class HouseRule(Record, frozen=True):
    """One file, with each table and condition written out where it is used."""

    file: str  # its name in `rules house=`
    name: str = ""
    about: str = ""
    below_zero: bool = False
    same_injury: SameInjury | None = None
    rules: tuple[Power, ...] = ()
    tracks: tuple[Track, ...] = ()
    conditions: tuple[Condition, ...] = ()  # for `mark`
    rolls: tuple[str, ...] = ()  # the names under which its own dice and choices can be given
