"""Deciding one action, and what comes of it before anything is written."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from winded.engine import limits
from winded.engine.dice.cup import Cup, Die, Given, Question, Roller
from winded.engine.language.named_powers import BookSource
from winded.engine.language.words import is_blank
from winded.engine.model.command import Command
from winded.engine.model.entries import Action, Entry
from winded.engine.model.events import Event, Narrated
from winded.engine.model.evolve import replay
from winded.engine.model.power import HouseRule
from winded.engine.model.state import State
from winded.engine.refusal import Refusal
from winded.engine.rules.advice import command_warnings
from winded.engine.rules.play import Unfinished
from winded.engine.rules.powers import house_rules, power_book

if TYPE_CHECKING:
    from winded.engine.history.excerpts import ReadAdventure
    from winded.engine.language.parse import Bestiary

# The lines for an action: from the state before it, its events, and how often they were redrawn.
Narrator = Callable[[State, Sequence[Event], int], Sequence[Narrated]]
# Told how many actions of how many a correction has decided again. It may raise, to cancel.
Progress = Callable[[int, int], None]

_WARNINGS_SHOWN = 5


class Services(Struct, frozen=True):
    """What the engine is handed from outside to decide a command with."""

    roller: Roller
    bestiary: "Bestiary | None" = None
    narrator: Narrator | None = None
    progress: Progress | None = None
    bestiary_warnings: Callable[[Command], Sequence[str]] | None = None  # for an `add`
    read_lines: Callable[[str], Sequence[str]] | None = None  # of the file that a `load` names
    powers: BookSource = power_book.shipped
    house: Callable[[str], HouseRule] | None = None  # reads the house rule of that name
    adventure: "ReadAdventure | None" = None

    @property
    def previewing(self) -> bool:
        return self.roller.rng is None

    def lines_of(self, load: Command) -> Sequence[str]:
        if self.read_lines is None:
            raise Refusal("There are no files to load here.")
        return self.read_lines(load.values["file"].strip("\"'"))


class Change(Struct, frozen=True):
    """A later action, before and after a correction."""

    old: Action
    new: Action


class Outcome(Struct, frozen=True):
    """What a command comes to. Adding `entry` to the history makes it so."""

    entry: Entry | None  # None if nothing is to be written, as for `rules` alone
    action: Action | None = None  # the one made or corrected
    state: State | None = None  # afterwards; None for an undo or redo
    needs: tuple[tuple[int, Question], ...] = ()  # in a preview: rolls not yet made, by action
    dropped: tuple[Action, ...] = ()
    changed: tuple[Change, ...] = ()
    message: str = ""
    span: tuple[State, State] | None = None  # of a preview: the worst and best that dice could do
    asks: tuple[Question, ...] = ()  # of a preview: choices for which it took the usual answer


class Attempt:
    """One action, built up command by command."""

    def __init__(
        self, state: State, number: int, services: Services, kept: Iterable[Die] = ()
    ) -> None:
        """`kept` are the dice that the action had, if it has been decided before."""
        self.before = self.state = state
        self.number, self.services = number, services
        self.commands: list[Command] = []
        self.events: list[Event] = []
        self.need: Question | None = None
        self.waived: set[str] = set()  # the reasons of rules' refusals that are not to hold
        self._assumed: dict[str, str] = {}
        self._kept = list(kept)
        self._used: list[Die] = []
        self._unneeded: list[Die] = []  # typed with a command that did not need them
        self._warnings: dict[str, None] = {}  # a set that keeps its order

    @classmethod
    def again(
        cls, state: State, old: Action, services: Services, kept: Iterable[Die] | None = None
    ) -> "Attempt":
        """Another try at an action, under its own rules, and with its dice or those `kept`."""
        attempt = cls(state, old.number, services, old.dice if kept is None else kept)
        attempt._assumed = old.assumed
        return attempt

    def play(self, command: Command, given: Given | None = None) -> None:
        """Decide one more command."""
        # Imported here, so that opening a campaign does not wait for every verb.
        from winded.engine.rules.decide import RULES, decide

        if command.verb not in RULES:
            raise Refusal(f"`{command.verb}` cannot be part of an action. Type it by itself.")
        cup = Cup(self.services.roller, given, self._kept)
        batch = len(self.commands) if command.batch is None else command.batch
        origin = (self.number, batch)
        table = self.state
        if self._assumed:  # It is no part of the state, since the table never set it.
            table = replace(table, options=self._assumed | table.options)
        try:
            events, _ = decide(table, command, cup, origin, self.waived)
        except Unfinished as stop:
            if not self.services.previewing:
                raise
            events, self.need = stop.events, self.need or stop.question
        self.state = replay(self.state, events)
        self.commands.append(command)
        self.events += events
        self._used += cup.used
        self._unneeded += cup.unused_given()
        self._kept = cup.unused_kept()
        limits.within(len(self.events), limits.EVENTS, "events in one action")

    def play_typed(self, command: Command, given: Given) -> None:
        """Decide a command that is new, and note what the referee should be warned of."""
        before = self.state
        command = self._with_its_house_rules(command)
        if command.verb in ("adventure", "room", "encounter"):
            command = self._with_its_excerpt(command)
        self.play(command, given)
        warnings = command_warnings.warnings(before, command, self.state)
        if command.verb == "add" and self.services.bestiary_warnings:
            warnings += self.services.bestiary_warnings(command)
        self._warnings |= dict.fromkeys(warnings)

    def _with_its_house_rules(self, command: Command) -> Command:
        """The files are copied in, unless this is a correction that keeps those that it had."""
        names = command.words("house") if command.verb == "rules" else ()
        if names == tuple(each.file for each in command.house):
            return command
        if self.services.house is None:
            raise Refusal("There are no house rules to read here.")
        house = tuple(map(self.services.house, names))
        house_rules.require_they_go_together(house)
        return replace(command, house=house)

    def _with_its_excerpt(self, command: Command) -> Command:
        from winded.engine.history.excerpts import Copier  # It needs the parser, which is slow.

        services = self.services
        copier = Copier(self.state, services.adventure, services.bestiary, services.powers)
        command = copier.with_excerpt(command)
        self._warnings |= dict.fromkeys(copier.remarks)
        return command

    def play_lines(
        self, lines: Sequence[str], adjust: Callable[[Command], Command] | None = None
    ) -> None:
        """Read and decide each line in turn, since one may name those that another adds."""
        from winded.engine.language.parse import parse  # Opening a campaign need not wait for this.

        numbered = [(number, line) for number, line in enumerate(lines, 1) if not is_blank(line)]
        if not numbered:
            raise Refusal("There is no command in it.")
        limits.within(len(numbered), limits.COMMANDS, "commands in one action")
        for number, line in numbered:
            try:
                parsed = parse(self.state, line, self.services.bestiary, self.services.powers)
                self.play_typed(adjust(parsed.command) if adjust else parsed.command, parsed.given)
            except Refusal as refusal:
                raise Refusal(f"Line {number}: {refusal}") from refusal
            if self.need:  # A preview cannot see past a roll that has not been made.
                return

    @property
    def warning(self) -> str:
        shown = list(self._warnings)[:_WARNINGS_SHOWN]
        if more := len(self._warnings) - len(shown):
            shown.append(f"There are more warnings: {more}.")
        return " ".join(shown)

    def narrate(self, draws: int = 0) -> Sequence[Narrated]:
        narrator = self.services.narrator
        return narrator(self.before, self.events, draws) if narrator and not self.need else ()

    def finish(self, lines: Sequence[Narrated], was: str = "", draws: int = 0) -> Action:
        """The action, with these lines to read aloud."""
        if lines:
            self.state = replay(self.before, [*self.events, *lines])
        dice = (*self._used, *self._unneeded, *self._kept)
        events = (*self.events, *lines)
        return Action(
            self.number, tuple(self.commands), dice, events, was, "", draws, self._assumed
        )
