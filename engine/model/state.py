"""The table as it stands: the result of replaying the events. It is never stored.

A replay makes these by the thousand, so some are hidden from the garbage collector (`gc=False`).
That is safe while nothing in them refers back to what holds it: such a cycle would never be freed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from winded.engine.model.power import Condition, HouseRule, Unit
from winded.engine.model.sheet import ABILITIES, Id, Sheet
from winded.engine.record import Number, Record

Status = Literal["up", "unconscious", "dying", "dead", "fled"]
Blow = Literal["miss", "minor", "serious"]

ROUNDS_A_TURN = 60
TURNS_A_DAY = 144
LINES_KEPT = 12
_PASSING = ("casting:", "turning:", "breathing:", "miss:", "misses:")  # how phrases' keys start


class Injury(Record, frozen=True):
    kind: str
    side: Literal["left", "right"] | None = None
    ends: Number | None = None  # the day; None is permanent
    effects: Condition | None = None


class Place(Record, frozen=True):
    """One turn of the round: a side, several tied sides, or combatants by id."""

    score: Number
    members: Annotated[tuple[str, ...], Meta(min_length=1)]
    pace: Number = 0  # 1 comes before all scores, and −1 after them


class Intent(Record, frozen=True):
    """A spell that has been declared (rule B21)."""

    round: Number  # of `State.rounds`
    spell: str
    level: Number


class Regrowth(Record, frozen=True):
    """How things stand with one who regenerates (rule M4). Rounds are those of `State.rounds`."""

    burnt: Number = 0  # hit points that fire or acid took
    begins: Number = 0  # the first round in which its wounds close
    rises: Number | None = None  # the round in which it gets up from death


class Other(Struct, frozen=True, gc=False):
    """Whoever or whatever was at the other end of a PC's blow or wound, as it was seen then."""

    name: str = ""  # of a combatant or a condition; "" if none was seen
    id: Id | None = None
    hidings: int = 0  # `State.hidings` at the time
    types: tuple[str, ...] = ()  # of damage that nobody dealt


class OwnPart(Struct, frozen=True, gc=False):
    """What a PC has dealt and taken in this fight."""

    target: Other | None = None  # of its last blow
    landed: bool = False
    hurt_by: tuple[Other, ...] = ()


