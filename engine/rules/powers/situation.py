"""What a rule's tests and amounts are about, and what they come to."""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.amount import Amount, amount
from winded.engine.model.power import Track, Whom
from winded.engine.model.sheet import ABILITIES, PARTY, Attack, Sheet
from winded.engine.model.state import ROUNDS_A_TURN, TURNS_A_DAY, Combatant, State
from winded.engine.rules.combat import weapons
from winded.engine.rules.party import classes
from winded.engine.rules.powers import syntax
from winded.engine.rules.powers.syntax import Sum, Term, Test
from winded.engine.wording import counted

# Rolls these dice, and gives what they come to.
Roll = Callable[[Amount], int]

_ZERO = amount("0")
_BIGGEST_PERSON = 4  # hit dice, of one who has no class
_MOST_EXPLOSIONS = 20  # of one die
_COMPARE = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq,
    ">": operator.gt, ">=": operator.ge, "!=": operator.ne,
}  # fmt: skip


class Situation(Struct):
    who: Combatant  # on the receiving end
    user: Combatant  # who attacks it, hurts it or uses a power on it; or else itself
    words: frozenset[str] = frozenset()  # what is so of this moment: "melee", "fire", "crit"
    numbers: dict[str, int] = {}  # such as the damage that is about to land, which rules may change
    attack: Attack | None = None
    was: Combatant | None = None  # `who`, before the damage or healing

    def whose(self, of: str) -> Combatant:
        if of == "user":
            return self.user
        return self.was if of and self.was else self.who


def _is_person(combatant: Combatant) -> bool:
    sheet = combatant.sheet
    if sheet.nature:
        return "person" in sheet.nature and not sheet.undead
    is_small = sheet.level is not None or classes.level_of(sheet) <= _BIGGEST_PERSON
    return is_small and not sheet.undead


FACTS: dict[str, Callable[[Combatant], bool]] = {
    "always": lambda one: True,
    "up": lambda one: one.status == "up",
    "unconscious": lambda one: one.status == "unconscious",
    "dying": lambda one: one.status == "dying",
    "dead": lambda one: one.status == "dead",
    "fled": lambda one: one.status == "fled",
    "down": lambda one: one.down,
    "helpless": lambda one: any(each.helpless for each in one.borne),
    "aided": lambda one: one.aided,
    "yet to attack": lambda one: not one.has_attacked,
    "injured": lambda one: bool(one.injuries),
    "pc": lambda one: one.sheet.kind == "pc",
    "party": lambda one: one.sheet.side == PARTY,
    "living": lambda one: not one.sheet.undead,
    "undead": lambda one: one.sheet.undead,
    "person": _is_person,
    "nature": lambda one: bool(one.sheet.nature) or one.sheet.level is not None,  # it is known
}
# The words that only a moment can make true, whatever conditions are called.
OF_THE_MOMENT = ("melee", "ranged", "crit", "magic", "fighting", "saved", "alone", "foe")
# The starts of tests that any word may follow: `with sword`, `called ogre`, `has rot`, `by gaze`.
PREFIXES = ("with", "called", "has", "by")
NUMBERS: dict[str, Callable[[Combatant], int]] = {
    "hp": lambda one: one.hp,
    "max": lambda one: one.max_hp,
    "fp": lambda one: one.fp or 0,
    "reserves": lambda one: one.reserves or 0,
    "level": lambda one: classes.level_of(one.sheet),
    "hd bonus": lambda one: classes.dice_of(one.sheet).bonus if one.sheet.level is None else 0,
    "hit dice left": lambda one: ceil(classes.level_of(one.sheet) * one.hp / one.max_hp),
    "ac": lambda one: one.sheet.ac + sum(each.ac for each in one.borne),
    "spare xp": lambda one: max(0, one.xp - classes.least_xp(one.sheet)),
    "helmet": lambda one: int(one.sheet.helmet),
}
DICE = ("hit die", "hit dice", "weapon", "attack")
# A hit that needed no roll has none of these, and a power's tests of them then hold.
OF_AN_ATTACK = ("natural", "margin", "hits")


