"""Whose turn it is (rule B7)."""

from collections.abc import Iterable

from winded.engine.model.state import Combatant, Fight, State
from winded.engine.rules.conditions import scores


def seat(fight: Fight, combatant: Combatant) -> str:
    """What stands for it in the order of initiative."""
    has_its_own = fight.individual or combatant.id in fight.out_of_step
    return combatant.id if has_its_own else combatant.sheet.side


def in_order(state: State) -> list[Combatant]:
    """As they were added or, under individual initiative, as they act."""
    everyone = list(state.combatants.values())
    if state.fight and state.fight.individual:
        places = {place.members[0]: at for at, place in enumerate(state.fight.order)}
        everyone.sort(key=lambda combatant: places.get(combatant.id, len(places)))
    return everyone


def members_now(fight: Fight) -> tuple[str, ...]:
    return fight.order[fight.at].members if fight.at < len(fight.order) else ()


def is_tied(state: State, among: Iterable[Combatant]) -> bool:
    """Whether these come from several sides that have the turn together."""
    fight = state.fight
    if fight is None or len(members := members_now(fight)) < 2:
        return False
    return len({each.sheet.side for each in among if seat(fight, each) in members}) > 1


def nobody_has_acted(state: State) -> bool:
    """In this round of a fight, whether in its turn or out of it."""
    if state.fight and state.fight.acted:
        return False
    everyone = state.combatants.values()
    return not any(scores.able(each) and has_had_its_turn(state, each) for each in everyone)


def is_before_its_sides_turn(fight: Fight, combatant: Combatant) -> bool:
    """Or its own, under individual initiative. A slow weapon does not put this off."""
    own = combatant.id if fight.individual else combatant.sheet.side
    return any(own in place.members for place in fight.order[fight.at + 1 :])


def has_had_its_turn(state: State, combatant: Combatant) -> bool:
    """In this round of a fight."""
    fight = state.fight
    if fight is None:
        return False
    own = seat(fight, combatant)
    if own in members_now(fight):
        return combatant.id in fight.acted
    return any(own in place.members for place in fight.order[: fight.at])


def acting(state: State) -> list[Combatant]:
    """Those whose turn it is, and who can take it (rule B7)."""
    fight = state.fight
    if fight is None:
        return []
    members = members_now(fight)
    found = []
    for each in state.combatants.values():
        if each.sheet.side not in members and each.id not in members:
            continue
        # Most have no conditions, and the odds ask so often that it pays to spare the call.
        if (each.conditions or each.injuries) and scores.helpless(each):
            continue
        if seat(fight, each) in members and (each.standing or each.id in fight.falling):
            found.append(each)
    return found
