"""Choosing the lines to read aloud for an action, from what the players already know (rule Z6)."""

from collections.abc import Sequence
from zlib import crc32

from winded.engine.model.events import Event, Narrated
from winded.engine.model.state import Spoken, State
from winded.engine.narration.beats import Beat, beats
from winded.engine.narration.crowds import lines_of
from winded.engine.narration.grammar import ROLES, YOU, LineWriter, Noun
from winded.engine.narration.phrase_book import BLOWS, Book, Phrase, section_of

_BLOWS_APART = 5  # A phrase used for a blow is not used again within this many blows.

# The phrases picked for one line: a list for each of its beats.
_Picked = list[list[Phrase]]


def narrate(book: Book, before: State, events: Sequence[Event], draws: int) -> list[Narrated]:
    """The lines for an action's events. `draws` is how often `reword` has asked for others."""
    lines = lines_of(beats(before, events, book))
    if not lines:
        return []
    picker = _PhrasePicker(book, before.lines, before.heard)
    # Each earlier draw is made again, so that this one offers what they did not.
    for _ in range(draws):
        picker.draw(lines)
    drawn = picker.draw(lines)
    return [Narrated(_spoken(line, picked)) for line, picked in zip(lines, drawn, strict=True)]


class _PhrasePicker:
    """Picks the phrase that has gone longest unheard.

    A hash settles ties, so narration uses no dice and the same history gives the same lines.
    """

    def __init__(self, book: Book, recent: Sequence[Spoken], lines_heard: int) -> None:
        self.book = book
        self.lines_heard = lines_heard
        self.recent_keys = [line.phrases for line in recent]
        # When each phrase was last used, by a clock that counts recent lines and then picks.
        self.last_used = {key: at for at, keys in enumerate(self.recent_keys, 1) for key in keys}
        self.clock = len(recent)

    def draw(self, lines: list[list[Beat]]) -> list[_Picked]:
        """Pick the phrases for each line."""
        said = list(self.recent_keys)
        drawn = []
        for line in lines:
            blows = [keys for keys in said if keys and section_of(keys[0]) in BLOWS]
            too_recent = {key for keys in blows[-_BLOWS_APART:] for key in keys}
            picked = []
            for beat in line:
                sections = [section for section in (beat.section, beat.feeling) if section]
                picked.append([self._pick(section, beat, too_recent) for section in sections])
            said.append(_keys(picked))
            drawn.append(picked)
        return drawn

    def _pick(self, section: str, beat: Beat, too_recent: set[str]) -> Phrase:
        nouns = (beat.victim, beat.attacker, beat.weapon)
        roles = frozenset(role for role, noun in zip(ROLES, nouns, strict=True) if noun)
        fitting = self.book.phrases(section, beat.tags, roles)
        allowed = [phrase for phrase in fitting if phrase.key not in too_recent] or fitting
        oldest = min(self.last_used.get(phrase.key, 0) for phrase in allowed)
        pool: list[Phrase] = []
        for phrase in allowed:
            if self.last_used.get(phrase.key, 0) == oldest:
                pool += [phrase] * phrase.weight
        self.clock += 1
        tie_break = crc32(f"{self.lines_heard} {self.clock} {beat.about}".encode())
        chosen = pool[tie_break % len(pool)]
        self.last_used[chosen.key] = self.clock
        return chosen


def _keys(picked: _Picked) -> tuple[str, ...]:
    return tuple(phrase.key for phrases in picked for phrase in phrases)


def _spoken(line: list[Beat], picked: _Picked) -> Spoken:
    """The line as everyone hears it and, if it is about a PC, as said to that player."""
    first = line[0]
    text = " ".join(
        _filled_in(beat, beat.victim, phrases) for beat, phrases in zip(line, picked, strict=True)
    )
    you = _filled_in(first, YOU, picked[0]) if first.kind == "pc" else ""
    return Spoken(first.about, text, you, _keys(picked))


def _filled_in(beat: Beat, victim: Noun, phrases: list[Phrase]) -> str:
    writer = LineWriter(victim, beat.attacker, beat.weapon)
    for phrase in phrases:
        writer.add(phrase.text)
    return writer.text
