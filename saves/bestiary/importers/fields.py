"""What every layout is turned into: one monster's labelled fields and prose, still as text."""

import re

from msgspec import Struct

ARMOUR_KEYS = frozenset({"ac", "aac", "dac"})
_COMBAT_KEYS = frozenset({"hd", "level", "hp", "attacks", "damage", "ml", "thac0", "ab"})
# The title of a special ability, and the colon or full stop after it: `Bear hug: `, `Curse. `
TRAIT = re.compile(r"([A-Z][\w'-]*+(?: [\w'/()-]++){0,4}(?=:)|[A-Z]\w*+(?: [A-Z]\w*+){0,2})[:.] ")

_LABEL_OF_A_RULE = re.compile(
    r"^s[ad]$|special|immun|resist|weak|vulner|defen[cs]|tactic|power|spell", re.IGNORECASE
)


class PrintedField(Struct, frozen=True):
    key: str  # `ac`
    label: str  # `Armour Class`
    value: str  # `5 [14]`

    @property
    def is_a_rule(self) -> bool:
        """True of `Special Attacks` and `Weakness`, but not of `Treasure Type`."""
        return self.key == "note" or bool(_LABEL_OF_A_RULE.search(self.label))


class PrintedBlock(Struct, frozen=True):
    name: str
    fields: list[PrintedField]
    count: str = ""  # 4, 2d4 or 1-6
    rules: list[str] = []  # its special abilities and the prose under it, a passage each
    description: list[str] = []  # what introduces it, or is said of its whole family
    warnings: list[str] = []

    def field(self, key: str) -> PrintedField | None:
        """Of two with the same key, the first counts."""
        return next((field for field in self.fields if field.key == key and field.value), None)

    def value(self, key: str) -> str:
        field = self.field(key)
        return field.value if field else ""


class Skipped(Struct, frozen=True):
    """A part of a file that should have been a monster, and could not be read as one."""

    reason: str


def make_a_stat_block(keys: set[str]) -> bool:
    """Whether there is an armour class or hit dice, and one more field that a fight needs."""
    combat_keys = keys & _COMBAT_KEYS
    if keys & ARMOUR_KEYS:
        return bool(combat_keys)
    return "hd" in combat_keys and len(combat_keys) > 1


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def trimmed(text: str) -> str:
    """On one line, without the punctuation that tied it to its neighbours."""
    return " ".join(text.split()).lstrip(",;:.| ").rstrip(",;:.|([ ").removesuffix(" -")


def in_quotes(text: str) -> str:
    """Printed text as a warning quotes it, cut to 120 characters."""
    if len(text) > 120:
        text = f"{text[:119]}…"
    return f"“{text}”"
