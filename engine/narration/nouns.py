"""What to call a combatant or a weapon, and which phrases suit it, from its name."""

import re
from collections.abc import Mapping

from winded.engine.model.events import Manner
from winded.engine.model.sheet import Sheet
from winded.engine.narration.grammar import Noun

WEAPONS = ("blade", "blunt", "point", "missile", "bite", "claw", "fire", "spell")
# What is shot from the weapons in each list of words.
SHOTS = {"bow": "an arrow", "crossbow": "a bolt", "sling": "a stone", "gun": "a shot"}
CREATURES = ("people", "humanoid", "beast", "bloodless", "skeletal", "ghost")

# From a word, as `squeezed` gives it, to its kind: the name of its list in words.toml.
Words = Mapping[str, str]

# Only letters, with single spaces or hyphens between them.
_PLAIN_WORDS = re.compile(r"[^\W\d]+([ -][^\W\d]+)*")
_SINGULARS = {"teeth": "tooth", "hooves": "hoof", "feet": "foot", "wolves": "wolf", "men": "man"}


def squeezed(name: str) -> str:
    """Only the letters, in lower case: "Morning star" and "morning-star" are "morningstar"."""
    return "".join(_split(name))


def _split(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())


def _kinds(name: str, words: Words) -> list[str]:
    """The kind of each word in a name, or "" for one that is not known.

    A word is tried joined to those before it, longest first, so "morning star" is one weapon.
    """
    split = _split(name)
    kinds = []
    for end in range(1, len(split) + 1):
        kind = ""
        for start in range(end):
            kind = _kind_of("".join(split[start:end]), words)
            if kind:
                break
        kinds.append(kind)
    return kinds


def _kind_of(word: str, words: Words) -> str:
    """The kind of a word, which may be a plural; or "" if it is not known."""
    for form in (word, _SINGULARS.get(word, word.removesuffix("s")), word.removesuffix("es")):
        if form in words:
            return words[form]
    return ""


def _is_plural(name: str, words: Words) -> bool:
    split = _split(name)
    if not split or split[-1] in words:  # The lists hold singulars, even those that end in s.
        return False
    # "Claws" is a plural, but "cutlass", "mantis" and "octopus" are not.
    return split[-1] in _SINGULARS or bool(re.search(r"[^siu]s$", split[-1]))


def creature(sheet: Sheet, words: Words) -> tuple[Noun, set[str]]:
    """What a combatant is called, and the phrase book's tags for its body."""
    name = sheet.name
    # A PC's name says nothing of its body: one called Ghost is still flesh and blood.
    kinds = [] if sheet.kind == "pc" else _kinds(name, words)
    kind = kinds[-1] if kinds else ""
    tags = _body_tags(sheet, kinds)
    # An unknown name with no number may be a person's own. No sheet gives a sex, so it is "they".
    numbered = name[-1:].isdigit()
    is_person = sheet.kind == "pc" or kind == "people" or (not kind and not numbered)
    # "Goblin" is "the Goblin", but "Goblin 2", "Snaga the Goblin" and "Snaga's Wolf" are names.
    if not kind or not _PLAIN_WORDS.fullmatch(name) or "the" in _split(name):
        return Noun(name, "they" if is_person else "it", proper=True), tags
    plural = _is_plural(name, words)
    return Noun(f"the {name}", "they" if is_person or plural else "it", plural), tags


def _body_tags(sheet: Sheet, kinds: list[str]) -> set[str]:
    if sheet.incorporeal or "ghost" in kinds:
        return {"ghost"}
    if "skeletal" in kinds:
        return {"solid", "bloodless", "skeletal"}
    if sheet.undead or sheet.bloodless or "bloodless" in kinds:
        return {"solid", "bloodless"}
    if sheet.kind == "pc":
        return {"solid", "living", "person", "pc"}
    if kinds and kinds[-1] in ("people", "humanoid"):
        return {"solid", "living", "person"}
    return {"solid", "living"}


def weapon(name: str, manner: Manner, words: Words) -> tuple[Noun | None, str]:
    """What a weapon is called, or None if it has no name; and its kind, or "" if it is unknown."""
    # The "+1" of a sword is a number, and perhaps a secret.
    name = " ".join(word for word in name.split() if not any(map(str.isnumeric, word)))
    name = re.sub(r"(?i)^(the|an?) ", "", name)
    head = re.split(r"(?i) of |[(,]", name)[0]  # A "sword of fire" is a sword.
    known = [kind for kind in _kinds(head, words) if kind]
    kind = known[-1] if known else ""
    if manner == "spell" and kind not in ("fire", "spell"):
        # The name may be that of the weapon in the caster's hand. Only an unknown one is a spell's.
        return Noun(name if name and not kind else "spell"), "spell"
    if kind in SHOTS:
        return Noun(name, shot=SHOTS[kind]), "missile"
    if manner == "ranged" and not name:
        return Noun("shot"), "missile"
    if manner == "ranged" and kind not in ("", "fire", "spell"):
        kind = "missile"
    if not name:
        return None, kind
    return Noun(name, plural=_is_plural(head, words)), kind
