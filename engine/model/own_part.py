"""What the state keeps of each PC's own part in a fight, for its player's card."""

from msgspec.structs import replace

from winded.engine.model.events import Struck
from winded.engine.model.state import Combatant, Other, OwnPart, State


def note(state: State, blow: Struck) -> None:
    """Change a draft's `combatants` in place, for whichever of the two is a PC."""
    table = state.combatants
    if table[blow.who].sheet.kind == "pc":
        table[blow.who] = replace(table[blow.who], part=_after_taking(state, table[blow.who], blow))
    striker = table.get(blow.by or "")
    if striker and striker.sheet.kind == "pc":
        table[striker.id] = replace(striker, part=_after_dealing(state, striker, blow))


def _after_taking(state: State, pc: Combatant, blow: Struck) -> OwnPart:
    if not _did_harm(blow, pc):
        return pc.part
    dealer = state.combatants.get(blow.by) if blow.by and blow.by != pc.id else None
    if pc.has_secret(blow.weapon) or (dealer and dealer.sheet.unseen):
        cause = Other()
    elif dealer:
        cause = Other(dealer.name, dealer.id, state.hidings)
    else:
        cause = Other(blow.weapon if pc.has(blow.weapon) else "", types=blow.types)
    if cause in pc.part.hurt_by:
        return pc.part
    return replace(pc.part, hurt_by=(*pc.part.hurt_by, cause))


def _after_dealing(state: State, pc: Combatant, blow: Struck) -> OwnPart:
    victim = state.combatants[blow.who]
    if blow.manner not in ("melee", "ranged") or victim.sheet.unseen:
        return pc.part
    target = Other(victim.name, victim.id, state.hidings)
    return replace(pc.part, target=target, landed=_did_harm(blow, victim))


def _did_harm(blow: Struck, victim: Combatant) -> bool:
    """A touch, or a blow that reserves have turned aside, is minor and does no damage."""
    return blow.blow == "serious" or (blow.blow == "minor" and victim.last_damage > 0)
