"""What a combatant is proof against, and whom a power can reach (rule M3)."""

from functools import lru_cache

from winded.engine.model.power import Power
from winded.engine.model.sheet import Sheet, once_a_sheet
from winded.engine.model.state import Combatant
from winded.engine.rules.powers import syntax
from winded.engine.rules.powers.situation import Situation, first_to_fail
from winded.engine.wording import listed

UNDEAD_IMMUNITIES = ("poison", "paralysis", "sleep", "charm", "hold")
HOLY = "holy"
PLAIN = "plain"
SPELLS = "spells"  # An immunity to all of them.
WANDS = "wands"


@once_a_sheet
def of_sheet(sheet: Sheet) -> tuple[object, ...]:
    """All on it that bears on what a blow does to it."""
    healed_by = tuple(kind for power in sheet.powers for kind in power.healed_by)
    found = sheet.needs, sheet.immune, sheet.resists, healed_by, sheet.undead
    return found if any(found) else ()


def has_any(combatant: Combatant) -> bool:
    """False if it certainly has no defence, which spares most blows a closer look."""
    return bool(of_sheet(combatant.sheet) or combatant.conditions or combatant.injuries)


def immunities(combatant: Combatant) -> list[str]:
    found = list(combatant.sheet.immune)
    if combatant.sheet.undead:
        found += UNDEAD_IMMUNITIES
    for condition in combatant.borne:
        found += condition.immune
    return found


@lru_cache(maxsize=256)
def with_plain(kinds: frozenset[str]) -> frozenset[str]:
    """A blow with no magic in it is also "plain", and its fire is "plain fire"."""
    if "magic" in kinds:
        return kinds
    return kinds | {PLAIN, *(f"{PLAIN} {kind}" for kind in kinds)}


def against_blow(victim: Combatant, kinds: frozenset[str], is_dealt: bool) -> str:
    """Why a blow of these kinds cannot harm it, or "". `is_dealt` is whether anyone deals it."""
    if HOLY in kinds:
        return "" if victim.sheet.undead else "is not undead"
    for kind in immunities(victim):
        if kind in kinds or (kind.startswith(PLAIN) and kind in with_plain(kinds)):
            return f"is immune to {kind}"
    needs = victim.sheet.needs
    if "silver" in needs and "magic" not in needs:
        needs = (*needs, "magic")
    if needs and is_dealt and kinds.isdisjoint(needs):
        return f"is harmed only by {listed(needs, 'or')}"
    return ""


def halves(victim: Combatant, kinds: frozenset[str]) -> bool:
    resists = set(victim.sheet.resists)
    for condition in victim.borne:
        resists.update(condition.resists)
    if "magic" in kinds:  # A silver weapon that is magical too does its full damage.
        resists.discard("silver")
    return "all" in resists or not resists.isdisjoint(kinds)


def is_healed_by(victim: Combatant, kinds: frozenset[str]) -> bool:
    return any(not kinds.isdisjoint(power.healed_by) for power in victim.sheet.powers)


def _names_of(power: Power) -> set[str]:
    """All by which an immunity to it may go."""
    names = {power.name.casefold(), *power.tags}
    if power.levels:
        names.add(SPELLS)
    if any(effect.save == WANDS for effect in power.effects):
        names.add(WANDS)
    return names


def against_power(power: Power, about: Situation) -> str:
    """Why the power cannot affect that one at all, or ""."""
    immune_to = immunities(about.who)
    if immune_to and not _names_of(power).isdisjoint(immune_to):
        return "is immune"
    failed = first_to_fail(power.tests, about)
    if not failed:
        return ""
    if failed == "person" and not (about.who.sheet.undead or about.who.sheet.nature):
        return "is too strong"
    for test in syntax.test(failed):
        if test.left and test.left[0].name == "days dead":
            return "has been dead too long"
        if test.left and test.left[0].name == "level":
            return "is too weak" if ">" in test.sign else "is too strong"
    return "is immune" if syntax.test(failed)[0].word else "is not affected"
