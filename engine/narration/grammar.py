"""Filling a phrase in, so that it is good English for "you", "it" and a name alike."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct

from winded.engine.refusal import Refusal
from winded.engine.wording import did_you_mean, quoted

ROLES = ("victim", "attacker", "weapon")
_PLACEHOLDERS = (*ROLES, "victim's", "attacker's")
_AS_OBJECT = {"you": "you", "it": "it", "they": "them"}
_POSSESSIVE = {"you": "your", "it": "its", "they": "their"}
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
    def possessive(self) -> str:
        if self.plural and self.name.endswith("s"):
            return f"{self.name}'"
        return f"{self.name}'s"


YOU = Noun("you", "you", plural=True)
SOMETHING = Noun("something")


class Slot(Struct, frozen=True):
    """A placeholder in a phrase: `{victim}`, `{victim's}` or, with a verb, `{victim reels}`."""

    role: str  # or "and", for another verb of the last subject
    owns: bool = False
    verb: str = ""  # as it goes with "it"


@cache
def parts(phrase: str) -> tuple[str | Slot, ...]:
    """A phrase as plain text and placeholders. Raises a Refusal if one cannot be read."""
    found: list[str | Slot] = []
    for at, piece in enumerate(re.split(r"\{([^{}]*)\}", phrase)):
        if at % 2 == 1:  # `re.split` puts what was between braces at the odd places.
            slot = _slot(piece)
            has_subject = any(isinstance(part, Slot) and part.verb for part in found)
            if slot.role == "and" and not has_subject:
                raise Refusal(f"{quoted(f'{{{piece}}}')} must follow the like of {{victim sways}}.")
            found.append(slot)
        elif "{" in piece or "}" in piece:
            raise Refusal("A { or } has no partner.")
        elif piece:
            found.append(piece)
    return tuple(found)


def _slot(text: str) -> Slot:
    head, _, verb = " ".join(text.casefold().replace("’", "'").split()).partition(" ")
    allowed = (*ROLES, "and") if verb else _PLACEHOLDERS
    if head not in allowed:
        hint = did_you_mean(f"{{{head}}}", (f"{{{each}}}" for each in _PLACEHOLDERS))
        usual = " Try {victim}, {victim's}, {attacker} or {weapon}."
        raise Refusal(f"There is no placeholder {quoted(f'{{{text}}}')}.{hint or usual}")
    if verb and not (verb.isalpha() and (verb.endswith("s") or verb in _UNCHANGING)):
        raise Refusal(
            f"Write {quoted(verb)} as a single verb that goes with “it”, as “reels” does."
        )
    return Slot(role=head.removesuffix("'s"), owns=head.endswith("'s"), verb=verb)


def roles_in(phrase: str) -> set[str]:
    return {part.role for part in parts(phrase) if isinstance(part, Slot)} - {"and"}


def plural_verb(verb: str) -> str:
    """From the form that goes with "it" to the one that goes with "you"."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return verb.removesuffix("ies") + "y"
    if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")):
        return verb.removesuffix("es")
    return verb.removesuffix("s")


class LineWriter:
    """One line being written. Whoever has been named in it becomes a pronoun."""

    def __init__(self, victim: Noun, attacker: Noun | None, weapon: Noun | None) -> None:
        self.nouns = {"victim": victim, "attacker": attacker, "weapon": weapon}
        self.text = ""
        self._named: set[str] = set()  # the roles that a pronoun can now stand for
        self._opener = ""  # the role that began this sentence
        self._subject_is_plural = False

    def add(self, phrase: str) -> None:
        if self.text:
            self.text += " "
        for part in parts(phrase):
            starts_sentence = not self.text or self.text.endswith((". ", "! ", "? "))
            if starts_sentence:
                self._new_sentence(part.role if isinstance(part, Slot) else "")
            if isinstance(part, Slot):
                words, proper = self._fill(part)
            else:
                words, proper = part, False
            if starts_sentence and not proper:
                words = words[0].upper() + words[1:]
            self.text += words

    def _new_sentence(self, opener: str) -> None:
        """Have everyone named afresh, except an opener whose pronoun could mean nobody else.

        That is one who also opened the last sentence, or the only one who is called "it".
        """
        called_it = [
            role
            for role in ("victim", "attacker")
            if (noun := self.nouns[role]) and noun.pronoun == "it"
        ]
        if opener == self._opener or called_it == [opener]:
            self._named &= {opener}
        else:
            self._named.clear()
        self._opener = opener

    def _fill(self, slot: Slot) -> tuple[str, bool]:
        """The words for a placeholder, and whether they start with a proper name."""
        if slot.role == "and":
            noun = Noun("and", plural=self._subject_is_plural)
        elif slot.role == "weapon":
            noun = self._weapon()
        else:
            noun = self._creature(slot)
        if not slot.verb:
            return noun.name, noun.proper
        self._subject_is_plural = noun.plural
        verb = plural_verb(slot.verb) if noun.plural else slot.verb
        return f"{noun.name} {verb}", noun.proper

    def _creature(self, slot: Slot) -> Noun:
        """What to call the victim or attacker here: by name at first, and then by a pronoun."""
        noun = self.nouns[slot.role]
        assert noun
        if noun.pronoun != "you" and slot.role not in self._named:
            self._named.add(slot.role)
            name = noun.possessive if slot.owns else noun.name
            return Noun(name, plural=noun.plural, proper=noun.proper)
        if slot.owns:
            pronoun = _POSSESSIVE[noun.pronoun]
        elif slot.verb:
            pronoun = noun.pronoun
        else:
            pronoun = _AS_OBJECT[noun.pronoun]
        return Noun(pronoun, plural=noun.pronoun != "it")

    def _weapon(self) -> Noun:
        """What to call the weapon here: "Brand's sword", "an arrow from its bow"."""
        weapon, attacker = self.nouns["weapon"], self.nouns["attacker"]
        assert weapon
        if attacker is None:
            owner, proper = "the", False
        elif "attacker" in self._named:
            owner, proper = _POSSESSIVE[attacker.pronoun], False
        else:
            self._named.add("attacker")
            if attacker is SOMETHING:  # An unseen attacker's weapon is unseen too.
                return SOMETHING
            owner, proper = attacker.possessive, attacker.proper
        if weapon.shot:
            return Noun(f"{weapon.shot} from {owner} {weapon.name}")
        return Noun(f"{owner} {weapon.name}", plural=weapon.plural, proper=proper)
