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

# From a word, as `squeezed` gives it, to the list that it is in.
Words = Mapping[str, str]

_SINGULARS = {"teeth": "tooth", "hooves": "hoof", "feet": "foot", "wolves": "wolf", "men": "man"}


def squeezed(name: str) -> str:
    """So that "Morning star" and "morning-star" are both "morningstar"."""
    return "".join(_split(name))


def _split(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())


def _lists(name: str, words: Words) -> list[str]:
    """For each word of the name, the list of the longest known run that ends with it, or ""."""
    split = _split(name)
    return [
        next(filter(None, (_list_of("".join(split[at:end]), words) for at in range(end))), "")
        for end in range(1, len(split) + 1)
    ]


def _list_of(word: str, words: Words) -> str:
    forms = (word, _SINGULARS.get(word, word.removesuffix("s")), word.removesuffix("es"))
    return next((words[form] for form in forms if form in words), "")


def _is_plural(name: str, words: Words) -> bool:
    last = "".join(_split(name)[-1:])
    return last not in words and (last in _SINGULARS or bool(re.search(r"[^siu]s$", last)))


def creature(sheet: Sheet, words: Words) -> tuple[Noun, set[str]]:
    """How it is called, and the tags of its body. A PC called Ghost is still flesh and blood."""
    name, pc = sheet.name, sheet.kind == "pc"
    lists = [] if pc else _lists(name, words)
    sort = lists[-1] if lists else ""
    if sheet.incorporeal or "ghost" in lists:
        tags = {"ghost"}
    elif sheet.undead or sheet.bloodless or {"bloodless", "skeletal"} & set(lists):
        tags = {"solid", "bloodless"} | ({"skeletal"} & set(lists))
    else:
        tags = {"solid", "living"}
        tags |= {"person", "pc"} if pc else {"person"} if sort in ("people", "humanoid") else set()
    numbered = name[-1:].isdigit()
    # Any name that we do not know may be somebody's own, and nobody's sex is on the sheet.
    someone = pc or sort == "people" or not (sort or numbered)
    # "Goblin" is "the Goblin", but "Goblin 2", "Snaga the Goblin" and "Snaga's Wolf" are names.
    if not sort or not re.fullmatch(r"[^\W\d]+([ -][^\W\d]+)*", name) or "the" in _split(name):
        return Noun(name, "they" if someone else "it", proper=True), tags
    plural = _is_plural(name, words)
    return Noun(f"the {name}", "they" if someone or plural else "it", plural), tags


def weapon(name: str, manner: Manner, words: Words) -> tuple[Noun | None, str]:
    """How it is called, if it has a name, and its kind, if we know it."""
    # The "+1" of a sword is a number, and perhaps a secret.
    name = " ".join(word for word in name.split() if not any(map(str.isnumeric, word)))
    name = re.sub(r"(?i)^(the|an?) ", "", name)
    head = re.split(r"(?i) of |[(,]", name)[0]
    kind = next(filter(None, reversed(_lists(head, words))), "")
    if manner == "spell" and kind not in ("fire", "spell"):
        # An attack by spell comes with the name of whatever is in the caster's hand.
        return Noun(name if name and not kind else "spell"), "spell"
    if kind in SHOTS:
        return Noun(name, shot=SHOTS[kind]), "missile"
    if manner == "ranged" and not name:
        return Noun("shot"), "missile"
    if manner == "ranged" and kind not in ("", "fire", "spell"):
        kind = "missile"
    return (Noun(name, plural=_is_plural(head, words)) if name else None), kind
