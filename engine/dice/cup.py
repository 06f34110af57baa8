"""Where a named roll comes from: typed in, kept from an earlier try, asked for, or rolled."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random

from msgspec import Struct

from winded.engine import limits
from winded.engine.dice.amount import Amount
from winded.engine.record import Number
from winded.engine.refusal import Refusal

Given = Mapping[str, Sequence[int]]


class Die(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """What one named roll showed. One that was given but never needed has no roller or dice."""

    name: str
    roller: str | None
    dice: str
    shown: Number
    faces: tuple[Number, ...] = ()  # empty when it was rolled on the table


class Question(Struct, frozen=True):
    """A roll that is needed, or with no `dice`, a number that a player must choose."""

    name: str
    roller: str | None
    dice: str
    low: int
    high: int

    def check(self, value: int) -> int:
        if not self.low <= value <= self.high:
            what = f"{self.dice} shows" if self.dice else "choose from"
            hint = " Give the dice alone, before modifiers." if self.dice else ""
            raise Refusal(f"{self.name}={value}: {what} {self.low} to {self.high}.{hint}")
        return value


class NeedRoll(Exception):
    """The rules cannot go on until this question is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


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
        if self.rng is None or self.answers == deque():
            raise NeedRoll(question)
        answer = self.answers.popleft() if self.answers else None
        try:
            return answer if answer is None else question.check(answer)
        except Refusal as refusal:
            raise BadAnswer(*refusal.args) from None


class Cup:
    """The dice of one command. Values just typed come first, then kept ones, then the roller."""

    def __init__(
        self, roller: Roller, given: Given | None = None, kept: Iterable[Die] = ()
    ) -> None:
        self.roller = roller
        self.used: list[Die] = []
        self._rolled = 0
        self._given = {name: deque(values) for name, values in given.items()} if given else {}
        self._kept: dict[tuple[str, str | None], deque[Die]] = {}
        for die in kept:
            self._kept.setdefault((die.name, die.roller), deque()).append(die)

    def take(self, name: str, roller: str | None, amount: Amount, ask: bool = False) -> Die:
        self._rolled = limits.within(self._rolled + amount.count, limits.ROLLED, "dice at once")
        rng, die = self.roller.rng, None
        if self._given or self._kept or ask or rng is None:
            die = self._known(Question(name, roller, amount.dice, amount.low, amount.high), ask)
        if die is None:
            assert rng is not None  # A roller without one has asked by now.
            shown, faces = amount.throw(rng)
            die = Die(name, roller, amount.dice, shown, faces)
        self.used.append(die)
        return die

    def choose(self, name: str, roller: str, most: int) -> int:
        """A player's choice up to `most`, which is also the default. It is kept like a die."""
        die = self._known(Question(name, roller, "", 0, most), ask=True)
        self.used.append(die or Die(name, roller, "", most))
        return self.used[-1].shown

    def was_given(self, name: str) -> bool:
        return any(die.name == name and not die.faces for die in self.spare())

    def spare(self) -> list[Die]:
        """What has not been needed. A later correction may need it."""
        if not (self._given or self._kept):
            return []
        given = [Die(name, None, "", v) for name, values in self._given.items() for v in values]
        # A value typed for a roll replaces the kept one, whether or not either was needed.
        replaced = Counter(die.name for die in given)
        kept = []
        for die in chain.from_iterable(self._kept.values()):
            replaced[die.name] -= 1
            if replaced[die.name] < 0:
                kept.append(die)
        return given + kept

    def _known(self, question: Question, ask: bool) -> Die | None:
        name, roller = question.name, question.roller
        # Taken even when a typed value replaces it, so that the next roll gets its own old die.
        kept = self._kept.get((name, roller)) or self._kept.get((name, None))
        old = kept.popleft() if kept else None
        shown: int | None = None
        if self._given.get(name):
            shown = question.check(self._given[name].popleft())
        elif old and question.low <= old.shown <= question.high:
            faces = old.faces if old.dice == question.dice else ()
            return Die(name, roller, question.dice, old.shown, faces)
        elif ask or self.roller.rng is None:
            shown = self.roller.ask(question)
        return None if shown is None else Die(name, roller, question.dice, shown)
