"""What a combatant can do besides its blows, and how often (rules M1–M5)."""

from winded.engine.model.power import HIT_POINTS, Effect, Power
from winded.engine.model.sheet import Sheet
from winded.engine.model.state import Combatant

BREATH = "breath"
REGENERATION = "regeneration"
_BREATHS_A_DAY = 3


def named(sheet: Sheet, name: str) -> Power | None:
    return next((power for power in sheet.powers if power.name.casefold() == name), None)


def listed_names(sheet: Sheet) -> list[str]:
    """What `powers=` gave it, as opposed to its riders and its regeneration."""
    names = (power.name.casefold() for power in sheet.powers if power.when != "hit")
    return [name for name in names if name != REGENERATION]


def usable(sheet: Sheet) -> list[Power]:
    """Those that take its turn, the one from `breath=` first."""
    found = [power for power in sheet.powers if power.when == "use"]
    if not sheet.breath:
        return found
    kind, _, dice = sheet.breath.partition(" ")
    blast = Effect("damage", dice or HIT_POINTS, kind=kind, save="breath", half=True)
    return [Power(BREATH, kind=kind, effects=(blast,), uses=_BREATHS_A_DAY), *found]


def breath(sheet: Sheet) -> Power | None:
    return next((power for power in usable(sheet) if BREATH in power.name.casefold()), None)


def uses_left(combatant: Combatant, power: Power) -> int | None:
    """Today. None is without limit."""
    return max(0, power.uses - combatant.powers_used.count(power.name)) if power.uses else None
