"""What a combatant could cast or use now, for offering to the referee (rules M5, S1 and S2)."""

from collections import Counter

from winded.engine.model.power import ITEM, Power
from winded.engine.model.sheet import Sheet
from winded.engine.model.state import Combatant
from winded.engine.rules.magic import spell_slots
from winded.engine.rules.options import model_of
from winded.engine.rules.powers import own_powers
from winded.engine.rules.powers.power_book import PowerBook


def slots_left(caster: Combatant) -> list[int]:
    """By spell level. Empty if it casts nothing, pays in points (rule P7) or has `spells=`."""
    if model_of(caster).pays_for_spells or caster.sheet.spells:
        return []
    return spell_slots.slots_left(caster)


def memorised_left(caster: Combatant, in_full: bool = True) -> list[str]:
    """Those of its `spells=` that it still has: "sleep ×2". In short, "clw"."""
    found = []
    for name, count in Counter(spell_slots.memorised_left(caster)).items():
        short = name if in_full or " " not in name else "".join(word[0] for word in name.split())
        found.append(short if count == 1 else f"{short} ×{count}")
    return found


def has_a_spell_left(caster: Combatant) -> bool:
    if not spell_slots.is_caster(caster.sheet):
        return False
    if model_of(caster).pays_for_spells:
        return True
    return bool(spell_slots.memorised_left(caster) or any(slots_left(caster)))


def spells(caster: Combatant, book: PowerBook) -> list[Power]:
    """Those that it knows and has a slot for, by level and then by name."""
    return [spell for _, spell in still_to_cast(caster, known_spells(caster.sheet, book))]


def known_spells(sheet: Sheet, book: PowerBook) -> list[tuple[int, Power]]:
    """Each with the level that it has for this caster."""
    known = [
        (spell_slots.level_for(sheet, spell), name)
        for name, spell in book.items()
        if spell.levels and not spell_slots.why_not_known(sheet, spell)
    ]
    return [(level, book[name]) for level, name in sorted(known)]


def still_to_cast(caster: Combatant, known: list[tuple[int, Power]]) -> list[tuple[int, Power]]:
    if model_of(caster).pays_for_spells:
        return known
    return [
        (level, spell)
        for level, spell in known
        if not level or spell_slots.has_left(caster, spell.name, level)
    ]


def powers(user: Combatant) -> list[Power]:
    """Its own, of which it has a use left."""
    return [each for each in own_powers.usable(user.sheet) if own_powers.uses_left(user, each) != 0]


def items(book: PowerBook) -> list[Power]:
    return [each for each in book.values() if ITEM in each.tags and "use" in each.when]
