"""The spells that a caster has left today (rule B13)."""

from winded.engine.model.state import Combatant


def slots_left(caster: Combatant) -> list[int]:
    """By spell level, from the first."""
    slots = enumerate(caster.sheet.slots, 1)
    return [max(0, count - caster.spells_cast.count(level)) for level, count in slots]


def has_slot(caster: Combatant, level: int) -> bool:
    left = slots_left(caster)
    return level <= len(left) and left[level - 1] > 0
