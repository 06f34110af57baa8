"""Finding a monster's heading in its intro, which is the text before its first label."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from winded.saves.bestiary.importers.fields import has_letters
from winded.saves.bestiary.importers.layouts import names
from winded.saves.bestiary.importers.layouts.names import Heading, is_title

_END_OF_CLAUSE = re.compile(
    r"[.!?:;|\s]"  # One of these comes first, for speed. The look-behinds then say which it was.
    r"(?:(?<=[.!?])(?<!\b(?:St|Mr|Dr).)[\"')]?\s+"  # the end of a sentence, but not `St. `
    r"|(?<=[:;])\s+|(?<=\s)-\s|(?<=\|))"  # `: `, `; `, ` - ` or `|`
)
# Words that stand where a name would: `Their stats:`, `Each:`
_NOT_A_NAME = re.compile(
    r"(?:its |their )?(?:stats?|statistics|stat ?block|combat|each|it|they)", re.IGNORECASE
)
# `Room 4: `, `12. `, `B3a) `
_ROOM_NUMBER = re.compile(
    r"(?:(?:area|room) \w{1,4}[.:)]?|[A-Z]?\d{1,3}[a-z]?[.)]) ", re.IGNORECASE
)
# `Languages: Orcish`, but not `Room 4: Crypt`
_UNKNOWN_FIELD = re.compile(r"(?!area|room)[^\W\d][\w /%]{1,24}: \S", re.IGNORECASE)
# It starts as the title `Rat, giant` does, but goes on: `Spindly, grey waders with long bills.`
_DESCRIPTION = re.compile(r"[A-Z][^,(]*+, (?:[^A-Z(]*\.|(?:[a-z][^ ]*+ ){3}.*)")
_PUNCTUATION = " \n#=*-+:;,.|([\"'"
_LEADING_PUNCTUATION = _PUNCTUATION + ")]"
_TRAILING_PUNCTUATION = _PUNCTUATION.replace("*", "")  # A name keeps its asterisk: `Wight*`.
_MAX_LINES_ABOVE = 30  # how far up a title is looked for
_MAX_WRAPS = 6  # how many line ends one phrase may run over

_Excerpt = tuple[int, str]  # where it starts in the intro, and its text


def find_heading(intro: str) -> Heading:
    """The heading, whose name is empty if none was found."""
    last_line = intro.rpartition("\n")[2]
    leads_into_stats = intro.rstrip(" ").removesuffix("\n").endswith((":", "("))
    if leads_into_stats or _strip_punctuation(last_line):
        return _heading_on_same_line(intro)
    return _heading_above(intro)


def _heading_on_same_line(intro: str) -> Heading:
    """For stats that follow other words on their line: `Goblin: small and mean. AC 6`."""
    phrase_start = _start_of_phrase(intro)
    fallback, fallback_start = "", 0  # the earliest clause that is short enough to be a name
    for start, clause in _clauses_backwards(intro, phrase_start):
        if _NOT_A_NAME.fullmatch(clause):
            continue
        found = names.from_title(clause) if is_title(clause) else names.from_sentence(clause)
        if found:
            rest = intro[start:]
            description = _on_one_line(rest) if _says_more_than_name(rest, found) else ""
            return Heading(found.name, found.count, description, start)
        if clause.count(" ") < 6:
            fallback, fallback_start = clause, start

    # A title on an earlier line is better than the fallback, unless that is all in lower case.
    if not fallback.islower():
        above = _heading_above(intro[:phrase_start])
        if above.name or not fallback:
            return above
    found = names.from_title(fallback)
    return Heading(found.name, found.count, start=fallback_start)


def _says_more_than_name(text: str, heading: Heading) -> bool:
    """Two more words than the name has are allowed for its count or article."""
    return len(_strip_punctuation(text).split()) > len(heading.name.split()) + 2


def _start_of_phrase(intro: str) -> int:
    """Where the last line starts, or an earlier one if the text was only wrapped there."""
    text = intro.rstrip()
    start = text.rfind("\n") + 1
    for _ in range(_MAX_WRAPS):
        above_end = max(0, start - 1)
        above_start = text.rfind("\n", 0, above_end) + 1
        above = text[above_start:above_end]
        if not _strip_punctuation(above) or above.startswith("#"):
            break
        if not _is_wrapped(above, text[start:]):
            break
        start = above_start
    return start


def _is_wrapped(above: str, below: str) -> bool:
    """Whether one phrase runs from the line above into the text below."""
    if above.endswith((".", ":", "!", "?")):
        return False
    if below.startswith(("(", ":")) or above.endswith(","):
        return True
    last_clause = _END_OF_CLAUSE.split(above)[-1]
    fills_its_line = len(above) > 0.7 * len(below)
    if fills_its_line and names.ends_in_a_proper_name(last_clause):
        return True  # `held by Old`, then `Marrow`
    if names.breaks_off_after_a_count(last_clause) and not names.starts_with_a_count(below):
        return True
    if below[:1].islower():
        return not is_title(above) or len(above.split()) == 1
    if last_clause != above and is_title(last_clause):
        return True  # The start of a name, at the end of a line that holds other things too.
    last_word = last_clause.rpartition(" ")[2]
    return last_word in ("a", "an", "the", "of")


def _clauses_backwards(intro: str, start: int) -> Iterator[_Excerpt]:
    """The sentences and clauses from `start` on that have words in them, the last first."""
    cuts = [start, *map(re.Match.end, _END_OF_CLAUSE.finditer(intro, start)), len(intro)]
    for clause_end, clause_start in pairwise(reversed(cuts)):
        clause = _strip_punctuation(intro[clause_start:clause_end])
        if has_letters(clause):
            yield clause_start, clause


def _heading_above(intro: str) -> Heading:
    """For a name that has a line to itself, perhaps with a description under it."""
    lines = [
        (start, line)
        for start, line in islice(_lines_backwards(intro), _MAX_LINES_ABOVE)
        if has_letters(line) and not _NOT_A_NAME.fullmatch(_strip_punctuation(line))
    ]
    no_heading = Heading("", start=len(intro))
    if not lines:
        return no_heading
    title_line = _find_title(lines, intro)
    if title_line is None:
        top_line_start = lines[-1][0]
        return _heading_in_prose(intro, top_line_start) or no_heading

    start, line = title_line
    end = start + len(line)
    # A room's title is only taken for the monster's name if no sentence under it has one.
    if _ROOM_NUMBER.match(line.lstrip("#= ")) and (found := _heading_in_prose(intro, end + 1)):
        return found
    title = _strip_punctuation(line)
    if room_number := _ROOM_NUMBER.match(title):
        title = title[room_number.end() :]
    found = names.from_title(title)
    return Heading(found.name, found.count, _on_one_line(intro[end:]), start)


def _heading_in_prose(intro: str, prose_start: int) -> Heading | None:
    """The monster that one of the last three clauses names."""
    for start, clause in islice(_clauses_backwards(intro, prose_start), 3):
        if found := names.from_sentence(clause):
            return Heading(found.name, found.count, _on_one_line(intro[start:]), start)
    return None


def _lines_backwards(intro: str) -> Iterator[_Excerpt]:
    """The lines with more than punctuation, the last first."""
    start = len(intro) + 1
    for line in reversed(intro.split("\n")):
        start -= len(line) + 1
        if line.lstrip(_LEADING_PUNCTUATION):
            yield start, line


def _find_title(lines: list[_Excerpt], intro: str) -> _Excerpt | None:
    """The nearest line that looks like a title, or else the nearest that is not a sentence."""
    candidates = [
        (start, line)
        for start, line in lines
        if len(line.split()) <= 10
        and not _UNKNOWN_FIELD.match(line)
        and not _DESCRIPTION.fullmatch(line)
        and ". " not in line[5:]  # An earlier full stop may be a room number's: `12. Crypt`.
    ]
    not_sentences = (
        (start, line) for start, line in candidates if not line.endswith((".", ",", "!", "?"))
    )
    fallback = next(not_sentences, None)
    if fallback and candidates[0] == lines[0] and intro.islower():  # No capital marks the title.
        return fallback
    for start, line in candidates:
        if line.startswith(("#", "=")):  # a heading in Markdown or a wiki
            return start, line
        if is_title(_strip_punctuation(line)) and not _ends_a_sentence(intro, start, line):
            return start, line
    return fallback


def _ends_a_sentence(intro: str, start: int, line: str) -> bool:
    """Whether the line only finishes the one above, as `Fen.` does under `It came out of the`."""
    if not line.endswith("."):
        return False
    end_of_line_above = intro[max(0, start - 2) : start].rstrip("\n")[-1:]
    return end_of_line_above.isalpha() and intro[start - 2] != "\n"


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _strip_punctuation(text: str) -> str:
    """On one line, without the punctuation around it or an `and` that joins it to the last."""
    text = " ".join(text.split()).lstrip(_LEADING_PUNCTUATION).rstrip(_TRAILING_PUNCTUATION)
    if text.startswith(("and ", "with ", "plus ")):
        return text.partition(" ")[2]
    return text
