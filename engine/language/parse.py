"""From a typed line to a resolved command and the dice given with it, and back again."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.dice.amount import DICE_START
from winded.engine.dice.cup import NATURAL
from winded.engine.language import named_powers, values, who
from winded.engine.language.named_powers import BookSource
from winded.engine.language.verbs import (
    ALIASES,
    AMOUNT_ROLLS,
    KEY_OF,
    ROLLS,
    VERBS,
    Field,
    Verb,
    house_rolls,
    track_keys,
)
from winded.engine.language.words import Word, quote, split, tidy
from winded.engine.model.command import Command
from winded.engine.model.sheet import PARTY, Id
from winded.engine.model.state import Combatant, State
from winded.engine.refusal import Incomplete, Refusal
from winded.engine.rules.combat import weapons
from winded.engine.rules.party import classes
from winded.engine.rules.powers import power_book
from winded.engine.rules.powers.house_rules import rolls_of
from winded.engine.rules.powers.syntax import roll_name
from winded.engine.rules.roster.stats import TRACK
from winded.engine.wording import did_you_mean, listed, quoted

# A monster's stats by its name, as `add` would take them, with the name as the bestiary spells it.
Bestiary = Callable[[str], Mapping[str, str] | None]
# What a bestiary's entry must not supply once the hit dice are typed.
_GO_WITH_HIT_DICE = ("hd", "level", "hp", "ab", "thac0", "saves", "xp")
_POWER_KEYS = ("needs", "immune", "resists", "regen", "breath")
# With one of these typed, the referee may mean a creature of their own that has our name.
_FIGURES = frozenset({"hd", "level", "ac", "aac", "dac", "ab", "thac0", "weapon"})
# With one of these, a monster needs no entry in a bestiary.
_OWN_STATS = ("hd", "hp", "max", "class", "level")
# These end in free text, such as a note or a path, which must not be split into words.
_FREE_TEXT_VERBS = ("note", "amend", "fix", "load", "adventure")
_LONGEST_NAME = 8  # words, in a name typed without quotes
_CLASS_AND_LEVEL = re.compile(
    rf"(?P<name>.+?) (?P<class>{'|'.join((*classes.CLASSES, *classes.ALIASES))}) (?P<level>\d+)",
    re.IGNORECASE | re.ASCII,
)
# How many monsters to `add`: a number or dice.
_COUNT = re.compile(rf"[-−–]?\d+|{DICE_START}\S*", re.IGNORECASE)
_ANSWERS = {"yes": "1", "y": "1", "no": "0", "n": "0"}
_BARE_ROLL = re.compile(r"(n|nat)?\d+(,\d+)*", re.IGNORECASE | re.ASCII)


class UnknownMonster(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is in no bestiary: give it hd= or hp=.")
        self.name = name


class Parsed(Struct, frozen=True):
    command: Command
    given: dict[str, list[int]]  # the rolls typed with it, by name: `hit=17`
    remark: str = ""  # for the reply: what the command brings that nobody typed


def sized_name(name: str, hd: str) -> str:
    """What a bestiary calls one size of a monster that comes in several."""
    return f"{name} {hd.rstrip('*')}HD"


def _still_brought(stats: Mapping[str, str], typed_keys: set[str]) -> str:
    """The powers that a bestiary's entry gives a monster whose figures were typed."""
    kept = {key: value for key, value in stats.items() if value and key not in typed_keys}
    brought = ["undead"] if kept.get("undead") == "yes" else []
    for key in ("weapon", "missile"):
        for weapon in weapons.read(kept[key]) if key in kept else ():
            brought += [rider for attack in weapon for rider in attack.riders]
    brought += filter(None, kept.get("powers", "").split(","))
    brought += [f"{key}={kept[key]}" for key in _POWER_KEYS if key in kept]
    if not brought:
        return ""
    return f"The bestiary still brings: {', '.join(dict.fromkeys(brought))}."


