"""The rules that are printed with a stat block, as passages: a paragraph or a trait each."""

import re
from bisect import bisect
from itertools import takewhile

from winded.saves.bestiary.importers.fields import TRAIT, has_letters, trimmed
from winded.saves.bestiary.importers.layouts.names import is_title
from winded.saves.bestiary.importers.size_limits import LONGEST_RULES

_BETWEEN_PASSAGES = re.compile(rf"\n(?:\n|(?=#|{TRAIT.pattern.replace('(', '(?:', 1)}))")
_END_OF_TOP = re.compile(r"\n(?:## |.{0,80}?\b(?:AC|HD|Armou?r Class)[ :|]+-?\d)", re.IGNORECASE)
_PAGE_TITLE = re.compile(r"\n# (.{1,80})")


def passages(text: str) -> list[str]:
    parts = (trimmed(part.lstrip(".!?)]")) for part in _BETWEEN_PASSAGES.split(text))
    return [part for part in parts if has_letters(part)]


def rules_under(text: str, has_own_entry: bool) -> list[str]:
    """Of the text after a block, what is about that monster.

    In a bestiary, that is all up to the next title. In an adventure the text soon turns to other
    things, so it is the rest of the block's paragraph, and any traits that follow.
    """
    paragraph, _, below = text[:LONGEST_RULES].partition("\n\n")
    rules = list(takewhile(lambda each: not each.startswith("#"), passages(paragraph)))
    for part in _BETWEEN_PASSAGES.split(below):
        if not has_letters(part):
            continue
        if not TRAIT.match(part) and (not has_own_entry or _starts_with_a_title(part)):
            break
        rules.append(trimmed(part))
    return rules


def _starts_with_a_title(text: str) -> bool:
    line = text.strip().partition("\n")[0]
    return line.startswith("#") or (is_title(line) and not line.endswith((".", ",")))


class Pages:
    """The parts of a Markdown text that each start with a main title, such as `# Dragon`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [found.start() for found in _PAGE_TITLE.finditer(text)]

    def title_at(self, position: int) -> str:
        found = _PAGE_TITLE.match(self._page_at(position))
        return found[1] if found else ""

    def family_traits_at(self, position: int) -> list[str]:
        """The traits above a page's first lesser title or stat block, which hold for all below."""
        top = _END_OF_TOP.split(self._page_at(position), maxsplit=1)[0]
        return [each for each in passages(top) if TRAIT.match(each)]

    def _page_at(self, position: int) -> str:
        pages_begun = bisect(self._starts, position)
        if not pages_begun:
            return ""
        start = self._starts[pages_begun - 1]
        return self._text[start : min(position, start + LONGEST_RULES)]
