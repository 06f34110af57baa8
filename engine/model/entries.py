"""What a line of the log can say. These are the log format: add to them, and never change one."""

from winded.engine.dice.cup import Die
from winded.engine.model.command import Command
from winded.engine.model.events import Event, Narrated
from winded.engine.model.state import Spoken
from winded.engine.record import Number, Record

STRUCK = "struck"  # in `Action.dropped`, when it was the referee who took the action out


class Action(Record, frozen=True, tag="action"):
    number: Number
    commands: tuple[Command, ...]
    dice: tuple[Die, ...] = ()
    events: tuple[Event, ...] = ()
    was: str = ""  # its text before it was corrected
    dropped: str = ""  # why a correction took it out; it then has no events
    draws: Number = 0  # how often its lines were drawn again
    assumed: dict[str, str] = {}  # the defaults that it was played under, if not today's

    @property
    def text(self) -> str:
        return "; ".join(command.text for command in self.commands)

    @property
    def facts(self) -> tuple[Event, ...]:
        """Its events, without the lines to read aloud."""
        return tuple(event for event in self.events if not isinstance(event, Narrated))

    @property
    def lines(self) -> tuple[Narrated, ...]:
        return tuple(event for event in self.events if isinstance(event, Narrated))

    @property
    def is_a_turn(self) -> bool:
        """Whether it is a side's whole turn, which goes on past a command that cannot be done."""
        return self.commands[0].optional

    @property
    def aloud(self) -> list[Spoken]:
        """The lines for the whole table."""
        return [event.line for event in self.lines if not event.line.only_for]


class Correction(Record, frozen=True, tag="correction"):
    """`amend`, `boost`, `fix`, `strike` or `restore`: the actions that it changed, in order.

    Each replaces the action in force that has its number, or else goes back in its place.
    """

    text: str
    actions: tuple[Action, ...]


class Undo(Record, frozen=True, tag="undo"):
    steps: Number


class Redo(Record, frozen=True, tag="redo"):
    steps: Number


class Reword(Record, frozen=True, tag="reword"):
    """Other lines to read aloud for an action. It is no undo step."""

    number: Number
    lines: tuple[Narrated, ...]


class Retract(Record, frozen=True, tag="retract"):
    """The latest entries were never meant, and count for nothing. It is no undo step."""

    entries: Number


Entry = Action | Correction | Undo | Redo | Reword | Retract
