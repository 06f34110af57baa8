"""What a mode wants on the screen. The widgets in `tui/display` lay it out, frame and scroll it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from winded.tui.widgets.text import Line

# What a click can land on: a combatant's id, or an action's number.
Target = str | int


class LazyLine(Protocol):
    """A line that is put into words only if it shows."""

    @property
    def line(self) -> Line: ...


class Scroll(Struct):
    """Where a pane is scrolled to. Its mode keeps this, so that keys need not wait for a frame."""

    top: int = 0  # lines hidden above; the widget brings it within range
    height: int = 1  # lines that fitted when it was last drawn


class Body(Struct, frozen=True):
    """What is inside a pane."""

    lines: Sequence[Line | LazyLine]
    keep: int | None = None  # the index of a line to keep in view
    target_at: Callable[[int, int], Target | None] | None = None  # given a line's index and x
    # A list that is too long to put into words gives only the lines that show, and counts the
    # items that are out of sight, for the scrollbar.
    above: int = 0
    below: int = 0
    hint: str = ""  # for the foot of the frame


class Pane(Struct, frozen=True):
    title: str
    body: Callable[[int, int], Body]  # given the width and the height inside the frame
    scroll: Scroll = field(default_factory=Scroll)
    focused: bool = False


class Footer(Struct, frozen=True):
    """The lines at the foot of the screen, from the top down. An empty part takes no room."""

    reminders: Sequence[Line] = ()
    notice: Sequence[Line] = ()
    long_preview: Sequence[Line] = ()  # in a frame
    preview: Sequence[Line] = ()
    timeline: Sequence[Line] = ()
    prompt: Sequence[Line] = ()
    hints: Line = []  # A click on a span with the role "key" presses that key.


class View(Struct, frozen=True):
    # By widget id: party, foes, log, rolls and sheet; or page.
    panes: Mapping[str, Pane]
    footer: Footer
    header: Line = []

    def with_last_line(self, line: Line) -> "View":
        """The same, with a prompt in place of the hints."""
        footer = replace(self.footer, prompt=[*self.footer.prompt, line], hints=[])
        return replace(self, footer=footer)


class Click(Struct, frozen=True):
    pane: str  # the widget's id
    line: int  # the index in its body's lines, however it is scrolled
    x: int
    width: int
    target: Target | None = None

    @property
    def who(self) -> str | None:
        """The id of the combatant that was clicked."""
        return self.target if isinstance(self.target, str) else None


def text_pane(title: str, lines: Callable[[int], list[Line]]) -> Pane:
    """A pane of text that depends on the width alone."""
    return Pane(title, lambda width, _: Body(lines(width)))
