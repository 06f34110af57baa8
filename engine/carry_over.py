"""Taking a party, as it stands, into another campaign."""

from msgspec.structs import replace

from winded.engine.command import Command
from winded.engine.entries import Action
from winded.engine.events import Aided, Event, Fell, Injured, Joined, Reckoned, RulesSet
from winded.engine.refusal import Refusal
from winded.engine.sheet import PARTY
from winded.engine.state import TAGS, State


def party_of(state: State, source: str) -> Action:
    """A first action that sets the same rules and brings in the living party, hurts and all."""
    party = [o for o in state.combatants.values() if o.sheet.side == PARTY and o.status != "dead"]
    if not party:
        raise Refusal(f"{source} has no living party to take.")
    events: list[Event] = [RulesSet(state.model, state.options)]
    for place, one in enumerate(party):
        who = f"1.{place + 1}"
        points = one.hp, one.max_hp, one.fp, one.reserves, one.max_reserves, one.hp_dice
        events += Joined(who, one.sheet, TAGS[place : place + 1]), Reckoned(who, one.model, *points)
        if one.down:
            events.append(Fell(who, one.status))
        if one.aided:
            events.append(Aided(who))
        for injury in one.injuries:
            days = state.days_left(injury)
            events.append(Injured(who, replace(injury, ends=days and 1 + days), days))
    text = f"the party comes from {source}"
    command = Command("note", values={"text": text}, text=f"note {text}")
    return Action(1, (command,), events=tuple(events))
