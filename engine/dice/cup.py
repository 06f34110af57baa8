"""Where a named roll comes from: typed in, kept from an earlier try, asked for, or rolled."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.amount import Amount
from winded.engine.record import Number
from winded.engine.refusal import Refusal

# The values typed with a command, by the name of the roll: `hit=17 save=12,4`.
Given = Mapping[str, Sequence[int]]
# In place of a roll's dice: the player called out the final number (rule B16).
TOTAL = "total"
# The name under which what the d20 itself showed is given: `nat=20`.
NATURAL = "nat"
_AMOUNTS = {"dmg": "damage", "heal": "healing", "lasts": "a time", "affect": "a count"}


class Natural(int):
    """An answer that is what the die itself showed, though its total was asked for."""


class Die(
    Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """What one named roll showed. One that was given but never needed has no `who` or `dice`."""

    name: str  # "hit", "dmg", "save"…
    who: str | None  # whose roll it is
    dice: str  # "2d6"
    shown: Number
    faces: tuple[Number, ...] = ()  # empty when real dice were rolled and the result typed in
    blow: Number = 0  # which of an attacker's blows it belongs to, counted from 0
    by: str = ""  # that attacker, if the roll is another's, such as its victim's save


# What a kept die is for: its name, roller, blow and attacker.
_Purpose = tuple[str, str | None, int, str]


class Question(Struct, frozen=True):
    """A roll that is needed, or with no `dice`, a number that a player must choose."""

    name: str
    who: str | None
    dice: str
    low: int
    high: int
    modifiers: tuple[tuple[str, int], ...] = ()  # those known so far
    wants_total: bool = False  # and not the bare dice
    about: str = ""  # what it decides: "against breath"
    target: int | None = None  # what the dice and `modifiers` must come to, if that is known
    stakes: str = ""  # what hangs on it: "49 damage, or 24 if it saves"
    then: tuple["Question", ...] = ()  # those that are sure to follow, and can be asked with it
    usually: bool | None = None  # Of a yes or no, which are 1 and 0: the answer if none is given.

    def check(self, value: int) -> int:
        """Return the value, or refuse it if it is out of range."""
        if self.wants_total and not isinstance(value, Natural):
            if value < 0 and self.name in _AMOUNTS:
                raise Refusal(f"{self.name}={value}: {_AMOUNTS[self.name]} cannot be negative.")
            return value
        if self.low <= value <= self.high:
            return value
        if self.usually is not None:
            raise Refusal(f"{self.name}= is answered with yes or no.")
        if not self.dice:
            raise Refusal(f"{self.name}={value}: choose from {self.low} to {self.high}.")
        advice = "Give the dice alone, before modifiers."
        if self.name in ("hit", "dmg", "save") and not self.wants_total:
            advice += " For a player's totals, `rules totals=on`."
        shows = f"{self.dice} shows {self.low} to {self.high}"
        raise Refusal(f"{self.name}={value}: {shows}. {advice}")

    def answered(self, value: int) -> Die:
        shown = int(self.check(value))
        if isinstance(value, Natural):  # With its face, so that no correction takes it for a total.
            return Die(self.name, self.who, self.dice, shown, (shown,))
        return Die(self.name, self.who, TOTAL if self.wants_total else self.dice, shown)


class NeedRoll(Exception):
    """The rules cannot go on until this question is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def about(self, words: str, target: int | None = None) -> "NeedRoll":
        """The same need, from a rule that knows what the roll decides."""
        return NeedRoll(replace(self.question, about=words, target=target))


class BadAnswer(Refusal):
    """The referee's reply is at fault, and not the action that asked."""


class Roller:
    """Makes the rolls that nobody gave.

    With no `rng` it makes none: that is a preview. With `answers` the referee can be asked, and
    these are the replies so far, None where the roll was left to the tracker. Each reply starts
    the action again from the same seed, so earlier rolls come out as they did.
    """

    def __init__(self, rng: Random | None, answers: Iterable[int | None] | None = None) -> None:
        self.rng = rng
        self.answers = None if answers is None else deque(answers)

    def ask(self, question: Question) -> int | None:
        """The referee's next reply, or None to have it rolled. Raises NeedRoll to get a reply."""
        if self.rng is None:
            raise NeedRoll(question)
        if self.answers is None:  # There is nobody to ask.
            return None
        if not self.answers:
            raise NeedRoll(question)
        answer = self.answers.popleft()
        if answer is None:
            return None
        try:
            return question.check(answer)
        except Refusal as refusal:
            raise BadAnswer(*refusal.args) from None


class Previewer(Roller):
    """Stops at the first roll, but goes on past a yes or no with the usual answer."""

    def __init__(self) -> None:
        super().__init__(None)
        self.asked: dict[Question, None] = {}  # in order

    def ask(self, question: Question) -> int | None:
        if question.usually is None:
            raise NeedRoll(question)
        self.asked[question] = None
        return None


