"""The widgets: a bar of lines, and a framed pane that scrolls. Each costs only what it shows."""

from collections.abc import Callable, Hashable, Sequence

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollDown, ScrollTo, ScrollUp
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from winded.engine.wording import plain
from winded.tui.display import frame
from winded.tui.view import Body, Click, Pane, Scroll
from winded.tui.widgets.text import Line, fit, text_of

_MOST_STRIPS = 400


def set_shown(widget: Widget, shown: bool) -> None:
    """Hide a widget, or leave it to winded.tcss, which hides some on a small screen."""
    if shown == widget.styles.inline.has_rule("display"):
        widget.styles.display = None if shown else "none"


class Lines(Widget):
    """Lines of spans, of which it repaints those that change. No span is ever read as markup."""

    def __init__(self, id: str, style_of: Callable[[str], Style]) -> None:
        super().__init__(id=id)
        self._style_of = style_of
        self._shown: Sequence[Line] = ()
        self._selectable = False
        self._strips: dict[Hashable, Strip] = {}  # finished rows, by what they say
        self._strips_made_for: Hashable = None
        self.display = False

    def show_lines(self, lines: Sequence[Line]) -> None:
        old, self._shown = self._shown, lines
        rows = range(max(len(old), len(lines)))
        changed = [y for y in rows if old[y : y + 1] != lines[y : y + 1]]
        if changed:
            width = self.outer_size.width - self.styles.gutter.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def click_at(self, x: int, y: int) -> Click:
        """What is at a point inside the frame."""
        return Click(self.id or "", y, x, self.size.width)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        """Reuse a finished row wherever it has moved to: each action shifts the whole Log."""
        if self._selectable or self.text_selection:
            return super().render_lines(crop)
        width, height = self.outer_size
        made_for = (width, self.show_vertical_scrollbar)
        if made_for != self._strips_made_for or len(self._strips) > _MOST_STRIPS:
            self._strips, self._strips_made_for = {}, made_for
        gutter = self.styles.gutter
        keys: dict[int, Hashable] = {}
        for y in crop.line_range:
            index = y - gutter.top
            if index < 0 or y >= height - gutter.bottom:
                keys[y] = (y, height, self.border_title, self.border_subtitle)
            else:
                keys[y] = tuple(self._shown[index]) if index < len(self._shown) else ()
        if new := [y for y, key in keys.items() if key not in self._strips]:
            rows = Region(0, new[0], width, new[-1] + 1 - new[0])
            for y, strip in zip(rows.line_range, super().render_lines(rows), strict=True):
                self._strips[keys[y]] = strip
        return [self._strips[key].crop(crop.x, crop.right) for key in keys.values()]

    def render_line(self, y: int) -> Strip:
        width = self.outer_size.width - self.styles.gutter.width - self.show_vertical_scrollbar
        line = fit(self._shown[y] if y < len(self._shown) else [], width)
        strip = Strip([Segment(plain(text), self._style_of(role)) for text, role in line])
        strip = strip.simplify().adjust_cell_length(width, self._style_of(""))
        selection = self.text_selection
        if selection and (span := selection.get_span(y)):
            strip = self._highlighted(strip, *span)
        return strip.apply_offsets(0, y) if self._selectable else strip

    def _highlighted(self, strip: Strip, start: int, end: int) -> Strip:
        """`start` and `end` count characters, and an `end` of -1 is the end of the line."""
        left = Content(strip.text[:start]).cell_length
        right = strip.cell_length if end == -1 else Content(strip.text[:end]).cell_length
        shade = self._style_of("plain screen--selection")
        middle = Strip(Segment.apply_style(strip.crop(left, right), post_style=shade))
        return Strip.join([strip.crop(0, left), middle, strip.crop(right)])

    def set_selectable(self, selectable: bool) -> None:
        """Selecting needs each span marked with its place, which is too slow for every key."""
        if selectable != self._selectable:
            self._selectable = selectable
            self.refresh()

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        text = selection.extract("\n".join(plain(text_of(line)) for line in self._shown))
        return "\n".join(line.rstrip() for line in text.splitlines()), "\n"

    def text_select_all(self) -> None:
        """A double click opens a row, and so does not select text."""


