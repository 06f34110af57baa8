"""What conditions and injuries do to a combatant's numbers (B11, I6)."""

from winded.engine.model.events import Modifier
from winded.engine.model.state import Combatant, Injury
from winded.engine.rules.lookups import classes

SPEED_STEP = 30
INJURIES = {
    "arm": "that arm cannot be used",
    "eye": "−2 on ranged attacks; blind with both",
    "leg": f"{SPEED_STEP}′ slower",
    "scars": "−1 on reaction rolls, Command and Leadership",
    "enfeebled": "−2 to attack, AC 2 worse, carries 2 less, runs at ×2",
    "skull": "must pass a check to cast; a berserker",
}


def hurt(combatant: Combatant, kind: str) -> int:
    """How many injuries of that kind it has."""
    return sum(injury.kind == kind for injury in combatant.injuries) if combatant.injuries else 0


def injury_name(injury: Injury) -> str:
    return f"{injury.side} {injury.kind}" if injury.side else injury.kind


def attack_modifiers(combatant: Combatant, ranged: bool) -> list[Modifier]:
    ability = "dex" if ranged else "str"
    found = [
        ("bonus", classes.attack_bonus(combatant.sheet)),
        (ability, classes.modifier(combatant.sheet.score(ability))),
    ]
    if combatant.conditions or combatant.injuries:
        found += [(mark.name, mark.ab) for mark in combatant.conditions]
        found += [
            ("eye", -2 * ranged * hurt(combatant, "eye")),
            ("enfeebled", -2 * hurt(combatant, "enfeebled")),
        ]
    return found


def strength(combatant: Combatant) -> int:
    return classes.modifier(combatant.sheet.score("str"))


def armour_class(combatant: Combatant) -> int:
    if not (combatant.conditions or combatant.injuries):
        return combatant.sheet.ac
    return (
        combatant.sheet.ac
        + sum(mark.ac for mark in combatant.conditions)
        - 2 * hurt(combatant, "enfeebled")
    )


def speed(combatant: Combatant) -> int:
    return max(0, combatant.sheet.speed - SPEED_STEP * hurt(combatant, "leg"))


def helpless(combatant: Combatant) -> bool:
    return bool(combatant.conditions) and any(mark.helpless for mark in combatant.conditions)


def able(combatant: Combatant) -> bool:
    """Whether it could take a turn."""
    return combatant.status == "up" and not helpless(combatant)


def implied_conditions(combatant: Combatant) -> list[str]:
    """Conditions that follow from injuries. They add nothing to those injuries' own effects."""
    return ["blind"] if hurt(combatant, "eye") == 2 and not combatant.has("blind") else []


def condition_names(combatant: Combatant) -> list[str]:
    return [mark.name for mark in combatant.conditions] + implied_conditions(combatant)
