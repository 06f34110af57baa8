"""The labels of a stat block's fields, and telling a label from the same word in a sentence."""

import re
from functools import cache

from msgspec import Struct

from winded.engine import limits
from winded.engine.refusal import Refusal
from winded.saves.bestiary.importers.bounds import FIELDS, REACH, READ_CLOSELY

_FIGURE = r"[-+\[(]?\s?\d"
_DICE = r"\(?(?:\d|d\d|by\s|as\s|none|nil|special)"
_NEEDS_COLON = r"(?!)"
# For each kind of label, its words, and how its value starts when no colon vouches for it.
# A kind's first word is the key of its field. Of two kinds that fit, the earlier counts.
_KINDS = {
    "xp level": (r"(?:cl|(?:challenge )?level) ?/ ?x\.?p\.?(?: value)?", r"\w+ ?/ ?\d"),
    "xp": (r"x\.?p\.?(?: value|v)?|exp|experience(?: points| value)?", r"\d"),
    "ab": (r"(?:attack|atk|att|hit) bonus|b?ab|to(?: |-)hit", r"[-+]\s?\d|\d+[,;\n]"),
    "thac0": (r"thac ?[0oø]", _FIGURE),
    "aac": (r"aac|ascending (?:ac|armou?r class)", _FIGURE),
    "dac": (r"dac|descending (?:ac|armou?r class)", _FIGURE),
    "ac": (r"armou?r(?: |_)class|armou?r|a\.c\.|ac", _FIGURE),
    "hd": (r"hit(?: |_)?dic?e|h\.d\.|hd", _FIGURE),
    "hp": (r"hit(?: |_)?points|h\.p\.|hps?", r"\(?\d"),
    "other": (
        r"special (?:attacks?|defen[cs]es?|abilities|qualities)|(?:no\.?|number|#) ?"
        r"(?:appearing|app\.?|encountered|enc\.?)|treasure(?: type| class)?|hoard(?: class)?"
        r"|alignment|magic resistance|psionic ability|(?:% )?in lair|activity cycle"
        r"|climate/terrain|organi[sz]ation|frequency|intelligence|special|size",
        _NEEDS_COLON,
    ),
    "other initials": (r"al|align|na|tt|hc|sa|sd|sz|int|mr|cl", r"[\w(+-]"),
    "note": (r"notes?|description|diet|habitat", _NEEDS_COLON),
    "damage": (r"damage(?: ?/ ?attacks?| per attack)?|dam|dmg|dg", _DICE),
    "damage initial": (r"d", r"(?!\d+,?\s?w\s?\d)(?:\d|d\d|by\s)"),
    "attacks": (
        r"(?:(?:no\.?|number)(?: of)? |# ?(?:of )?)(?:attacks?|at[tk]?s?)|at[tk]s?",
        r"[\w(\[+]",
    ),
    "attacks weapon": (r"weapons?", _NEEDS_COLON),
    "attacks word": (r"attacks?|at", r"[\d(\[+]|(?!doing|does|for)(?:[a-z]+\s){1,2}\(?\d*d\d"),
    "speed": (r"movement(?: rate)?|move|mov|mv|speed|spd", rf"{_FIGURE}|(?:fly|swim)\w*\s\d"),
    "saves": (
        r"saving throws?|saves?(?: as)?|sv|st",
        r"\d|[a-z]{1,2}\s?:?\s?\d|n[mh]\b|normal|fighter|cleric|thief|magic-|dwarf|elf|halfling",
    ),
    "ml": (r"morale(?: score)?|mor|ml", r"\d|n/a|[a-z]+\s\(\d"),
    "name": (r"name|monster|creature", _NEEDS_COLON),
    "count": (r"number|count|qty|quantity|no\.?", _NEEDS_COLON),
}  # fmt: skip
WORDS = {kind: words.replace(" ", r"\s") for kind, (words, _) in _KINDS.items()}
_WHICH_KIND = re.compile("|".join(f"({words})" for words in WORDS.values()))
# Matched against small letters, and with no groups: either would make it several times slower.
# `d` is the only label of one letter.
_LABEL = re.compile(
    r"(?<![\w/'-])(?=[a-z][a-z.]|[d#%])(?:" + "|".join(WORDS.values()) + r")(?![^\W\d]|')"
)
# No stat block is without one of these.
_SIGN = re.compile(r"[adh](?<![a-z][adh])(?:a?c|\.[cd]\.|d|rmou?r|it\s?_?dic?e)(?![a-z])")
_STRIDE = 500  # One sign stands for any others within so many characters after it.
_STARTS = {kind: re.compile(start, re.IGNORECASE) for kind, (_, start) in _KINDS.items()}
_BETWEEN = re.compile(r"\.?\s?(?:\((?:asc|desc)\w*\.?\))?(?:(?P<colon>[:=|])[\s|]*|\s*)", re.I)
_FIGURE_BEFORE = re.compile(r"[,;(]\s?\d+\s?$")
_FIGURE_AFTER = re.compile(r":?\s?-?\d")
# Labels that prose uses as words, and those that it never opens a phrase with.
_ENGLISH = re.compile(r"[a-z]{4,}|d|at|st|al|sa|na|int|mr", re.IGNORECASE)
_JARGON = ("ac", "hd", "ml", "thac0", "dam", "dmg")


