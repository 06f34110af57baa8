"""The actions in force, and the steps that undo and redo take through them."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, repeat
from operator import itemgetter
from typing import overload

from msgspec import Struct
from msgspec.structs import replace

from winded.engine.model.entries import Action, Correction, Entry, Redo, Retract, Reword, Undo
from winded.engine.model.events import Joined, Revised
from winded.engine.model.evolve import replay_actions
from winded.engine.model.sheet import Id
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.wording import counted, quoted

# A checkpoint is a state kept in memory, so that finding an earlier state replays few actions.
# There is one about every INTERVAL actions, or for each time that a log's reader catches up.
# The latest few are all kept, for undo.
INTERVAL = 64
LATEST_KEPT = 8
MOST_CAUGHT_UP = 2_000  # `catch_up` puts off replaying more actions than this
RETRACTABLE = 32  # entries: more than the letters of any word could make


class HeldAction(Struct, gc=False):
    """An action, or the bytes that `unpack` decodes it from when it is wanted.

    Years of decoded actions would take four times the memory.
    """

    number: int
    action: Action | bytes
    unpack: Callable[[bytes], Action] | None = None

    def get(self) -> Action:
        if isinstance(self.action, Action):
            return self.action
        assert self.unpack
        return self.unpack(self.action)


class Actions(Sequence[Action]):
    """A list of actions that decodes each one as it is read."""

    def __init__(self) -> None:
        self.held: list[HeldAction] = []

    def __len__(self) -> int:
        return len(self.held)

    def __iter__(self) -> Iterator[Action]:
        return map(HeldAction.get, self.held)

    @overload
    def __getitem__(self, at: int) -> Action: ...
    @overload
    def __getitem__(self, at: slice) -> list[Action]: ...
    def __getitem__(self, at: int | slice) -> Action | list[Action]:
        if isinstance(at, slice):
            return list(map(HeldAction.get, self.held[at]))
        return self.held[at].get()


class UndoStep(Struct, frozen=True, gc=False):
    """One undo or redo step. Taking it replaces the actions from index `at` on with `tail`."""

    at: int
    tail: tuple[HeldAction, ...]
    made_by: HeldAction | Correction

    @property
    def cause(self) -> Action | Correction:
        """The action or correction that this step undoes or redoes."""
        if isinstance(self.made_by, HeldAction):
            return self.made_by.get()
        return self.made_by


class History:
    """What a log's entries add up to. An action is "in force" unless it has been undone."""

    def __init__(
        self, unpack: Callable[[bytes], Action] | None = None, start: State | None = None
    ) -> None:
        """`start` is the state before the first action, if that is not an empty table."""
        start = start or State()
        self._unpack = unpack
        self.actions = Actions()  # in force, in order, with those dropped by a correction
        self.made = Actions()  # every action before any correction, by number
        self.entries = 0  # how many have been added
        self.done: list[UndoStep] = []  # the undo stack
        self.undone: list[UndoStep] = []  # the redo stack
        # In order: a number of actions in force, and the state after that many.
        self._checkpoints = [(0, start)]
        # The latest name of everyone who ever was on the table.
        self.names: dict[Id, str] = {who: each.name for who, each in start.combatants.items()}
        # The way back from every correction, undo and redo that there has been, in order.
        self.steps_back: list[UndoStep] = []
        self._corrections: list[Correction] = []  # undone or not
        # For each of the latest entries, what takes it back exactly.
        self._retractions: deque[Callable[[], None]] = deque(maxlen=RETRACTABLE)
        self._to_pack: list[tuple[HeldAction, Action, bytes]] = []

    @property
    def state(self) -> State:
        at, state = self._checkpoints[-1]
        if at == len(self.actions.held):
            return state
        return self.state_at(len(self.actions))

    def state_at(self, count: int) -> State:
        """The state after the first `count` actions in force."""
        nearest = bisect_right(self._checkpoints, count, key=itemgetter(0)) - 1
        at, state = self._checkpoints[nearest]
        while at < count:
            stop = min(count, at + INTERVAL)
            state = _replay_or_refuse(state, self.actions[at:stop])
            at = stop
            self._remember(at, state)
        return state

    def place_of(self, number: int) -> int:
        """The index in `actions` that the action with this number has, or would have."""
        return bisect_left(self.actions.held, number, key=lambda each: each.number)

    def find(self, number: int) -> int | None:
        """The index in `actions` of the action with this number, or None if it is not in force."""
        at, held = self.place_of(number), self.actions.held
        return at if at < len(held) and held[at].number == number else None

    def last_place(self) -> int:
        """The index in `actions` of the last action that still counts."""
        for at in reversed(range(len(self.actions))):
            if not self.actions[at].dropped:
                return at
        raise Refusal("There is no action to change yet.")

    def undone_correction(self, number: int) -> Action | None:
        """The action with this number, as its latest correction that is undone had made it."""
        standing = {id(step.made_by) for step in self.done}
        for correction in reversed(self._corrections):
            action = correction.actions[0]
            is_a_fix = action.number == number and action.was and not action.dropped
            if is_a_fix and id(correction) not in standing:
                return action
        return None

    def name_of(self, who: str) -> str:
        """The name of anyone who ever was on the table. A side is its own name."""
        combatant = self.state.combatants.get(who)
        return combatant.name if combatant else self.names.get(who, who)

    def check(self, entry: Entry) -> None:
        """Refuse an entry that does not follow from those before it."""
        self.check_numbers(entry)
        if isinstance(entry, Action):
            _replay_or_refuse(self.state, [entry])
        elif isinstance(entry, Correction):
            self._try_steps([self._step_for(entry)])
        elif isinstance(entry, Undo):
            self._try_steps(self.done[-entry.steps :])
        elif isinstance(entry, Redo):
            self._try_steps(self.undone[-entry.steps :])

    def _try_steps(self, stack: list[UndoStep]) -> None:
        """Replay what they would bring in force. Opening a log has replayed only what stands."""
        at = min(step.at for step in stack)
        tail = self.actions.held[at:]
        for step in reversed(stack):
            tail[step.at - at :] = step.tail
        _replay_or_refuse(self.state_at(at), [each.get() for each in tail])

    def check_numbers(self, entry: Entry) -> None:
        """The part of `check` that replays nothing."""
        if isinstance(entry, Action):
            self._check_next([entry])
        elif isinstance(entry, Undo):
            _check_steps("undo", entry.steps, len(self.done))
        elif isinstance(entry, Redo):
            _check_steps("redo", entry.steps, len(self.undone))
        elif isinstance(entry, Correction):
            self._check_correction(entry)
        elif isinstance(entry, Retract):
            _check_steps("retract", entry.entries, len(self._retractions))
        elif self.find(entry.number) is None:
            raise Refusal("It rewords an action that is not in force.")

    def add(self, entry: Entry) -> None:
        """Add an entry that has passed `check`, or that the engine has just made."""
        if isinstance(entry, Action):
            self.extend([entry])
            return
        self.entries += 1
        if isinstance(entry, Correction):
            self._correct(entry)
        elif isinstance(entry, Reword):
            self._reword(entry)
        elif isinstance(entry, Undo):
            self._undo(entry.steps)
            self._retractions.append(partial(self._redo, entry.steps))
        elif isinstance(entry, Redo):
            self._redo(entry.steps)
            self._retractions.append(partial(self._undo, entry.steps))
        else:
            for _ in range(entry.entries):
                self._retractions.pop()()
            self._retractions.clear()

    def extend(self, actions: Sequence[Action], packed: Iterable[bytes] = ()) -> None:
        """Add actions in a row: all of them, or none. They are replayed when a state is wanted.

        `packed` has the bytes of each, to keep in its place after `catch_up`.
        """
        first_number = self._check_next(actions)
        at = len(self.actions)
        self._note_names(actions)
        # Opening a log sends every action through here, and `map` is quicker than a loop.
        new = list(map(HeldAction, count(first_number), actions, repeat(self._unpack)))
        self._to_pack += zip(new, actions, packed, strict=False)
        self.actions.held += new
        self.made.held += new
        self.done += map(UndoStep, count(at), repeat(()), new)  # Each cuts its action off.
        self.entries += len(new)
        self._retractions.append(partial(self._retract_action, self.undone))
        self._retractions.extend(repeat(partial(self._retract_action, []), len(new) - 1))
        self.undone = []

    def catch_up(self) -> None:
        """Replay the actions that have been added while they are still decoded, and pack them.

        After a correction far back, they wait until a state is wanted. Reading a log would
        otherwise replay all of it again for each such correction.
        """
        at, state = self._checkpoints[-1]
        if len(self.actions) - at <= MOST_CAUGHT_UP:
            before_last = max(at, len(self.actions) - 1)  # An undo or a boost will want it.
            self._remember(before_last, _replay_or_refuse(state, self.actions[at:before_last]))
        for held, action, packed in self._to_pack:
            if held.action is action:  # It may have been reworded since.
                held.action = packed
        self._to_pack = []

    def _retract_action(self, undone: list[UndoStep]) -> None:
        self._retract_step(undone)
        self.made.held.pop()

    def _retract_correction(self, undone: list[UndoStep]) -> None:
        self._retract_step(undone)
        self._corrections.pop()

    def _retract_step(self, undone: list[UndoStep]) -> None:
        """Take the latest step back, and leave the redo stack as it was before that step."""
        self._take_step(self.done.pop())
        self.undone = list(undone)

    def _undo(self, steps: int) -> None:
        for _ in range(steps):
            self.undone.append(self._take_step(self.done.pop()))

    def _redo(self, steps: int) -> None:
        for _ in range(steps):
            self.done.append(self._take_step(self.undone.pop()))

    def _check_correction(self, correction: Correction) -> None:
        numbers = [action.number for action in correction.actions]
        if not numbers or numbers != sorted(set(numbers)):
            raise Refusal("A correction holds one action or more, in order.")
        if numbers[0] < 1 or numbers[-1] > len(self.made):
            raise Refusal("A correction holds only actions that have been made.")

    def _step_for(self, correction: Correction) -> UndoStep:
        at = self.place_of(correction.actions[0].number)
        tail = {held.number: held for held in self.actions.held[at:]}
        tail |= {action.number: HeldAction(action.number, action) for action in correction.actions}
        return UndoStep(at, tuple(tail[number] for number in sorted(tail)), correction)

    def _correct(self, correction: Correction) -> None:
        self._note_names(correction.actions)
        self._corrections.append(correction)
        self.done.append(self._take_step(self._step_for(correction)))
        self._retractions.append(partial(self._retract_correction, self.undone))
        self.undone = []

    def _reword(self, reword: Reword) -> None:
        at = self.find(reword.number)
        assert at is not None  # `check` refuses any other.
        held, old = self.actions.held[at], self.actions[at]
        self._retractions.append(partial(self._rewrite, held, held.action))
        self._rewrite(held, replace(old, events=(*old.facts, *reword.lines), draws=old.draws + 1))

    def _rewrite(self, held: HeldAction, action: Action | bytes) -> None:
        """In place, so that the lines last read aloud come back with any undo or `restore`."""
        held.action = action
        self._forget_from(self.place_of(held.number))

    def _check_next(self, actions: Iterable[Action]) -> int:
        """Refuse actions that are not numbered on from the last. Returns the first's number."""
        first = len(self.made) + 1
        for number, action in enumerate(actions, first):
            if action.number != number:
                raise Refusal(f"Action {action.number} comes where {number} should.")
        return first

    def _note_names(self, actions: Iterable[Action]) -> None:
        for action in actions:
            for event in action.events:
                if type(event) is Joined or type(event) is Revised:
                    self.names[event.who] = event.sheet.name

    def _take_step(self, step: UndoStep) -> UndoStep:
        """Take a step, and return the one that leads back."""
        held = self.actions.held
        back = UndoStep(step.at, tuple(held[step.at :]), step.made_by)
        held[step.at :] = step.tail
        self._forget_from(step.at)
        self.steps_back.append(back)
        return back

    def _remember(self, at: int, state: State) -> None:
        """Keep a checkpoint, if it is later than all the others.

        Earlier ones are ignored, so that a preview's thread can look back and change nothing.
        """
        checkpoints = self._checkpoints
        if at <= checkpoints[-1][0]:
            return
        checkpoints.append((at, state))
        # One checkpoint has just ceased to be among the latest. Drop it if the gap would be small.
        ageing = len(checkpoints) - LATEST_KEPT - 1
        if ageing > 0:
            gap = checkpoints[ageing + 1][0] - checkpoints[ageing - 1][0]
            if gap <= INTERVAL:
                del checkpoints[ageing]

    def _forget_from(self, at: int) -> None:
        """Drop the checkpoints that depend on the action at index `at`."""
        while self._checkpoints[-1][0] > at:
            self._checkpoints.pop()


def _check_steps(verb: str, steps: int, available: int) -> None:
    if available == 0:
        raise Refusal(f"There is nothing to {verb}.")
    if not 1 <= steps <= available:
        raise Refusal(f"There is only {counted(available, 'step')} to {verb}.")


def _replay_or_refuse(state: State, actions: Sequence[Action]) -> State:
    try:
        return replay_actions(state, [each.events for each in actions]) if actions else state
    except KeyError as error:
        raise Refusal(f"It names {quoted(error.args[0])}, who is not on the table.") from None
