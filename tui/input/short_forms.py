"""The few-key forms, such as `7c` and `ac`, as the commands that they stand for."""

import re

from winded.engine.history import corrections
from winded.engine.history.history import History
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Incomplete, Refusal
from winded.engine.rules.lookups import turn_order
from winded.engine.wording import quoted
from winded.tui.input.selection import Selection, as_who

_FORM = re.compile(r"(?P<verb>[aAhpF+]?)(?P<amount>[\ddx%+-]*)(?P<tags>[a-zA-Z]*)", re.ASCII)
_VERBS_WITH_AMOUNT = {"+": "cure", "h": "heal", "p": "spend"}


def expand(text: str, history: History, selection: Selection) -> str:
    """The whole command for a short form: a key for the verb, an amount, and rows' tags."""
    form = _FORM.fullmatch(text)
    if form is None or (form["amount"] and form["verb"] in ("a", "A", "F")):
        raise Refusal(f"{quoted(text)} is not a short form. Try 7c or ac, or Esc and : for more.")
    verb, amount, state = form["verb"], form["amount"], history.state
    if verb == "F":
        return _retarget(history, selection, form["tags"])
    tagged, chosen = _tagged(state, form["tags"]), selection.chosen(state)
    if verb in ("a", "A"):
        if not tagged:
            raise Incomplete(f"{as_who(chosen)} attacks: type the target's tag.")
        attack = f"attack {as_who(chosen)} {as_who(tagged)}"
        return f"{attack} ranged" if verb == "A" else attack
    amount_is_missing = not amount and verb != "+"  # A cure with no amount is rolled.
    if amount_is_missing or amount.endswith(("d", "x", "+", "-")):
        raise Incomplete("Type the amount, then any tags.")
    targets = tagged or chosen
    if verb:
        return f"{_VERBS_WITH_AMOUNT[verb]} {as_who(targets)} {amount}".strip()
    return _damage(state, selection, targets, amount)


def expand_with_rest(form: str, rest: str, history: History, selection: Selection) -> str | None:
    """The command for a short form followed by a space and bare rolls (`ag 14 5`) or tags (`3 g`).

    None if `rest`, the text after the space, is anything else.
    """
    words = rest.split()
    is_attack = form[0] in "aA"
    if is_attack and len(words) in (1, 2) and all(word.isdigit() for word in words):
        rolls = [f"{name}={word}" for name, word in zip(("hit", "dmg"), words, strict=False)]
        return " ".join([expand(form, history, selection), *rolls])
    tags = {combatant.tag for combatant in history.state.combatants.values()}
    ends_in_letter = form[-1].isalpha()
    if len(words) == 1 and tags.issuperset(words[0].lower()) and not ends_in_letter:
        return expand(form + words[0], history, selection)
    return None


def _damage(state: State, selection: Selection, targets: list[Combatant], amount: str) -> str:
    """The selected combatant deals it, if it is their turn and every target is on another side."""
    command = f"damage {as_who(targets)} {amount}"
    for dealer in turn_order.acting(state):
        if dealer.id == selection.row and all(
            target.sheet.side != dealer.sheet.side for target in targets
        ):
            return f"{command} by={as_who([dealer])}"
    return command


def _tagged(state: State, tags: str) -> list[Combatant]:
    rows = {combatant.tag: combatant for combatant in state.combatants.values()}
    for tag in tags.lower():
        if tag not in rows:
            raise Refusal(f"No row is tagged {tag}.")
    return [rows[tag] for tag in dict.fromkeys(tags.lower())]


def _retarget(history: History, selection: Selection, tags: str) -> str:
    number = selection.action_to_correct(history)
    action = history.actions[corrections.numbered(history, number)]
    roles = [role for role in ("target", "at", "who") if role in action.commands[0].who]
    if not roles:
        raise Refusal(f"Action {number} has no target. `f` edits the whole of it.")
    if not tags:
        raise Incomplete(f"Action {number} ({action.text}): type the right target's tag.")
    targets = as_who(_tagged(history.state, tags))
    return f"fix {number} {roles[0]}={targets}"
