"""From a typed line to a resolved command and the dice given with it, and back again."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from winded.engine.language import values, who
from winded.engine.language.verbs import ALIASES, ROLLS, VERBS, Field, Verb
from winded.engine.language.words import Word, quote, split, tidy
from winded.engine.model.command import Command
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Incomplete, Refusal
from winded.engine.wording import did_you_mean, listed, quoted

# A monster's stats by its name, as `add` would take them, with the name as the bestiary spells it.
Bestiary = Callable[[str], Mapping[str, str] | None]
# What a bestiary's entry must not supply once the hit dice are typed.
_GO_WITH_HIT_DICE = ("hd", "level", "hp", "ab", "thac0", "saves", "xp")
_COUNT = re.compile(r"[-−–]?\d+|\d*d[\d%]\S*", re.IGNORECASE)


class Parsed(Struct, frozen=True):
    command: Command
    given: dict[str, list[int]]


def verb_of(line: str) -> tuple[Verb, str]:
    """The verb that a tidy line starts with, and the rest of the line."""
    word, _, rest = line.removeprefix(":").strip().partition(" ")
    name = word.partition("#")[0].casefold()
    if verb := VERBS.get(ALIASES.get(name, name)):
        return verb, "" if "#" in word else rest
    hint = did_you_mean(name, VERBS) or " `?` in the app lists them all."
    raise Refusal(f"{quoted(word)} is not a verb.{hint}")


def parse(state: State, line: str, bestiary: Bestiary | None = None) -> Parsed:
    line = tidy(line)
    verb, rest = verb_of(line)
    reading = _Reading(state, verb, Command(verb.name, text=line))
    if verb.name in ("note", "amend", "fix", "load"):  # The rest of the line is not words yet.
        rest = re.sub(r"(^| )#( .*|$)", "", rest)
        parts = rest.split(" ", len(verb.args) - 1)
        reading.arguments([Word("", (part,), True) for part in parts if part])
        return reading.done()
    words = split(rest)
    loose = [word for word in words if not word.key]
    reading.arguments(reading.without_flags(loose))
    if verb.name == "add":
        reading.look_up(bestiary, {word.key for word in words})
    reading.keys([word for word in words if word.key], verb.keys)
    return reading.done()


def amend(state: State, command: Command, changes: str) -> Parsed:
    """The command with other keys and flags. Here its arguments can be given by name, too."""
    verb = VERBS[command.verb]
    reading = _Reading(state, verb, command)
    words = split(changes)
    flagged = [Word(w.text.casefold(), ("yes",), False) if not w.key else w for w in words]
    reading.keys(flagged, {arg.name: arg for arg in verb.args} | dict(verb.keys))
    return reading.done()


def spell(command: Command, name_of: Callable[[Id], str]) -> str:
    """The command as it could be typed now."""
    verb, swept = VERBS[command.verb], set(command.swept)

    def text(value: str) -> str:
        return f'"{value}"' if value.casefold() in verb.flags else quote(value)

    def word(name: str) -> str:
        if name in command.who:
            ids = command.who[name]
            if name in command.values and not swept.isdisjoint(ids):
                return command.values[name]
            return ",".join(text(name_of(each)) for each in ids)
        value = command.values[name]
        if name == "text" or re.fullmatch(r"[\d,]+", value):
            return value
        return text(value or "none")

    present = dict.fromkeys((*command.values, *command.who))
    arguments = [arg.name for arg in verb.args if arg.name in present]
    spelled = [verb.name, *map(word, arguments)]
    for name in (name for name in present if name not in arguments):
        key = "class" if name == "calling" else name
        spelled.append(key if key in verb.flags and command.flag(key) else f"{key}={word(name)}")
    return " ".join(spelled)


class _Reading:
    def __init__(self, state: State, verb: Verb, start: Command) -> None:
        self.state, self.verb, self.start = state, verb, start
        self.who, self.values = dict(start.who), dict(start.values)
        self.swept = dict.fromkeys(start.swept)
        self.given: dict[str, list[int]] = {}

    def done(self) -> Parsed:
        start = self.start
        named = {each for ids in self.who.values() for each in ids}
        swept = tuple(each for each in self.swept if each in named)
        command = Command(start.verb, self.who, self.values, swept, start.boosts, start.text)
        return Parsed(command, self.given)

    def without_flags(self, words: list[Word]) -> list[Word]:
        """A word is a flag unless an argument needs it: there may be someone called Force."""
        spare = len(words) - sum(not arg.optional for arg in self.verb.args)
        spare -= self.verb.name == "add" and bool(words and _COUNT.fullmatch(words[0].text))
        left: list[Word] = []
        for word in reversed(words):
            if spare > 0 and not word.quoted and word.text.casefold() in self.verb.flags:
                self.values, spare = {word.text.casefold(): "yes", **self.values}, spare - 1
            else:
                left.append(word)
        return left[::-1]

    def arguments(self, words: list[Word]) -> None:
        verb = self.verb
        for at, arg in enumerate(verb.args):
            later = sum(not each.optional for each in verb.args[at + 1 :])
            if not words and not arg.optional:
                raise Incomplete(f"{arg} is missing: {verb.usage}, as in `{verb.example}`.")
            if not words or (arg.name == "number" and not _COUNT.fullmatch(words[0].text)):
                continue
            length = self._length(arg, words, later)
            taken, words = words[:length], words[length:]
            joined = Word("", (" ".join(word.text for word in taken),), True)
            try:
                self._take(arg, taken[0] if length == 1 else joined)
            except values.NotANumber as refusal:
                # A word where a number belongs is usually an argument out of its place.
                names = " A name with spaces goes in quotes." * (verb.name == "pc")
                raise Refusal(f"{refusal} It goes: {verb.usage}.{names}") from None
        if words:
            hint = did_you_mean(words[0].text, verb.flags) or " A name with spaces goes in quotes."
            raise Refusal(f"{quoted(words[0].text)} is one word too many: {verb.usage}.{hint}")

    def _length(self, arg: Field, words: list[Word], later: int) -> int:
        """How many words an argument takes: `Goblin 2` and `3 rounds` need no quotes."""
        if arg.rest:  # It stops at a key: in `add ogre hd=4 2`, the 2 is no part of the name.
            return next((at for at, word in enumerate(words) if at and word.after_key), len(words))
        texts = [word.text.casefold() for word in words[:8]]
        if arg.name == "time" and len(words) > 1 and values.is_span(" ".join(texts[:2])):
            return 2
        if arg.read is None and len(words) - later > 1:
            names = who.by_name(self.state)
            # In `cure Goblin 2`, the 2 is an amount if there is a plain Goblin to take it.
            if texts[0] in names and len(words) <= len(self.verb.args) - self.verb.args.index(arg):
                return 1
            for length in range(min(len(texts), len(words) - later), 1, -1):
                if " ".join(texts[:length]) in names:
                    return length
        return 1

    def look_up(self, bestiary: Bestiary | None, typed: set[str]) -> None:
        """Start from the bestiary's stats, so that the log never needs the bestiary again."""
        name = self.values["name"]
        if name.islower() and re.fullmatch(r"[\w' -]+", name):
            self.values["name"] = " ".join(part[:1].upper() + part[1:] for part in name.split())
        entry = bestiary(name) if bestiary else None
        flags = {key: value for key, value in self.values.items() if key in self.verb.flags}
        stale = _GO_WITH_HIT_DICE if typed & {"hd", "level"} else ()
        words = [Word(k, (value,), True) for k, value in (entry or {}).items() if k not in stale]
        self.keys(words, self.verb.keys)
        self.values |= flags

    def keys(self, words: list[Word], known: Mapping[str, Field]) -> None:
        seen = set()
        for word in words:
            if word.key in seen:
                raise Refusal(f"{word.key}= is given twice. Several rolls go in one: save=12,4.")
            seen.add(word.key)
            try:
                if word.key in known:
                    self._take(known[word.key], word)
                elif word.key in self.verb.flags:
                    self.values[word.key] = values.yes_or_no(word.text)
                elif word.key in ROLLS:
                    self.given[word.key] = [int(values.signed(part)) for part in word.parts]
                else:
                    break
            except Refusal as refusal:
                raise Refusal(f"{word.key}: {refusal}") from None
        else:
            return
        choices = [*known, *self.verb.flags]
        hint = did_you_mean(word.key, [*choices, *ROLLS]) or f" It takes {listed(choices)}."
        raise Refusal(f"`{self.verb.name}` has no key {quoted(word.key)}.{hint}")

    def _take(self, field: Field, word: Word) -> None:
        if field.read:
            self.values[field.name] = field.read(word.text)
            return
        chosen = who.resolve(self.state, word)
        self.who[field.name] = chosen.ids
        self.values.pop(field.name, None)
        # In `attack gob* gob1` the pattern still only sweeps Goblin 1 up, and so can skip it.
        elsewhere = {each for role in self.who if role in self.values for each in self.who[role]}
        for each in set(chosen.ids) - elsewhere:
            self.swept.pop(each, None)
        if chosen.swept:
            self.swept |= dict.fromkeys(chosen.swept)
            self.values[field.name] = ",".join(map(quote, word.parts))
