"""The spells that a caster has left today (rule B13)."""

from winded.engine.model.state import Combatant


def slots_left(combatant: Combatant) -> list[int]:
    """By spell level, from the first."""
    slots = enumerate(combatant.sheet.slots, 1)
    return [max(0, count - combatant.spells_cast.count(level)) for level, count in slots]
