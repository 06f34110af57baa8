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
    attacks, warnings = _round_of(weapons)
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
            for item in items
            if _at(item, "type") == "ability"
        ],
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


def _round_of(weapons: list[Any]) -> tuple[str, list[str]]:
    """The attacks that have the first one's colour make a round. The rest are other choices."""
    melee = [each for each in weapons if _system(each).get("melee") is not False] or weapons
    if not melee:
        return "", []
    colour = _at(_system(melee[0]), "pattern")
    together = [each for each in melee if _at(_system(each), "pattern") == colour]
    others = [each for each in weapons if each not in together]
    printed = " or ".join([f"[{', '.join(map(_attack, together))}]", *map(_attack, others)])
    if colour in _UNGROUPED and len(together) > 1:
        return printed, ["Its attacks have no colour to group them, so all are made each round."]
    return printed, []


def _attack(weapon: dict[Any, Any]) -> str:
    times = _at(_system(weapon), "counter", "max").removeprefix("0") or "1"
    name, _, effect = _at(weapon, "name").rstrip(")").partition("(")
    outcome = " + ".join(filter(None, (_at(_system(weapon), "damage"), effect)))
    return f"{times} x {name.strip()} ({outcome})".removesuffix(" ()")


def _system(document: dict[Any, Any]) -> dict[Any, Any]:
    """Its game data, which versions before the tenth call `data`."""
    found = document.get("system") or document.get("data")
    return found if isinstance(found, dict) else {}


def _at(value: object, *keys: str) -> str:
    """The text at the end of the keys, or ""."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
