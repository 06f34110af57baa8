"""WHO: from what was typed to combatants."""

import re
from fnmatch import fnmatchcase

from msgspec import Struct

from winded.engine.language.words import Word
from winded.engine.model.sheet import FOES, PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Refusal
from winded.engine.wording import did_you_mean, listed, quoted

_NUMBERED = re.compile(r"(.*?) ?(\d+)", re.ASCII)


class Chosen(Struct, frozen=True):
    ids: tuple[Id, ...]
    swept: tuple[Id, ...]  # those of them that only a side or pattern matched


def by_name(state: State) -> dict[str, Combatant]:
    return {combatant.name.casefold(): combatant for combatant in state.combatants.values()}


def resolve(state: State, word: Word) -> Chosen:
    names = by_name(state)
    outright: dict[Id, bool] = {}
    for part in dict.fromkeys([word.text] if word.text.casefold() in names else word.parts):
        found, group = _match(names, part)
        for combatant in found:
            outright[combatant.id] = outright.get(combatant.id, False) or not group
    return Chosen(tuple(outright), tuple(who for who, named in outright.items() if not named))


def _match(names: dict[str, Combatant], typed: str) -> tuple[list[Combatant], bool]:
    """Whom one part means, and whether it is a side or pattern."""
    text, everyone = typed.casefold(), names.values()
    if text in names:
        return [names[text]], False
    if not text:
        raise Refusal("A name is missing. Join names with commas, as in Brand,Mira.")
    if tagged := [combatant for combatant in everyone if combatant.tag == text]:
        return tagged, False
    if side := [combatant for combatant in everyone if combatant.sheet.side == text]:
        return side, True
    if text in (PARTY, FOES):
        raise Refusal(f"Nobody is on the side {text}. Add some with `pc` or `add`.")
    if "*" in text:
        pattern = re.sub(r"([\[?])", r"[\1]", text)
        if matched := [
            combatant for name, combatant in names.items() if fnmatchcase(name, pattern)
        ]:
            return matched, True
    found = _short_form(names, text) or _starting(names, text)
    if len({combatant.id for combatant in found}) > 1:
        raise Refusal(
            f"{quoted(typed)} could be {listed((combatant.name for combatant in found), 'or')}."
        )
    if not found:
        known = [combatant.name for combatant in everyone]
        hint = did_you_mean(text, known) or f" On the table: {listed(known) or 'nobody'}."
        raise Refusal(f"Nobody is called {quoted(typed)}.{hint}")
    return found, False


def _short_form(names: dict[str, Combatant], text: str) -> list[Combatant]:
    """`gob2` for "Goblin 2". A lone "Goblin" is the first of its name."""
    typed = _NUMBERED.fullmatch(text) if len(text) < 100 else None
    if not typed or not typed[1]:
        return []
    numbered, bare = {}, {}
    for name, combatant in names.items():
        own = _NUMBERED.fullmatch(name)
        if own and own[2] == typed[2]:
            numbered[own[1]] = combatant
        elif not own and typed[2] == "1":
            bare[name] = combatant
    if typed[1] in numbered:
        return [numbered[typed[1]]]
    return _starting(numbered, typed[1]) or _starting(bare, typed[1])


def _starting(names: dict[str, Combatant], text: str) -> list[Combatant]:
    """By the start of the name or, failing that, of a later word in it."""
    if text[-1].isdigit():  # "Goblin 1" is never short for "Goblin 12".
        return []
    joined = text.replace(" ", "")
    first = [
        combatant for name, combatant in names.items() if name.replace(" ", "").startswith(joined)
    ]
    return first or [
        combatant for name, combatant in names.items() if len(text) > 1 and f" {text}" in name
    ]
