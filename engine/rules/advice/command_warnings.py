"""What may surprise the referee in a command that is accepted."""

from winded.engine.language.words import quote
from winded.engine.model.command import Command
from winded.engine.model.state import Combatant, State
from winded.engine.rules.advice.reminders import another_light
from winded.engine.rules.lookups import classes
from winded.engine.rules.options import model_of
from winded.engine.rules.steps import max_points


def warnings(before: State, command: Command, after: State) -> list[str]:
    found = [_timer_restarted(before, command)]
    # "calling" is the log's key for a character's class.
    if "calling" in command.values and "like" not in command.values:
        found.append(classes.unknown_class_warning(command.values["calling"]))
    if command.verb == "set" and "level" in command.values and "max" not in command.values:
        for who in command.who["who"]:
            found.append(_level_without_points(before.combatants[who], after.combatants[who]))
    if command.verb == "pc":
        found.append(_advice_on_typed_points(after, list(after.combatants.values())[-1]))
    return [warning for warning in found if warning]


def _level_without_points(before: Combatant, after: Combatant) -> str:
    """A warning for `set WHO level=` on one whose maximum was typed, and so does not follow."""
    if before.sheet.level == after.sheet.level:
        return ""
    if not max_points.typed_maximum(model_of(after), after.sheet):
        return ""
    return (
        f"{after.name}'s maximum was typed, so it stays at {after.max_hp}. "
        "`level` and `drain` change the hit points too."
    )


def _advice_on_typed_points(state: State, pc: Combatant) -> str:
    model = model_of(pc)
    if not max_points.typed_maximum(model, pc.sheet):
        return ""
    warning = model.typed_maximum_warning(state, pc)
    return f"{warning}: `set {quote(pc.name)} max=auto`." if warning else ""


def _timer_restarted(state: State, command: Command) -> str:
    """A warning for a `timer` that would start one of the same name again."""
    if command.verb != "timer" or command.flag("off"):
        return ""
    for timer in state.timers:
        if timer.name.casefold() == command.values["name"].casefold():
            left = f" with {state.left(timer)} left" if timer.unit else ""
            other = another_light(state, timer.name, command.values.get("time", ""))
            return f"{timer.name} was running{left}, and starts again. For a second one: `{other}`."
    return ""
