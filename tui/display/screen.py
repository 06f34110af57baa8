"""The app's one screen. It holds a widget for each part of a `View`, and hides those not in use."""

from rich.style import Style
from textual.app import ComposeResult
from textual.events import ScreenResume
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from winded.tui.display import frame
from winded.tui.display.lines import Bar, PaneWidget, set_shown
from winded.tui.view import View

# The rows of panes, by their ids in winded.tcss.
_ROWS = {
    "sides": ("party", "foes"),
    "record": ("log", "rolls", "sheet"),
    "reading": ("page",),
}
_FOOTER = ("reminders", "notice", "long_preview", "preview", "timeline", "prompt", "hints")
_NARROW, _WIDE = 60, 140  # the widths at which winded.tcss changes the layout
_SHORT = 12  # and the height
_LEAST_FOR_LOG = 5  # lines, with its frame
_MOST_LAYOUTS = 4  # A pane's text can change its height, which can bring a scrollbar.


class Group(Widget):
    """A row or a column of widgets."""

    BLANK = True  # Textual would otherwise work out what lies behind them, for every frame.


class MainScreen(Screen[None]):
    BLANK = True
    AUTO_FOCUS = ""
    # The roles that a span can have. winded.tcss gives each its style.
    COMPONENT_CLASSES = {
        "plain", "dim", "edge", "focus", "title", "key", "friend", "good", "warn", "bad",
        "aloud", "said", "undone", "cursor", "selected", "band", "headings", "cell", "qr",
    }  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self._role_styles: dict[str, Style] = {}  # each role's style, kept until the theme changes
        self.bars = {name: Bar(name, self._style_of) for name in ("header", *_FOOTER)}
        self.bars["prompt"] = Bar("prompt", self._style_on_band)
        self.bars["long_preview"].border_title = "If you press Enter"
        self.panes = {
            name: PaneWidget(name, self._style_of) for names in _ROWS.values() for name in names
        }
        self._rows = {
            row: Group(*(self.panes[name] for name in names), id=row, classes="row")
            for row, names in _ROWS.items()
        }
        self._body = Group(*self._rows.values(), id="body")
        self._footer = Group(*(self.bars[name] for name in _FOOTER), id="footer")

    def compose(self) -> ComposeResult:
        yield self.bars["header"]
        yield self._body
        yield self._footer

    def on_screen_resume(self, event: ScreenResume) -> None:
        if self.stack_updates == 0:  # The widgets have just been mounted, and so styled.
            event.refresh_styles = False

    def show(self, view: View, size: Size) -> None:
        """Lay the view out and paint it, as one frame."""
        with self.app.batch_update():
            self._place(view, size)
            frame.lay_out(self, self._widgets(), size)
            for _ in range(_MOST_LAYOUTS):
                self._fill(size)
                if not frame.lay_out(self, self._widgets(), size):
                    break
        frame.paint(self, self._widgets())

    def _place(self, view: View, size: Size) -> None:
        shapes = {
            "narrow": size.width < _NARROW,
            "wide": size.width >= _WIDE,
            "short": size.height < _SHORT,
        }
        if any(self._body.has_class(name) != holds for name, holds in shapes.items()):
            self._body.set_classes([name for name, holds in shapes.items() if holds])
        self.bars["header"].show([view.header] if view.header else [])
        for name in _FOOTER:
            if name == "hints":
                self.bars[name].show([view.footer.hints] if view.footer.hints else [])
            else:
                self.bars[name].show(getattr(view.footer, name))
        for name, widget in self.panes.items():
            widget.set_pane(view.panes.get(name))
        for row, names in _ROWS.items():
            set_shown(self._rows[row], any(name in view.panes for name in names))

    def _fill(self, size: Size) -> None:
        # Party and Foes fold their mobs to fit `room`, and the Log has the rest. If they still
        # need more, the Log gives up all but a few lines before they scroll.
        room = max(1, size.height * 55 // 100 - 2)
        most = max(room, self._body.size.height - _LEAST_FOR_LOG - 2)
        for name, widget in self.panes.items():
            if widget.pane and name in _ROWS["sides"]:
                widget.fill(room, most)
            elif widget.pane:
                widget.fill(widget.size.height, widget.size.height)
        if self._rows["sides"].display:
            needed = max(len(self.panes[name].body.lines) for name in _ROWS["sides"])
            self._rows["sides"].styles.height = min(needed, most) + 2

    def _widgets(self) -> list[Widget]:
        scrolling = [pane for pane in self.panes.values() if pane.show_vertical_scrollbar]
        return [
            self._body,
            *self._rows.values(),
            *self.bars.values(),
            *self.panes.values(),
            *(pane.vertical_scrollbar for pane in scrolling),
        ]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

    def _style_on_band(self, role: str) -> Style:
        has_background = " " in role
        return self._style_of(role if has_background else f"{role} band")

    def _style_of(self, role: str) -> Style:
        if role not in self._role_styles:
            foreground, _, background = role.partition(" ")
            style = self.get_component_rich_style(foreground or "plain")
            if background:
                style += self.get_component_rich_style(background).background_style
            self._role_styles[role] = style
        return self._role_styles[role]
