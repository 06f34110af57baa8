"""The singular of a monster's name, so that `add 4 wolves` finds the wolf."""

import re
from functools import lru_cache

# Plural endings, each with its singular. The longest that fits is used. An ending that maps to
# itself only looks like a plural.
_ENDINGS = {
    "cyclopes": "cyclops", "clops": "clops", "atops": "atops", "chaos": "chaos", "ceros": "ceros",
    "rhinoceroses": "rhinoceros", "mantises": "mantis", "mantis": "mantis", "octopi": "octopus",
    "pegasi": "pegasus", "fungi": "fungus", "cubi": "cubus", "homunculi": "homunculus",
    "djinn": "djinni", "efreet": "efreeti", "medusae": "medusa", "larvae": "larva",
    "children": "child", "mice": "mouse", "geese": "goose", "oxen": "ox", "teeth": "tooth",
    "feet": "foot", "specimen": "specimen", "omen": "omen", "women": "woman", "men": "man",
    "knives": "knife", "wives": "wife", "thieves": "thief", "hooves": "hoof", "staves": "staff",
    "dwarves": "dwarf", "lves": "lf", "zombies": "zombie", "xies": "xie", "brownies": "brownie",
    "faeries": "faerie", "genies": "genie", "kelpies": "kelpie", "selkies": "selkie",
    "valkyries": "valkyrie", "magpies": "magpie", "ies": "y", "heroes": "hero", "toes": "to",
    "sses": "ss", "shes": "sh", "ches": "ch", "axes": "axe", "xes": "x", "puses": "pus",
    "ruses": "rus", "ss": "ss", "us": "us", "s": "",
}  # fmt: skip
# Spelled backwards, so that one match from the end of a noun finds it.
_ENDING = re.compile("|".join(ending[::-1] for ending in sorted(_ENDINGS, key=len, reverse=True)))
# The noun is the last word, or the last before "of", a comma or a bracket.
_AFTER_NOUN = re.compile(r" (?:of|from|in|with) |,| ?\(", re.IGNORECASE)
_AFTER_JOINED_NOUN = re.compile("-at-|-o'-", re.IGNORECASE)


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    """`Barrow Hounds` is `Barrow Hound`, and `men-at-arms` is `man-at-arms`."""
    after = _AFTER_JOINED_NOUN.search(name) or _AFTER_NOUN.search(name)
    noun_end = after.start() if after else len(name)
    noun, rest = name[:noun_end], name[noun_end:]
    match = _ENDING.match(noun.lower()[::-1])
    if not match or len(noun) <= 2:
        return name
    plural_ending = match[0][::-1]
    stem, as_written = noun[: -len(plural_ending)], noun[-len(plural_ending) :]
    return stem + _in_the_case_of(as_written, _ENDINGS[plural_ending]) + rest


def _in_the_case_of(example: str, text: str) -> str:
    if example.isupper():
        return text.upper()
    if example.istitle():
        return text.title()
    return text