class Combatant(Struct, frozen=True, gc=False):
    id: Id
    sheet: Sheet
    tag: str = ""
    model: str = "classic"
    status: Status = "up"
    hp: int = 1
    max_hp: int = 1
    fp: int | None = None
    reserves: int | None = None
    max_reserves: int | None = None
    hp_dice: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()
    injuries: tuple[Injury, ...] = ()
    blow: Blow | None = None  # the last one taken
    last_damage: int = 0
    part: OwnPart = OwnPart()  # kept only for a PC
    attackers: tuple[Id, ...] = ()  # who have attacked it in this fight, the latest last
    has_attacked: bool = False  # in this fight; kept only for a monster with powers
    hurt_at: int | None = None  # the clock at its last damage (rule W7)
    aided: bool = False  # it has had first aid since its last damage
    mending: int = 0  # hundredths of a hit point, carried from day to day (rule P12)
    spells_cast: tuple[int, ...] = ()  # the level of each slot used today
    spells_spent: tuple[str, ...] = ()  # the name of the spell in each of those
    intents: tuple[Intent, ...] = ()
    spell_save_penalty: int = 0  # on its next save against spells (rule W13)
    declared: tuple[int, ...] = ()  # the `State.rounds` in which it may counter (rule W14)
    guessing: bool = False  # it could not identify the spell that it is countering
    stops_level: int | None = None  # of the spell that it has countered, until that is cast
    channelled: int = 0  # FP given or spent on turning this round (rule W12)
    was_seen: bool = False  # the players have known of it, though it may be unseen now
    hidden_at: int = 0  # `State.hidings` once it last went out of sight
    earlier_names: tuple[str, ...] = ()  # those that the players know it to have had
    xp_given: bool = False  # the party has had the XP for beating it
    powers_used: tuple[str, ...] = ()  # today, of those that have so many uses
    regrowth: Regrowth = Regrowth()
    first_weapon: str = ""  # the first on its sheet as it was written, while another is in hand
    xp: int = 0  # what it has earned
    away: bool = False  # on the roster, but out of play (rule C4)
    bygone: bool = False  # it was dead or fled when a fight last began or ended, and still is
    house: tuple[HouseRule, ...] = ()  # the table's, so that its numbers follow from it alone
    tracks: dict[str, int] = {}  # those that have been set or changed
    comes_round: Condition | None = None  # when it wakes by itself
    fell_at: int = 0  # the `State.rounds` at which it last fell, or died

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def down(self) -> bool:
        return self.status in ("unconscious", "dying")

    @property
    def present(self) -> bool:
        return self.status not in ("dead", "fled") and not self.away

    @property
    def standing(self) -> bool:
        """Up, and in play."""
        return self.status == "up" and not self.away

    @property
    def borne(self) -> tuple[Condition, ...]:
        """Its conditions, and the effects of its injuries."""
        if not self.injuries:
            return self.conditions
        return (*self.conditions, *(each.effects for each in self.injuries if each.effects))

    @property
    def has_rules(self) -> bool:
        """Whether a rule could change its numbers or act by itself. The odds skip most by this."""
        if self.house or self.conditions or self.injuries:
            return True
        return bool(self.sheet.powers) and self.sheet.has_standing_powers

    def score(self, ability: str) -> int:
        """An ability score, with any effect on it."""
        score = self.sheet.abilities[ABILITIES.index(ability)]
        if ability == "str" and (self.conditions or self.injuries):
            score += sum(each.strength for each in self.borne)
        return score

    def has(self, condition: str) -> bool:
        name = condition.casefold()
        return any(each.name.casefold() == name for each in self.conditions)

    def has_secret(self, condition: str) -> bool:
        name = condition.casefold()
        return any(each.name.casefold() == name and not each.shown for each in self.conditions)


class MoraleState(Struct, frozen=True):
    """One side's morale in this fight (rule B8)."""

    causes: tuple[str, ...] = ()  # all that the referee has been reminded of
    due: str = ""  # the reminder that has not been answered
    passes: int = 0


class Fight(Struct, frozen=True, gc=False):
    individual: bool
    absent: frozenset[Id]  # dead or fled before it began
    round: int = 0
    order: tuple[Place, ...] = ()
    out_of_step: frozenset[Id] = frozenset()  # before or after all sides, in this round
    disrupted: frozenset[Id] = frozenset()  # cannot cast in this round
    lost_spells: frozenset[Id] = frozenset()  # spent this round on a spell that was spoilt
    at: int = 0  # whose turn it is; past the end when nobody can act
    sides: tuple[str, ...] = ()  # as they first appeared
    acted: frozenset[Id] = frozenset()  # in this turn
    acted_during: dict[Id, Place] = {}  # the turn of each of the party who acted this round
    falling: frozenset[Id] = frozenset()  # fell in this tied turn, and may still strike
    morale: dict[str, MoraleState] = {}  # by side
    former_names: tuple[str, ...] = ()  # removed or changed; their numbers stay used
    xp: int = 0  # for beaten foes who have been removed
    # By victim and power: `State.rounds` when that power last reached that victim.
    affected: dict[tuple[Id, str], int] = {}


class Spoken(Record, frozen=True):
    """A line to read aloud."""

    about: str  # the name of whom it is about, or "" for everyone
    text: str  # about them
    you: str = ""  # to them, for a PC
    phrases: tuple[str, ...] = ()  # the keys of the phrases in it, which must not soon return
    by: str = ""  # the name of the PC who dealt the blow in it
    yours: str = ""  # to that PC
    quiet: bool = False  # of a rest or a cure, whose phrases are remembered past the next fight
    among: tuple[str, ...] = ()  # the names of the PCs whom it is about, if it is about several
    to_each: dict[str, str] = {}  # by name, to each other PC who has a part in it
    only_for: str = ""  # the name of the unseen PC who alone hears it

    @property
    def leaves_a_mark(self) -> bool:
        """Whether it tells of more than a spell being cast or a blow going wide."""
        return not self.phrases or not all(key.startswith(_PASSING) for key in self.phrases)

    def hearers(self) -> dict[str, str]:
        """By name, the line as it is said to each PC who is "you" in it."""
        forms = {self.by: self.yours, self.about: self.you} | self.to_each
        return {name: text for name, text in forms.items() if text}

    def said_to(self, name: str) -> str:
        return self.hearers().get(name, "")