def covers(whom: Whom, sheet: Sheet) -> bool:
    if whom == "pcs":
        return sheet.kind == "pc"
    return whom == "everyone" or (sheet.side == PARTY) == (whom == "party")


def tracks_of(combatant: Combatant) -> dict[str, Track]:
    every = (track for house in combatant.house for track in house.tracks)
    return {track.name: track for track in every if covers(track.whom, combatant.sheet)}


def track_max(combatant: Combatant, track: Track) -> int | None:
    return max(0, fixed(track.max, Situation(combatant, combatant))) if track.max else None


def track_value(combatant: Combatant, track: Track) -> int:
    """Until something changes it, a track follows its start, which may go by level."""
    value = combatant.tracks.get(track.name)
    if value is None:
        value = fixed(track.start or track.max or "0", Situation(combatant, combatant))
    most = track_max(combatant, track)
    return max(0, value if most is None else min(value, most))


def time_dead(state: State, body: Combatant) -> dict[str, int]:
    rounds = state.rounds - body.fell_at
    return {"rounds dead": rounds, "days dead": rounds // (ROUNDS_A_TURN * TURNS_A_DAY)}


def number(name: str, situation: Situation, of: str = "") -> int:
    """A name that means nothing here, such as `damage` at dawn, is 0."""
    if name in situation.numbers and not of:
        return situation.numbers[name]
    combatant = situation.whose(of) if of else situation.who
    if name == "excess":  # of a blow that has yet to land
        return max(0, situation.numbers.get("damage", 0) - max(0, situation.who.hp))
    if name in NUMBERS:
        return NUMBERS[name](combatant)
    if name in ABILITIES:
        return combatant.score(name)
    if name[3:] == " bonus" and name[:3] in ABILITIES:
        return classes.modifier(combatant.score(name[:3]))
    track = tracks_of(combatant).get(name) if combatant.house else None
    return track_value(combatant, track) if track else 0


def _value(term: Term, situation: Situation) -> Amount | int:
    if term.dice:
        return term.dice if term.dice.count else term.dice.bonus
    if term.name not in DICE:
        return number(term.name, situation, term.of)
    if term.name in ("weapon", "attack"):
        dice = situation.attack.damage if situation.attack else _ZERO
        return dice if term.name == "attack" else replace(dice, bonus=0)
    combatant = situation.whose(term.of)
    hit_dice = classes.dice_of(combatant.sheet)
    if term.name == "hit die":
        return amount(f"d{hit_dice.sides}")
    bonus = hit_dice.count * classes.modifier(combatant.score("con")) + hit_dice.bonus
    return replace(hit_dice.without_bonus, bonus=bonus)


def as_dice(terms: Sum, situation: Situation, roll: Roll) -> Amount:
    """The amount as one throw. Dice that cannot be part of that are rolled first."""
    throw, bonus = _ZERO, 0
    for term in terms:
        value = _value(term, situation)
        if isinstance(value, Amount):
            is_plain = term.sign * term.times == term.over == 1 and not term.explodes
            if is_plain and not throw.count:
                throw, value = value, value.bonus
            elif is_plain and value.count and throw.times == value.times == 1:
                throw, value = amount(f"{throw.dice}+{value.dice}"), value.bonus
            elif value.count:
                value = _explode(value, roll) if term.explodes else roll(value)
            else:
                value = value.bonus
        bonus += term.scaled(value)
    return throw if throw.bonus == bonus else replace(throw, bonus=bonus)


def _explode(dice: Amount, roll: Roll) -> int:
    """Each die is rolled again, and added, for as long as it shows its top face."""
    total = 0
    for group in dice.groups:
        for _ in range(group.keep):
            for _ in range(_MOST_EXPLOSIONS):
                face = roll(amount(f"d{group.sides}"))
                total += group.sign * face
                if face < group.sides:
                    break
    return dice.total(total)


def total(terms: Sum, situation: Situation, roll: Roll) -> int:
    if len(terms) == 1:  # Most are one number, or the name of one.
        term = terms[0]
        if term.dice and not term.dice.count:
            return term.scaled(term.dice.bonus)
        if not term.dice and term.name not in DICE:
            return term.scaled(number(term.name, situation, term.of))
    dice = as_dice(terms, situation, roll)
    return roll(dice) if dice.count else dice.bonus


def no_dice(dice: Amount) -> int:
    return 0


def fixed(text: str, situation: Situation) -> int:
    """What an amount comes to, less any dice in it."""
    return as_dice(syntax.terms(text), situation, no_dice).bonus


def filled(line: str, situation: Situation) -> str:
    """With numbers for its amounts. The places for names are left, in one spelling."""
    for placeholder, inside in syntax.placeholders(line).items():
        if (name := inside.removesuffix("'s")) in syntax.NAMES:
            words = f"{{{name}}}{inside[len(name) :]}"
        elif syntax.is_time(inside):
            length, _, unit = inside.rpartition(" ")
            words = counted(fixed(length, situation), unit.removesuffix("s"))
        else:
            words = str(fixed(inside, situation))
        line = line.replace(placeholder, words)
    return line


def has_dice(terms: Sum) -> bool:
    return any(term.name in DICE or (term.dice and term.dice.count) for term in terms)


def is_rolled(test: Test) -> bool:
    return bool(test.chance) or (not test.word and has_dice(test.left + test.right))


@lru_cache(maxsize=4096)
def needs_dice(text: str) -> bool:
    """Whether a test has an alternative that is rolled."""
    return any(map(is_rolled, syntax.test(text)))


def holds(test: Test, situation: Situation, roll: Roll | None = None) -> bool:
    """With no way to `roll`, a test that needs dice may yet hold, and so counts as holding."""
    if test.word:
        return _is_so(test.word, situation, test.of) != test.negated
    if roll is None and is_rolled(test):
        return True
    roll = roll or no_dice
    if test.chance:
        return roll(amount(f"d{test.chance[1]}")) <= test.chance[0]
    if test.left[0].name in OF_AN_ATTACK and test.left[0].name not in situation.numbers:
        return True
    left, right = total(test.left, situation, roll), total(test.right, situation, roll)
    return bool(_COMPARE[test.sign](left, right)) != test.negated


def first_to_fail(tests: Iterable[str], situation: Situation) -> str:
    """The first of these that cannot hold, whatever any dice show; or ""."""
    for text in tests:
        if needs_dice(text):
            continue
        for each in syntax.test(text):
            if holds(each, situation, no_dice):
                break
        else:
            return text
    return ""


def _is_so(word: str, situation: Situation, of: str) -> bool:
    combatant = situation.whose(of) if of else situation.who
    if word in FACTS:
        return FACTS[word](combatant)
    if word == "foe":
        return situation.who.sheet.side != situation.user.sheet.side
    if word in OF_THE_MOMENT or word in situation.words:
        return word in situation.words
    prefix, _, rest = word.partition(" ")
    if rest and prefix in PREFIXES:
        if prefix == "with":
            return bool(situation.attack and weapons.answers_to(situation.attack, rest))
        if prefix == "called":
            return _is_called(combatant, rest)
        return rest in situation.words if prefix == "by" else _bears(combatant, rest)
    sheet = combatant.sheet
    if word in sheet.nature:
        return True
    if classes.is_known(word):
        if sheet.level is None and not sheet.calling:
            return _is_called(combatant, word)
        return classes.class_of(sheet) == classes.ALIASES.get(word, word)
    if word in (combatant.model, sheet.size) or (combatant.borne and _bears(combatant, word)):
        return True
    return number(word, situation, of) > 0


def _is_called(combatant: Combatant, name: str) -> bool:
    return f" {name} " in f" {combatant.name.casefold()} "


def _bears(combatant: Combatant, name: str) -> bool:
    return any(each.answers_to(name) for each in combatant.borne)
