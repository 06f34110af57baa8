"""The app's only Textual widget. It shows lines of text, and repaints those that changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from winded.engine.wording import plain
from winded.tui.widgets.text import Line


class Canvas(Widget):
    ALLOW_SELECT = False
    # The roles that a span can have. winded.tcss gives each its style.
    COMPONENT_CLASSES = {
        "plain", "dim", "edge", "focus", "title", "key", "friend", "good", "warn", "bad",
        "aloud", "said", "undone", "cursor", "selected", "band",
    }  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._role_styles: dict[str, Style] = {}  # each role's style, kept until the theme changes

    def show(self, lines: list[Line]) -> None:
        old, self._lines = self._lines, lines
        changed = [y for y, line in enumerate(lines) if y >= len(old) or line != old[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        strip = Strip([Segment(plain(text), self._style(role)) for text, role in line])
        return strip.simplify().adjust_cell_length(self.size.width, self._style(""))

    def _style(self, role: str) -> Style:
        if role not in self._role_styles:
            foreground, _, background = role.partition(" ")
            style = self.get_component_rich_style(foreground or "plain")
            if background:
                style += self.get_component_rich_style(background).background_style
            self._role_styles[role] = style
        return self._role_styles[role]
