"""The book's tables: what a class and level, or a monster's hit dice, are good for."""

from bisect import bisect_left, bisect_right

from msgspec import Struct

from winded.engine.model.sheet import SAVES, HitDice, Sheet, hit_dice
from winded.engine.wording import did_you_mean, quoted

NAME_LEVEL = 9  # the last level that brings a hit die


class Class(Struct, frozen=True):
    die: int
    late_hp: int  # for each level past the ninth
    band: int  # levels in each row
    rows: tuple[tuple[int, ...], ...]  # attack bonus, then the five saves


_STOUT = ((0, 8, 9, 10, 13, 12), (2, 6, 7, 8, 10, 10), (5, 4, 5, 6, 7, 8), (7, 2, 3, 4, 4, 6))
CLASSES = {
    "fighter": Class(8, 2, 3, (
        (0, 12, 13, 14, 15, 16), (2, 10, 11, 12, 13, 14), (5, 8, 9, 10, 10, 12),
        (7, 6, 7, 8, 8, 10), (9, 4, 5, 6, 5, 8),
    )),
    "cleric": Class(6, 1, 4, (
        (0, 11, 12, 14, 16, 15), (2, 9, 10, 12, 14, 12), (5, 6, 7, 9, 11, 9), (7, 3, 5, 7, 8, 7),
    )),
    "thief": Class(4, 2, 4, (
        (0, 13, 14, 13, 16, 15), (2, 12, 13, 11, 14, 13), (5, 10, 11, 9, 12, 10),
        (7, 8, 9, 7, 10, 8),
    )),
    "mage": Class(4, 1, 5, (
        (0, 13, 14, 13, 16, 15), (2, 11, 12, 11, 14, 12), (5, 8, 9, 8, 11, 8),
    )),
    "dwarf": Class(8, 3, 3, _STOUT),
    "halfling": Class(6, 1, 3, _STOUT),
    "elf": Class(6, 2, 3, (
        (0, 12, 13, 13, 15, 15), (2, 10, 11, 11, 13, 12), (5, 8, 9, 9, 10, 10), (7, 6, 7, 8, 8, 8),
    )),
}  # fmt: skip
ALIASES = {"warrior": "fighter", "magic-user": "mage", "magic user": "mage", "mu": "mage"}
_NORMAL_FOLK = (-1, 14, 15, 16, 17, 18)

# From this many hit dice, where a bonus counts a half: base XP, and XP for each asterisk.
_XP = {
    0: (5, 1), 1: (10, 3), 1.5: (15, 4), 2: (20, 5), 2.5: (25, 10), 3: (35, 15), 3.5: (50, 25),
    4: (75, 50), 4.5: (125, 75), 5: (175, 125), 5.5: (225, 175), 6: (275, 225), 6.5: (350, 300),
    7: (450, 400), 8: (650, 550), 9: (900, 700), 11: (1100, 800), 13: (1350, 950),
    17: (2000, 1150), 21: (2500, 2000),
}  # fmt: skip


def modifier(score: int) -> int:
    """B2."""
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3


def class_of(sheet: Sheet) -> str:
    """The row of the class table that it uses."""
    name = sheet.like or sheet.calling.casefold()
    return name if name in CLASSES else ALIASES.get(name, "fighter")


def if_unknown(calling: str) -> str:
    """A warning for a class that is not in the table, since it may be a slip of the fingers."""
    if calling.casefold() in (*CLASSES, *ALIASES):
        return ""
    hint = did_you_mean(calling, CLASSES) or " like= picks another."
    return f"{quoted(calling)} is not in the book, so it plays as a fighter.{hint}"


def dice_of(sheet: Sheet) -> HitDice:
    if sheet.level is None:
        return hit_dice(sheet.hd)
    row = CLASSES[class_of(sheet)]
    late = max(0, sheet.level - NAME_LEVEL) * row.late_hp
    return HitDice(min(max(sheet.level, 1), NAME_LEVEL), row.die, late, whole=sheet.level > 0)


def level_of(sheet: Sheet) -> int:
    """Its level, or for a monster its whole hit dice."""
    if sheet.level is not None:
        return sheet.level
    dice = hit_dice(sheet.hd)
    return dice.count if dice.whole else 0


def _row(name: str, level: int) -> tuple[int, ...]:
    table = CLASSES[name]
    return (
        table.rows[min((level - 1) // table.band, len(table.rows) - 1)] if level else _NORMAL_FOLK
    )


def attack_bonus(sheet: Sheet) -> int:
    if sheet.ab is not None:
        return sheet.ab
    if sheet.level is not None:
        return _row(class_of(sheet), sheet.level)[0]
    dice = hit_dice(sheet.hd)
    rank = dice.count + (dice.bonus > 0 and dice.whole)
    return rank - 1 if rank <= 8 else min(14, 7 + (rank - 8) // 2)


def save_number(sheet: Sheet, save: str) -> int:
    column = SAVES.index(save)
    if sheet.saves:
        return sheet.saves[column % len(sheet.saves)]
    level = 0 if dice_of(sheet).under_one else level_of(sheet)
    return _row(class_of(sheet), level)[1 + column]


def xp_of(sheet: Sheet) -> int:
    if sheet.xp is not None:
        return sheet.xp
    dice = dice_of(sheet)
    rank = 0 if dice.under_one else level_of(sheet) + (0.5 if dice.bonus > 0 else 0)
    base, star = list(_XP.values())[bisect_right(list(_XP), rank) - 1]
    return base + star * dice.stars
