"""What can be typed into at the foot of the table."""

from collections.abc import Callable
from typing import Any, Protocol

from textual.app import App

from winded.engine.model.sheet import Id
from winded.saves.campaign import Order
from winded.tui.screens.table.game import Game
from winded.tui.screens.table.slow_work import SlowWork, Work
from winded.tui.text.foot import Foot
from winded.tui.text.lines import Span


class Prompt:
    """While one is open it takes every key. It is no widget, so that the focus need not move."""

    @property
    def is_a_whole_command(self) -> bool:
        return False

    def key(self, key: str) -> None:
        """A key is the character typed, or the name of one that has none: "7", " ", "enter"."""

    def paste(self, text: str) -> None:
        pass

    def type_name_of(self, who: Id) -> None:
        """Its row has been clicked."""

    def ends_in_a_power(self) -> bool:
        """Whether the whole name of a spell or power has just been typed, which is no accident."""
        return False

    def foot(self, width: int, height: int) -> Foot:
        raise NotImplementedError

    def close(self) -> None:
        pass


class Table(Protocol):
    """What a prompt, or a screen opened over it, can ask of the table's screen."""

    game: Game
    notice: Span | None
    long_notice: Span | None
    prompt: Prompt | None

    @property
    def app(self) -> App[Any]: ...

    def pop_until_active(self) -> None: ...

    def start_line(self, text: str) -> None: ...

    def set_prompt(self, prompt: Prompt | None) -> None: ...

    def run_order(self, order: Order, *, when_saved: Callable[[], None] | None = None) -> None: ...

    def take_paste(self, text: str, typed_verb: str = "") -> None: ...

    def start_slow_work(self, work: Work) -> SlowWork: ...

    def say(self, text: str, role: str = "") -> None: ...


class Correcting(Prompt):
    """Shown while a correction is worked out. The gate keeps what is typed meanwhile."""

    def __init__(self, work: SlowWork) -> None:
        self.work = work

    def foot(self, width: int, height: int) -> Foot:
        return Foot(
            [(f" Correcting {self.work.status}", "")], [(" Esc", "key"), (" cancels", "dim")]
        )

    def close(self) -> None:
        if not self.work.finished:
            self.work.cancel()
