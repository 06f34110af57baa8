"""What conditions and injuries do to a combatant's numbers (rules B11 and I6)."""

from winded.engine.model.events import Modifier
from winded.engine.model.state import Combatant, Injury
from winded.engine.rules.lookups import classes

SPEED_STEP = 30
# In the order of the die that picks one.
INJURIES = {
    "arm": "that arm cannot be used",
    "eye": "−2 on ranged attacks; blind with both",
    "leg": f"{SPEED_STEP}′ slower",
    "scars": "−1 on reaction rolls, Command and Leadership",
    "enfeebled": "−2 to attack, AC 2 worse, carries 2 less, runs at ×2",
    "skull": "must pass a check to cast; a berserker",
}


def count_injuries(combatant: Combatant, kind: str) -> int:
    if not combatant.injuries:  # The usual case, which the odds ask about millions of times.
        return 0
    return sum(injury.kind == kind for injury in combatant.injuries)


def is_berserker(combatant: Combatant) -> bool:
    return count_injuries(combatant, "skull") > 0


def injury_name(injury: Injury) -> str:
    return f"{injury.side} {injury.kind}" if injury.side else injury.kind


def attack_modifiers(combatant: Combatant, ranged: bool) -> list[Modifier]:
    ability = "dex" if ranged else "str"
    modifiers = [
        ("bonus", classes.attack_bonus(combatant.sheet)),
        (ability, classes.modifier(combatant.sheet.score(ability))),
    ]
    for condition in combatant.conditions:
        modifiers.append((condition.name, condition.ab))
    if combatant.injuries:
        if ranged:
            modifiers.append(("eye", -2 * count_injuries(combatant, "eye")))
        modifiers.append(("enfeebled", -2 * count_injuries(combatant, "enfeebled")))
    return modifiers


def strength(combatant: Combatant) -> int:
    """What Strength adds to its melee damage."""
    return classes.modifier(combatant.sheet.score("str"))


def armour_class(combatant: Combatant) -> int:
    """Ascending, with every effect."""
    ac = combatant.sheet.ac
    for condition in combatant.conditions:
        ac += condition.ac
    if combatant.injuries:
        ac -= 2 * count_injuries(combatant, "enfeebled")
    return ac


def speed(combatant: Combatant) -> int:
    return max(0, combatant.sheet.speed - SPEED_STEP * count_injuries(combatant, "leg"))


def helpless(combatant: Combatant) -> bool:
    return bool(combatant.conditions) and any(each.helpless for each in combatant.conditions)


def able(combatant: Combatant) -> bool:
    """Whether it could take a turn."""
    return combatant.status == "up" and not helpless(combatant)


def implied_conditions(combatant: Combatant) -> list[str]:
    """Conditions that follow from injuries. They add nothing to those injuries' own effects."""
    if count_injuries(combatant, "eye") == 2 and not combatant.has("blind"):
        return ["blind"]
    return []


def condition_names(combatant: Combatant) -> list[str]:
    return [each.name for each in combatant.conditions] + implied_conditions(combatant)
