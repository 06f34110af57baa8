"""What conditions and injuries do to a combatant's numbers (B11, I6)."""

from winded.engine.events import Modifier
from winded.engine.rules import classes
from winded.engine.state import Combatant, Injury

SPEED_STEP = 30
INJURIES = {
    "arm": "that arm cannot be used",
    "eye": "−2 on ranged attacks; blind with both",
    "leg": f"{SPEED_STEP}′ slower",
    "scars": "−1 on reaction rolls, Command and Leadership",
    "enfeebled": "−2 to attack, AC 2 worse, carries 2 less, runs at ×2",
    "skull": "must pass a check to cast; a berserker",
}


def hurt(one: Combatant, kind: str) -> int:
    """How many injuries of that kind it has."""
    return sum(injury.kind == kind for injury in one.injuries) if one.injuries else 0


def injury_name(injury: Injury) -> str:
    return f"{injury.side} {injury.kind}" if injury.side else injury.kind


def attack_modifiers(one: Combatant, ranged: bool) -> list[Modifier]:
    ability = "dex" if ranged else "str"
    found = [
        ("bonus", classes.attack_bonus(one.sheet)),
        (ability, classes.modifier(one.sheet.score(ability))),
    ]
    if one.conditions or one.injuries:
        found += [(mark.name, mark.ab) for mark in one.conditions]
        found += [
            ("eye", -2 * ranged * hurt(one, "eye")),
            ("enfeebled", -2 * hurt(one, "enfeebled")),
        ]
    return found


def strength(one: Combatant) -> int:
    return classes.modifier(one.sheet.score("str"))


def armour_class(one: Combatant) -> int:
    if not (one.conditions or one.injuries):
        return one.sheet.ac
    return one.sheet.ac + sum(mark.ac for mark in one.conditions) - 2 * hurt(one, "enfeebled")


def speed(one: Combatant) -> int:
    return max(0, one.sheet.speed - SPEED_STEP * hurt(one, "leg"))


def helpless(one: Combatant) -> bool:
    return bool(one.conditions) and any(mark.helpless for mark in one.conditions)


def able(one: Combatant) -> bool:
    """Whether it could take a turn."""
    return one.status == "up" and not helpless(one)


def implied_conditions(one: Combatant) -> list[str]:
    """Conditions that follow from injuries. They add nothing to those injuries' own effects."""
    return ["blind"] if hurt(one, "eye") == 2 and not one.has("blind") else []


def condition_names(one: Combatant) -> list[str]:
    return [mark.name for mark in one.conditions] + implied_conditions(one)
