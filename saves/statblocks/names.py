"""A monster's name and number, from the text that leads up to its first label."""

import re
from itertools import pairwise

from msgspec import Struct

from winded.saves.plurals import singular

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_SPELLED = {word: str(at) for at, word in enumerate(_NUMBERS.split(), 1)}
_SPELLED |= {"thirty": "30", "forty": "40", "fifty": "50", "dozen": "12", "pair": "2", "trio": "3"}
_FIGURE = r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,4}(?:-\d{1,4})?"
_COUNT = re.compile(
    rf"(?<![^\s(])(?:({_FIGURE})(?: ?x)?|(?:an? )?({'|'.join(_SPELLED)}))(?: of)?(?: \(\d+\))? "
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
_SENTENCE = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)[.!?][\"')]?\s+|[:;]\s+|\s-\s|\|")
_NO_NAME = re.compile(
    r"(?:its |their )?(?:stats?|statistics|stat ?block|combat|each|it|they)", re.I
)
_ROOM = re.compile(r"(?:(?:area|room) \w{1,4}[.:)]?|[A-Z]?\d{1,3}[a-z]?[.)]) ", re.IGNORECASE)
_UNKNOWN_FIELD = re.compile(r"(?!area|room)[^\W\d][\w /%]{1,24}: \S", re.IGNORECASE)
_SMALL = {"of", "the", "and", "or", "a", "in", "at", "de", "von", "with", "x"}
_TRIM = " \n#=*-+:;,.|([\"'"


class Heading(Struct, frozen=True):
    name: str
    count: str = ""  # as printed: 4, 2d4 or 1-6
    about: str = ""  # a description between the name and the figures
    start: int = 0  # where all this starts in the text that was looked through


def heading(lead: str) -> Heading:
    inline = _tidy(lead.rpartition("\n")[2]) or lead.rstrip(" ").removesuffix("\n").endswith(
        (":", "(")
    )
    if not inline:
        return _above(lead)
    start = _start_of_phrase(lead)
    # From the last part of the line backwards: `Goblin: small and mean. AC 6`.
    parts = _parts(lead, start)
    for at, part in reversed(parts):
        if _NO_NAME.fullmatch(part):
            continue
        if found := counted(part) if _is_title(part) else _in_sentence(part):
            about = " ".join(lead[at:].split()) if _is_long(lead[at:], found) else ""
            return Heading(found.name, found.count, about, at)
    short = [
        (at, part) for at, part in parts if len(part.split()) < 7 and not _NO_NAME.fullmatch(part)
    ]
    if short and (short[0][1].islower() or not _above(lead[:start]).name):
        found = counted(short[0][1])
        return Heading(found.name, found.count, start=short[0][0])
    return _above(lead[:start])


def _is_long(text: str, found: Heading) -> bool:
    """Whether the text says more than the name and number."""
    return len(_tidy(text).split()) > len(found.name.split()) + 2


def _start_of_phrase(lead: str) -> int:
    """Where the last line starts, or an earlier one if it was only wrapped there."""
    body = lead.rstrip()
    start = body.rfind("\n") + 1
    for _ in range(6):
        before = body.rfind("\n", 0, max(0, start - 1)) + 1
        above, line = body[before : max(0, start - 1)], body[start:]
        if not _tidy(above) or above.startswith("#") or not _wraps(above, line):
            break
        start = before
    return start


def _wraps(above: str, line: str) -> bool:
    if above.endswith((".", ":", "!", "?")):
        return False
    if line.startswith(("(", ":")) or above.endswith(","):
        return True
    last = _SENTENCE.split(above)[-1]
    if not _is_title(last) and _PROPER.search(last[-80:]) and len(above) > 0.7 * len(line):
        return True  # `held by Old`, then `Marrow`
    ends_in_a_count = any(found.end() > len(last) - 24 for found in _COUNT.finditer(f"{last} a"))
    if ends_in_a_count and singular(last) == last and not _COUNT.match(line):
        return True
    if line[:1].islower():
        return not _is_title(above) or len(above.split()) == 1
    # The start of a name, at the end of a line that holds other things too.
    return (last != above and _is_title(last)) or last.split()[-1:] in (
        ["a"],
        ["an"],
        ["the"],
        ["of"],
    )


def _parts(lead: str, start: int) -> list[tuple[int, str]]:
    cuts = [start, *(found.end() for found in _SENTENCE.finditer(lead, start)), len(lead)]
    parts = [(at, _tidy(lead[at:end])) for at, end in pairwise(cuts)]
    return [(at, part) for at, part in parts if any(map(str.isalpha, part))]