class Label(Struct, frozen=True):
    key: str
    start: int
    end: int  # where its value starts
    words: str
    colon: bool


def is_label(title: str) -> bool:
    return bool(_WHICH_KIND.fullmatch(title.lower()))


@cache
def _kind_of(label: str) -> str:
    found = _WHICH_KIND.fullmatch(label)
    assert found and found.lastindex
    return list(_KINDS)[found.lastindex - 1]


def find(text: str) -> list[Label]:
    """Every label in clean text, in order."""
    lower = text.replace("İ", "I").lower()  # The one letter that grows when it is made small.
    found: list[Label] = []
    for start, end in _stretches(lower):
        for mention in _LABEL.finditer(lower, start, end):
            if label := _as_label(text, mention, found[-1] if found else None):
                found.append(label)
                limits.within(len(found), FIELDS, "fields such as AC and HD at once")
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
        if size > READ_CLOSELY:
            raise Refusal(
                f"The stat blocks and the text around them are over the limit of {READ_CLOSELY:,} "
                "characters. Take them a part at a time."
            )
    return stretches


def _as_label(text: str, mention: re.Match[str], last: Label | None) -> Label | None:
    """A label's words are a label if a colon, their value or their place vouches for them."""
    kind, (start, end) = _kind_of(mention[0]), mention.span()
    between = _BETWEEN.match(text, end)
    assert between
    colon, value = between["colon"], between.end()
    fits = _STARTS[kind].match(text, value, value + 40) is not None
    if not (colon or fits or kind in ("ac", "hd") or mention[0] in _JARGON):
        return None
    if value == end and (kind in ("damage initial", "other initials") or not fits):
        return None  # d6, and D10 of the saves
    before = text[start - 12 if start > 12 else 0 : start]
    if (not fits or kind in ("hp", "attacks word")) and _FIGURE_BEFORE.search(before):
        return None  # It follows its figure: `Hound, 3 HD`, `(9 hp)`, `2 attacks (1d6)`.
    words = text[start:end].replace("\n", " ")
    opens = before.rstrip(" ")[-1:] in "\n,;:.(|[-*"  # It is the first word of a phrase.
    if colon and kind in ("name", "count", "note"):
        # `Rust Monster: AC 2` and `Creature: AC 2` name no one.
        vouched = opens and not _starts_a_field(mention.string, value)
    elif colon:
        vouched = opens or fits or colon != "|"
    elif last and last.end == start:  # It is the value of the label before: `Damage: special`.
        vouched = False
    elif kind in ("ac", "hd") and " " in words and before.endswith("\n"):
        vouched = True
    elif not _ENGLISH.fullmatch(words.partition(" ")[0]) or (words[0].isupper() and len(words) > 3):
        vouched = fits or (opens and mention[0] in _JARGON and text[value : value + 1].isalnum())
    else:
        nearby = last is not None and start - last.end < 80
        vouched = fits and _stands_as_label(kind, words, before, opens, nearby)
    return Label(kind.partition(" ")[0], start, value, words, bool(colon)) if vouched else None


def _stands_as_label(kind: str, word: str, before: str, opens: bool, nearby: bool) -> bool:
    """For an English word with no colon. `nearby` says that another field came just before."""
    in_a_list = nearby and (opens or not before.rstrip()[-1:].isalpha())
    if len(word) > 3:
        return opens or in_a_list
    # `AT`, `D`, `St.`: only in capitals, or among other fields.
    if (nearby or opens) and word.isupper() and len(word) > 1:
        return True
    return (in_a_list or (kind == "other initials" and before.endswith("("))) and (
        word.lower() != "at"
    )


def _starts_a_field(lower: str, at: int) -> bool:
    mention = _LABEL.match(lower, at)
    return bool(mention and _FIGURE_AFTER.match(lower, mention.end()))


def _is_aside(text: str, found: list[Label], at: int) -> bool:
    """A label alone in brackets belongs to the value around it: `AC 5 (AC 7 from behind)`."""
    label = found[at]
    if label.key in ("hp", "ab", "thac0"):
        return False
    before = text[max(found[at - 1].end if at else 0, label.start - 60) : label.start]
    after = text[label.end : found[at + 1].start if at + 1 < len(found) else None][:60]
    return before.rfind("(") > before.rfind(")") and after.count(")") > after.count("(")
