"""What the referee should not have to remember of monsters' powers (rules M1, M4 and M6)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from winded.engine.model import events as e
from winded.engine.model.entries import Action
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.rules.lookups import mobs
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


def first_notes(state: State, newest_first: Iterable[Action]) -> list[str]:
    """The notes of monsters that the latest action gives a first turn, blow or wound in a fight.

    One of a mob stands for all of it.
    """
    noted = {
        who: each
        for who, each in state.combatants.items()
        if each.sheet.note and each.sheet.side != PARTY
    }
    if not noted:
        return []
    firsts: dict[tuple[str, str], None] | None = None  # a set that keeps its order
    for action in newest_first:
        moments = dict.fromkeys(
            (moment, _note(monster)) for moment, monster in _moments(action, noted)
        )
        firsts = moments if firsts is None else {key: None for key in firsts if key not in moments}
        if not firsts or any(
            isinstance(each, e.FightBegan | e.FightEnded) for each in action.events
        ):
            break
    still_here = {_note(each) for each in noted.values() if each.present}
    return list(dict.fromkeys(note for _, note in firsts or () if note in still_here))


def _note(monster: Combatant) -> str:
    return f"{mobs.kind_of(monster)}: {monster.sheet.note}"


def _moments(action: Action, monsters: dict[Id, Combatant]) -> Iterator[tuple[str, Combatant]]:
    for event in action.events:
        if isinstance(event, e.TurnBegan):
            for who, monster in monsters.items():
                had_joined = int(who.partition(".")[0]) <= action.number
                has_the_turn = who in event.members or monster.sheet.side in event.members
                if had_joined and has_the_turn and monster.present:
                    yield "turn", monster
        elif isinstance(event, e.Struck) and event.by in monsters:
            yield "acts", monsters[event.by]
        elif isinstance(event, e.Used | e.Cast) and event.who in monsters:
            yield "acts", monsters[event.who]
        elif isinstance(event, e.Damaged | e.Unharmed) and event.who in monsters:
            yield "is hit", monsters[event.who]