class Bar(Lines):
    """The header, or a part of the footer. It is as tall as its lines, and hidden with none."""

    @property
    def allow_select(self) -> bool:
        return self.id not in ("timeline", "hints")  # The mouse works these.

    def show(self, lines: Sequence[Line]) -> None:
        if len(lines) != len(self._shown):
            self.display = bool(lines)
            self.styles.height = len(lines) + self.styles.gutter.height
        self.show_lines(list(lines))


class PaneWidget(Lines, ScrollView, can_focus=False):
    class ScrolledBack(Message):
        """The scrollbar of a long list was moved, to leave `count` items out of sight below."""

        def __init__(self, pane: str, count: int) -> None:
            super().__init__()
            self.pane = pane
            self.count = count

    def __init__(self, id: str, style_of: Callable[[str], Style]) -> None:
        super().__init__(id, style_of)
        self.pane: Pane | None = None
        self.body = Body([])
        self._position = Scroll()
        self._title = ""

    @property
    def allow_select(self) -> bool:
        return True

    def set_pane(self, pane: Pane | None) -> None:
        self.pane = pane
        set_shown(self, pane is not None)
        if pane is None:
            return
        self._position = pane.scroll
        if pane.focused != self.has_class("focused"):
            self.toggle_class("focused")
        if pane.title != self._title:
            self._title = pane.title
            self.border_title = Content(plain(pane.title))

    def fill(self, room: int, most: int) -> None:
        """Ask for a body that fits `room` lines. One of more than `most` gets a scrollbar."""
        width, height = self.size
        if self.pane is None or width < 2 or height < 1:
            self.body = Body([])
        else:
            # Most often it needs a scrollbar if it did before, and then one call is enough.
            had_bar = self.show_vertical_scrollbar
            self.body = self.pane.body(width - had_bar, room)
            if had_bar != self._overflows(most):
                self.body = self.pane.body(width - (not had_bar), room)
        if self.body.hint != (self.border_subtitle or ""):
            self.border_subtitle = self.body.hint
        position, keep = self._position, self.body.keep
        position.height = max(1, height)
        if keep is not None:
            # The line above stays in sight too, since it may be a heading.
            position.top = max(min(position.top, keep - 1), keep - height + 1)
        self._scroll_lines()

    def _overflows(self, height: int) -> bool:
        return bool(self.body.above or self.body.below) or len(self.body.lines) > height

    def _scroll_lines(self) -> None:
        body, position, height = self.body, self._position, self._position.height
        position.top = max(0, min(position.top, len(body.lines) - height))
        shown = body.lines[position.top : position.top + height]
        self.show_lines([each if isinstance(each, list) else each.line for each in shown])
        total = body.above + max(len(body.lines), height) + body.below
        frame.set_scroll(self, Size(0, total if total > height else 0), body.above + position.top)

    def click_at(self, x: int, y: int) -> Click:
        line, body = self._position.top + y, self.body
        target = body.target_at(line, x) if body.target_at and line < len(body.lines) else None
        return Click(self.id or "", line, x, self.size.width, target)

    def on_scroll_to(self, message: ScrollTo) -> None:
        self._move_scrollbar(message, round(message.y or 0))

    def on_scroll_up(self, message: ScrollUp) -> None:
        self._move_scrollbar(message, round(self.scroll_y) - self._position.height)

    def on_scroll_down(self, message: ScrollDown) -> None:
        self._move_scrollbar(message, round(self.scroll_y) + self._position.height)

    def _move_scrollbar(self, message: Message, top: int) -> None:
        message.prevent_default().stop()
        if unseen := self.body.above + self.body.below:
            self.post_message(self.ScrolledBack(self.id or "", max(0, unseen - top)))
        else:
            self._position.top = top
            self._scroll_lines()
