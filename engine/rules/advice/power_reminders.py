"""What the referee should not have to remember of monsters' powers (rules M1, M4 and M6)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from winded.engine.model import events as e
from winded.engine.model.entries import Action
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.advice.monster_notes import without_what_is_run
from winded.engine.rules.lookups import mobs, turn_order
from winded.engine.rules.options import option
from winded.engine.rules.steps import regeneration
from winded.engine.wording import counted, crowd


def left_undone(state: State, action: Action) -> str:
    """All that powers would have done in this action, had they run by themselves."""
    due = Counter(
        (event.who, event.text)
        for event in action.events
        if isinstance(event, e.PowerDue) and event.who in state.combatants
    )
    names_by_text: dict[str, list[str]] = {}
    for (who, text), times in due.items():
        told = f"{text} ×{times}" if times > 1 else text
        names_by_text.setdefault(told, []).append(state.combatants[who].name)
    return "; ".join(
        f"{names[0]} {text}" if len(names) == 1 else f"{crowd(names, most=4)}: each {text}"
        for text, names in names_by_text.items()
    )


def rounds_to_rise(state: State, combatant: Combatant) -> int | None:
    if not regeneration.will_rise(combatant):
        return None
    return max(1, (combatant.regrowth.rises or 0) - state.rounds)


def rising(state: State) -> list[str]:
    return [
        f"{combatant.name} rises in {counted(rounds, 'round')} unless it is burnt"
        for combatant in state.combatants.values()
        if (rounds := rounds_to_rise(state, combatant))
    ]


def doomed(state: State) -> list[str]:
    """Those who will die when a poison or a disease has run its time."""
    return [
        f"{combatant.name} is {condition.name}, and dies in {state.left(condition)} unless cured"
        for combatant in state.combatants.values()
        for condition in combatant.conditions
        if condition.fatal and condition.unit and combatant.present
    ]


def first_notes(state: State, newest_first: Iterable[Action], selected: Id | None) -> list[str]:
    """The notes of monsters that have just acted or been hit for the first time in this fight.

    The `selected` one's comes before it acts. One of a mob stands for all of it.
    """
    notes = {
        who: f"{mobs.kind_of(each)}: {note}"
        for who, each in state.combatants.items()
        if each.sheet.note and each.sheet.side != PARTY and (note := _note_of(state, each))
    }
    if not notes:
        return []
    actions = iter(newest_first)
    latest = next(actions, None)
    if latest is None:
        return []
    firsts = list(_moments(latest, notes))
    if selected in notes and any(each.id == selected for each in turn_order.acting(state)):
        firsts.insert(0, ("acts", notes[selected]))
    if not _starts_afresh(latest):
        for action in actions:
            earlier = set(_moments(action, notes))
            firsts = [each for each in firsts if each not in earlier]
            if not firsts or _starts_afresh(action):
                break
    still_here = {note for who, note in notes.items() if state.combatants[who].present}
    return list(dict.fromkeys(note for _, note in firsts if note in still_here))


def _note_of(state: State, monster: Combatant) -> str:
    runs_powers = option(state, "powers") == "on"
    return without_what_is_run(monster.sheet) if runs_powers else monster.sheet.note


def _starts_afresh(action: Action) -> bool:
    return any(isinstance(event, e.FightBegan | e.FightEnded) for event in action.events)


def _moments(action: Action, notes: dict[Id, str]) -> Iterator[tuple[str, str]]:
    for event in action.events:
        if isinstance(event, e.Struck) and event.by in notes:
            yield "acts", notes[event.by]
        elif isinstance(event, e.Used | e.Cast) and event.who in notes:
            yield "acts", notes[event.who]
        elif isinstance(event, e.Damaged | e.Unharmed) and event.who in notes:
            yield "is hit", notes[event.who]
