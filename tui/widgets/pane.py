"""A framed pane that scrolls. To make one, write its `body`."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from winded.engine.wording import plain
from winded.tui.text.lines import Line
from winded.tui.widgets.lines import Lines

# What a click can land on: a combatant's id, or an action's number.
Target = str | int
Subject = TypeVar("Subject")


class LazyLine(Protocol):
    """A line that is put into words only if it shows."""

    @property
    def line(self) -> Line: ...


class Body(Struct, frozen=True):
    """What is inside a pane, and on its frame."""

    title: str
    lines: Sequence[Line | LazyLine]
    keep: int | None = None  # the index of a line to keep in view
    target_at: Callable[[int, int], Target | None] | None = None  # given a line's index and x
    # A list that is too long to put into words gives only the lines that show, and counts the
    # items that are out of sight, for the scrollbar.
    above: int = 0
    below: int = 0
    hint: str = ""  # for the foot of the frame


class Pane(Lines, Generic[Subject]):
    """Its scrollbar is drawn on its frame, since a stock one needs a layout for each new line."""

    HAS_CURSOR = False  # If it has, the wheel moves that, and does not scroll.

    class Resized(Message):
        """The screen answers by showing it its subject again."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, Pane.Resized)

    class Clicked(Message):
        def __init__(self, pane: str, target: Target | None) -> None:
            super().__init__()
            self.pane = pane  # its id
            self.target = target

    class Wheeled(Message):
        def __init__(self, pane: str, step: int) -> None:
            super().__init__()
            self.pane = pane
            self.step = step  # 1 for down, or -1

    class ScrolledBack(Message):
        """The scrollbar of a long list was moved, to leave `count` items out of sight below."""

        def __init__(self, pane: str, count: int) -> None:
            super().__init__()
            self.pane = pane
            self.count = count

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.top = 0  # how many lines are scrolled out of sight above
        self._body = Body("", [])
        self._body_size = Size()  # that it was made for
        self._thumb = range(0)  # the rows of the scrollbar that it covers
        self._pressed_at: events.MouseDown | None = None

    def body(self, subject: Subject, width: int, height: int) -> Body:
        """What to show of the subject, in so much room."""
        raise NotImplementedError

    def show(self, subject: Subject) -> None:
        width, height = self._body_size = self.size
        if not self.display or width < 2 or height < 1:
            return
        old, self._body = self._body, self.body(subject, width, height)
        if self._body.title != old.title:
            self.border_title = Content(plain(self._body.title))
        if self._body.hint != old.hint:
            self.border_subtitle = Content(self._body.hint)
        if (keep := self._body.keep) is not None:
            # The line above stays in sight too, since it may be a heading.
            self.top = max(min(self.top, keep - 1), keep - height + 1)
        self.scroll_lines(0)

    def on_resize(self) -> None:
        if self.size != self._body_size:
            self.post_message(self.Resized())

    def scroll_lines(self, step: int) -> None:
        body, height = self._body, self.size.height
        self.top = max(0, min(self.top + step, len(body.lines) - height))
        shown = body.lines[self.top : self.top + height]
        self.show_lines([each if isinstance(each, list) else each.line for each in shown])
        thumb = range(0)
        if unseen := self._unseen():
            length = max(1, height * height // (height + unseen))
            start = round((height - length) * (body.above + self.top) / unseen)
            thumb = range(start, start + length)
        if thumb != self._thumb:
            self._thumb = thumb
            self.refresh()

    def _unseen(self) -> int:
        body = self._body
        return body.above + max(0, len(body.lines) - self.size.height) + body.below

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = super().render_lines(crop)
        if self._thumb and crop.right == self.outer_size.width:
            thumb = Strip([Segment("█", self.rich_style_of("edge"))])
            for index, y in enumerate(crop.line_range):
                if y - 1 in self._thumb:
                    strips[index] = Strip.join([strips[index].crop(0, crop.width - 1), thumb])
        return strips

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at = event
        if self._thumb and event.x == self.outer_size.width - 1:
            self.screen.clear_selection()
            self.capture_mouse()
            self._drag_to(event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag_to(event.y)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed_at = self._pressed_at, None
        if self.app.mouse_captured is self:
            self.release_mouse()
            return
        inside = event.get_content_offset(self)
        if inside is None or pressed is None or pressed.screen_offset != event.screen_offset:
            return  # A drag selects text.
        body, line, target = self._body, self.top + inside.y, None
        if body.target_at and line < len(body.lines):
            target = body.target_at(line, inside.x)
        self.post_message(self.Clicked(self.id or "", target))

    def _drag_to(self, y: int) -> None:
        share = max(0, min(1, (y - 1) / max(1, self.size.height - 1)))
        wanted = round(share * self._unseen())
        if self._body.above or self._body.below:
            self.post_message(self.ScrolledBack(self.id or "", self._unseen() - wanted))
        else:
            self.scroll_lines(wanted - self.top)

    def on_mouse_scroll_down(self) -> None:
        self.wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self.wheel(-1)

    def wheel(self, step: int) -> None:
        if self.HAS_CURSOR:
            self.post_message(self.Wheeled(self.id or "", step))
        else:
            self.scroll_lines(step)
