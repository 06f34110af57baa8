"""The few-key forms, such as `7c` and `ac`, as the commands that they stand for."""

import re

from winded.engine.history import corrections
from winded.engine.history.history import History
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Incomplete, Refusal
from winded.engine.rules.lookups import turn_order
from winded.engine.wording import quoted
from winded.tui.input.selection import Selection, names

_FORM = re.compile(r"(?P<verb>[aAhpF+]?)(?P<amount>[\ddx%+-]*)(?P<tags>[a-zA-Z]*)", re.ASCII)
_GIVING = {"+": "cure", "h": "heal", "p": "spend"}


def expand(text: str, history: History, selection: Selection) -> str:
    form = _FORM.fullmatch(text)
    if form is None or (form["amount"] and form["verb"] in ("a", "A", "F")):
        raise Refusal(f"{quoted(text)} is not a short form. Try 7c or ac, or Esc and : for more.")
    verb, amount, state = form["verb"], form["amount"], history.state
    if verb == "F":
        return _retarget(history, selection, form["tags"])
    tagged, chosen = _tagged(state, form["tags"]), selection.chosen(state)
    if verb in ("a", "A"):
        if not tagged:
            raise Incomplete(f"{names(chosen)} attacks: type the target's tag.")
        return f"attack {names(chosen)} {names(tagged)}" + " ranged" * (verb == "A")
    if amount.endswith(("d", "x", "+", "-")) or not (amount or verb == "+"):
        raise Incomplete("Type the amount, then any tags.")
    targets = tagged or chosen
    if verb:
        return f"{_GIVING[verb]} {names(targets)} {amount}".strip()
    dealer = next(
        (combatant for combatant in turn_order.acting(state) if combatant.id == selection.row), None
    )
    opposed = dealer and all(combatant.sheet.side != dealer.sheet.side for combatant in targets)
    return f"damage {names(targets)} {amount}" + (
        f" by={names([dealer])}" if dealer and opposed else ""
    )


def go_on(form: str, rest: str, history: History, selection: Selection) -> str:
    """A short form and what came after its space, if that is short too: `3 g`, `ag 14 5`."""
    words = rest.split()
    if form[0] in "aA" and 0 < len(words) <= 2 and all(word.isdigit() for word in words):
        rolls = (f"{name}={word}" for name, word in zip(("hit", "dmg"), words, strict=False))
        return " ".join((expand(form, history, selection), *rolls))
    tags = {combatant.tag for combatant in history.state.combatants.values()}
    if len(words) == 1 and tags.issuperset(words[0].lower()) and not form[-1].isalpha():
        return expand(form + words[0], history, selection)
    return ""


def _tagged(state: State, tags: str) -> list[Combatant]:
    rows = {combatant.tag: combatant for combatant in state.combatants.values()}
    for tag in tags.lower():
        if tag not in rows:
            raise Refusal(f"No row is tagged {tag}.")
    return [rows[tag] for tag in dict.fromkeys(tags.lower())]


def _retarget(history: History, selection: Selection, tags: str) -> str:
    number = selection.action(history)
    action = history.actions[corrections.numbered(history, number)]
    roles = [role for role in ("target", "at", "who") if role in action.commands[0].who]
    if not roles:
        raise Refusal(f"Action {number} has no target. `f` edits the whole of it.")
    if not tags:
        raise Incomplete(f"Action {number} ({action.text}): type the right target's tag.")
    targets = names(_tagged(history.state, tags))
    return f"fix {number} {roles[0]}={targets}"
