"""What conditions and injuries do to a combatant's numbers (rules B11 and I6)."""

from winded.engine.model.events import Modifier
from winded.engine.model.power import SPELL
from winded.engine.model.state import Combatant, Injury
from winded.engine.rules.combat import weapons
from winded.engine.rules.conditions.usual_conditions import CHARMED, SURPRISED, usual
from winded.engine.rules.party import classes
from winded.engine.rules.powers import standing
from winded.engine.rules.powers.situation import Situation

CRAVEN, FEARLESS = 2, 12  # morale scores (rule B8)
_LARGE = ("large", "huge", "gargantuan", "colossal")


def count_injuries(combatant: Combatant, kind: str) -> int:
    if not combatant.injuries:  # The usual case, which the odds ask about millions of times.
        return 0
    return sum(injury.kind == kind for injury in combatant.injuries)


def is_berserker(combatant: Combatant) -> bool:
    return count_injuries(combatant, "skull") > 0


def injury_name(injury: Injury) -> str:
    return f"{injury.side} {injury.kind}" if injury.side else injury.kind


def prevented(combatant: Combatant, deed: str) -> str:
    """The name of what keeps it from doing that, or ""."""
    if not (combatant.conditions or combatant.injuries):
        return ""
    borne = (*combatant.borne, *(usual()[name].condition for name in implied_conditions(combatant)))
    return next((each.name for each in borne if deed in each.cannot), "")


def _spells_on(combatant: Combatant) -> set[str]:
    return {each.name for each in combatant.conditions if each.source == SPELL}


def without_overlap(combatant: Combatant, modifiers: list[Modifier]) -> list[Modifier]:
    """Of the spells on one number, only the best bonus and the worst penalty count (rule S4)."""
    if len(combatant.conditions) < 2:
        return modifiers
    spells = _spells_on(combatant)
    ranked = sorted((each for each in modifiers if each[0] in spells), key=lambda each: each[1])
    penalties = [each for each in ranked if each[1] < 0]
    bonuses = [each for each in ranked if each[1] > 0]
    return [each for each in modifiers if each[0] not in spells] + penalties[:1] + bonuses[-1:]


def _sum_of(combatant: Combatant, modifiers: list[Modifier]) -> int:
    return sum(value for _, value in without_overlap(combatant, modifiers))


def attack_modifiers(
    combatant: Combatant, ranged: bool, blow: Situation | None = None
) -> list[Modifier]:
    ability = "dex" if ranged else "str"
    modifiers = [
        ("bonus", classes.attack_bonus(combatant.sheet)),
        (ability, classes.modifier(combatant.score(ability))),
    ]
    if ranged and classes.class_of(combatant.sheet) == "halfling":
        modifiers.append(("halfling", 1))
    if not combatant.has_rules:
        return modifiers
    if combatant.borne:
        modifiers += [(condition.name, condition.ab) for condition in combatant.borne]
        if implied_conditions(combatant):
            modifiers.append(("blind", usual()["blind"].condition.ab))
        elif ranged and count_injuries(combatant, "eye") == 1:
            modifiers.append(("eye", -2))
    modifiers += standing.modifiers(combatant, "ab", blow)
    return without_overlap(combatant, modifiers)


def strength(combatant: Combatant) -> int:
    """What Strength adds to its melee damage."""
    return classes.modifier(combatant.score("str"))


def damage_modifiers(
    combatant: Combatant, melee: bool, blow: Situation | None = None
) -> list[Modifier]:
    modifiers = [("str", strength(combatant))] if melee else []
    if not combatant.has_rules:
        return modifiers
    modifiers += [(condition.name, condition.dmg) for condition in combatant.borne]
    modifiers += standing.modifiers(combatant, "dmg", blow)
    spells = _spells_on(combatant)
    if spells and any(name in spells for name, _ in standing.dice(combatant, "dmg", blow)):
        # A spell's die is the best of the bonuses.
        modifiers = [each for each in modifiers if each[0] not in spells or each[1] < 0]
    return without_overlap(combatant, modifiers)


def least_damage(combatant: Combatant) -> int:
    """The least that the weapon in its hand could do, bonuses included (rule W3)."""
    dice = min(attack.damage.least for attack in weapons.in_hand(combatant.sheet))
    return max(1, dice + sum(value for _, value in damage_modifiers(combatant, melee=True)))


def armour_class(combatant: Combatant, blow: Situation | None = None) -> int:
    """Ascending, with every effect."""
    if not combatant.has_rules:
        return combatant.sheet.ac
    ac = standing.value(combatant, "ac", blow, combatant.sheet.ac)
    if not combatant.borne:
        return ac
    return ac + _sum_of(combatant, [(each.name, each.ac) for each in combatant.borne])


def armour_class_against(target: Combatant, attacker: Combatant, blow: Situation | None) -> int:
    """A halfling is harder for the large to hit."""
    is_dwarfed = attacker.sheet.size in _LARGE and classes.class_of(target.sheet) == "halfling"
    return armour_class(target, blow) + (2 if is_dwarfed else 0)


def morale(combatant: Combatant) -> int:
    """Its score with every effect. The scores that always and never fail are not modified."""
    score = combatant.sheet.ml
    if not combatant.has_rules or score in (CRAVEN, FEARLESS):
        return score
    if combatant.borne:
        score += _sum_of(combatant, [(each.name, each.ml) for each in combatant.borne])
    return max(CRAVEN, min(FEARLESS, standing.value(combatant, "ml", start=score)))


def speed(combatant: Combatant) -> int:
    return max(0, standing.value(combatant, "speed", start=combatant.sheet.speed))


def helpless(combatant: Combatant) -> bool:
    """It loses its turns, whether or not it can still defend itself."""
    if not (combatant.conditions or combatant.injuries):
        return False
    return any(each.loses_turns for each in combatant.borne)


def defenceless(combatant: Combatant) -> bool:
    """It cannot parry, so no blow in melee misses it (rule B11)."""
    if not (combatant.conditions or combatant.injuries):
        return False
    return any(each.helpless and each.name.casefold() != SURPRISED for each in combatant.borne)


def out_of_the_fight(combatant: Combatant) -> bool:
    """It neither fights nor flees, and counts as beaten (rule B8). The surprised do not."""
    if not (combatant.conditions or combatant.injuries):
        return False
    for each in combatant.borne:
        if each.loses_turns and each.name.casefold() != SURPRISED:
            return True
    return combatant.has(CHARMED)


def able(combatant: Combatant) -> bool:
    """Whether it could take a turn."""
    return combatant.standing and not helpless(combatant)


def implied_conditions(combatant: Combatant) -> list[str]:
    """Conditions that follow from injuries."""
    if count_injuries(combatant, "eye") == 2 and not combatant.has("blind"):
        return ["blind"]
    return []


def condition_names(combatant: Combatant) -> list[str]:
    """Each once, though several may have hold of it."""
    names = dict.fromkeys(each.name for each in combatant.conditions)
    return [*names, *implied_conditions(combatant)]
