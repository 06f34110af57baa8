"""Filling a phrase in, so that it is good English for "you", "it" and a name alike."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct

from winded.engine.refusal import Refusal
from winded.engine.wording import did_you_mean, quoted

ROLES = ("victim", "attacker", "weapon")
_PLACEHOLDERS = (*ROLES, "victim's", "attacker's")
# As a subject, an object and an owner.
_PRONOUNS = {
    "you": ("you", "you", "your"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
}
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "aches": "ache", "focuses": "focus"}
_UNCHANGING = ("can", "cannot", "could", "will", "would", "must", "may", "might", "had", "did")


class Noun(Struct, frozen=True):
    """Someone or something, as a sentence calls it."""

    name: str
    pronoun: Literal["you", "it", "they"] = "it"
    plural: bool = False
    proper: bool = False  # its first letter stays as it was typed
    shot: str = ""  # of a bow or the like: "an arrow"

    @property
    def owning(self) -> str:
        return self.name + ("'" if self.plural and self.name.endswith("s") else "'s")


YOU = Noun("you", "you", plural=True)
SOMETHING = Noun("something")


class Slot(Struct, frozen=True):
    role: str  # or "and", for another verb of the last subject
    owns: bool = False
    verb: str = ""  # as it goes with "it"


@cache
def parts(phrase: str) -> tuple[str | Slot, ...]:
    """A phrase as plain text and placeholders. Raises a Refusal if one cannot be read."""
    found: list[str | Slot] = []
    for at, piece in enumerate(re.split(r"\{([^{}]*)\}", phrase)):
        if at % 2:
            slot = _slot(piece)
            if slot.role == "and" and not any(isinstance(s, Slot) and s.verb for s in found):
                raise Refusal(f"{quoted(f'{{{piece}}}')} must follow the like of {{victim sways}}.")
            found.append(slot)
        elif "{" in piece or "}" in piece:
            raise Refusal("A { or } has no partner.")
        elif piece:
            found.append(piece)
    return tuple(found)


def _slot(text: str) -> Slot:
    head, _, verb = " ".join(text.casefold().replace("’", "'").split()).partition(" ")
    if not (head in (*ROLES, "and") if verb else head in _PLACEHOLDERS):
        hint = did_you_mean(f"{{{head}}}", (f"{{{each}}}" for each in _PLACEHOLDERS))
        usual = " Try {victim}, {victim's}, {attacker} or {weapon}."
        raise Refusal(f"There is no placeholder {quoted(f'{{{text}}}')}.{hint or usual}")
    if verb and not (verb.isalpha() and (verb.endswith("s") or verb in _UNCHANGING)):
        raise Refusal(
            f"Write {quoted(verb)} as a single verb that goes with “it”, as “reels” does."
        )
    return Slot(head.removesuffix("'s"), head.endswith("'s"), verb)


def roles_in(phrase: str) -> set[str]:
    return {part.role for part in parts(phrase) if isinstance(part, Slot)} - {"and"}


def plural_verb(verb: str) -> str:
    """From the form that goes with "it" to the one that goes with "you"."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return verb.removesuffix("ies") + "y"
    hissing = verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes"))
    return verb.removesuffix("es" if hissing else "s")


class LineWriter:
    """One line being written. Whoever has been named in it becomes a pronoun."""

    def __init__(self, victim: Noun, attacker: Noun | None, weapon: Noun | None) -> None:
        self.cast = {"victim": victim, "attacker": attacker, "weapon": weapon}
        self.text = ""
        self._named: set[str] = set()
        self._opener = ""  # who began this sentence
        self._plural = False  # the last subject

    def add(self, phrase: str) -> None:
        if self.text:
            self.text += " "
        for part in parts(phrase):
            opening = not self.text or self.text.endswith((". ", "! ", "? "))
            if opening:
                self._new_sentence(part.role if isinstance(part, Slot) else "")
            words, proper = (part, False) if isinstance(part, str) else self._fill(part)
            self.text += words[0].upper() + words[1:] if opening and not proper else words

    def _new_sentence(self, opener: str) -> None:
        """It may open with a pronoun for whoever opened the last, or for the only "it" about."""
        its = [role for role in ROLES[:2] if (noun := self.cast[role]) and noun.pronoun == "it"]
        clear = opener == self._opener or its == [opener]
        self._named &= {opener} if clear else set()
        self._opener = opener

    def _fill(self, slot: Slot) -> tuple[str, bool]:
        if slot.role == "and":
            words, proper, plural = "and", False, self._plural
        else:
            words, proper, plural = self._weapon() if slot.role == "weapon" else self._who(slot)
        if slot.verb:
            self._plural = plural
            words += " " + (plural_verb(slot.verb) if plural else slot.verb)
        return words, proper

    def _who(self, slot: Slot) -> tuple[str, bool, bool]:
        noun = self.cast[slot.role]
        assert noun
        if noun.pronoun == "you" or slot.role in self._named:
            case = 2 if slot.owns else 0 if slot.verb else 1
            return _PRONOUNS[noun.pronoun][case], False, noun.pronoun != "it"
        self._named.add(slot.role)
        return noun.owning if slot.owns else noun.name, noun.proper, noun.plural

    def _weapon(self) -> tuple[str, bool, bool]:
        weapon, attacker = self.cast["weapon"], self.cast["attacker"]
        assert weapon
        owner, proper = "the", False
        if attacker and "attacker" not in self._named:
            self._named.add("attacker")
            if attacker is SOMETHING:
                return attacker.name, False, False
            owner, proper = attacker.owning, attacker.proper
        elif attacker:
            owner = _PRONOUNS[attacker.pronoun][2]
        if weapon.shot:
            return f"{weapon.shot} from {owner} {weapon.name}", False, False
        return f"{owner} {weapon.name}", proper, weapon.plural
