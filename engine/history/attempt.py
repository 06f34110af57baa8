"""Deciding one action, and what comes of it before anything is written."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from winded.engine import limits
from winded.engine.dice.cup import Cup, Die, Given, Question, Roller
from winded.engine.language.parse import Bestiary
from winded.engine.model.command import Command
from winded.engine.model.entries import Action, Entry
from winded.engine.model.events import Event, Narrated
from winded.engine.model.evolve import replay
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.rules.decide import RULES, Unfinished, decide
from winded.engine.views.sentences import Names, sentence

# The lines for an action: from the state before it, its events, and how often they were redrawn.
Narrator = Callable[[State, Sequence[Event], int], Sequence[Narrated]]
# Told how many actions of how many a correction has decided again. It may raise, to cancel.
Progress = Callable[[int, int], None]


class Services(Struct, frozen=True):
    """What the engine is handed from outside to decide a command with."""

    roller: Roller
    bestiary: Bestiary | None = None
    narrator: Narrator | None = None
    progress: Progress | None = None

    @property
    def previewing(self) -> bool:
        return self.roller.rng is None


class Outcome(Struct, frozen=True):
    """What a command comes to. Adding `entry` to the history makes it so."""

    entry: Entry | None  # None for a question, such as `rules` alone
    action: Action | None = None  # the one made or corrected
    state: State | None = None  # afterwards; None for an undo or redo
    needs: tuple[tuple[int, Question], ...] = ()  # in a preview: rolls not yet made, by action
    dropped: tuple[Action, ...] = ()
    message: str = ""
    span: tuple[State, State] | None = None  # of a preview: the worst and best that dice could do

    def told(self, name_of: Names) -> str:
        """What was done, in a line."""
        action = self.action
        if action is None:
            return self.message
        done = f"Struck {action.text}" if action.dropped else sentence(action, name_of)
        dropped = (f"Dropped {each.number}: {each.dropped}" for each in self.dropped)
        return ". ".join(filter(None, (done, *dropped, self.message)))


class Attempt:
    """One action, built up command by command."""

    def __init__(self, state: State, number: int, services: Services) -> None:
        self.before = self.state = state
        self.number, self.services = number, services
        self.commands: list[Command] = []
        self.events: list[Event] = []
        self.dice: list[Die] = []
        self.need: Question | None = None

    def play(self, command: Command, given: Given, kept: Iterable[Die] = ()) -> list[Die]:
        """Decide one more command, and return the dice that it did not need."""
        if command.verb not in RULES:
            raise Refusal(f"`{command.verb}` cannot be part of an action. Type it by itself.")
        cup = Cup(self.services.roller, given, kept)
        try:
            events, self.state = decide(self.state, command, cup, (self.number, len(self.commands)))
        except Unfinished as stop:
            if not self.services.previewing:
                raise
            events, self.state, self.need = stop.events, stop.state, self.need or stop.question
        self.commands.append(command)
        self.events += events
        self.dice += cup.used
        limits.within(len(self.events), limits.EVENTS, "events in one action")
        return cup.spare()

    def finish(self, was: str = "", draws: int = 0) -> Action:
        narrator = self.services.narrator
        lines = narrator(self.before, self.events, draws) if narrator and not self.need else ()
        if lines:
            self.state = replay(self.state, lines)
        events = (*self.events, *lines)
        return Action(self.number, tuple(self.commands), tuple(self.dice), events, was, "", draws)
