"""How hurt someone is, in the four zones that the players are told (Z2–Z5)."""

from winded.engine.model.sheet import attacks
from winded.engine.model.state import Combatant, State
from winded.engine.rules.lookups import effects
from winded.engine.rules.options import model_of, option


def zone(combatant: Combatant) -> int | None:
    if combatant.status != "up":
        return None
    left, most = model_of(combatant).measure(combatant)
    if left >= most:
        return 1
    round_up = 3 if most < 8 else 0
    for quarters in (1, 2, 3):
        if left <= (most * quarters + round_up) // 4:
            return 5 - quarters
    return 1


def told_zone(state: State, combatant: Combatant) -> int | None:
    """Z5: zone 4, whatever the truth, when its foe's next round could finish it."""
    true, foe = zone(combatant), state.combatants.get(combatant.threat or "")
    if true is None or foe is None or foe.status != "up" or state.fight is None:
        return true
    danger = option(state, "danger")
    left, most = model_of(combatant).measure(combatant)
    if danger == "off" or left >= most:
        return true
    rolls = [attack.damage for attack in attacks(foe.sheet.weapon)]
    blows = [
        (roll.most if danger == "max" else roll.mean) + effects.strength(foe) for roll in rolls
    ]
    return 4 if left < sum(max(1, blow) for blow in blows) else true
