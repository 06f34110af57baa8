"""The actions in force, and the entries of the log that put them there."""

from bisect import bisect_left
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.command import Command
from winded.engine.dice.cup import Die
from winded.engine.events import Event, Joined, Narrated, Revised
from winded.engine.evolve import replay
from winded.engine.refusal import Refusal, counted
from winded.engine.sheet import Id, Record
from winded.engine.state import State

# A state is kept after this many actions, so that none is ever far from one.
INTERVAL = 64


class Action(Record, frozen=True, tag="action"):
    number: int
    commands: tuple[Command, ...]
    dice: tuple[Die, ...] = ()
    events: tuple[Event, ...] = ()
    was: str = ""  # its text before it was corrected
    dropped: str = ""  # why a correction took it out; it then has no events
    draws: int = 0  # how often its lines were drawn again

    @property
    def text(self) -> str:
        return "; ".join(command.text for command in self.commands)


class Correction(Record, frozen=True, tag="correction"):
    """`amend`, `boost`, `fix` or `strike`: an action and all after it, decided again."""

    text: str
    actions: tuple[Action, ...]


class Undo(Record, frozen=True, tag="undo"):
    steps: int


class Redo(Record, frozen=True, tag="redo"):
    steps: int


class Reword(Record, frozen=True, tag="reword"):
    """Other lines to read aloud for an action. It is no undo step."""

    number: int
    lines: tuple[Narrated, ...]


Entry = Action | Correction | Undo | Redo | Reword


class Step(Struct, frozen=True, gc=False):
    """One undo or redo step: the actions from `at` on give way to `tail`."""

    at: int
    tail: tuple[Action, ...]
    cause: Action | Correction


class History:
    def __init__(self) -> None:
        self.actions: list[Action] = []  # in force, in order, with those dropped by a correction
        self.made: list[Action] = []  # every action as it was first made, by number
        self.entries = 0
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._kept = [State()]
        self._latest = (0, self._kept[0])
        self._names: dict[Id, str] = {}
        self._unnamed: list[Action] = []

    @property
    def state(self) -> State:
        self._latest = (len(self.actions), self.state_at(len(self.actions)))
        return self._latest[1]

    def state_at(self, count: int) -> State:
        """The state after the first `count` actions in force."""
        kept = min(count // INTERVAL, len(self._kept) - 1)
        at, state = kept * INTERVAL, self._kept[kept]
        if at <= self._latest[0] <= count:
            at, state = self._latest
        while at < count:
            stop = min(count, at - at % INTERVAL + INTERVAL)
            state = replay(state, chain.from_iterable(a.events for a in self.actions[at:stop]))
            at = stop
            if at == len(self._kept) * INTERVAL:
                self._kept.append(state)
        return state

    def find(self, number: int) -> int | None:
        """Where an action is among those in force."""
        at = bisect_left(self.actions, number, key=lambda action: action.number)
        return at if at < len(self.actions) and self.actions[at].number == number else None

    def name_of(self, who: str) -> str:
        """The name of anyone who ever was on the table. A side is its own name."""
        if one := self.state.combatants.get(who):
            return one.name
        for action in self._unnamed:
            for event in action.events:
                if isinstance(event, Joined | Revised):
                    self._names[event.who] = event.sheet.name
        self._unnamed.clear()
        return self._names.get(who, who)

    def check(self, entry: Entry) -> None:
        """Refuse an entry that does not follow from those before it."""
        if isinstance(entry, Action):
            if entry.number != len(self.made) + 1:
                raise Refusal(f"Action {entry.number} comes where {len(self.made) + 1} should.")
        elif isinstance(entry, Undo | Redo):
            verb, stack = ("undo", self.done) if isinstance(entry, Undo) else ("redo", self.undone)
            if not 0 < entry.steps <= len(stack):
                there = f"only {counted(len(stack), 'step')}" if stack else "nothing"
                raise Refusal(f"There is {there} to {verb}.")
        else:
            first = (entry,) if isinstance(entry, Reword) else entry.actions
            if not first or self.find(first[0].number) is None:
                raise Refusal("It corrects an action that is not in force.")

    def add(self, entry: Entry) -> None:
        self.check(entry)
        self.entries += 1
        if isinstance(entry, Action):
            self.made.append(entry)
            self._unnamed.append(entry)
            self.done.append(Step(len(self.actions), (), entry))
            self.actions.append(entry)
            self.undone.clear()
        elif isinstance(entry, Correction):
            at = self.find(entry.actions[0].number) or 0
            self._unnamed += entry.actions
            self.done.append(self._take(Step(at, entry.actions, entry)))
            self.undone.clear()
        elif isinstance(entry, Reword):
            at = self.find(entry.number) or 0
            old = self.actions[at]
            events = (*(e for e in old.events if not isinstance(e, Narrated)), *entry.lines)
            self.actions[at] = replace(old, events=events, draws=old.draws + 1)
            self._forget_from(at)
        else:
            source, sink = self.done, self.undone
            if isinstance(entry, Redo):
                source, sink = sink, source
            for _ in range(entry.steps):
                sink.append(self._take(source.pop()))

    def _take(self, step: Step) -> Step:
        """Take a step, and return the one that leads back."""
        back = Step(step.at, tuple(self.actions[step.at :]), step.cause)
        self.actions[step.at :] = step.tail
        self._forget_from(step.at)
        return back

    def _forget_from(self, at: int) -> None:
        del self._kept[at // INTERVAL + 1 :]
        if self._latest[0] > at:
            self._latest = (0, self._kept[0])
