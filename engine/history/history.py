"""The actions in force, and the steps that undo and redo take through them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, repeat
from operator import itemgetter
from typing import overload

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.entries import Action, Correction, Entry, Redo, Reword, Undo
from winded.engine.model.events import Event, Joined, Narrated, Revised
from winded.engine.model.evolve import replay
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.wording import counted, quoted

# A state is kept about this often, so that no action is far from one. So are the latest few.
INTERVAL = 64
LATEST = 8


class Held(Struct, gc=False):
    """An action or its bytes: decoded, years of them would take four times the memory."""

    number: int
    action: Action | bytes
    unpack: Callable[[bytes], Action] | None = None

    def get(self) -> Action:
        if isinstance(self.action, Action):
            return self.action
        assert self.unpack
        return self.unpack(self.action)


class Actions(Sequence[Action]):
    def __init__(self) -> None:
        self.held: list[Held] = []

    def __len__(self) -> int:
        return len(self.held)

    def __iter__(self) -> Iterator[Action]:
        return map(Held.get, self.held)

    @overload
    def __getitem__(self, at: int) -> Action: ...
    @overload
    def __getitem__(self, at: slice) -> list[Action]: ...
    def __getitem__(self, at: int | slice) -> Action | list[Action]:
        return list(map(Held.get, self.held[at])) if isinstance(at, slice) else self.held[at].get()


class Step(Struct, frozen=True, gc=False):
    """One undo or redo step: the actions from `at` on give way to `tail`."""

    at: int
    tail: tuple[Held, ...]
    made_by: Held | Correction

    @property
    def cause(self) -> Action | Correction:
        return self.made_by.get() if isinstance(self.made_by, Held) else self.made_by


class History:
    def __init__(self, unpack: Callable[[bytes], Action] | None = None) -> None:
        self._unpack = unpack
        self.actions = Actions()  # in force, in order, with those dropped by a correction
        self.made = Actions()  # every action as it was first made, by number
        self.entries = 0
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._known = [(0, State())]  # states, in order, each after that many actions in force
        self._names: dict[Id, str] = {}

    @property
    def state(self) -> State:
        at, state = self._known[-1]
        return state if at == len(self.actions.held) else self.state_at(len(self.actions))

    def state_at(self, count: int) -> State:
        """The state after the first `count` actions in force."""
        at, state = self._known[bisect_right(self._known, count, key=itemgetter(0)) - 1]
        while at < count:
            stop = min(count, at + INTERVAL)
            at, state = stop, replay(state, events_of(self.actions[at:stop]))
            self._remember(at, state)
        return state

    def find(self, number: int) -> int | None:
        """Where an action is among those in force."""
        held = self.actions.held
        at = bisect_left(held, number, key=lambda each: each.number)
        return at if at < len(held) and held[at].number == number else None

    def name_of(self, who: str) -> str:
        """The name of anyone who ever was on the table. A side is its own name."""
        combatant = self.state.combatants.get(who)
        return combatant.name if combatant else self._names.get(who, who)

    def check(self, entry: Entry) -> None:
        """Refuse an entry that does not follow from those before it."""
        if isinstance(entry, Action):
            self._check_numbers([entry])
            _after(self.state, entry.events)
        elif isinstance(entry, Undo | Redo):
            verb, stack = ("undo", self.done) if isinstance(entry, Undo) else ("redo", self.undone)
            if not 0 < entry.steps <= len(stack):
                there = f"only {counted(len(stack), 'step')}" if stack else "nothing"
                raise Refusal(f"There is {there} to {verb}.")
        elif isinstance(entry, Correction):
            at, new = -len(entry.actions), [action.number for action in entry.actions]
            if not new or new != [held.number for held in self.actions.held[at:]]:
                raise Refusal("A correction holds an action in force and each one after it.")
            _after(self.state_at(len(self.actions) + at), events_of(entry.actions))
        elif self.find(entry.number) is None:
            raise Refusal("It rewords an action that is not in force.")

    def add(self, entry: Entry) -> None:
        """An entry that has passed `check`, or that the engine has just made."""
        if isinstance(entry, Action):
            self.extend([entry], [entry])
            return
        self.entries += 1
        if isinstance(entry, Correction):
            self._note_names(events_of(entry.actions))
            tail = tuple(Held(action.number, action) for action in entry.actions)
            self.done.append(self._take(Step(len(self.actions) - len(tail), tail, entry)))
            self.undone.clear()
        elif isinstance(entry, Reword):
            at = self.find(entry.number) or 0
            old = self.actions[at]
            events = (*(e for e in old.events if not isinstance(e, Narrated)), *entry.lines)
            new = replace(old, events=events, draws=old.draws + 1)
            self.actions.held[at] = Held(new.number, new)
            self._forget_from(at)
        else:
            source, sink = self.done, self.undone
            if isinstance(entry, Redo):
                source, sink = sink, source
            for _ in range(entry.steps):
                sink.append(self._take(source.pop()))

    def extend(self, actions: Sequence[Action], held_as: Iterable[Action | bytes]) -> None:
        """Check and add actions in a row: all of them, or none. `unpack` reads the bytes."""
        first, at = self._check_numbers(actions), len(self.actions)
        earlier, last = events_of(actions[:-1]), actions[-1].events
        before_last = _after(self.state, earlier)
        after = _after(before_last, last)
        self._remember(at + len(actions) - 1, before_last)  # An undo will want it.
        self._remember(at + len(actions), after)
        self._note_names((*earlier, *last))
        new = list(map(Held, count(first), held_as, repeat(self._unpack)))
        self.actions.held += new
        self.made.held += new
        self.done += map(Step, count(at), repeat(()), new)
        self.undone.clear()
        self.entries += len(new)

    def _check_numbers(self, actions: Iterable[Action]) -> int:
        first = len(self.made) + 1
        for number, action in enumerate(actions, first):
            if action.number != number:
                raise Refusal(f"Action {action.number} comes where {number} should.")
        return first

    def _note_names(self, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is Joined or type(event) is Revised:
                self._names[event.who] = event.sheet.name

    def _take(self, step: Step) -> Step:
        """Take a step, and return the one that leads back."""
        held = self.actions.held
        back = Step(step.at, tuple(held[step.at :]), step.made_by)
        held[step.at :] = step.tail
        self._forget_from(step.at)
        return back

    def _remember(self, at: int, state: State) -> None:
        """Only past the last one known, so that a preview's thread can look back and change
        nothing."""
        known = self._known
        if at > known[-1][0]:
            known.append((at, state))
            if len(known) > LATEST + 1 and known[-LATEST][0] - known[-LATEST - 2][0] <= INTERVAL:
                del known[-LATEST - 1]

    def _forget_from(self, at: int) -> None:
        while self._known[-1][0] > at:
            self._known.pop()


def events_of(actions: Iterable[Action]) -> list[Event]:
    return [event for action in actions for event in action.events]


def _after(state: State, events: Sequence[Event]) -> State:
    try:
        return replay(state, events) if events else state
    except KeyError as error:
        raise Refusal(f"It names {quoted(error.args[0])}, who is not on the table.") from None
