"""The conditions and lights that come with their effects and times (rule B11)."""

from functools import cache

from msgspec import Struct

from winded.engine.rules import data


class ConditionTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """What a condition does, and for how long. Positive modifiers are better."""

    ab: int = 0
    ac: int = 0
    save: int = 0
    helpless: bool = False
    time: str = ""  # "3r", "6t" or "2d"; with none, it lasts until removed


@cache
def usual() -> dict[str, ConditionTerms]:
    return data.load("conditions", dict[str, ConditionTerms])
