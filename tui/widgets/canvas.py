"""The one widget. It shows the lines that it is given, and repaints only those that changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from winded.engine.wording import plain
from winded.tui.widgets.text import Line


class Canvas(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {
        "plain", "dim", "edge", "focus", "title", "key", "friend", "good", "warn", "bad",
        "aloud", "said", "undone", "cursor", "selected", "band",
    }  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._roles: dict[str, Style] = {}

    def show(self, lines: list[Line]) -> None:
        old, self._lines = self._lines, lines
        changed = [y for y, line in enumerate(lines) if y >= len(old) or line != old[y]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._roles = {}

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        strip = Strip([Segment(plain(text), self._style(role)) for text, role in line])
        return strip.simplify().adjust_cell_length(self.size.width, self._style(""))

    def _style(self, role: str) -> Style:
        if role not in self._roles:
            ink, _, paper = role.partition(" ")
            style = self.get_component_rich_style(ink or "plain")
            behind = self.get_component_rich_style(paper).background_style if paper else None
            self._roles[role] = style + behind
        return self._roles[role]
