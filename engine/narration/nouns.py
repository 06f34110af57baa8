"""What to call a combatant, several of them, or a weapon, aloud and so with no number."""

import re
from collections.abc import Sequence
from functools import lru_cache

from winded.engine.model.events import Manner
from winded.engine.model.sheet import Sheet
from winded.engine.narration.grammar import Noun
from winded.engine.narration.words import Words, is_plural, kinds_in, last_kind_in, plural_of, split
from winded.engine.wording import listed

WEAPONS = ("blade", "blunt", "point", "missile", "bite", "claw", "fire", "spell")
# What is shot from the weapons in each list of words.
SHOTS = {"bow": "an arrow", "crossbow": "a bolt", "sling": "a stone", "gun": "a shot"}
# What comes out in a breath of each element.
BREATHS = {
    "fire": Noun("flames", plural=True),
    "cold": Noun("frost"),
    "lightning": Noun("lightning"),
    "acid": Noun("acid"),
    "gas": Noun("gas"),
}
# Stat blocks name the deed, where a storyteller names what does it.
_NATURAL_WEAPONS = {"bite": "jaws", "claw": "claws", "talon": "talons", "gore": "horns"}
_MOST_NAMED = 5

# Only letters, with single spaces or hyphens between them.
_PLAIN_WORDS = re.compile(r"[^\W\d]+([ -][^\W\d]+)*")
_NUMBERS = re.compile(r"\([^()]*\d[^()]*\)|[#-]?\d\w*")


def _without_numbers(name: str) -> str:
    return " ".join(_NUMBERS.sub(" ", name).split()) or "Creature"


def sort_of(sheet: Sheet) -> str:
    """The sort of which it is one: "kobold" for Kobold 14. It is "" for one with no number."""
    return "" if sheet.kind == "pc" else _sort_in(sheet.name)


@lru_cache(maxsize=4096)  # Each action asks it of everyone on the table.
def _sort_in(name: str) -> str:
    if not _NUMBERS.search(name):
        return ""
    return re.sub(r"^(the|an?) ", "", _without_numbers(name).lower())


def creature(sheet: Sheet, words: Words, article: str = "the", sort: str = "") -> Noun:
    """`article` is for one of a sort: "the", "a" or "another". Its name may not show its `sort`."""
    if sheet.kind == "pc":  # No sheet gives a sex, so a person is "they".
        return Noun(sheet.name, "they", proper=True)
    sort = sort or sort_of(sheet)
    name = sort or sheet.name
    kind = (kinds_in(name, words) or [""])[-1]
    # "Goblin" is "the goblin", but "Snaga", "Snaga the Goblin" and "Snaga's Wolf" are names.
    if not sort and (not kind or not _PLAIN_WORDS.fullmatch(name) or "the" in split(name)):
        short = name.partition(" the ")[0]
        return Noun(name, "they" if kind in ("people", "") else "it", proper=True, again=short)
    name, plural = name.lower(), is_plural(name, words)
    if plural or not sort:
        article = "the"
    elif article == "a" and re.match(r"(?!uni)[aeiou]", name):
        article = "an"
    is_they = kind == "people" or plural
    # "The giant spider" is "the spider" the second time, but a lizard man is no man.
    last_word = name.split()[-1]
    short = last_word if kind and words.get(last_word) == kind else name
    return Noun(f"{article} {name}", "they" if is_they else "it", plural, again=f"the {short}")


def several(sort: str, how_many: str = "the") -> Noun:
    """Such as "the kobolds" or "most of the kobolds"."""
    return Noun(f"{how_many} {plural_of(sort)}", "they", plural=True)


def together(group: Sequence[Noun]) -> Noun:
    if len(group) == 1:
        return group[0]
    names = [noun.name for noun in group]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = ["several more"]
    return Noun(listed(names), "they", plural=True, proper=group[0].proper, members=tuple(group))


def weapon(name: str, manner: Manner, words: Words) -> tuple[Noun | None, str]:
    """What a weapon is called, or None if it has no name; and its kind, or "" if it is unknown."""
    # The "+1" of a sword is a number, and perhaps a secret.
    name = " ".join(word for word in name.split() if not any(map(str.isnumeric, word)))
    name = re.sub(r"(?i)^(the|an?) ", "", name)
    name = _NATURAL_WEAPONS.get(name.casefold(), name)
    head = re.split(r"(?i) of |[(,]", name)[0]  # A "sword of fire" is a sword.
    kind = last_kind_in(head, words)
    if kind == "deed":  # A touch or a charge is told by its doer alone.
        name = kind = ""
    if manner == "spell" and kind == "spell" and head != name:  # What a "wand of cold" lets loose.
        return Noun("blast"), kind
    if manner == "spell" and kind not in ("fire", "spell"):
        # The name may be that of the weapon in the caster's hand. Only an unknown one is a spell's.
        return Noun(name if name and not kind else "spell"), "spell"
    if kind in SHOTS:
        return Noun(name, shot=SHOTS[kind]), "missile"
    if manner == "ranged" and not name:
        return Noun("shot"), "missile"
    if manner == "ranged" and kind not in ("fire", "spell"):
        kind = "missile"
    if not name:
        return None, kind
    return Noun(name, plural=is_plural(head, words)), kind
