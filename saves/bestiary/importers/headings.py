"""Finding a monster's heading in its lead, which is the text up to its first label."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from winded.saves.bestiary.importers import names
from winded.saves.bestiary.importers.names import (
    Heading,
    counted,
    has_letters,
    in_sentence,
    is_title,
)

_SENTENCE = re.compile(
    r"[.!?:;|\s](?:(?<=[.!?])(?<!\b(?:St|Mr|Dr).)[\"')]?\s+|(?<=[:;])\s+|(?<=\s)-\s|(?<=\|))"
)
_NO_NAME = re.compile(
    r"(?:its |their )?(?:stats?|statistics|stat ?block|combat|each|it|they)", re.I
)
_ROOM = re.compile(r"(?:(?:area|room) \w{1,4}[.:)]?|[A-Z]?\d{1,3}[a-z]?[.)]) ", re.IGNORECASE)
_UNKNOWN_FIELD = re.compile(r"(?!area|room)[^\W\d][\w /%]{1,24}: \S", re.IGNORECASE)
_TRIM = " \n#=*-+:;,.|([\"'"
_TRIM_START, _TRIM_END = _TRIM + ")]", _TRIM.replace("*", "")  # A name keeps its asterisk.
_LINES_ABOVE = 30  # how far up a title is looked for
_WRAPS = 6  # how many line ends one phrase may run over

_Piece = tuple[int, str]  # where it starts in the lead, and its text


def find(lead: str) -> Heading:
    last_line = lead.rpartition("\n")[2]
    if _tidy(last_line) or lead.rstrip(" ").removesuffix("\n").endswith((":", "(")):
        return _beside(lead)
    return _above(lead)


def _beside(lead: str) -> Heading:
    """The figures follow other words on their line, where the name is likely to be."""
    start = _start_of_phrase(lead)
    short = None  # the earliest part that is short enough to be a name
    # From the last part of the line backwards: `Goblin: small and mean. AC 6`.
    for at, part in _parts_backwards(lead, start):
        if _NO_NAME.fullmatch(part):
            continue
        if found := counted(part) if is_title(part) else in_sentence(part):
            about = " ".join(lead[at:].split()) if _is_long(lead[at:], found) else ""
            return Heading(found.name, found.count, about, at)
        if part.count(" ") < 6:
            short = at, part
    if not (short and short[1].islower()):
        above = _above(lead[:start])
        if above.name or not short:
            return above
    found = counted(short[1])
    return Heading(found.name, found.count, start=short[0])


def _is_long(text: str, found: Heading) -> bool:
    """Whether the text says more than the name and number."""
    return len(_tidy(text).split()) > len(found.name.split()) + 2


def _start_of_phrase(lead: str) -> int:
    """Where the last line starts, or an earlier one if it was only wrapped there."""
    body = lead.rstrip()
    start = body.rfind("\n") + 1
    for _ in range(_WRAPS):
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
    if len(above) > 0.7 * len(line) and names.ends_in_a_proper_name(last):
        return True  # `held by Old`, then `Marrow`
    if names.awaits_a_noun(last) and not names.starts_with_a_count(line):
        return True
    if line[:1].islower():
        return not is_title(above) or len(above.split()) == 1
    if last != above and is_title(last):
        return True  # The start of a name, at the end of a line that holds other things too.
    return last.rpartition(" ")[2] in ("a", "an", "the", "of")


def _parts_backwards(lead: str, start: int) -> Iterator[_Piece]:
    """The sentences and clauses that have words in them, the last first."""
    cuts = [start, *map(re.Match.end, _SENTENCE.finditer(lead, start)), len(lead)]
    for end, at in pairwise(reversed(cuts)):
        if has_letters(part := _tidy(lead[at:end])):
            yield at, part


def _above(lead: str) -> Heading:
    """The name has a line to itself, maybe with a description under it."""
    lines = [
        (at, line)
        for at, line in islice(_lines_backwards(lead), _LINES_ABOVE)
        if has_letters(line) and not _NO_NAME.fullmatch(_tidy(line))
    ]
    at, line = _title_among(lines, lead) or (0, "")
    if lines and (not line or _ROOM.match(line.lstrip("#= "))):
        # A room's heading is no monster's name if a sentence under it has one.
        under = at + len(line) + 1 if line else lines[-1][0]
        for start, part in islice(_parts_backwards(lead, under), 3):
            if found := in_sentence(part):
                return Heading(found.name, found.count, " ".join(lead[start:].split()), start)
    if not line:
        return Heading("", start=len(lead))
    title = _tidy(line)
    found = counted(title[room.end() :] if (room := _ROOM.match(title)) else title)
    return Heading(found.name, found.count, " ".join(lead[at + len(line) :].split()), at)


def _lines_backwards(lead: str) -> Iterator[_Piece]:
    """Those with more than punctuation, the last first."""
    at = len(lead) + 1
    for line in reversed(lead.split("\n")):
        at -= len(line) + 1
        if line.lstrip(_TRIM_START):
            yield at, line


def _title_among(lines: list[_Piece], lead: str) -> _Piece | None:
    """The nearest line that looks like a title, or else the nearest that is no sentence."""
    short = [
        (at, line)
        for at, line in lines
        if len(line.split()) <= 10 and not _UNKNOWN_FIELD.match(line) and ". " not in line[5:]
    ]
    unstopped = next((each for each in short if not each[1].endswith((".", ",", "!", "?"))), None)
    if unstopped and short[0] == lines[0] and lead.islower():  # No capital marks the title.
        return unstopped
    for at, line in short:
        if line[0] in "#=" or (is_title(_tidy(line)) and not _ends_a_sentence(lead, at, line)):
            return at, line
    return unstopped


def _ends_a_sentence(lead: str, at: int, line: str) -> bool:
    """As `Fen.` does under `It came out of the`."""
    return (
        line.endswith(".")
        and lead[max(0, at - 2) : at].rstrip("\n")[-1:].isalpha()
        and lead[at - 2] != "\n"
    )


def _tidy(text: str) -> str:
    text = " ".join(text.split()).lstrip(_TRIM_START).rstrip(_TRIM_END)
    return text.partition(" ")[2] if text.startswith(("and ", "with ", "plus ")) else text
