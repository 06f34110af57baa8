"""Who is listed with whom in the Party and Foes panes, and in what order."""

from collections import Counter

from msgspec import Struct

from winded.engine.model.sheet import FOES, PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.lookups import classes, effects, mobs, turn_order
from winded.tui.widgets.roster_notes import attack_text, notes, short_ac
from winded.tui.widgets.text import Span

SMALLEST_MOB = 4  # Fewer than this take no less room when they are folded.


class Profile(Struct, frozen=True):
    """The numbers that a folded mob shows once."""

    ac: int
    bonus: int
    attack: str
    morale: int


class Batch(Struct, frozen=True):
    """Those of a mob of whom the same is true."""

    label: tuple[Span, ...]  # what sets them apart, as "asleep 9t" or "AC 5" does
    members: list[Combatant]


class Group(Struct, frozen=True):
    """A mob, or one combatant alone, which has no batches."""

    members: list[Combatant]
    batches: tuple[Batch, ...] = ()
    typical: Combatant | None = None  # the member whose numbers stand for the mob


def groups(state: State, party: bool) -> list[Group]:
    """The party, or everyone else, a side at a time."""
    everyone = [each for each in turn_order.in_order(state) if (each.sheet.side == PARTY) == party]
    kinds = [(each.sheet.side, _kind(each)) for each in everyone]
    sizes = Counter(kinds)
    sides: dict[str, dict[str, list[Combatant]]] = {FOES: {}}
    for combatant, (side, kind) in zip(everyone, kinds, strict=True):
        key = kind if sizes[side, kind] >= SMALLEST_MOB else combatant.name
        sides.setdefault(side, {}).setdefault(key, []).append(combatant)
    return [
        _mob(state, members) if len(members) > 1 else Group(members)
        for side in sides.values()
        for members in side.values()
    ]


def _kind(combatant: Combatant) -> Id:
    return combatant.id if combatant.sheet.kind == "pc" else mobs.kind_of(combatant)


def _profile(combatant: Combatant) -> Profile:
    sheet = combatant.sheet
    bonus = classes.attack_bonus(sheet) + effects.strength(combatant)
    return Profile(effects.armour_class(combatant), bonus, attack_text(combatant), sheet.ml)


def _mob(state: State, members: list[Combatant]) -> Group:
    present = [each for each in members if each.present] or members
    profiles = {each.id: _profile(each) for each in present}
    usual = Counter(profiles.values()).most_common(1)[0][0]
    alike = [each for each in present if profiles[each.id] == usual]
    typical = next((each for each in alike if not each.conditions), alike[0])

    by_label: dict[tuple[Span, ...], list[Combatant]] = {}
    for each in members:
        if each.present:
            label = (*notes(state, each), *_differences(profiles[each.id], usual))
        else:
            label = ((each.status, "dim"),)
        by_label.setdefault(label, []).append(each)
    batches = sorted((Batch(*item) for item in by_label.items()), key=_place_in_mob)
    return Group([each for batch in batches for each in batch.members], tuple(batches), typical)


def _differences(own: Profile, usual: Profile) -> list[Span]:
    found = []
    if own.ac != usual.ac:
        found.append(f"AC {short_ac(own.ac)}")
    if own.bonus != usual.bonus:
        found.append(f"hit {own.bonus:+}")
    if own.attack != usual.attack:
        found.append(own.attack)
    if own.morale != usual.morale:
        found.append(f"ML {own.morale}")
    return [(text, "") for text in found]


def _place_in_mob(batch: Batch) -> tuple[bool, bool, bool]:
    """The ordinary ones first, then the others who can act, the helpless, and those gone."""
    first = batch.members[0]
    return not first.present, not effects.able(first), bool(batch.label)