class Cup:
    """A dice cup: the source of every roll that one command makes, and the record of them.

    A rule takes a roll by its name, and gets the first of these that there is:

    1. a value `given` with the command, as in `hit=17`;
    2. a die `kept` from the last time that the action was decided, before a correction;
    3. what the `roller` gets, by asking the referee or by rolling.
    """

    def __init__(
        self, roller: Roller, given: Given | None = None, kept: Iterable[Die] = ()
    ) -> None:
        self.roller = roller
        self.used: list[Die] = []
        self._dice_thrown = 0
        self._given = {name: deque(values) for name, values in given.items()} if given else {}
        self._kept: dict[_Purpose, deque[Die]] = {}
        for die in kept:
            self._kept.setdefault((die.name, die.who, die.blow, die.by), deque()).append(die)
        self._attacker, self._blow = "", 0
        # The odds make millions of rolls for which nothing was given, and nobody can be asked.
        self.only_rolls = bool(roller.rng) and roller.answers is None and not (given or self._kept)

    def begin_blow(self, attacker: str, blow: int) -> None:
        """The next rolls belong to this blow, so that no correction hands them to another."""
        self._attacker, self._blow = attacker, blow

    def end_blow(self) -> None:
        self._attacker, self._blow = "", 0

    def take(
        self,
        name: str,
        who: str | None,
        amount: Amount,
        ask: bool = False,
        modifiers: Sequence[tuple[str, int]] = (),
        wants_total: bool = False,
    ) -> Die:
        """Make the roll `name` for `who`. With `ask`, the referee may roll real dice for it.

        With `wants_total`, a value that is typed has the `modifiers` in it already.
        """
        self._dice_thrown += amount.count
        if self._dice_thrown > limits.ROLLED:
            raise limits.too_many(self._dice_thrown, limits.ROLLED, "dice at once")
        rng = self.roller.rng
        die = None
        if self._given or self._kept or ask or rng is None:
            known = tuple(each for each in (("", amount.bonus), *modifiers) if each[1])
            question = Question(name, who, amount.dice, amount.low, amount.high, known, wants_total)
            die = self._without_rolling(question, ask)
        if die is None:
            assert rng is not None  # A roller without one has raised NeedRoll by now.
            shown, faces = amount.throw(rng)
            die = Die(name, who, amount.dice, shown, faces)
        self._record(die)
        return die

    def choose(self, name: str, who: str, most: int) -> int:
        """A player's choice up to `most`, which is also the default. It is kept like a die."""
        die = self._without_rolling(Question(name, who, "", 0, most), ask=True)
        if die is None:
            die = Die(name, who, "", most)
        self._record(die)
        return die.shown

    def yes_or_no(self, name: str, who: str, question: str, usually: bool) -> bool:
        """A player's choice, which is kept like a die."""
        asked = Question(name, who, "", 0, 1, about=question, usually=usually)
        die = self._without_rolling(asked, ask=True) or Die(name, who, "", int(usually))
        self._record(die)
        return bool(die.shown)

    def take_natural(self, who: str | None) -> Die | None:
        """What `nat=` says that this roller's d20 showed, if it says anything."""
        if not (self._given.get(NATURAL) or (self._kept and self._kept_for(NATURAL, who))):
            return None
        die = self._without_rolling(Question(NATURAL, who, "1d20", 1, 20), ask=False)
        if die:
            self._record(die)
        return die

    def has_typed(self, name: str, who: str | None) -> bool:
        """Whether a value that was typed, now or before a correction, waits for this roll."""
        kept = self._kept_for(name, who)
        return bool(self._given.get(name) or (kept and not kept[0].faces))

    def _record(self, die: Die) -> None:
        by = "" if die.who == self._attacker else self._attacker
        self.used.append(replace(die, blow=self._blow, by=by) if self._blow or by else die)

    def _kept_for(self, name: str, who: str | None) -> deque[Die] | None:
        """Its own dice, or else those that a correction has left without a roller or attacker."""
        for roller in (who, None):
            for by in (self._attacker, ""):
                if kept := self._kept.get((name, roller, self._blow, by)):
                    return kept
        never_needed = self._kept.get((name, None, 0, ""))
        return never_needed if never_needed and not never_needed[0].dice else None

    def was_given(self, name: str) -> bool:
        """Whether a value typed for this roll is still waiting to be used."""
        waiting = (*self.unused_given(), *self.unused_kept())
        return any(die.name == name and not die.faces for die in waiting)

    def unused_given(self) -> list[Die]:
        """The typed values that have not been needed. A later correction may need them."""
        return [
            Die(name, None, "", value) for name, values in self._given.items() for value in values
        ]

    def unused_kept(self) -> list[Die]:
        """A value typed for a roll replaces a kept one, whether or not either was needed."""
        if not self._kept:
            return []
        to_replace = Counter(die.name for die in self.unused_given())
        unused = []
        for die in chain.from_iterable(self._kept.values()):
            if to_replace[die.name] > 0:
                to_replace[die.name] -= 1
            else:
                unused.append(die)
        return unused

    def _without_rolling(self, question: Question, ask: bool) -> Die | None:
        """The die that was given, kept or answered. None means that it must be rolled."""
        name, who = question.name, question.who
        # Taken even when a typed value replaces it, so that the next roll gets its own old die.
        kept = self._kept_for(name, who)
        old = kept.popleft() if kept else None
        if self._given.get(name):
            return question.answered(self._given[name].popleft())
        # A total stays a total. One that was typed but never needed has no dice to say so.
        if old and (old.dice == TOTAL or (question.wants_total and not old.dice)):
            return Die(name, who, TOTAL, old.shown)
        if old and question.low <= old.shown <= question.high:
            faces = old.faces if old.dice == question.dice else ()
            return Die(name, who, question.dice, old.shown, faces)
        if ask or self.roller.rng is None:
            answer = self.roller.ask(question)
            if answer is not None:
                return question.answered(answer)
        return None