def verb_of(line: str) -> tuple[Verb, str]:
    """The verb that a tidy line starts with, and the rest of the line."""
    word, _, rest = line.removeprefix(":").strip().partition(" ")
    if "#" in word:  # A comment starts straight after the verb.
        rest = ""
    name = word.partition("#")[0].casefold()
    if verb := VERBS.get(ALIASES.get(name, name)):
        return verb, rest
    hint = did_you_mean(name, VERBS) or " `?` in the app lists them all."
    raise Refusal(f"{quoted(word)} is not a verb.{hint}")


def parse(
    state: State, line: str, bestiary: Bestiary | None = None, book: BookSource = power_book.shipped
) -> Parsed:
    """Read a typed line, with its names looked up in `state`. Raises a Refusal if it is wrong."""
    line = tidy(line)
    verb, rest = verb_of(line)
    builder = _CommandBuilder(state, verb, Command(verb.name, text=line), book)
    if verb.name in _FREE_TEXT_VERBS:
        without_comment = re.sub(r"(^| )#( .*|$)", "", rest)
        parts = without_comment.split(" ", len(verb.args) - 1)
        builder.read_arguments([_literal(part) for part in parts if part])
        return builder.finish()
    words = split(rest)
    arguments = builder.take_flags([word for word in words if not word.key])
    builder.read_arguments(arguments)
    keys = [word for word in words if word.key]
    if verb.name == "add":
        builder.read_newcomer(arguments, keys, bestiary)
    else:
        builder.read_keys(keys, verb.keys)
    if verb.name == "pc" or any(word.key == "class" for word in keys):
        builder.require_known_class()
    builder.refuse_roll_of_a_number()
    return builder.finish()


def amend(
    state: State, command: Command, changes: str, book: BookSource = power_book.shipped
) -> Parsed:
    """The command with other keys and flags. Here its arguments can be given by name, too."""
    verb = VERBS[command.verb]
    builder = _CommandBuilder(state, verb, command, book)
    # A word with no key is a flag: `force` is short for `force=yes`.
    words = [
        word if word.key else Word(word.text.casefold(), ("yes",), quoted=False)
        for word in split(changes)
    ]
    builder.read_keys(words, {arg.name: arg for arg in verb.args} | dict(verb.keys))
    if "calling" in builder.typed:
        builder.require_known_class()
    builder.take_roll_as_the_number()
    return builder.finish()


def spell_out(command: Command, name_of: Callable[[Id], str]) -> str:
    """Spell the command out as a line that could be typed now."""
    verb, swept = VERBS[command.verb], set(command.swept)

    def as_word(text: str) -> str:
        if text.casefold() in verb.flags:  # Without quotes it would be read as the flag.
            return f'"{text}"'
        return quote(text)

    def value_of(name: str) -> str:
        if name in command.who:
            ids = command.who[name]
            if name in command.values and not swept.isdisjoint(ids):
                return command.values[name]  # the side or pattern, as it was typed
            return ",".join(as_word(name_of(each)) for each in ids)
        value = command.values[name]
        if name == "text" or re.fullmatch(r"[\d,]+", value):
            return value
        return as_word(value or "none")

    present = dict.fromkeys((*command.values, *command.who))
    arguments = [arg.name for arg in verb.args if arg.name in present]
    words = [verb.name, *map(value_of, arguments)]
    for name in present:
        if name in arguments:
            continue
        key = roll_name(KEY_OF.get(name, name).removeprefix(TRACK))
        if key in verb.flags and command.flag(key):
            words.append(key)
        else:
            words.append(f"{key}={value_of(name)}")
    return " ".join(words)


def _literal(text: str, key: str = "") -> Word:
    """The text as a single word, as if it had been typed in quotes."""
    return Word(key, (text,), quoted=True)


