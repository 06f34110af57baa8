"""What a combatant is proof against, and whom a power can reach (rule M3)."""

from winded.engine.model.power import Power
from winded.engine.model.state import Combatant
from winded.engine.rules.lookups import classes, mobs
from winded.engine.wording import listed

UNDEAD_IMMUNITIES = ("poison", "paralysis", "sleep", "charm", "hold")
HOLY = "holy"


def immunities(combatant: Combatant) -> list[str]:
    found = list(combatant.sheet.immune)
    if combatant.sheet.undead:
        found += UNDEAD_IMMUNITIES
    for condition in combatant.conditions:
        found += condition.immune
    return found


def against_blow(victim: Combatant, kinds: frozenset[str], is_dealt: bool) -> str:
    """Why a blow of these kinds cannot harm it, or "". `is_dealt` is whether anyone deals it."""
    if HOLY in kinds:
        return "" if victim.sheet.undead else "is not undead"
    for kind in immunities(victim):
        if kind in kinds:
            return f"is immune to {kind}"
    needs = victim.sheet.needs
    if "silver" in needs and "magic" not in needs:
        needs = (*needs, "magic")
    if needs and is_dealt and kinds.isdisjoint(needs):
        return f"is harmed only by {listed(needs, 'or')}"
    return ""


def halves(victim: Combatant, kinds: frozenset[str]) -> bool:
    resists = set(victim.sheet.resists)
    for condition in victim.conditions:
        resists.update(condition.resists)
    if "magic" in kinds:  # A silver weapon that is magical too does its full damage.
        resists.discard("silver")
    return "all" in resists or not resists.isdisjoint(kinds)


def is_healed_by(victim: Combatant, kinds: frozenset[str]) -> bool:
    return any(not kinds.isdisjoint(power.healed_by) for power in victim.sheet.powers)


def against_power(victim: Combatant, power: Power) -> str:
    """Why the power cannot affect it at all, or ""."""
    sheet = victim.sheet
    names = {power.name.casefold(), power.kind.casefold()}
    if not names.isdisjoint(immunities(victim)):
        return "is immune"
    if power.only and sheet.undead != (power.only == "undead"):
        return "is immune"
    what_it_is = {sheet.size, classes.class_of(sheet), *mobs.kind_of(victim).casefold().split()}
    if not what_it_is.isdisjoint(power.spares):
        return "is immune"
    level = classes.level_of(sheet)
    if power.max_hd and level > power.max_hd:
        return "is too strong"
    return "is too weak" if level < power.min_hd else ""
