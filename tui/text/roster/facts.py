"""What the layout needs to know of each combatant. It is worked out only for those who change."""

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.combat import habits
from winded.engine.rules.conditions import scores
from winded.engine.rules.fights import mobs
from winded.engine.rules.hp_models.model import Gauge
from winded.engine.rules.options import model_of
from winded.engine.rules.party import classes
from winded.tui.text.lines import Span
from winded.tui.text.roster.notes import absence, attack_text, notes, reserves


class Profile(Struct, frozen=True):
    """The numbers that a folded mob shows once."""

    ac: int
    bonus: int
    attack: str
    morale: int


class Facts(Struct, frozen=True):
    combatant: Combatant
    kind: str  # shared by the members of a mob
    profile: Profile
    notes: tuple[Span, ...]
    gauge: Gauge
    points: str  # its hit points and any reserves, for its cell in a mob: "4+2"


def facts_by_id(state: State, earlier: State, known: dict[Id, Facts]) -> dict[Id, Facts]:
    """Everyone's facts, reusing those `known` from an `earlier` state that still hold."""
    is_same_moment = _outside_combatants(state) == _outside_combatants(earlier)
    found = {}
    for who, combatant in state.combatants.items():
        facts = known.get(who)
        if facts is None or facts.combatant is not combatant:
            facts = _facts(state, combatant)
        # A grip is a condition of its victim, so it comes and goes with no change to the holder.
        elif not is_same_moment or habits.can_grip(combatant):
            facts = replace(facts, notes=_notes(state, combatant))
        found[who] = facts
    return found


def _outside_combatants(state: State) -> tuple[object, ...]:
    """All else that a combatant's notes depend on."""
    of_the_fight = (state.fight.falling, state.fight.disrupted) if state.fight else ()
    return of_the_fight, state.rounds, state.clock, state.model, state.options


def _notes(state: State, combatant: Combatant) -> tuple[Span, ...]:
    return tuple(notes(state, combatant)) if combatant.present else (absence(state, combatant),)


def _facts(state: State, combatant: Combatant) -> Facts:
    sheet, gauge = combatant.sheet, model_of(combatant).gauge(combatant)
    bonus = classes.attack_bonus(sheet) + scores.strength(combatant)
    more = reserves(gauge, 0)
    return Facts(
        combatant,
        kind=combatant.name if sheet.kind == "pc" else mobs.kind_of(combatant),
        profile=Profile(scores.armour_class(combatant), bonus, attack_text(combatant), sheet.ml),
        notes=_notes(state, combatant),
        gauge=gauge,
        points=f"{gauge.left}+{more}" if more else str(gauge.left),
    )
