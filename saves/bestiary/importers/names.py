"""A monster's name and number, from a title or a sentence."""

import re

from msgspec import Struct

from winded.saves.bestiary.plurals import singular

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_SPELLED = {word: str(at) for at, word in enumerate(_NUMBERS.split(), 1)}
_SPELLED |= {"thirty": "30", "forty": "40", "fifty": "50", "dozen": "12", "pair": "2", "trio": "3"}
_INITIALS = "".join(sorted({word[0] for word in _SPELLED}))  # to pass over most words quickly
_FIGURE = r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,4}(?:-\d{1,4})?"
_COUNT = re.compile(
    rf"(?<![^\s(])(?=[{_INITIALS}\dad])(?:({_FIGURE})(?: ?x)?|(?:an? )?({'|'.join(_SPELLED)}))"
    r"(?: of)?(?: \(\d+\))? "
    r"(?!(?:feet|foot|ft|gp|sp|cp|rounds?|turns?|hd|hp|in|times|yards|miles)\b)(?=[^\W\d])",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(rf" ?[(\[](?:x ?)?({_FIGURE})[)\]]$| x ?({_FIGURE})$", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(?:an?|the|some|several|his|her|its|their) (?=[^\W\d])", re.IGNORECASE)
# Where a name ends in a sentence, if no plural has ended it.
_AFTER_NAME = re.compile(
    r",| (?:is|are|was|were|has|have|will|who|which|that|with|in|on|at|by|here|from|and|under"
    r"|behind|armed|(?:lurk|wait|hide|live|sleep|stand|sit|nest|attack|lair|dwell|lie|hang)s?)\b"
    r"| guards (?:the|an?|this)\b",
    re.IGNORECASE,
)
_PROPER = re.compile(
    r"\b[a-z]+ ((?:[A-Z][\w'-]* )(?:(?:[A-Z][\w'-]*|of|the) ){0,3}[A-Z][\w'-]*|[A-Z][\w'-]*)$"
)
_JOINS = (" and ", "led by ", " plus ")
_SMALL = {"of", "the", "and", "or", "a", "in", "at", "de", "von", "with", "x"}


class Heading(Struct, frozen=True):
    name: str
    count: str = ""  # as printed: 4, 2d4 or 1-6
    about: str = ""  # a description between the name and the figures
    start: int = 0  # where all this starts in the text that was looked through


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def counted(title: str) -> Heading:
    """`4 Orcs`, `Orcs (4)` and `Orcs x4` are all four orcs."""
    found = _COUNT.match(title)
    if found and not (title.startswith("One ") and is_title(title)):  # One Eye is someone.
        return Heading(title[found.end() :], _figure(found))
    if found := _count_after(title):
        return Heading(title.removesuffix(found[0]), found[1] or found[2])
    return Heading(title)


def _count_after(title: str) -> re.Match[str] | None:
    may_be = title.endswith((")", "]")) or title[-1:].isdecimal()
    return _COUNT_AFTER.search(title[-20:]) if may_be else None


def _figure(count: re.Match[str]) -> str:
    # `re` takes a Turkish i, with or without its dot, for ours. `casefold` does not.
    return count[1] or _SPELLED[re.sub("(?i)i", "i", count[2]).casefold()]


def in_sentence(sentence: str) -> Heading | None:
    """`In the alcove wait 3 tomb wardens`, `The door is held by an ogre`."""
    plain = counted(sentence)
    if plain.count and sentence.startswith(plain.name):  # The number follows the name.
        found = in_sentence(plain.name)
        return Heading(found.name if found else " ".join(plain.name.split()[-3:]), plain.count)
    if " " not in sentence:
        return None
    counts = list(_COUNT.finditer(sentence))
    articles = list(_ARTICLE.finditer(sentence))
    # An article after the count starts a new monster only if it follows `and` or `by`.
    fresh = [a for a in articles if sentence.endswith(_JOINS, 0, a.start())]
    if counts and not (fresh and fresh[-1].start() > counts[-1].start()):
        return Heading(_noun(sentence[counts[-1].end() :], plural=True), _figure(counts[-1]))
    if proper := _PROPER.search(sentence[-80:]):
        return Heading(proper[1])
    if not articles:
        return None
    indefinite = [article for article in articles if article[0].lower() in ("a ", "an ")]
    return Heading(_noun(sentence[(fresh or indefinite or articles)[-1].end() :], plural=False))


def _noun(words: str, plural: bool) -> str:
    """The name that the words start with."""
    if is_title(words) and not words.isupper():
        return words
    taken = []
    for word in _AFTER_NAME.split(words, maxsplit=1)[0].split()[:6]:
        taken.append(word)
        if plural and singular(word) != word and not word.endswith("'s"):
            break
    return " ".join(taken)


def is_title(text: str) -> bool:
    """Whether its words start with capitals, as far as a bracket or comma."""
    words = text.partition("(")[0].partition(",")[0].split()
    if text.isupper() and (len(words) > 5 or _COUNT.search(" ".join(words), 2)):
        return False
    capitals = 0
    for word in words:
        if word[0].isalpha() and word not in _SMALL:
            capitals += 1
            if word[0].islower() or capitals > 8:
                return False
    return capitals > 0


def ends_in_a_proper_name(sentence: str) -> bool:
    return not is_title(sentence) and bool(_PROPER.search(sentence[-80:]))


def starts_with_a_count(line: str) -> bool:
    return bool(_COUNT.match(line))


def awaits_a_noun(sentence: str) -> bool:
    """Whether it breaks off soon after a count, as `Here lurk three grave` does."""
    near_the_end = len(sentence) - 24
    counts = _COUNT.finditer(f"{sentence} a", max(0, near_the_end - 80))
    return any(found.end() > near_the_end for found in counts) and singular(sentence) == sentence
