"""An actor of Foundry VTT's Old-School Essentials system, as an ordinary record."""

import re
from typing import Any

_LINK = re.compile(r"@\w++\[[^\]]{0,200}+\](?:\{([^}]{0,200}+)\})?")  # `@UUID[Item.x]{Sword}`
_UNGROUPED = ("", "transparent")


def is_actor(record: dict[Any, Any]) -> bool:
    return bool(_at(_system(record), "hp", "hd"))


def as_record(actor: dict[Any, Any]) -> tuple[dict[str, object], list[str]]:
    """The record, and any warnings about it."""
    system = _system(actor)
    items = actor["items"][:200] if isinstance(actor.get("items"), list) else []
    weapons = [item for item in items if _at(item, "type") == "weapon"]
    abilities = [item for item in items if _at(item, "type") == "ability"]
    attacks, warnings = _round_of(weapons, abilities)
    details = system["details"] if isinstance(system.get("details"), dict) else {}
    hit_dice = _at(system, "hp", "hd")
    record: dict[str, object] = {
        "name": _at(actor, "name"),
        "HD": "1/2" if hit_dice == "1d4" else hit_dice,
        "hp": _at(system, "hp", "max"),
        "Attacks": attacks,
        "Saves": system.get("saves"),
        "Move": _at(system, "movement", "base"),
        "Morale": _at(system, "details", "morale").removeprefix("0"),
        "XP": _at(system, "details", "xp"),
        "traits": [
            {"name": _at(item, "name"), "text": _LINK.sub(r"\1", _at(_system(item), "description"))}
            for item in abilities
        ],
        "notes": [
            f"{_at(item, 'name')}: {text}"
            for item in weapons
            if (text := _LINK.sub(r"\1", _at(_system(item), "description")))
        ],
        "Alignment": details.get("alignment"),
        "Appearing": details.get("appearing"),
        "Treasure": _at(details, "treasure", "type"),
        "description": _LINK.sub(r"\1", _at(system, "details", "biography")),
    }
    # A world uses one figure of each pair, and may leave the other at its default.
    if _at(system, "aac", "value") in ("", "0", "10") and _at(system, "ac", "value"):
        is_unused = (_at(system, "ac", "value"), _at(system, "aac", "value")) == ("0", "10")
        record["DAC"] = _at(system, "ac", "value")
        if is_unused:
            warnings.append("Its two armour classes, 0 and [10], disagree. It is taken as 0.")
    else:
        record["AAC"] = _at(system, "aac", "value")
    if _at(system, "thac0", "bba") in ("", "0"):
        record["THAC0"] = _at(system, "thac0", "value")
    else:
        record["AB"] = _at(system, "thac0", "bba")
    return record, warnings


def _round_of(weapons: list[Any], abilities: list[Any]) -> tuple[str, list[str]]:
    """The attacks that have the first one's colour make a round. The rest are other choices."""
    melee = [each for each in weapons if _system(each).get("melee") is not False] or weapons
    if not melee:
        return "", []
    colour = _at(_system(melee[0]), "pattern")
    together = [each for each in melee if _at(_system(each), "pattern") == colour]
    others = [each for each in weapons if each not in together]
    warnings: list[str] = []
    if colour in _UNGROUPED and len(together) > 1:
        warnings.append("Its attacks have no colour to group them, so all are made each round.")
    # A weapon names only the save that it calls for. The ability with that save says what it does.
    effects = {_at(_system(each), "save"): _at(each, "name") for each in abilities}
    effects |= {
        save: name
        for save, name in (("death", "Poison"), ("paralysis", "Paralysis"))
        if any(_at(each, "name") == name for each in abilities)
    }
    routine = ", ".join(_attack(each, effects, warnings) for each in together)
    choices = (_attack(each, effects, warnings) for each in others)
    return " or ".join([f"[{routine}]", *choices]), warnings


def _attack(weapon: dict[Any, Any], effects: dict[str, str], warnings: list[str]) -> str:
    system = _system(weapon)
    times = _at(system, "counter", "max").removeprefix("0") or "1"
    name, _, effect = _at(weapon, "name").rstrip(")").partition("(")
    if (save := _at(system, "save")) and not effect:
        effect = effects.get(save, "")
        if not effect and _at(system, "damage"):
            warnings.append("An attack calls for a save that no ability explains, so none is run.")
    outcome = " + ".join(filter(None, (_at(system, "damage"), effect)))
    reach = " (ranged)" if system.get("missile") is True and system.get("melee") is False else ""
    return f"{times} x {name.strip()}{reach} ({outcome})".removesuffix(" ()")


def _system(document: dict[Any, Any]) -> dict[Any, Any]:
    """Its game data, which versions before the tenth call `data`."""
    found = document.get("system") or document.get("data")
    return found if isinstance(found, dict) else {}


def _at(value: object, *keys: str) -> str:
    """The text at the end of the keys, or ""."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
