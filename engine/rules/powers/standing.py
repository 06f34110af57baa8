"""The rules that hold for a combatant, and what those that always hold do to its numbers."""

from msgspec import Struct

from winded.engine.dice.amount import Amount
from winded.engine.model.events import Modifier
from winded.engine.model.power import Condition, Effect, HouseRule, Power
from winded.engine.model.sheet import Sheet, once_a_sheet
from winded.engine.model.state import Combatant
from winded.engine.rules.powers import syntax
from winded.engine.rules.powers.situation import (
    Situation,
    as_dice,
    covers,
    first_to_fail,
    fixed,
    no_dice,
)

ALWAYS = "always"
# What a rule that always holds can change. For the first few, its tests are about the target.
OF_ITS_BLOWS = ("ab", "dmg", "multiplier", "magic")
NUMBERS = (
    *OF_ITS_BLOWS, "attacks", "ac", "exposed", "save", "ml", "speed", "initiative", "reaction",
    "surprise", "surprised", "regen delay", "rises", "hands", "size",
)  # fmt: skip


class Held(Struct, frozen=True, gc=False):
    """A rule, and the house rule or condition that it comes from. With neither, it is a power."""

    rule: Power
    house: HouseRule | None = None
    condition: Condition | None = None

    @property
    def name(self) -> str:
        if self.house:
            return self.rule.name or self.house.file
        return self.condition.name if self.condition else self.rule.name

    @property
    def is_power(self) -> bool:
        return not (self.house or self.condition)


def is_for_zero(house: HouseRule) -> bool:
    return any("dropped" in rule.when for rule in house.rules)


def rules_at(combatant: Combatant, moment: str) -> list[Held]:
    """Its powers', its conditions' and the table's. Its own zero rule shuts the table's out."""
    sheet = combatant.sheet
    found = []
    for power in sheet.powers:
        if moment in power.when:
            found.append(Held(power))
    for condition in combatant.borne:
        for rule in condition.rules:
            if moment in rule.when:
                found.append(Held(rule, None, condition))
    for house in combatant.house:
        for rule in house.rules:
            is_for_it = moment in rule.when and covers(rule.whom, sheet)
            if is_for_it and not (sheet.zero and is_for_zero(house)):
                found.append(Held(rule, house))
    return found


def changed(effect: Effect, now: int, points: int, least: int | None) -> int:
    """What `gain`, `lose` or `set` makes of a number. A floor never makes a loss a gain."""
    if effect.do == "lose":
        after = now - max(0, points)
        return after if least is None else min(now, max(after, least))
    after = points if effect.do == "set" else now + max(0, points)
    return after if least is None else max(after, least)


def may_change(owner: Combatant, what: str) -> bool:
    """False for most, which spares the odds a closer look."""
    if owner.house or owner.injuries:
        return True
    for condition in owner.conditions:
        for rule in condition.rules:
            if ALWAYS in rule.when and any(effect.what == what for effect in rule.effects):
                return True
    sheet = owner.sheet
    return bool(sheet.powers) and sheet.has_standing_powers and what in _changed_by_powers(sheet)


@once_a_sheet
def _changed_by_powers(sheet: Sheet) -> set[str]:
    return {effect.what for power in sheet.powers for effect in power.effects}


def _changes(
    owner: Combatant, what: str, situation: Situation | None, with_powers: bool
) -> list[tuple[str, Effect]]:
    """With no situation there is no target yet, so a change to its blows must be for any."""
    found = []
    riders = situation.attack.riders if situation and situation.attack else ()
    for held in rules_at(owner, ALWAYS):
        rule = held.rule
        for effect in rule.effects:
            if effect.what != what:
                continue
            is_in_force = rule.name.casefold() in riders if "hit" in rule.when else with_powers
            if held.is_power and not is_in_force:
                continue
            tests = rule.tests + effect.tests
            if tests and situation is None and what in OF_ITS_BLOWS:
                continue
            if not first_to_fail(tests, situation or Situation(owner, owner)):
                found.append((held.name, effect))
    return found


def modifiers(
    owner: Combatant,
    what: str,
    situation: Situation | None = None,
    start: int = 0,
    with_powers: bool = True,
) -> list[Modifier]:
    """What each rule adds to a number that begins at `start`."""
    found: list[Modifier] = []
    if not may_change(owner, what):
        return found
    now = start
    for name, effect in _changes(owner, what, situation, with_powers):
        about = Situation(owner, owner, numbers={what: now})  # Its amounts are its owner's.
        points = now if effect.amount == syntax.ALL else fixed(effect.amount or "1", about)
        after = changed(effect, now, points, fixed(effect.least, about) if effect.least else None)
        found.append((name, after - now))
        now = after
    return found


def value(
    owner: Combatant,
    what: str,
    situation: Situation | None = None,
    start: int = 0,
    with_powers: bool = True,
) -> int:
    if not may_change(owner, what):
        return start
    total = start
    for _, change in modifiers(owner, what, situation, start, with_powers):
        total += change
    return total


def dice(
    owner: Combatant, what: str, situation: Situation | None = None
) -> list[tuple[str, Amount]]:
    """The dice that rules add to a number, which `modifiers` leaves out."""
    found: list[tuple[str, Amount]] = []
    if not may_change(owner, what):
        return found
    for name, effect in _changes(owner, what, situation, with_powers=True):
        about = Situation(owner, owner, attack=situation.attack if situation else None)
        added = as_dice(syntax.terms(effect.amount or "1"), about, no_dice)
        if added.count:
            found.append((name, added))
    return found
