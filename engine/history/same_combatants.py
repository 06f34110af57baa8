"""Keeping a retyped action on the combatants that it had, whatever they are called by now."""

from contextlib import suppress

from msgspec.structs import replace

from winded.engine import limits
from winded.engine.history.history import History
from winded.engine.language import parse
from winded.engine.model.command import Command
from winded.engine.model.entries import Action
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Refusal

_ADDING_VERBS = ("pc", "add")


def names_to_type(history: History, then: State) -> dict[Id, str]:
    """Today's names for those on the table then, unless two of them have had the same one."""
    today = {who: history.name_of(who) for who in then.combatants}
    if len({name.casefold() for name in today.values()}) == len(today):
        return today
    return {who: combatant.name for who, combatant in then.combatants.items()}


def under_both_names(history: History, then: State) -> State:
    """For reading a WHO: those renamed since answer to either name, and today's names win."""
    renamed = {}
    for who, name in names_to_type(history, then).items():
        combatant = then.combatants[who]
        if name != combatant.name:
            renamed[f"{who} today"] = replace(combatant, sheet=replace(combatant.sheet, name=name))
    return replace(then, combatants=then.combatants | renamed)


def with_patterns_as_then(command: Command, old: Action, then: State) -> Command:
    """A pattern that was not edited must not sweep up someone who was renamed to fit it."""
    for role in command.who:
        pattern = command.values.get(role)
        if pattern and any(each.values.get(role) == pattern for each in old.commands):
            with suppress(Refusal):  # An earlier correction typed it with the later names.
                command = parse.amend(then, command, f"{role}={pattern}").command
    return command


class Batches:
    """Gives each command that adds combatants the batch of ids that those of its name had.

    So later blows stay on the same creatures when the commands of an action are replaced.
    """

    def __init__(self, history: History, old: Action) -> None:
        first_made = history.made[old.number - 1]
        self._free = [*_adding_commands(old), *_adding_commands(first_made)]
        self._single = self._free[0] if len(old.commands) == 1 and _adding_commands(old) else None
        ids = (who.split(".") for who in history.names)
        places = [int(place) for number, place in ids if number == str(old.number)]
        self._unused = (max(places, default=0) - 1) // limits.COUNT + 1

    def assign(self, command: Command) -> Command:
        if command.verb not in _ADDING_VERBS:
            return command
        alike = self._alike(command)
        if not alike:
            self._unused += 1
            return replace(command, batch=self._unused - 1)
        match = next((each for each in alike if each.values == command.values), alike[0])
        self._free = [each for each in self._free if each.batch != match.batch]
        return replace(command, batch=match.batch)

    def assign_alone(self, command: Command) -> Command:
        """One `add` in place of another says that it was those monsters all along."""
        if command.verb in _ADDING_VERBS and self._single and not self._alike(command):
            command = replace(command, batch=self._single.batch)
        else:
            command = self.assign(command)
        return command if command.batch else replace(command, batch=None)

    def _alike(self, command: Command) -> list[Command]:
        name = command.values["name"].casefold()
        return [each for each in self._free if each.values.get("name", "").casefold() == name]


def _adding_commands(action: Action) -> list[Command]:
    """Each with its batch spelled out."""
    return [
        replace(command, batch=place) if command.batch is None else command
        for place, command in enumerate(action.commands)
        if command.verb in _ADDING_VERBS
    ]
