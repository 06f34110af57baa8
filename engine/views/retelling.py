"""The past as the players may hear it now.

Whoever is unseen now, or left unseen, is left out of it. Whoever was renamed in plain sight has
the new name all along. One who was renamed while unseen comes back as a stranger, since to join
the two names would give the disguise away.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.evolve import LINES_KEPT
from winded.engine.model.sheet import Id, Sheet
from winded.engine.model.state import Guise, Spoken, State
from winded.engine.narration import nouns
from winded.engine.narration.phrase_book import Book
from winded.engine.narration.words import plural_of

_BOOK = Book()


class Change(Struct, frozen=True):
    """One who was seen, and has since been renamed or hidden."""

    was: Sheet
    now: Sheet | None  # None if it must be left out


# What to say now for each way of naming someone, or None if it must not be said.
_Words = dict[str, str | None]


def changes(guises: Iterable[Guise], now: State) -> dict[Id, Change]:
    """What has changed since some moment, given the guises that have ended since then."""
    sheets_of: dict[Id, list[Sheet]] = {}
    for guise in guises:
        sheets_of.setdefault(guise.who, []).append(guise.sheet)
    found = {}
    for who, sheets in sheets_of.items():
        if who in now.combatants:
            sheets.append(now.combatants[who].sheet)
        first, last = sheets[0], sheets[-1]
        if first.unseen:
            continue
        if last.unseen or any(_is_a_disguise(*pair) for pair in pairwise(sheets)):
            found[who] = Change(first, None)
        elif last.name != first.name:
            found[who] = Change(first, last)
    return found


def earlier_names(state: State, who: Id) -> list[str]:
    """The names that the players know this one to have had, the oldest first."""
    sheets = [guise.sheet for guise in state.guises if guise.who == who]
    names: list[str] = []
    for old, new in pairwise([*sheets, state.combatants[who].sheet]):
        if _is_a_disguise(old, new):
            names = []
        elif old.name != new.name:
            names.append(old.name)
    return names


def _is_a_disguise(old: Sheet, new: Sheet) -> bool:
    return old.name != new.name and (old.unseen or new.unseen)


def latest_lines(state: State, lines: Sequence[Spoken]) -> Iterator[Spoken]:
    """Of some lines that end with the last one heard, each that may be shown, as it may be."""
    for number, line in enumerate(lines, state.heard - len(lines)):
        if told := _retold(line, number, state.guises, state, state):
            yield told


def last_line_about(state: State, who: Id) -> Spoken | None:
    """A PC's latest line as it may be shown; or None."""
    if who not in state.last_lines:
        return None
    line, number = state.last_lines[who]
    return _retold(line, number, state.guises, state, state)


def past_line(line: Spoken, then: State, now: State) -> Spoken | None:
    """A line that was spoken in an earlier state, as it may be shown now; or None."""
    return _retold(line, then.heard, (*then.guises, *guises_to_come(then, now)), then, now)


def guises_to_come(then: State, now: State) -> list[Guise]:
    """Those that have ended since. One who joined later is no part of that time."""
    return [guise for guise in now.guises[len(then.guises) :] if guise.who in then.combatants]


