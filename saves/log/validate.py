"""Whether an entry makes sense. A checksum shows only that a line is as it was written.

A log outlives any correction of the rules, and any new limit on what users may write. So the only
check is that what it holds has the shape that the rest of Winded counts on. `History` checks that
it follows from the past.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from winded.engine import limits
from winded.engine.dice.amount import amount
from winded.engine.language.verbs import VERBS
from winded.engine.model import events as e
from winded.engine.model.entries import Action, Correction, Entry
from winded.engine.model.sheet import ABILITIES, hit_dice
from winded.engine.refusal import Refusal
from winded.engine.rules.combat import weapons
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.reserve_pool import SIZES
from winded.engine.rules.options import OPTIONS
from winded.engine.rules.powers.house_rules import ZERO_RULES
from winded.engine.wording import quoted


def check(entries: Iterable[Entry]) -> None:
    """Refuse the first entry that makes no sense."""
    for entry in entries:
        if type(entry) is Action:
            if not entry.commands:
                raise Refusal("An action has at least one command.")
            for command in entry.commands:
                if command.verb not in VERBS:
                    raise _unknown("verb", command.verb)
            for event in entry.events:
                if type(event) in _CHECKS:
                    _CHECKS[type(event)](event)
        elif type(entry) is Correction:
            check(entry.actions)


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise Refusal(message)


def _require_known(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise _unknown(what, name)


def _unknown(what: str, name: str) -> Refusal:
    return Refusal(f"This Winded knows no {what} {quoted(name)}.")


def _check_sheet(event: e.Joined | e.Revised | e.Drained | e.Levelled | e.Wielded) -> None:
    sheet = event.sheet
    _require(bool(sheet.name and sheet.side), "A sheet has a name and a side.")
    _require(len(sheet.abilities) == len(ABILITIES), "A sheet has six abilities.")
    _require((sheet.level or 0) >= 0, "A level cannot be negative.")
    _require(1 <= (sheet.die or 1) <= limits.SIDES, "A hit die has sides, and not too many.")
    _require((sheet.half_shares or 0) >= 0, "A share cannot be negative.")
    _require_known("size", sheet.size, SIZES)
    if sheet.rules:
        _require_known("model", sheet.rules, MODELS)
    if sheet.zero:
        _require_known("zero rule", sheet.zero, ZERO_RULES)
    # Each of these refuses text that it cannot read.
    hit_dice(sheet.hd)
    weapons.carried(sheet)
    weapons.missiles(sheet)


def _check_condition(event: e.Marked) -> None:
    if event.condition.each_round:
        amount(event.condition.each_round)


def _check_rules(event: e.RulesSet) -> None:
    _require_known("model", event.model, MODELS)
    for name, value in event.options.items():
        _require_known("option", name, OPTIONS)
        if not value:
            continue
        choices = OPTIONS[name].choices
        # A last choice of "N" stands for any number.
        if "N" in choices and value not in choices[:-1]:
            _require(value.isascii() and value.isdigit(), f"{name}= takes a number.")
            _require(limits.number(value) > 0, f"{name}= is at least 1.")
        else:
            _require_known(f"choice for {name}=,", value, choices)


def _check_maximums(event: e.Reckoned) -> None:
    _require_known("model", event.model, MODELS)
    _require(event.max_hp > 0, "A maximum is at least 1.")
    _require((event.max_reserves or 0) >= 0, "Reserves cannot be negative.")


_CHECKS: dict[type, Callable[[Any], None]] = {
    e.Joined: _check_sheet,
    e.Revised: _check_sheet,
    e.Drained: _check_sheet,
    e.Levelled: _check_sheet,
    e.Wielded: _check_sheet,
    e.Marked: _check_condition,
    e.RulesSet: _check_rules,
    e.Reckoned: _check_maximums,
    e.AdventureOpened: lambda event: _require(1 <= event.sides <= limits.SIDES, "A die has sides."),
    e.Fell: lambda event: _require(event.status != "up", "One who falls is not up."),
}
