"""The book's tables: what a class and level, or a monster's hit dice, are good for."""

from bisect import bisect_left

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.sheet import SAVES, HitDice, Sheet, hit_dice, once_a_sheet
from winded.engine.rules import data

NAME_LEVEL = 9  # the last level that brings a hit die


class Class(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of data/classes.toml, which explains these."""

    also: tuple[str, ...]
    prime: tuple[str, ...]
    xp: tuple[int, ...]
    die: int
    late_hp: int
    levels_a_row: int
    rows: tuple[tuple[int, ...], ...]
    spells: str = ""
    slots: tuple[tuple[int, ...], ...] = ()
    reversed: dict[str, str] = {}
    limited: bool = False


CLASSES = data.load("classes", dict[str, Class])
ALIASES = {other: name for name, table in CLASSES.items() for other in table.also}
_LEVEL_ZERO_ROW = (-1, 14, 15, 16, 17, 18)
_BEST_MONSTER_BONUS = 14
_HIGHEST_SCORES = (3, 5, 8, 12, 15, 17)  # for each modifier from −3 to +2
_HIGHEST_FLAT_SCORES = (3, 8, 12, 17)  # for each modifier from −2 to +1
# From this many hit dice, a monster's saves are better than any fighter's.
_GREAT_MONSTER_SAVES = {22: (2, 2, 2, 2, 2), 19: (2, 2, 2, 2, 4), 16: (2, 3, 4, 3, 6)}
_XP_FOR_EACH_DIE_BEYOND = 250

# From this many hit dice, where a bonus counts a half: base XP, and XP for each asterisk.
_XP = {
    0: (5, 1), 1: (10, 3), 1.5: (15, 4), 2: (20, 5), 2.5: (25, 10), 3: (35, 15), 3.5: (50, 25),
    4: (75, 50), 4.5: (125, 75), 5: (175, 125), 5.5: (225, 175), 6: (275, 225), 6.5: (350, 300),
    7: (450, 400), 8: (650, 550), 9: (900, 700), 11: (1100, 800), 13: (1350, 950),
    17: (2000, 1150), 21: (2500, 2000),
}  # fmt: skip


def modifier(score: int) -> int:
    """The bonus or penalty for an ability score (rule B2)."""
    return bisect_left(_HIGHEST_SCORES, score) - 3


def flat_modifier(score: int) -> int:
    """The smaller one of Dexterity on initiative, and of Charisma on reactions (rule B2)."""
    return bisect_left(_HIGHEST_FLAT_SCORES, score) - 2


def class_of(sheet: Sheet) -> str:
    """The class whose table it uses."""
    name = sheet.like or sheet.calling.casefold()
    return name if name in CLASSES else ALIASES.get(name, "fighter")


def is_known(name: str) -> bool:
    return name.casefold() in CLASSES or name.casefold() in ALIASES


@once_a_sheet
def dice_of(sheet: Sheet) -> HitDice:
    """Its hit dice, whether it has a level or is a monster."""
    if sheet.level is None:
        dice = hit_dice(sheet.hd)
        return replace(dice, sides=sheet.die) if sheet.die else dice
    table = CLASSES[class_of(sheet)]
    count = min(max(sheet.level, 1), NAME_LEVEL)
    late_hp = max(0, sheet.level - NAME_LEVEL) * table.late_hp
    return HitDice(count, sheet.die or table.die, late_hp, whole=sheet.level > 0)


def level_of(sheet: Sheet) -> int:
    """Its level, or for a monster its whole hit dice."""
    if sheet.level is not None:
        return sheet.level
    dice = hit_dice(sheet.hd)
    return dice.count if dice.whole else 0


def least_xp(sheet: Sheet) -> int:
    """The XP at which its level starts."""
    return max(CLASSES[class_of(sheet)].xp[: level_of(sheet)], default=0)


def talent_level(sheet: Sheet) -> int:
    """Half the level that it had when it chose its wild talent (rule P8)."""
    return level_of(sheet) // 2 if sheet.talent_level is None else sheet.talent_level


def with_talent_settled(sheet: Sheet) -> Sheet:
    """So that its talent's level stays as it is when its own changes."""
    return replace(sheet, talent_level=talent_level(sheet)) if sheet.talent else sheet


def _row(name: str, level: int) -> tuple[int, ...]:
    if level == 0:
        return _LEVEL_ZERO_ROW
    table = CLASSES[name]
    return table.rows[min((level - 1) // table.levels_a_row, len(table.rows) - 1)]


@once_a_sheet
def attack_bonus(sheet: Sheet) -> int:
    if sheet.ab is not None:
        return sheet.ab
    if sheet.level is not None:
        return _row(class_of(sheet), sheet.level)[0]
    dice = hit_dice(sheet.hd)
    attacks_as = dice.count + 1 if dice.whole and dice.bonus > 0 else dice.count
    if attacks_as <= 8:
        return attacks_as - 1
    return min(_BEST_MONSTER_BONUS, 7 + (attacks_as - 8) // 2)


def save_number(sheet: Sheet, save: str) -> int:
    saves = _saves(sheet)
    return saves[SAVES.index(save) % len(saves)]  # One typed number serves for all five.


@once_a_sheet
def _saves(sheet: Sheet) -> tuple[int, ...]:
    if sheet.saves:
        return sheet.saves
    level = 0 if dice_of(sheet).under_one else level_of(sheet)
    if sheet.level is None and level >= min(_GREAT_MONSTER_SAVES):
        return next(row for least, row in _GREAT_MONSTER_SAVES.items() if level >= least)
    return _row(class_of(sheet), level)[1:]


@once_a_sheet
def xp_of(sheet: Sheet) -> int:
    """What it is worth when beaten."""
    if sheet.xp is not None:
        return sheet.xp
    dice = dice_of(sheet)
    rank: float = level_of(sheet)
    if dice.under_one:
        rank = 0
    elif dice.bonus > 0:
        rank += 0.5
    base, each_star = _XP[max(least for least in _XP if least <= rank)]
    beyond = _XP_FOR_EACH_DIE_BEYOND * max(0, int(rank - max(_XP)))
    return base + beyond + (each_star + beyond) * dice.stars