def _retold(
    line: Spoken, number: int, guises: Sequence[Guise], then: State, now: State
) -> Spoken | None:
    """`number` lines had been heard before this one."""
    later = [guise for guise in guises if number < guise.until]
    changed = changes(later, now)
    # An action's lines come after all of its commands, so they may use a guise that it ended.
    recent = [guise for guise in guises if number < guise.until + LINES_KEPT]
    just_changed = changes(recent, now)
    if not (changed or just_changed):
        return line

    sheets = {who: combatant.sheet for who, combatant in then.combatants.items()}
    sheets |= {guise.who: guise.sheet for guise in reversed(later)}
    # Where two can be meant by the same words, the later of these steps settles it.
    words: _Words = {}
    names: _Words = {}
    for change in (*just_changed.values(), *changed.values()):
        words |= _new_words(change)
        names[change.was.name] = change.now.name if change.now else None
    sorts = Counter(nouns.sort_of(change.was) for change in changed.values() if change.now)
    for change in changed.values():
        if change.now and sorts[nouns.sort_of(change.was)] > 1:  # Either could be "an orc".
            words |= _same_words(change.was)
    present = {who for who, combatant in then.combatants.items() if combatant.present}
    sorts_left = {nouns.sort_of(changed[who].was) for who in present.intersection(changed)}
    for who, sheet in sheets.items():
        if not sheet.unseen and who not in changed:
            # "A kobold" gives nobody away while there are other kobolds.
            outlived = who not in present and nouns.sort_of(sheet) in sorts_left
            if not outlived or _may_be_meant(line, sheet):
                words |= _same_words(sheet)
            names[sheet.name] = sheet.name
    for change in changed.values():
        words |= dict.fromkeys(_own_names(change.was), _called(change.now))
        if change.was.name == line.about:
            words |= _words_for_its_subject(change, sheets.values())

    about, by = names.get(line.about, line.about), names.get(line.by, line.by)
    text, you, yours = (_reworded(each, words) for each in (line.text, line.you, line.yours))
    if about is None or by is None or text is None or you is None or yours is None:
        return None
    return replace(line, about=about, text=text, you=you, by=by, yours=yours)


def _new_words(change: Change) -> _Words:
    called = _called(change.now)
    words: _Words = dict.fromkeys(_own_names(change.was), called)
    if short := nouns.creature(change.was, _BOOK.creatures).again:  # "the spider"
        words[short] = called
    if sort := nouns.sort_of(change.was):
        words |= {f"{article} {sort}": called for article in ("the", "a", "an", "another")}
        words[plural_of(sort)] = None
    return words


@lru_cache(maxsize=1024)  # Each line asks for everyone's.
def _same_words(sheet: Sheet) -> _Words:
    return {name: name for name in _new_words(Change(sheet, sheet))}


def _may_be_meant(line: Spoken, sheet: Sheet) -> bool:
    """Once the other orcs are dead, "the orc" who deals a blow is the one that is left."""
    sort = nouns.sort_of(sheet)
    if not sort or line.about in ("", sheet.name):
        return True
    one_of_several = rf"\b((an?|another) {re.escape(sort)}|{re.escape(plural_of(sort))})\b"
    return bool(re.search(one_of_several, line.text, re.IGNORECASE))


def _words_for_its_subject(change: Change, everyone: Iterable[Sheet]) -> _Words:
    """In a line about Orc 1, "the orc" is that one, however many others there are."""
    words = _new_words(change)
    if sort := nouns.sort_of(change.was):
        del words[plural_of(sort)]
        if any(nouns.sort_of(each) == sort and each.side != change.was.side for each in everyone):
            del words[f"another {sort}"]  # That may be the one who struck it.
    return words


def _own_names(sheet: Sheet) -> tuple[str, ...]:
    """The ways in which a line may name this one alone. The first release said "Kobold 14"."""
    return sheet.name, f"the {sheet.name.lower()}", f"the {sheet.name}"


def _called(sheet: Sheet | None) -> str | None:
    return nouns.creature(sheet, _BOOK.creatures).name if sheet else None


def _reworded(text: str, words: _Words) -> str | None:
    words = {old: new for old, new in words.items() if old[1:] in text}  # Only for speed.
    if not words:
        return text
    # Any of them may open a sentence. Apart from that case counts, so Pip is not a pip.
    words = {_capital(old): new and _capital(new) for old, new in words.items()} | words
    # The longest wins, so that "Orc" is not found in "Orc Chief". Nor is it in "Orcus" or "Orc 2".
    any_name = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({any_name})(?!\w| \d)", text)
    for at in range(1, len(parts), 2):
        new = words[parts[at]]
        if new is None:
            return None
        opens_a_sentence = re.search(r"(^|[.!?…] )$", "".join(parts[:at]))
        parts[at] = _capital(new) if opens_a_sentence else new
    return "".join(parts)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
