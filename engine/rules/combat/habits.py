"""What the tags of a monster's powers do to its choice of blows, and to the need to roll."""

from collections import Counter
from collections.abc import Iterator

from winded.engine.model.power import GRIP, MOVES_ON, UNERRING, UNMISSABLE, Power
from winded.engine.model.sheet import Attack, Sheet, once_a_sheet
from winded.engine.model.state import Combatant, State
from winded.engine.rules.conditions import scores
from winded.engine.rules.powers.situation import Situation, first_to_fail


@once_a_sheet
def _tags(sheet: Sheet) -> set[str]:
    return {tag for power in sheet.powers for tag in power.tags}


def _tagged(attacker: Combatant, attack: Attack, tag: str) -> Iterator[Power]:
    for power in attacker.sheet.powers:
        if tag in power.tags and power.name.casefold() in attack.riders:
            yield power


def free_attacks(
    state: State, attacker: Combatant, routine: tuple[Attack, ...]
) -> tuple[Attack, ...]:
    """Less the beaks and arms that already have hold of someone."""
    victims = victims_in_its_grip(state, attacker) if attacker.sheet.powers else []
    if not victims:
        return routine
    holds = Counter(
        condition.name
        for victim in victims
        for condition in victim.conditions
        if condition.held_by == attacker.id
    )
    free = []
    for attack in routine:
        effects = (each for power in _tagged(attacker, attack, GRIP) for each in power.effects)
        grip = next((effect.condition.name for effect in effects if effect.condition), "")
        if holds[grip]:
            holds[grip] -= 1
        else:
            free.append(attack)
    return tuple(free)


def can_grip(combatant: Combatant) -> bool:
    return GRIP in _tags(combatant.sheet)


def victims_in_its_grip(state: State, holder: Combatant) -> list[Combatant]:
    if not can_grip(holder):
        return []
    everyone = state.combatants.values()
    return [one for one in everyone if any(each.held_by == holder.id for each in one.conditions)]


def passes_over(attacker: Combatant, attack: Attack, target: Combatant) -> bool:
    """A ghoul leaves the paralysed for later."""
    return scores.defenceless(target) and any(_tagged(attacker, attack, MOVES_ON))


def is_unerring(blow: Situation) -> bool:
    """A swarm needs no roll to sting."""
    if blow.attack is None or UNERRING not in _tags(blow.user.sheet):
        return False
    powers = _tagged(blow.user, blow.attack, UNERRING)
    return any(not first_to_fail(power.tests, blow) for power in powers)


def is_unmissable(target: Combatant) -> bool:
    return UNMISSABLE in _tags(target.sheet)
