"""Whom to strike, and with what."""

from collections.abc import Sequence
from random import Random

from winded.engine.model.sheet import PARTY, Id, Sheet, once_a_sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules.combat import damage, defences, habits, hands, weapons
from winded.engine.rules.combat.weapons import Weapon
from winded.engine.rules.conditions import scores


def pick_target(state: State, attacker: Combatant, targets: Sequence[Id], rng: Random) -> Id:
    """Whoever has hold of it, or else the one that it has been fighting.

    Failing that, the party gangs up on the wounded.
    """
    everyone, me = state.combatants, attacker.id
    for condition in attacker.conditions:
        if condition.held_by in targets:
            return condition.held_by
    for who in targets:
        if me in everyone[who].attackers:
            targets = [who]
            break
    if len(targets) > 1 and attacker.sheet.side == PARTY:
        targets = [who for who in targets if _is_worn(everyone[who])] or targets
    return targets[int(rng.random() * len(targets))]


def _is_worn(combatant: Combatant) -> bool:
    """One who has spent reserves to avoid blows is nearer to falling, though unhurt."""
    return combatant.hp < combatant.max_hp or combatant.reserves != combatant.max_reserves


def best_weapon(attacker: Combatant, target: Combatant, from_behind: bool) -> Weapon | None:
    """The one in hand, unless another gets past the target's defences better."""
    if attacker.has_rules or target.borne:
        return _best_weapon(attacker, target, from_behind)
    known, key = _best_weapons(attacker.sheet), (defences.of_sheet(target.sheet), from_behind)
    if key not in known:
        known[key] = _best_weapon(attacker, target, from_behind)
    return known[key]


@once_a_sheet
def _best_weapons(sheet: Sheet) -> dict[object, Weapon | None]:
    """Those worked out so far."""
    return {}


def _best_weapon(attacker: Combatant, target: Combatant, from_behind: bool) -> Weapon | None:
    sheet = attacker.sheet
    melee = [each for each in weapons.carried(sheet) if not weapons.is_shot(sheet, each)]
    bows = [each for each in weapons.carried(sheet) if each not in melee]
    missiles = [*bows, *weapons.missiles(sheet)]
    for is_shot, choices in ((False, [] if from_behind else melee), (True, missiles)):
        best, most = None, 0.0
        for weapon in choices:
            share = max(_share_that_lands(attacker, target, weapon, is_shot))
            if share > most and hands.can_hold(attacker, weapon):
                best, most = weapon, share
        if best:
            return best
    return None


def _share_that_lands(
    attacker: Combatant, target: Combatant, weapon: Weapon, ranged: bool
) -> list[float]:
    """For each of its attacks."""
    if not defences.has_any(target):
        return [1.0] * len(weapon)
    return [share_of(target, damage.kinds_of(each, attacker, ranged)) for each in weapon]


def share_of(target: Combatant, kinds: frozenset[str]) -> float:
    """How much of a blow of these kinds gets past its defences."""
    if defences.against_blow(target, kinds, True) or defences.is_healed_by(target, kinds):
        return 0.0
    return 0.5 if defences.halves(target, kinds) else 1.0


def keys_for(attacker: Combatant, weapon: Weapon, from_behind: bool) -> dict[str, str]:
    """What `attack` must be told, for that weapon to be used."""
    sheet = attacker.sheet
    if weapon == weapons.in_hand(sheet) and (weapons.is_shot(sheet, weapon) or not from_behind):
        return {}
    is_shot = from_behind or weapons.is_shot(sheet, weapon)
    keys = {"ranged": "yes"} if is_shot else {}
    if weapon != weapons.in_hand(sheet, is_shot):
        keys["with"] = weapon[0].label or weapon[0].in_full
    return keys


def can_strike(state: State, attacker: Combatant) -> bool:
    routine = weapons.in_hand(attacker.sheet)
    is_free = bool(habits.free_attacks(state, attacker, routine))
    return is_free and not scores.prevented(attacker, "attack")


def chance_to_hit(attacker: Combatant, target: Combatant, ranged: bool = False) -> float:
    """Roughly: it is only for weighing one move against another."""
    bonus = sum(value for _, value in scores.attack_modifiers(attacker, ranged))
    return min(0.95, max(0.05, (21 + bonus - scores.armour_class(target)) / 20))


def mean_damage(attacker: Combatant, weapon: Weapon, ranged: bool = False) -> float:
    """If every attack hits."""
    bonus = 0 if ranged else scores.strength(attacker)
    return sum(max(0, attack.damage.mean + bonus) for attack in weapon)
