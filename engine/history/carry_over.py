"""Taking a party, as it stands, into another campaign."""

from msgspec.structs import replace

from winded.engine.model.command import Command
from winded.engine.model.entries import Action
from winded.engine.model.events import Aided, Event, Fell, Injured, Joined, Reckoned, RulesSet
from winded.engine.model.sheet import PARTY
from winded.engine.model.state import TAGS, State
from winded.engine.refusal import Refusal


def party_of(state: State, source: str) -> Action:
    """A first action that sets the same rules and brings in the living party, hurts and all."""
    party = [o for o in state.combatants.values() if o.sheet.side == PARTY and o.status != "dead"]
    if not party:
        raise Refusal(f"{source} has no living party to take.")
    events: list[Event] = [RulesSet(state.model, state.options)]
    for place, combatant in enumerate(party):
        who = f"1.{place + 1}"
        points = (
            combatant.hp,
            combatant.max_hp,
            combatant.fp,
            combatant.reserves,
            combatant.max_reserves,
            combatant.hp_dice,
        )
        events += (
            Joined(who, combatant.sheet, TAGS[place : place + 1]),
            Reckoned(who, combatant.model, *points),
        )
        if combatant.down:
            events.append(Fell(who, combatant.status))
        if combatant.aided:
            events.append(Aided(who))
        for injury in combatant.injuries:
            days = state.days_left(injury)
            events.append(Injured(who, replace(injury, ends=days and 1 + days), days))
    text = f"the party comes from {source}"
    command = Command("note", values={"text": text}, text=f"note {text}")
    return Action(1, (command,), events=tuple(events))
