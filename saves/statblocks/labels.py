"""The labels of a stat block's fields, and telling a label from the same word in a sentence."""

import re
from functools import lru_cache

from msgspec import Struct

from winded.engine import limits
from winded.engine.refusal import Refusal

MONSTERS = 2_000  # in one text
LINES = 300_000
REACH = 2_000  # how many characters from its label a value, or a name, is looked for
_FIELDS = 50_000
_CLOSELY = 2_000_000  # characters, in all, that are near enough to a block to be read closely
_STRIDE = 500

_FIGURE = r"[-+\[(]?\s?\d"
_DICE = r"\(?(?:\d|d\d|by\s|as\s|none|nil|special)"
# For each key, its labels, and how its value starts when no colon vouches for the label.
_KEYS = {
    "xp": (r"(?:cl|(?:challenge )?level) ?/ ?x\.?p\.?(?: value)?", r"\w+ ?/ ?\d"),
    "xp_": (r"x\.?p\.?(?: value|v)?|exp|experience(?: points| value)?", r"\d"),
    "ab": (r"(?:attack|atk|att|hit) bonus|b?ab|to(?: |-)hit", r"[-+]\s?\d|\d+[,;\n]"),
    "thac0": (r"thac ?[0oø]", _FIGURE),
    "aac": (r"aac|ascending (?:ac|armou?r class)", _FIGURE),
    "dac": (r"dac|descending (?:ac|armou?r class)", _FIGURE),
    "ac": (r"armou?r(?: |_)class|armou?r|a\.c\.|ac", _FIGURE),
    "hd": (r"hit(?: |_)?di[c]?e|h\.d\.|hd", _FIGURE),
    "hp": (r"hit(?: |_)?points|h\.p\.|hps?", r"\(?\d"),
    "other": (
        r"special (?:attacks?|defen[cs]es?|abilities|qualities)|(?:no\.?|number|#) ?"
        r"(?:appearing|app\.?|encountered|enc\.?)|treasure(?: type| class)?|hoard(?: class)?"
        r"|alignment|magic resistance|psionic ability|(?:% )?in lair|activity cycle"
        r"|climate/terrain|organi[sz]ation|frequency|intelligence|special|size",
        r"(?!)",
    ),
    "other_": (r"al|align|na|tt|hc|sa|sd|sz|int|mr|cl", r"[\w(+-]"),
    "note": (r"notes?|description|diet|habitat", r"(?!)"),
    "damage": (r"damage(?: ?/ ?attacks?| per attack)?|dam|dmg|dg", _DICE),
    "damage_": (r"d", r"(?!\d+,?\s?w\s?\d)(?:\d|d\d|by\s)"),
    "attacks": (
        r"(?:(?:no\.?|number)(?: of)? |# ?(?:of )?)(?:attacks?|at[tk]?s?)|at[tk]s?",
        r"[\w(\[+]",
    ),
    "attacks__": (r"weapons?", r"(?!)"),
    "attacks_": (r"attacks?|at", r"[\d(\[+]|(?!doing|does|for)(?:[a-z]+\s){1,2}\(?\d*d\d"),
    "speed": (r"movement(?: rate)?|move|mov|mv|speed|spd", rf"{_FIGURE}|(?:fly|swim)\w*\s\d"),
    "saves": (
        r"saving throws?|saves?(?: as)?|sv|st",
        r"\d|[a-z]{1,2}\s?:?\s?\d|n[mh]\b|normal|fighter|cleric|thief|magic-|dwarf|elf|halfling",
    ),
    "ml": (r"morale(?: score)?|mor|ml", r"\d|n/a|[a-z]+\s\(\d"),
    "name": (r"name|monster|creature", r"(?!)"),
    "count": (r"number|count|qty|quantity|no\.?", r"(?!)"),
}  # fmt: skip
_WORDS = {kind: re.compile(words.replace(" ", r"\s")) for kind, (words, _) in _KEYS.items()}
# Matched against small letters, and with no groups: either would make it several times slower.
_LABEL = re.compile(
    r"(?=[a-z#%])(?<![\w/'-])(?:" + "|".join(w.pattern for w in _WORDS.values()) + r")(?![^\W\d]|')"
)
# No stat block is without one of these.
_SIGN = re.compile(r"[adh](?<![a-z][adh])(?:a?c|\.[cd]\.|d|rmou?r|it\s?_?di[c]?e)(?![a-z])")
_STARTS = {key: re.compile(start, re.IGNORECASE) for key, (_, start) in _KEYS.items()}
_BETWEEN = re.compile(r"\.?\s?(?:\((?:asc|desc)\w*\.?\))?(?:(?P<colon>[:=|])[\s|]*|\s*)", re.I)
_ENGLISH = re.compile(r"[a-z]{4,}|d|at|st|al|sa|na|int|mr", re.IGNORECASE)


