"""Finding the words of a name in the lists of words.toml, whether singular or plural."""

import re
from collections.abc import Mapping

# From a word, as `squeezed` gives it, to its kind: the name of its list in words.toml.
Words = Mapping[str, str]

_PLURALS = {
    "tooth": "teeth", "hoof": "hooves", "foot": "feet", "wolf": "wolves", "elf": "elves",
    "werewolf": "werewolves", "dwarf": "dwarves", "thief": "thieves", "cyclops": "cyclopes",
    "man": "men", "woman": "women", "henchman": "henchmen", "lizardman": "lizardmen",
    "man-at-arms": "men-at-arms", "mouse": "mice",
}  # fmt: skip
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()}


def squeezed(name: str) -> str:
    """Only the letters, in lower case: "Morning star" and "morning-star" are "morningstar"."""
    return "".join(split(name))


def split(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())


def kinds_in(name: str, words: Words) -> list[str]:
    """The kind of each word in a name, or "" for one that is not known.

    A word is tried joined to those before it, longest first, so "morning star" is one weapon.
    """
    parts = split(name)
    kinds = []
    for end in range(1, len(parts) + 1):
        kind = ""
        for start in range(end):
            kind = _kind_of("".join(parts[start:end]), words)
            if kind:
                break
        kinds.append(kind)
    return kinds


def last_kind_in(name: str, words: Words) -> str:
    """The kind of the last word that is known, or ""."""
    return next(filter(None, reversed(kinds_in(name, words))), "")


def _kind_of(word: str, words: Words) -> str:
    """The kind of a word, which may be a plural; or "" if it is not known."""
    for form in (word, _SINGULARS.get(word, word.removesuffix("s")), word.removesuffix("es")):
        if form in words:
            return words[form]
    return ""


def is_plural(name: str, words: Words) -> bool:
    parts = split(name)
    # The lists hold singulars, even those that end in s.
    if not parts or parts[-1] in words or squeezed(name) in words:
        return False
    # "Claws" is a plural, but "cutlass", "mantis" and "octopus" are not.
    return parts[-1] in _SINGULARS or bool(re.search(r"[^siu]s$", parts[-1]))


def plural_of(name: str) -> str:
    """Of a name in lower case. One that is a plural already stays as it is."""
    start, space, last = name.rpartition(" ")
    if last in _PLURALS:
        return start + space + _PLURALS[last]
    if last in _SINGULARS or re.search(r"(folk|fish|dead|[^siu]s)$", last):
        return name
    if re.search(r"(s|x|ch|sh)$", last):
        return f"{name}es"
    if re.search(r"[^aeiou]y$", last):
        return f"{name[:-1]}ies"
    return f"{name}s"
