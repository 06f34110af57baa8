"""The JSON that `run` and `show` print. Its fields are a contract: add, and never take away."""

from typing import Any

import msgspec

from winded.engine.events import Event, Rolled
from winded.engine.rules import effects, status, zones
from winded.engine.sentences import Names
from winded.engine.sheet import ABILITIES
from winded.engine.state import Combatant, State

Json = dict[str, Any]


def state_json(state: State) -> Json:
    return {
        "model": state.model,
        "day": state.day,
        "round": state.round,
        "acting": [one.name for one in status.acting(state)],
        "combatants": [_combatant(state, one) for one in state.combatants.values()],
        "timers": [timer.name for timer in state.timers],
        "xp": state.xp,
    }


def _combatant(state: State, one: Combatant) -> Json:
    return {
        "name": one.name,
        "tag": one.tag or None,
        "side": one.sheet.side,
        "status": one.status,
        "hp": one.hp,
        "max_hp": one.max_hp,
        "fp": one.fp,
        "reserves": one.reserves,
        "max_reserves": one.max_reserves,
        "ac": effects.armour_class(one),
        "speed": effects.speed(one),
        "helmet": one.sheet.helmet,
        **dict(zip(ABILITIES, one.sheet.abilities, strict=True)),
        "zone": zones.zone(one),
        "told_zone": zones.told_zone(state, one),
        "blow": one.blow,
        "conditions": effects.condition_names(one),
        "injuries": [
            {"kind": injury.kind, "side": injury.side, "days": state.days_left(injury)}
            for injury in one.injuries
        ],
    }


def roll_json(roll: Rolled, name_of: Names) -> Json:
    return {
        "name": roll.name,
        "who": roll.who and name_of(roll.who),
        "dice": roll.dice,
        "shown": roll.shown,
        "total": roll.total,
        "target": roll.target,
        "success": roll.success,
    }


def event_json(event: Event) -> Json:
    """With every field, where the log leaves defaults out."""
    return {"type": type(event).__name__, **msgspec.to_builtins(msgspec.structs.asdict(event))}