def _above(lead: str) -> Heading:
    """The name has a line to itself, maybe with a description under it."""
    lines = [(found.start(), found[0]) for found in re.finditer(".+", lead) if _tidy(found[0])]
    lines = [(at, line) for at, line in lines[-30:] if not _NO_NAME.fullmatch(_tidy(line))]
    lines = [(at, line) for at, line in lines if any(map(str.isalpha, line))]
    if not lines:
        return Heading("", start=len(lead))
    short = [
        (at, line)
        for at, line in lines
        if len(line.split()) <= 10 and not _UNKNOWN_FIELD.match(line) and ". " not in line[5:]
    ]
    titles = [
        (at, line)
        for at, line in short
        if line[0] in "#=" or (_is_title(_tidy(line)) and not _ends_a_sentence(lead, at, line))
    ]
    unstopped = [(at, line) for at, line in short if not line.endswith((".", ",", "!", "?"))]
    if short[-1:] == lines[-1:] and lead.islower():
        titles += unstopped[-1:]
    at, line = (titles or unstopped or [(-1, "")])[-1]
    if not line or _ROOM.match(line.lstrip("#= ")):
        # A room's heading is no monster's name if a sentence under it has one.
        for start, part in reversed(_parts(lead, at + len(line) + 1 if line else lines[0][0])[-3:]):
            if found := _in_sentence(part):
                return Heading(found.name, found.count, " ".join(lead[start:].split()), start)
    if not line:
        return Heading("", start=len(lead))
    found = counted(
        _ROOM.sub("", _tidy(line), count=1) if _ROOM.match(_tidy(line)) else _tidy(line)
    )
    return Heading(found.name, found.count, " ".join(lead[at + len(line) :].split()), at)


def _ends_a_sentence(lead: str, at: int, line: str) -> bool:
    """As `Fen.` does under `It came out of the`."""
    return (
        line.endswith(".")
        and lead[max(0, at - 2) : at].rstrip("\n")[-1:].isalpha()
        and lead[at - 2] != "\n"
    )


def counted(title: str) -> Heading:
    """`4 Orcs`, `Orcs (4)` and `Orcs x4` are all four orcs."""
    found = _COUNT.match(title)
    if found and not (title.startswith("One ") and _is_title(title)):  # One Eye is someone.
        return Heading(title[found.end() :], _figure(found))
    if found := _COUNT_AFTER.search(title[-20:]):
        return Heading(title.removesuffix(found[0]), found[1] or found[2])
    return Heading(title)


def _figure(count: re.Match[str]) -> str:
    return count[1] or _SPELLED[count[2].casefold()]


def _in_sentence(sentence: str) -> Heading | None:
    """`In the alcove wait 3 tomb wardens`, `The door is held by an ogre`."""
    plain = counted(sentence)
    if plain.count and sentence.startswith(plain.name):  # The number follows the name.
        found = _in_sentence(plain.name)
        return Heading(found.name if found else " ".join(plain.name.split()[-3:]), plain.count)
    counts = list(_COUNT.finditer(sentence))
    articles = list(_ARTICLE.finditer(sentence))
    # An article after the count starts a new monster only if it follows `and` or `by`.
    fresh = [a for a in articles if sentence[: a.start()].endswith((" and ", "led by ", " plus "))]
    if counts and not (fresh and fresh[-1].start() > counts[-1].start()):
        return Heading(_noun(sentence[counts[-1].end() :], True), _figure(counts[-1]))
    if proper := _PROPER.search(sentence[-80:]):
        return Heading(proper[1])
    if not articles:
        return None
    indefinite = [article for article in articles if article[0].lower() in ("a ", "an ")]
    return Heading(_noun(sentence[(fresh or indefinite or articles)[-1].end() :], False))


def _noun(words: str, plural: bool) -> str:
    if _is_title(words) and not words.isupper():
        return words
    taken = []
    for word in _AFTER_NAME.split(words, maxsplit=1)[0].split()[:6]:
        taken.append(word)
        if plural and singular(word) != word and not word.endswith("'s"):
            break
    return " ".join(taken)


def _is_title(text: str) -> bool:
    """Whether its words start with capitals, as far as a bracket or comma."""
    words = re.split("[(,]", text, maxsplit=1)[0].split()
    letters = [word for word in words if word[0].isalpha() and word not in _SMALL]
    if text.isupper() and (len(words) > 5 or _COUNT.search(" ".join(words), 2)):
        return False
    return 0 < len(letters) <= 8 and not any(word[0].islower() for word in letters)


def _tidy(text: str) -> str:
    """A name keeps the asterisk that follows it."""
    text = " ".join(text.split()).lstrip(_TRIM + ")]").rstrip(_TRIM.replace("*", ""))
    return re.sub(r"^(?:and|with|plus) ", "", text)
