"""Writing the stats of `pc`, `add` and `set` onto a sheet."""

from typing import Any

from msgspec.structs import replace

from winded.engine.model.command import Command
from winded.engine.model.sheet import ABILITIES, Sheet
from winded.engine.refusal import Refusal

_NUMBERS = ("ab", "ml", "xp", "speed", "substance", "rate", "learn", "level")
_WORDS = (
    "name", "side", "calling", "like", "hd", "weapon", "missile", "size", "talent", "rules",
    "zero", "note",
)  # fmt: skip
FLAGS = ("helmet", "undead", "incorporeal", "bloodless", "unseen")


def revise(sheet: Sheet, command: Command) -> Sheet:
    """The sheet with what the command gives. An empty value goes back to having none."""
    values = command.values
    fields: dict[str, Any] = {key: values[key] for key in _WORDS if key in values}
    fields |= {key: int(values[key]) if values[key] else None for key in _NUMBERS if key in values}
    fields |= {key: command.flag(key) for key in FLAGS if key in values}
    fields |= {key: command.numbers(key) for key in ("saves", "slots") if key in values}
    fields["ac"] = command.number("aac", sheet.ac)
    fields["abilities"] = tuple(command.number(key, sheet.score(key)) for key in ABILITIES)
    if sheet.kind == "pc" and ("hd" in values or command.flag("named")):
        raise Refusal(f"{sheet.name} is a PC, with a level=. `hd=` and `named` are for monsters.")
    if "hd" in values and "level" not in values:
        fields["level"] = None
    if "named" in values and sheet.kind != "pc":
        fields["kind"] = "named" if command.flag("named") else "extra"
    return replace(sheet, **fields)
