"""Whether an entry makes sense. A checksum shows only that a line is as it was written.

No rule is checked here, since a log outlives any correction of the rules: only that what an entry
names exists, and that what it holds has the shape that the rest of Winded counts on.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from winded.engine import events as e
from winded.engine import limits
from winded.engine.entries import Action, Correction, Entry
from winded.engine.evolve import replay
from winded.engine.history import History
from winded.engine.language.verbs import VERBS
from winded.engine.refusal import Refusal, quoted
from winded.engine.rules.effects import INJURIES
from winded.engine.rules.models import MODELS
from winded.engine.rules.models.reserve_pool import SIZES
from winded.engine.rules.options import OPTIONS
from winded.engine.rules.zero import ZERO_RULES
from winded.engine.sheet import ABILITIES, attacks, hit_dice


def check(history: History, entry: Entry) -> None:
    """Refuse an entry that could not be played next."""
    history.check(entry)
    if isinstance(entry, Action):
        check_actions([entry])
        state, events = history.state, entry.events
    elif isinstance(entry, Correction):
        new = [action.number for action in entry.actions]
        old = [action.number for action in history.actions[-len(new) :]]
        _need(new == old, "A correction holds an action in force and each one after it.")
        check_actions(entry.actions)
        state = history.state_at(len(history.actions) - len(entry.actions))
        events = tuple(event for action in entry.actions for event in action.events)
    else:
        return
    try:
        replay(state, events)
    except KeyError as error:
        raise Refusal(f"It names {quoted(error.args[0])}, who is not on the table.") from None


def check_actions(actions: Sequence[Action]) -> None:
    """All that can be told without replaying them."""
    _need(all(action.commands for action in actions), "An action has at least one command.")
    for verb in {command.verb for action in actions for command in action.commands}:
        _known("verb", verb, VERBS)
    for event in [each for action in actions for each in action.events if type(each) in _CHECKS]:
        _CHECKS[type(event)](event)


def _need(holds: bool, rule: str) -> None:
    if not holds:
        raise Refusal(rule)


def _known(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise Refusal(f"This Winded knows no {what} {quoted(name)}.")


def _sheet(event: e.Joined | e.Revised) -> None:
    sheet = event.sheet
    _need(bool(sheet.name and sheet.side), "A sheet has a name and a side.")
    _need(len(sheet.abilities) == len(ABILITIES), "A sheet has six abilities.")
    _need((sheet.level or 0) >= 0, "A level cannot be negative.")
    _known("size", sheet.size, SIZES)
    if sheet.rules:
        _known("model", sheet.rules, MODELS)
    if sheet.zero:
        _known("zero rule", sheet.zero, ZERO_RULES)
    hit_dice(sheet.hd)
    attacks(sheet.weapon)
    attacks(sheet.missile or sheet.weapon)


def _rules(event: e.RulesSet) -> None:
    _known("model", event.model, MODELS)
    for name, value in event.options.items():
        _known("option", name, OPTIONS)
        if "N" in OPTIONS[name].choices and value not in ("", *OPTIONS[name].choices[:-1]):
            _need(value.isascii() and value.isdigit(), f"{name}= takes a number.")
            _need(limits.number(value) > 0, f"{name}= is at least 1.")
        elif value:
            _known(f"choice for {name}=,", value, OPTIONS[name].choices)


def _reckoned(event: e.Reckoned) -> None:
    _known("model", event.model, MODELS)
    _need(event.max_hp > 0, "A maximum is at least 1.")
    _need((event.max_reserves or 0) >= 0, "Reserves cannot be negative.")


def _place(event: e.InitiativeSet | e.TurnBegan) -> None:
    _need(event.at >= 0, "A place in the order cannot be negative.")
    if isinstance(event, e.InitiativeSet):
        _need(all(place.members for place in event.order), "A place in the order cannot be empty.")


_CHECKS: dict[type, Callable[[Any], None]] = {
    e.Joined: _sheet,
    e.Revised: _sheet,
    e.RulesSet: _rules,
    e.Reckoned: _reckoned,
    e.InitiativeSet: _place,
    e.TurnBegan: _place,
    e.Injured: lambda event: _known("injury", event.injury.kind, INJURIES),
    e.Fell: lambda event: _need(event.status != "up", "One who falls is not up."),
}
