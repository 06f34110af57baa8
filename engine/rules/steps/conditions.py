"""Conditions and timers (B11)."""

from typing import cast

from winded.engine.model.events import InjuryHealed, Marked, Unmarked
from winded.engine.model.sheet import Id
from winded.engine.model.state import Combatant, Condition, Unit
from winded.engine.refusal import Refusal
from winded.engine.rules.lookups import effects
from winded.engine.rules.lookups.usual_conditions import Usual, usual
from winded.engine.rules.play import Play, dead
from winded.engine.rules.steps import injuries
from winded.engine.wording import did_you_mean, listed, quoted


def put_on(play: Play, who: Id | None, name: str) -> None:
    """Mark someone, or with no `who` the table, as the command and the usual effects say."""
    command, base = play.command, usual().get(name.casefold(), Usual())
    if name.casefold() == injuries.MELEE.name:
        base = Usual(injuries.MELEE.ab, injuries.MELEE.ac)
    time = command.values.get("time", base.time)
    unit = cast(Unit, time[-1]) if time else None
    condition = Condition(
        name,
        unit,
        play.state.now(unit) + int(time[:-1]) if unit else 0,
        command.number("ab", base.ab),
        command.number("ac", base.ac),
        command.number("save", base.save),
        command.flag("helpless") if "helpless" in command.values else base.helpless,
    )
    play.emit(Marked(who, condition, time))


def mark(play: Play) -> None:
    name = play.command.values["name"]

    def unfit(combatant: Combatant) -> str:
        if name.casefold() == injuries.MELEE.name and not effects.hurt(combatant, "skull"):
            return "is no berserker, and only they get `melee`"
        return dead(combatant)

    for combatant in play.pick("who", should_not=unfit):
        put_on(play, combatant.id, name)


def unmark(play: Play) -> None:
    name = play.command.values["name"]

    def lacks(combatant: Combatant) -> str:
        has = listed(mark.name for mark in combatant.conditions) or "none"
        return "" if combatant.has(name) else f"is not marked {quoted(name)} (marks: {has})"

    for combatant in play.pick("who", lacks):
        play.emit(Unmarked(combatant.id, name))


def timer(play: Play) -> None:
    name, running = play.command.values["name"], [timer.name for timer in play.state.timers]
    if not play.command.flag("off"):
        put_on(play, None, name)
    elif name.casefold() in map(str.casefold, running):
        play.emit(Unmarked(None, name))
    else:
        raise Refusal(f"No timer is called {quoted(name)}.{did_you_mean(name, running)}")


def expire(play: Play, turn_passed: bool) -> None:
    """End whatever has run out (B11, I9)."""
    state = play.state

    def over(mark: Condition) -> bool:
        if mark.unit is None:
            return False
        return mark.ends <= state.now(mark.unit) or (turn_passed and mark.unit == "r")

    for combatant in play.everyone():
        for mark in combatant.conditions:
            if over(mark):
                play.emit(Unmarked(combatant.id, mark.name))
        for injury in combatant.injuries:
            if injury.ends is not None and injury.ends <= state.day:
                play.emit(InjuryHealed(combatant.id, injury))
    for mark in filter(over, state.timers):
        play.emit(Unmarked(None, mark.name))
