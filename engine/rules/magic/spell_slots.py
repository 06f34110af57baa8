"""The spells that a caster can cast, and has left today (rules B13, B20 and S2)."""

from collections import Counter

from winded.engine.model.power import Power
from winded.engine.model.sheet import Sheet, once_a_sheet
from winded.engine.model.state import Combatant
from winded.engine.rules.party import classes


def names_a_spell(word: str) -> bool:
    """Whether what follows `cast WHO` is a spell's name, as opposed to a level or `talent`."""
    return word != "talent" and not word.isdigit()


@once_a_sheet
def slots_of(sheet: Sheet) -> tuple[int, ...]:
    """By spell level, from the first: as typed, a power's, or the book's for its class."""
    for power in sheet.powers:
        if power.slots and not sheet.slots:
            return power.slots
    table = classes.CLASSES[classes.class_of(sheet)].slots
    if sheet.slots or not table or not (level := classes.level_of(sheet)):
        return sheet.slots
    return table[min(level, len(table)) - 1]


def slots_left(caster: Combatant) -> list[int]:
    slots = enumerate(slots_of(caster.sheet), 1)
    return [max(0, count - caster.spells_cast.count(level)) for level, count in slots]


def has_slot(caster: Combatant, level: int) -> bool:
    slots = slots_of(caster.sheet)
    return level <= len(slots) and slots[level - 1] > caster.spells_cast.count(level)


def as_memorised(sheet: Sheet, name: str) -> str:
    """Which of its `spells=` this one uses, or "". A cleric can reverse its own."""
    opposites = classes.CLASSES[classes.class_of(sheet)].reversed

    def plain(spell: str) -> str:
        return opposites.get(spell.casefold(), spell.casefold())

    return next((each for each in sheet.spells if plain(each) == plain(name)), "")


def memorised_left(caster: Combatant) -> list[str]:
    """Its `spells=`, less those that it has cast or lost since it slept."""
    sheet = caster.sheet
    if not sheet.spells:  # The usual case, which the odds ask about very often.
        return []
    spent = Counter(as_memorised(sheet, name) for name in caster.spells_spent)
    return list((Counter(as_memorised(sheet, name) for name in sheet.spells) - spent).elements())


def has_left(caster: Combatant, name: str, level: int) -> bool:
    if caster.sheet.spells:
        return as_memorised(caster.sheet, name) in memorised_left(caster)
    return has_slot(caster, level)


def is_caster(sheet: Sheet) -> bool:
    return bool(sheet.spells or slots_of(sheet))


@once_a_sheet
def spell_list(sheet: Sheet) -> str:
    """The class whose spells it casts, or ""."""
    return classes.CLASSES[classes.class_of(sheet)].spells


def level_for(sheet: Sheet, spell: Power) -> int:
    return spell.levels.get(spell_list(sheet), min(spell.levels.values()))


def list_for(sheet: Sheet, spell: Power) -> str:
    """Whose form of it is cast: the caster's own class's, or else that which has it first."""
    own_list = spell_list(sheet)
    return own_list if own_list in spell.levels else min(spell.levels, key=spell.levels.__getitem__)


def why_not_known(sheet: Sheet, spell: Power) -> str:
    """In words that follow its name."""
    if sheet.spells:
        return "" if as_memorised(sheet, spell.name) else f"has not memorised {spell.name}"
    return why_not_by_the_book(sheet, spell)


def why_not_by_the_book(sheet: Sheet, spell: Power) -> str:
    """One with `slots=` and no spell list may cast any spell."""
    own_list, level, slots = spell_list(sheet), level_for(sheet, spell), slots_of(sheet)
    if not own_list and not slots:
        return "casts no spells: give it a class= or spells=, or `use` a scroll"
    if own_list and own_list not in spell.levels:
        return f"casts {own_list} spells, and {spell.name} is not one"
    if level > len(slots) or (level and not slots[level - 1]):
        return f"cannot yet cast spells of level {level}, such as {spell.name}"
    return ""
