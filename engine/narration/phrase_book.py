"""The phrase book: ours, with whatever a table adds or replaces."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from typing import Any
from zlib import crc32

from msgspec import Struct

from winded.engine.narration.grammar import ROLES, roles_in
from winded.engine.narration.nouns import CREATURES, SHOTS, WEAPONS, Words, squeezed
from winded.engine.refusal import Refusal
from winded.engine.wording import did_you_mean, listed, quoted

VERSION = 1
LONGEST = 300  # characters in a phrase
MOST = 5_000  # phrases and words in a table's file

BLOWS = ("miss", "minor", "serious", "felling", "defenceless")
_FEELINGS = ("zone1", "zone2", "zone3", "zone4", "down", "dead")
_BODY = ("any", "living", "person", "pc", "solid", "bloodless", "skeletal", "ghost", "active")
_SOURCE = (*WEAPONS, "weapon", "attacker", "nobody", "melee", "save")
# Each section's tags. A list is named by those that must all hold for it: `blade-living`.
SECTIONS = {
    **dict.fromkeys(BLOWS, (*_BODY, *_SOURCE)),
    **dict.fromkeys(_FEELINGS, (*_BODY, "rested")),
    "healing": (*_BODY, "magic", "plain", "awake", "senseless"),
    "waking": _BODY,
    "flurry": _BODY,
    "rest": ("any", "short", "night", "poor", "days"),
    "crowd": ("any", "felled", "hurt", "unharmed", "tended", "woken"),
}
# A phrase written for one of these comes up twice as often as one that fits anything.
_VIVID = {*WEAPONS, "living", "person", "pc", "bloodless", "skeletal", "ghost"}
_WORD_LISTS = {"weapons": (*WEAPONS, *SHOTS), "creatures": CREATURES}

# From a section to its lists by name.
Lists = Mapping[str, Mapping[str, list[str]]]


class Phrase(Struct, frozen=True):
    key: str  # by its words, so that it outlasts edits to the phrases around it
    text: str
    weight: int


class Book:
    """Ours are read when the first line is wanted, not at start-up."""

    def __init__(self, added: Lists | None = None, replaced: Lists | None = None) -> None:
        self._added, self._replaced = added or {}, replaced or {}
        self._fitting: dict[tuple[str, frozenset[str], frozenset[str]], list[Phrase]] = {}

    def phrases(self, section: str, tags: frozenset[str], roles: frozenset[str]) -> list[Phrase]:
        """All that fit. Where no replacement does, ours still serve, so there is always a line."""

        def fit(lists: Lists) -> dict[str, int]:
            return {
                text: 1 if _VIVID.isdisjoint(name.split("-")) else 2
                for name, texts in lists.get(section, {}).items()
                if set(name.split("-")) <= tags | {"any"}
                for text in texts
                if roles_in(text) <= roles
            }

        if (section, tags, roles) not in self._fitting:
            texts = (fit(self._replaced) or fit(ours())) | fit(self._added)
            self._fitting[section, tags, roles] = [
                Phrase(f"{section}:{crc32(text.encode()):x}", text, weight)
                for text, weight in texts.items()
            ]
        return self._fitting[section, tags, roles]

    @cached_property
    def weapons(self) -> Words:
        return self._words("weapons")

    @cached_property
    def creatures(self) -> Words:
        return self._words("creatures")

    def _words(self, section: str) -> Words:
        replaced, added = self._replaced.get(section, {}), self._added.get(section, {})
        kept = [pair for pair in ours()[section].items() if pair[0] not in replaced]
        lists = (*kept, *replaced.items(), *added.items())  # The table has the last word.
        return {squeezed(word): name for name, words in lists for word in words}


@cache
def ours() -> Lists:
    folder = files("winded.engine.narration")
    texts = (folder.joinpath(name).read_text("utf-8") for name in ("phrases.toml", "words.toml"))
    return tomllib.loads("\n".join(texts))


def table_book(text: str) -> Book:
    """The book with a table's own file in it. Raises a Refusal that names the place of a fault."""
    try:
        top = dict(_entries(tomllib.loads(text)))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not TOML: {error}.") from None
    if not top:
        return Book()
    version = top.pop("version", None)
    if type(version) is int and version > VERSION:
        raise Refusal(f"It has version = {version}, and needs a newer Winded.")
    if version != VERSION:
        raise Refusal(f"Its first line must be version = {VERSION}.")
    if (name := min(top.keys() - {"add", "replace"}, default=None)) is not None:
        raise Refusal(f"{quoted(name)} is unknown. Head each section [add.miss] or [replace.miss].")
    added, replaced = (_sections(how, top.get(how, {})) for how in ("add", "replace"))
    lists = (
        each for part in (added, replaced) for lists in part.values() for each in lists.values()
    )
    if sum(map(len, lists)) > MOST:
        raise Refusal(f"It is over the limit of {MOST:,} phrases and words.")
    return Book(added, replaced)


@contextmanager
def place(name: str) -> Iterator[None]:
    """Say where any refusal from inside comes from."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _entries(table: object) -> list[tuple[str, Any]]:
    if not isinstance(table, dict):
        raise Refusal('Put the phrases in a named list under a heading: [add.miss] any = ["…"].')
    entries = [("".join(key.casefold().split()), value) for key, value in table.items()]
    for name, _ in entries:
        if not name.isprintable():
            raise Refusal(f"The name {name[:40]!a} has a control character in it.")
    if len(dict(entries)) < len(entries):
        raise Refusal("A name is there twice, in different letter case or spacing.")
    return entries


def _known(name: str, what: str, choices: tuple[str, ...]) -> None:
    if name not in choices:
        hint = did_you_mean(name, choices) or f" Try {listed(choices, 'or', len(choices))}."
        raise Refusal(f"There is no {what} {quoted(name)}.{hint}")


def _sections(how: str, table: object) -> Lists:
    with place(f"[{how}]"):
        sections = _entries(table)
        for section, _ in sections:
            _known(section, "section", (*SECTIONS, *_WORD_LISTS))
    found = {}
    for section, lists in sections:
        with place(f"[{how}.{section}]"):
            found[section] = {name: _list(section, name, texts) for name, texts in _entries(lists)}
    return found


def _list(section: str, name: str, texts: object) -> list[str]:
    if section in _WORD_LISTS:
        _known(name, "list", _WORD_LISTS[section])
    else:
        for tag in name.split("-"):
            _known(tag, "tag", SECTIONS[section])
    texts = [texts] if isinstance(texts, str) else texts
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise Refusal(f'{name} must be a list of text in quotes: {name} = ["…", "…"].')
    if section in _WORD_LISTS:
        return texts
    found = []
    for number, text in enumerate(texts, 1):
        with place(f"{name}, phrase {number}"):
            found.append(_phrase(section, " ".join(text.split())))
    return found


def _phrase(section: str, text: str) -> str:
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"A phrase has from 1 to {LONGEST} characters.")
    if not text.isprintable():
        raise Refusal("It has a control character in it.")
    if any(char.isnumeric() and not char.isalpha() for char in text):
        raise Refusal(f"{quoted(text)} holds a number, and the players are told none.")
    allowed = ROLES if section in BLOWS else () if section == "rest" else ("victim",)
    if role := min(roles_in(text).difference(allowed), default=""):
        raise Refusal(f"There is no {{{role}}} in this section.")
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."
