"""Games whose monsters Winded cannot run, known by what only their stat blocks print."""

import re

from winded.saves.bestiary.importers.fields import PrintedBlock

_LOOKED_AT = 20_000  # characters at the start of a text
_BY_CHALLENGE = (
    "It is for a game with challenge ratings, such as fifth edition or Pathfinder. "
    "Its hit points, damage and saves are not on the scale of B/X."
)
_NO_ARMOUR_CLASS = (
    "It is for a game in which armour lessens damage, such as Cairn or Mörk Borg. "
    "It has no armour class or hit dice for Winded to run."
)
# Each is matched against lower-case text.
_SIGNS = {
    r"challenge(?: rating)?:? [\d/]+ \(|(?:melee|ranged) (?:weapon attack|attack roll):"
    r"|\bcr:? [\d/]+\b.{0,2000}\b(?:fort|dex)\b|\bflat-footed \d": _BY_CHALLENGE,
    r"\b\d+ dex, \d+ wil\b|\bdex:? \d+,? wil:? \d|\bmorale \S+ [a-z ]{1,30} ?[-–]d[246]\b": (
        _NO_ARMOUR_CLASS
    ),
}


def against_block(block: PrintedBlock) -> str:
    """Why it cannot be run, or "". One with a morale score, or with a THAC0, always can."""
    if block.field("ml") or block.field("thac0"):
        return ""
    if block.field("challenge"):
        return _BY_CHALLENGE
    fields = (f"{field.label} {field.value}" for field in block.fields)
    return against_text(" ".join((*fields, *block.rules)))


def against_text(text: str) -> str:
    start = " ".join(text[:_LOOKED_AT].replace("*", "").lower().split())
    return next((reason for sign, reason in _SIGNS.items() if re.search(sign, start)), "")
