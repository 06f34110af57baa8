"""The lines to read aloud for an action (Z6), chosen from what the players already know."""

from collections.abc import Sequence
from zlib import crc32

from winded.engine.model.events import Event, Narrated
from winded.engine.model.state import Spoken, State
from winded.engine.narration.beats import Beat, beats
from winded.engine.narration.crowds import lines_of
from winded.engine.narration.grammar import ROLES, YOU, LineWriter, Noun
from winded.engine.narration.phrase_book import BLOWS, Book, Phrase

APART = 5  # blows, before a phrase may return


def narrate(book: Book, before: State, events: Sequence[Event], draws: int) -> list[Narrated]:
    lines = lines_of(beats(before, events, book))
    if not lines:
        return []
    deck = _Deck(book, before.lines, before.heard)
    # Each earlier draw is dealt again, so that this one offers what they did not.
    for _ in range(draws):
        deck.deal(lines)
    return [Narrated(_spoken(*pair)) for pair in zip(lines, deck.deal(lines), strict=True)]


class _Deck:
    """Deals the phrase that has gone longest unheard. A stable hash settles ties."""

    def __init__(self, book: Book, latest: Sequence[Spoken], heard: int) -> None:
        self.book, self.heard = book, heard
        self.latest = [line.phrases for line in latest]
        self.used = {key: at for at, keys in enumerate(self.latest, 1) for key in keys}
        self.clock = len(latest)

    def deal(self, lines: list[list[Beat]]) -> list[list[list[Phrase]]]:
        """For each line, for each of its beats, the phrases."""
        said, dealt = list(self.latest), []
        for line in lines:
            blows = [keys for keys in said if keys and keys[0].partition(":")[0] in BLOWS]
            barred = {key for keys in blows[-APART:] for key in keys}
            hand = [
                [self._pick(each, beat, barred) for each in (beat.section, beat.feeling) if each]
                for beat in line
            ]
            said.append(_keys(hand))
            dealt.append(hand)
        return dealt

    def _pick(self, section: str, beat: Beat, barred: set[str]) -> Phrase:
        cast = (beat.victim, beat.attacker, beat.weapon)
        roles = frozenset(role for role, noun in zip(ROLES, cast, strict=True) if noun)
        pool = self.book.phrases(section, beat.tags, roles)
        pool = [phrase for phrase in pool if phrase.key not in barred] or pool
        oldest = min(self.used.get(phrase.key, 0) for phrase in pool)
        pool = [p for p in pool if self.used.get(p.key, 0) == oldest for _ in range(p.weight)]
        self.clock += 1
        chosen = pool[crc32(f"{self.heard} {self.clock} {beat.about}".encode()) % len(pool)]
        self.used[chosen.key] = self.clock
        return chosen


def _keys(hand: list[list[Phrase]]) -> tuple[str, ...]:
    return tuple(phrase.key for phrases in hand for phrase in phrases)


def _spoken(line: list[Beat], hand: list[list[Phrase]]) -> Spoken:
    first = line[0]
    text = " ".join(_words(b, b.victim, phrases) for b, phrases in zip(line, hand, strict=True))
    you = _words(first, YOU, hand[0]) if first.kind == "pc" else ""
    return Spoken(first.about, text, you, _keys(hand))


def _words(beat: Beat, victim: Noun, phrases: list[Phrase]) -> str:
    line = LineWriter(victim, beat.attacker, beat.weapon)
    for phrase in phrases:
        line.add(phrase.text)
    return line.text