class _CommandBuilder:
    """Reads words into the parts of a command, on top of what `start` already has."""

    def __init__(self, state: State, verb: Verb, start: Command, book: BookSource) -> None:
        self.state, self.verb, self.start, self.book = state, verb, start, book
        self.typed: set[str] = set()  # the names of the values that have been read
        self.who, self.values = dict(start.who), dict(start.values)
        self.swept = dict.fromkeys(start.swept)  # a set that keeps its order
        self.given: dict[str, list[int]] = {}
        self.house_rolls = house_rolls(verb, state)
        self.remark = ""

    def finish(self) -> Parsed:
        involved = {each for ids in self.who.values() for each in ids}
        swept = tuple(each for each in self.swept if each in involved)
        aims = self.start.aims if self.who == self.start.who else {}
        command = replace(self.start, who=self.who, values=self.values, swept=swept, aims=aims)
        command = named_powers.resolve(self.state, command, self.typed, self.book)
        return Parsed(command, self.given, self.remark)

    def require_known_class(self) -> None:
        """A class that is not in the data may be a slip of the fingers."""
        name = self.values["calling"]
        if classes.is_known(name) or self.values.get("like") or self.values.get("force") == "yes":
            return
        named = self._named("who")
        if named and all(each.sheet.like or each.sheet.calling == name for each in named):
            return
        hint = did_you_mean(name, [*classes.CLASSES, *classes.ALIASES])
        raise Refusal(
            f"{quoted(name)} is no class that Winded knows.{hint}"
            " For one of your own, say how it plays, as in like=fighter."
        )

    def _named(self, role: str) -> list[Combatant]:
        everyone = self.state.combatants
        return [everyone[each] for each in self.who.get(role, ()) if each in everyone]

    def _roll_of_a_number(self) -> tuple[str, str] | None:
        """The argument and the roll, if a roll is given for what is a number and not dice."""
        argument, roll = AMOUNT_ROLLS.get(self.verb.name, ("", ""))
        if roll in self.given and self.values.get(argument, "").isdigit():
            return argument, roll
        return None

    def refuse_roll_of_a_number(self) -> None:
        """`damage Brand 9 dmg=3` cannot be meant, unless a power may roll damage of its own."""
        found = self._roll_of_a_number()
        if found is None:
            return
        argument, roll = found
        involved = (*self._named("who"), *self._named("by"))
        if roll == "dmg" and any(each.has_rules or each.sheet.powers for each in involved):
            return
        number = self.values[argument]
        raise Refusal(f"{number} is not dice, so there is no {roll}= to give. Leave one out.")

    def take_roll_as_the_number(self) -> None:
        """After `damage Brand 9`, `amend dmg=3` means 3."""
        if found := self._roll_of_a_number():
            argument, roll = found
            number, *others = self.given.pop(roll)
            self.values[argument] = values.dice(str(number))
            if others:
                self.given[roll] = others

    def _give(self, roll: str, numbers: Sequence[str]) -> None:
        if roll in self.house_rolls:  # It may be the answer to a question.
            numbers = [_ANSWERS.get(each.casefold(), each) for each in numbers]
        self.given[roll] = [int(values.signed(number)) for number in numbers]

    def _is_a_powers_roll(self, key: str) -> bool:
        """A user's power may have tables and questions, as a house rule does."""
        if key in (*self.verb.rolls.possible, *self.house_rolls) or not self.verb.may_set_off_rules:
            return False
        borne = (power for each in self.state.combatants.values() for power in each.sheet.powers)
        return key in rolls_of((*self.start.powers, *borne, *self.book().values()))

    def _require_possible(self, roll: str) -> None:
        verb, rolls = self.verb.name, self.verb.rolls
        if roll in rolls.possible or roll in self.house_rolls:
            return
        others = listed((f"{name}=" for name in rolls.usual), "or")
        way_out = f"Did you mean {others}?" if rolls.usual else "Leave it out."
        raise Refusal(f"`{verb}` never rolls {roll}=. {way_out}")

    def take_flags(self, words: list[Word]) -> list[Word]:
        """Set the flags among these words, and return the other words.

        A word is not a flag if an argument needs it: there may be someone called Force.
        """
        required = [arg for arg in self.verb.args if not arg.optional]
        spare = len(words) - len(required)
        if self.verb.name == "add" and words and _COUNT.fullmatch(words[0].text):
            spare -= 1  # The count takes a word too.
        others: list[Word] = []
        for word in reversed(words):
            flag = word.text.casefold()
            if spare > 0 and not word.quoted and flag in self.verb.flags:
                self.values = {flag: "yes", **self.values}  # In front, to keep the typed order.
                spare -= 1
            else:
                others.append(word)
        return others[::-1]

    def read_arguments(self, words: list[Word]) -> None:
        verb = self.verb
        for at, arg in enumerate(verb.args):
            if not words:
                if arg.optional:
                    continue
                raise Incomplete(f"{arg} is missing: {verb.usage}, as in `{verb.example}`.")
            if arg.name == "number" and not _COUNT.fullmatch(words[0].text):
                continue  # `add goblin` leaves the count out.
            required_later = [each for each in verb.args[at + 1 :] if not each.optional]
            length = self._words_taken_by(arg, words, reserved=len(required_later))
            taken, words = words[:length], words[length:]
            word = taken[0] if length == 1 else _literal(" ".join(each.text for each in taken))
            try:
                self._read_field(arg, word)
            except values.NotANumber as refusal:
                # A word where a number belongs is usually an argument out of its place.
                message = f"{refusal} It goes: {verb.usage}."
                if verb.name == "pc":
                    message += " A name with spaces goes in quotes."
                raise Refusal(message) from None
        words = self._take_bare_rolls(words)
        if words:
            hint = did_you_mean(words[0].text, verb.flags) or " A name with spaces goes in quotes."
            raise Refusal(f"{quoted(words[0].text)} is one word too many: {verb.usage}.{hint}")

    def _take_bare_rolls(self, words: list[Word]) -> list[Word]:
        """Read numbers after the arguments as the verb's usual rolls, and return the other words.

        `n20` is a natural 20.
        """
        for name in self.verb.rolls.bare:
            if not words or words[0].quoted or not _BARE_ROLL.fullmatch(words[0].text):
                break
            typed, words = words[0].text.casefold(), words[1:]
            roll = NATURAL if typed[0] == "n" and NATURAL in self.verb.rolls.possible else name
            self._give(roll, typed.lstrip("nat").split(","))
        return words

    def _words_taken_by(self, arg: Field, words: list[Word], reserved: int) -> int:
        """How many words an argument takes: `Goblin 2` and `3 rounds` need no quotes.

        A name leaves `reserved` words for the arguments that must follow it.
        """
        if arg.rest:
            # It stops at a key: in `add ogre hd=4 2`, the 2 is no part of the name.
            for at in range(1, len(words)):
                if words[at].after_key:
                    return at
            return len(words)
        texts = [word.text.casefold() for word in words[:_LONGEST_NAME]]
        if arg.name == "time" and len(words) > 1 and values.is_span(" ".join(texts[:2])):
            return 2
        if arg.read is values.percent_or_skill:  # `open locks`, up to any roll
            return max(1, len(list(takewhile(lambda text: text[:1].isalpha(), texts))))
        is_who = arg.read is None
        available = len(words) - reserved
        if is_who and available > 1:
            names = who.by_name(self.state)
            arguments_left = len(self.verb.args) - self.verb.args.index(arg)
            # In `cure Goblin 2`, the 2 is an amount if there is a plain Goblin to take it.
            if texts[0] in names and len(words) <= arguments_left:
                return 1
            for length in range(min(len(texts), available), 1, -1):
                if " ".join(texts[:length]) in names:
                    return length
        return 1

    def read_newcomer(
        self, arguments: list[Word], keys: list[Word], bestiary: Bestiary | None
    ) -> None:
        """The keys of `add`, on top of the bestiary's. One that is not there needs its own."""
        is_retainer = any((word.key, word.text.casefold()) == ("side", PARTY) for word in keys)
        if is_retainer:
            self._read_retainers_class(arguments)
        typed_keys, name = {word.key for word in keys}, self.values["name"]
        typed_dice = next((word.text for word in keys if word.key == "hd"), "")
        is_known = self._read_bestiary(bestiary, typed_keys, typed_dice)
        dice_of_its_size = self.values.get("hd", "")
        self.read_keys(keys, self.verb.keys)
        overridden = typed_keys & _FIGURES
        if typed_dice and dice_of_its_size.rstrip("*") == self.values["hd"]:
            self.values["hd"] = dice_of_its_size  # with its stars
            overridden.remove("hd")
        if is_known and overridden:
            self.remark = _still_brought(self.values, typed_keys)
        is_described = is_retainer or not typed_keys.isdisjoint(_OWN_STATS)
        if bestiary and not (is_known or is_described or self.values.get("force") == "yes"):
            raise UnknownMonster(name[:1].upper() + name[1:])

    def _read_retainers_class(self, arguments: list[Word]) -> None:
        """In `add Hob fighter 1 side=party`, the class and level are no part of the name."""
        found = _CLASS_AND_LEVEL.fullmatch(self.values["name"])
        if found and not arguments[-1].quoted:
            self.values["name"] = found["name"]
            stats = [_literal(found[key], key) for key in ("class", "level")]
            self.read_keys(stats, self.verb.keys)

    def _read_bestiary(self, bestiary: Bestiary | None, typed_keys: set[str], hd: str) -> bool:
        """Start from the bestiary's stats, so that the log never needs the bestiary again.

        Says whether it had any.
        """
        name = self.values["name"]
        if name.islower() and re.fullmatch(r"[\w' -]+", name):
            self.values["name"] = " ".join(part[:1].upper() + part[1:] for part in name.split())
        # A retainer called Wolf, who has a class, is no wolf.
        stats = bestiary(name) if bestiary and "calling" not in self.values else None
        if not stats:
            return False
        typed_flags = {key: value for key, value in self.values.items() if key in self.verb.flags}
        skipped = _GO_WITH_HIT_DICE if typed_keys & {"hd", "level"} else ()
        if bestiary and hd and (of_that_size := bestiary(sized_name(stats["name"], hd))):
            stats, skipped = of_that_size, ()
        words = [_literal(value, key) for key, value in stats.items() if key not in skipped]
        self.read_keys(words, self.verb.keys)
        self.values |= typed_flags  # What was typed wins over the bestiary.
        return True

    def read_keys(self, words: list[Word], fields: Mapping[str, Field]) -> None:
        """Read `key=value` words: each is one of `fields`, a flag or a roll."""
        seen = set()
        fields = {**track_keys(self.verb, self.state), **fields}
        for word in words:
            key = word.key
            if key in seen or (key in self.given and key not in fields):
                raise Refusal(f"{key}= is given twice. Several rolls go in one: save=12,4.")
            seen.add(key)
            is_a_roll = key not in fields and key not in self.verb.flags
            if is_a_roll and self._is_a_powers_roll(key):
                self.house_rolls += (key,)
            if key in self.house_rolls and key in self.verb.flags and word.text[:1].isdigit():
                is_a_roll = True  # A table may be called `crit`.
            if is_a_roll and key not in ROLLS and key not in self.house_rolls:
                choices = [*fields, *self.verb.flags]
                hint = did_you_mean(key, [*choices, *self.verb.rolls.possible, *self.house_rolls])
                hint = hint or f" It takes {listed(choices)}."
                raise Refusal(f"`{self.verb.name}` has no key {quoted(key)}.{hint}")
            if is_a_roll:
                self._require_possible(key)
            try:
                if key in fields:
                    self._read_field(fields[key], word)
                elif not is_a_roll:
                    self.values[key] = values.yes_or_no(word.text)
                else:
                    self._give(key, word.parts)
            except Refusal as refusal:
                hint = ""
                if key == "dmg" and "weapon" in fields:
                    hint = ' Damage dice go with a weapon: weapon="club 1d10".'
                raise Refusal(f"{key}: {refusal}{hint}") from None

    def _read_field(self, field: Field, word: Word) -> None:
        if field.read:
            self.values[field.name] = field.read(word.text)
            self.typed.add(field.name)
        else:
            self._read_who(field.name, word)

    def _read_who(self, role: str, word: Word) -> None:
        """The ids go in `who`. A side or pattern also goes in `values`, as it was typed."""
        chosen = who.resolve(self.state, word)
        self.who[role] = chosen.ids
        self.values.pop(role, None)
        # Whoever another role's side or pattern matched stays swept. So in `attack gob* gob1`,
        # Goblin 1 can still be skipped as an attacker, though it is named as the target.
        in_other_groups = {
            each for other, ids in self.who.items() if other in self.values for each in ids
        }
        for each in set(chosen.ids) - in_other_groups:
            self.swept.pop(each, None)
        if chosen.swept:
            self.swept |= dict.fromkeys(chosen.swept)
            self.values[role] = ",".join(map(quote, word.parts))