class Passage(Struct, frozen=True, gc=False):
    """Lines that one action had read aloud, and what says whether they may still be shown."""

    lines: tuple[Spoken, ...]
    involved: frozenset[Id]  # all who had a part in the action, and so may be named
    hidings: int  # `State.hidings` as the action began
    asides: tuple[Spoken, ...] = ()  # what each unseen PC in it hears in place of `lines`
    scene: int = 0  # `State.scene` as the action ended


class OpenAdventure(Struct, frozen=True):
    file: str
    chance: int  # of a wandering monster, on a die of `sides`
    sides: int


class Visit(Struct, frozen=True):
    """A room that the party has been in."""

    key: str
    title: str
    waiting: tuple[Combatant, ...] = ()  # the foes who were left there
    left_at: int = 0  # the clock


class State(Struct, frozen=True, gc=False):
    model: str = "classic"
    options: dict[str, str] = {}  # only those that the table has set
    house: tuple[HouseRule, ...] = ()
    combatants: dict[Id, Combatant] = {}
    fight: Fight | None = None
    timers: tuple[Condition, ...] = ()
    past_timers: frozenset[str] = frozenset()  # the names of all that have ended
    clock: int = 0  # turns since the campaign began
    rounds: int = 0  # rounds since the campaign began
    fought_at: int | None = None  # the clock at the last fight's end
    rested_at: int = 0
    xp: int = 0
    scene: int = 0  # goes up as a fight begins or ends, time passes or a room is entered
    heard: int = 0  # lines read aloud
    passages: tuple[Passage, ...] = ()  # the latest of them
    last_lines: dict[Id, Passage] = {}  # for each PC, the latest since a rest or a fight began
    quiet_phrases: tuple[str, ...] = ()  # the keys of those in the latest quiet lines
    hidings: int = 0  # how many times anyone has gone out of the players' sight
    # The `hidden_at` of each who then left unseen, or took another name and so is a stranger.
    vanished: dict[Id, int] = {}
    adventure: OpenAdventure | None = None
    visits: dict[str, Visit] = {}  # by `Entered.place`
    room: str = ""  # the place where the party is
    wandered_at: int | None = None  # the clock when the check came up, until that is dealt with

    @property
    def here(self) -> Visit | None:
        return self.visits.get(self.room)

    @property
    def lines(self) -> tuple[Spoken, ...]:
        """The latest that were read aloud."""
        return tuple(line for passage in self.passages for line in passage.lines)[-LINES_KEPT:]

    def hidden_since(self, who: Id, hidings: int) -> bool:
        """Whether it has gone out of sight since `hidings` had that value, and is not back."""
        combatant = self.combatants.get(who)
        if combatant and combatant.sheet.unseen:
            return combatant.hidden_at > hidings
        return self.vanished.get(who, 0) > hidings

    @property
    def day(self) -> int:
        return self.clock // TURNS_A_DAY + 1

    @property
    def round(self) -> int:
        return self.fight.round if self.fight else 0

    def now(self, unit: Unit) -> int:
        """The campaign's count of rounds, turns or days."""
        if unit == "r":
            return self.rounds
        return self.clock if unit == "t" else self.day

    def left(self, condition: Condition) -> str:
        """The time left, as it is typed: "3r", or "" when it lasts until removed."""
        unit = condition.unit
        return f"{condition.ends - self.now(unit)}{unit}" if unit else ""

    def days_left(self, injury: Injury) -> int | None:
        return None if injury.ends is None else injury.ends - self.day
