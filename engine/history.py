"""The actions in force, and the steps that undo and redo take through them."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import overload

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.entries import Action, Correction, Entry, Redo, Reword, Undo
from winded.engine.events import Joined, Narrated, Revised
from winded.engine.evolve import replay
from winded.engine.refusal import Refusal, counted
from winded.engine.sheet import Id
from winded.engine.state import State

# A state is kept after this many actions, so that none is ever far from one.
INTERVAL = 64
# Older actions are held packed: decoded, years of them would take four times the memory.
RECENT = 32


class Held(Struct, gc=False):
    """An action or, once it is old, the bytes that it can be read from again."""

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
        self._kept = [State()]
        self._near: dict[int, State] = {}  # the latest states, by their count of actions
        self._names: dict[Id, str] = {}
        self._recent: deque[tuple[Held, bytes]] = deque()

    @property
    def state(self) -> State:
        count = len(self.actions.held)
        if count not in self._near:
            # With the one before it, which an undo will want.
            self._near = {count - 1: self.state_at(count - 1)} if count else {}
            self._near = self._near | {count: self.state_at(count)}  # A preview may be reading it.
        return self._near[count]

    def state_at(self, count: int) -> State:
        """The state after the first `count` actions in force."""
        kept = min(count // INTERVAL, len(self._kept) - 1)
        at, state = kept * INTERVAL, self._kept[kept]
        for near, known in self._near.items():
            if at <= near <= count:
                at, state = near, known
        while at < count:
            stop = min(count, at - at % INTERVAL + INTERVAL)
            state = replay(
                state, [e for held in self.actions.held[at:stop] for e in held.get().events]
            )
            at = stop
            if at == len(self._kept) * INTERVAL:
                self._kept.append(state)
        return state

    def find(self, number: int) -> int | None:
        """Where an action is among those in force."""
        held = self.actions.held
        at = bisect_left(held, number, key=lambda each: each.number)
        return at if at < len(held) and held[at].number == number else None

    def name_of(self, who: str) -> str:
        """The name of anyone who ever was on the table. A side is its own name."""
        one = self.state.combatants.get(who)
        return one.name if one else self._names.get(who, who)

    def check(self, entry: Entry) -> None:
        """Refuse an entry that does not follow from those before it."""
        if isinstance(entry, Action):
            if entry.number != len(self.made.held) + 1:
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

    def add(self, entry: Entry, packed: bytes = b"") -> None:
        """For an action, `packed` is what `unpack` can make it from again."""
        self.check(entry)
        self.entries += 1
        if isinstance(entry, Action):
            self._add_action(entry, packed)
        elif isinstance(entry, Correction):
            at = self.find(entry.actions[0].number) or 0
            self.done.append(self._take(Step(at, tuple(map(self._hold, entry.actions)), entry)))
            self.undone.clear()
        elif isinstance(entry, Reword):
            at = self.find(entry.number) or 0
            old = self.actions[at]
            events = (*(e for e in old.events if not isinstance(e, Narrated)), *entry.lines)
            self.actions.held[at] = self._hold(replace(old, events=events, draws=old.draws + 1))
            self._forget_from(at)
        else:
            source, sink = self.done, self.undone
            if isinstance(entry, Redo):
                source, sink = sink, source
            for _ in range(entry.steps):
                sink.append(self._take(source.pop()))

    def _add_action(self, action: Action, packed: bytes) -> None:
        held, in_force = self._hold(action), self.actions.held
        self.made.held.append(held)
        self.done.append(Step(len(in_force), (), held))
        in_force.append(held)
        self.undone.clear()
        if packed:
            self._recent.append((held, packed))
        if len(self._recent) >= RECENT + INTERVAL:
            self.state_at(len(in_force) - len(in_force) % INTERVAL)  # While they are still at hand.
            while len(self._recent) > RECENT:
                old, packed = self._recent.popleft()
                old.action = packed

    def _hold(self, action: Action) -> Held:
        for event in action.events:
            if type(event) is Joined or type(event) is Revised:
                self._names[event.who] = event.sheet.name
        return Held(action.number, action, self._unpack)

    def _take(self, step: Step) -> Step:
        """Take a step, and return the one that leads back."""
        held = self.actions.held
        back = Step(step.at, tuple(held[step.at :]), step.made_by)
        held[step.at :] = step.tail
        self._forget_from(step.at)
        return back

    def _forget_from(self, at: int) -> None:
        del self._kept[at // INTERVAL + 1 :]
        self._near = {count: state for count, state in self._near.items() if count <= at}