class Label(Struct, frozen=True):
    key: str
    start: int
    end: int  # where its value starts
    words: str
    colon: bool


def key_of(title: str) -> str:
    """The key that a column's title stands for, or nothing."""
    return _kind_of(title.lower()).rstrip("_")


@lru_cache(maxsize=1024)
def _kind_of(words: str) -> str:
    return next((kind for kind, pattern in _WORDS.items() if pattern.fullmatch(words)), "")


def find(text: str) -> list[Label]:
    lower = text.replace("İ", "I").lower()  # The one letter that grows when it is made small.
    found: list[Label] = []
    for start, end in _stretches(lower):
        for mention in _LABEL.finditer(lower, start, end):
            if label := _as_label(text, mention, found[-1] if found else None):
                found.append(label)
                limits.within(len(found), _FIELDS, "fields such as AC and HD at once")
    return [label for at, label in enumerate(found) if not _is_aside(text, found, at)]


def _stretches(lower: str) -> list[tuple[int, int]]:
    """The parts of the text that are near an armour class or hit dice. The rest is not read."""
    stretches: list[tuple[int, int]] = []
    size = at = 0
    while sign := _SIGN.search(lower, at):
        start, end = max(0, sign.start() - REACH), sign.end() + REACH + _STRIDE
        if stretches and start <= stretches[-1][1]:
            start, old_end = stretches.pop()
            size -= old_end - start
        stretches.append((start, end))
        size, at = size + end - start, sign.end() + _STRIDE
        if size > _CLOSELY:
            raise Refusal(
                f"The stat blocks and the text around them are over the limit of {_CLOSELY:,} "
                "characters. Take them a part at a time."
            )
    return stretches


def _as_label(text: str, mention: re.Match[str], last: Label | None) -> Label | None:
    """A colon vouches for a label. Without one, the commoner the word, the more must fit."""
    kind, start = _kind_of(mention[0]), mention.start()
    words = text[start : mention.end()]
    between = _BETWEEN.match(text, mention.end())
    assert between
    label = Label(
        kind.rstrip("_"), start, between.end(), " ".join(words.split()), bool(between["colon"])
    )
    before = text[max(0, start - 12) : start]
    fits = _STARTS[kind].match(text, label.end, label.end + 40)
    opens = before.rstrip(" ")[-1:] in "\n,;:.(|[-*"
    if not between[0] and (kind in ("damage_", "other_") or not fits):  # d6, and D10 of the saves
        return None
    if re.search(r"[,;(]\s?\d+\s?$", before) and (not fits or kind in ("hp", "attacks_")):
        return None  # It follows its figure: `Hound, 3 HD`, `(9 hp)`, `2 attacks (1d6)`.
    if between["colon"]:
        if label.key in ("name", "count", "note"):
            # `Rust Monster: AC 2` and `Creature: AC 2` name no one.
            return label if opens and not _starts_a_field(mention.string, label.end) else None
        return label if opens or between["colon"] != "|" or fits else None
    if last and last.end == start:  # It is the value of the label before: `Damage: special`.
        return None
    if label.key in ("ac", "hd") and " " in label.words and before.endswith("\n"):
        return label
    if not _ENGLISH.fullmatch(words.split()[0]) or (words[0].isupper() and len(words) > 3):
        firm = opens and words.lower() in ("ac", "hd", "ml", "thac0", "dam", "dmg")
        return label if fits or (firm and text[label.end : label.end + 1].isalnum()) else None
    nearby = last is not None and start - last.end < 80
    in_a_list = nearby and (opens or not before.rstrip()[-1:].isalpha())
    if len(words) <= 3:  # `AT`, `D`, `St.`: only among other fields.
        capitals = (nearby or opens) and words.isupper() and len(words) > 1
        in_a_list = in_a_list or (kind == "other_" and before.endswith("("))
        return label if fits and (capitals or (in_a_list and words.lower() != "at")) else None
    return label if fits and (opens or in_a_list) else None


def _starts_a_field(lower: str, at: int) -> bool:
    mention = _LABEL.match(lower, at)
    return bool(mention and re.match(r":?\s?-?\d", lower[mention.end() : mention.end() + 4]))


def _is_aside(text: str, found: list[Label], at: int) -> bool:
    """A label alone in brackets belongs to the value around it: `AC 5 (AC 7 from behind)`."""
    label = found[at]
    if label.key in ("hp", "ab", "thac0"):
        return False
    before = text[max(found[at - 1].end if at else 0, label.start - 60) : label.start]
    after = text[label.end : found[at + 1].start if at + 1 < len(found) else None][:60]
    return before.rfind("(") > before.rfind(")") and after.count(")") > after.count("(")
