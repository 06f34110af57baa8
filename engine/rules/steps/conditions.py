"""Putting conditions and timers on, and ending them (rule B11)."""

from typing import cast

from winded.engine.model.events import InjuryHealed, Marked, Unmarked
from winded.engine.model.sheet import Id
from winded.engine.model.state import Condition, Unit
from winded.engine.rules.lookups.usual_conditions import ConditionTerms, usual
from winded.engine.rules.play import Play
from winded.engine.rules.steps.injuries import MELEE


def usual_terms(name: str) -> ConditionTerms:
    """A name that we do not know has no effects."""
    if name.casefold() == MELEE.name:
        return ConditionTerms(MELEE.ab, MELEE.ac)
    return usual().get(name.casefold(), ConditionTerms())


def apply_condition(play: Play, who: Id | None, name: str, terms: ConditionTerms) -> None:
    """With no `who`, it is a timer on the table."""
    unit, ends = None, 0
    if terms.time:
        unit = cast(Unit, terms.time[-1])
        ends = play.state.now(unit) + int(terms.time[:-1])
    condition = Condition(name, unit, ends, terms.ab, terms.ac, terms.save, terms.helpless)
    play.emit(Marked(who, condition, terms.time))


def expire(play: Play, turn_passed: bool) -> None:
    """End the conditions, timers and injuries that have run out."""
    state = play.state

    def is_over(condition: Condition) -> bool:
        if condition.unit is None:
            return False
        if turn_passed and condition.unit == "r":
            return True
        return condition.ends <= state.now(condition.unit)

    for combatant in play.everyone():
        for condition in combatant.conditions:
            if is_over(condition):
                play.emit(Unmarked(combatant.id, condition.name))
        for injury in combatant.injuries:
            if injury.ends is not None and injury.ends <= state.day:
                play.emit(InjuryHealed(combatant.id, injury))
    for timer in state.timers:
        if is_over(timer):
            play.emit(Unmarked(None, timer.name))
