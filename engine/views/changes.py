"""How two states differ, in words: for previews, corrections and replays."""

from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.lookups import effects, turn_order
from winded.engine.rules.options import model_of
from winded.engine.wording import listed

_BECOMES = {"dead": "dies", "fled": "flees", "up": "is up"}


def by_combatant(before: State, after: State) -> dict[Id, str]:
    """For each combatant that is different: "2 → 0 hp, dies"."""
    found = {who: "off the table" for who in before.combatants if who not in after.combatants}
    for who, new in after.combatants.items():
        old = before.combatants.get(who)
        if old is not new and (text := _difference(old, new)):
            found[who] = text
    return found


def lines(before: State, after: State, best: State | None = None) -> list[str]:
    """Those who change alike share a line. With `best`, `after` is the worst that dice could do."""
    names = {
        who: combatant.name
        for state in (before, after)
        for who, combatant in state.combatants.items()
    }
    alike: dict[str, list[str]] = {}
    for who, text in by_combatant(before, after).items():
        low, high = after.combatants.get(who), best and best.combatants.get(who)
        if low and high and (low.hp, low.max_hp) != (high.hp, high.max_hp):
            text += f" at worst; {high.hp}/{high.max_hp} at best"
        alike.setdefault(text, []).append(names[who])
    return [f"{listed(who, most=6)}: {text}" for text, who in alike.items()]


def turn(before: State, after: State) -> str:
    """Whose turn it would be, if that is different."""
    old, new = (
        listed(combatant.name for combatant in turn_order.acting(state))
        for state in (before, after)
    )
    if (before.round, old) == (after.round, new):
        return ""
    return f"round {after.round}: {new or 'nobody'} to act" if after.fight else "no fight is on"


def _difference(old: Combatant | None, new: Combatant) -> str:
    unit = model_of(new).hp_name
    if old is None:
        return f"joins with {new.hp} {unit}"
    parts = [f"was {old.name}"] * (old.name != new.name)
    if old.max_hp != new.max_hp:
        parts.append(f"{old.hp}/{old.max_hp} → {new.hp}/{new.max_hp} {unit}")
    elif old.hp != new.hp:
        parts.append(f"{old.hp} → {new.hp} {unit}")
    for name, was, now in (
        ("FP", old.fp, new.fp),
        ("reserves", old.reserves, new.reserves),
        ("AC", effects.armour_class(old), effects.armour_class(new)),
    ):
        if now is None and was is not None:
            parts.append(f"no {name}")
        elif was != now:
            parts.append(f"{now} {name}" if was is None else f"{was} → {now} {name}")
    if old.status != new.status:
        parts.append(_BECOMES.get(new.status, new.status))
    parts += ["aided"] * (new.aided and not old.aided)
    had, has = (
        [*effects.condition_names(combatant), *map(effects.injury_name, combatant.injuries)]
        for combatant in (old, new)
    )
    parts += [f"+{mark}" for mark in has if mark not in had]
    parts += [f"−{mark}" for mark in had if mark not in has]
    return ", ".join(parts)
