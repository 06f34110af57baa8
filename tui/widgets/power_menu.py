"""What can be cast or used, above the command line, until the targets are typed."""

from collections.abc import Sequence

from winded.engine.model.power import Power
from winded.engine.model.state import Combatant
from winded.engine.rules.lookups import own_powers, repertoire, spell_slots
from winded.tui.widgets.text import Span

TARGET_HINTS = (
    ("Space ce", "rows c and e"), ("*", "all foes"), ("*c", "c's mob"), ("*6", "six of a mob"),
    ("Esc", "back"),
)  # fmt: skip


def choices(user: Combatant, powers: Sequence[Power], from_slots: bool) -> list[Span]:
    """A line for its powers, one for each level of spells, and one for each kind of item."""
    slots = repertoire.slots_left(user) if from_slots else []
    names_by_title: dict[str, list[str]] = {}
    for power in powers:
        title, name = "", with_uses(user, power)
        if power.item and " of " in name:
            container, _, name = name.partition(" of ")
            title = f"{container.capitalize()} of: "
        if power.levels:
            level = spell_slots.level_for(user.sheet, power)
            left = f", {slots[level - 1]} left" if 0 < level <= len(slots) else ""
            title = f"Level {level}{left}: "
        names_by_title.setdefault(title, []).append(name)
    return [(title + ", ".join(names), "") for title, names in names_by_title.items()]


def chosen(user: Combatant, power: Power) -> Span:
    return f"{with_uses(user, power)}: {power.about}".removesuffix(": "), ""


def with_uses(user: Combatant, power: Power) -> str:
    left = own_powers.uses_left(user, power)
    return power.name if left is None else f"{power.name} ({left} left)"
