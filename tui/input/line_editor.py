"""One line of text being typed."""

from rich.cells import cell_len

from winded.engine import limits
from winded.tui.widgets.text import Line


class LineEditor:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = len(text)

    def set_text(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)

    def insert(self, text: str) -> None:
        limits.within(len(self.text) + len(text), limits.LINE, "characters in a line")
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def paste(self, text: str) -> None:
        self.insert(" ".join(text.split()))

    def key(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        if len(key) == 1:
            self.insert(key)
        elif key in ("backspace", "ctrl+h"):
            self._keep(before[:-1], after)
        elif key in ("ctrl+w", "alt+backspace"):
            trimmed = before.rstrip(" =")
            word_start = max(trimmed.rfind(" "), trimmed.rfind("=")) + 1
            self._keep(trimmed[:word_start], after)
        elif key == "ctrl+u":
            self._keep("", after)
        elif key == "delete":
            self._keep(before, after[1:])
        elif key == "ctrl+k":
            self._keep(before, "")
        elif key == "left":
            self.cursor = max(0, self.cursor - 1)
        elif key == "right":
            self.cursor = min(len(self.text), self.cursor + 1)
        elif key in ("home", "ctrl+a"):
            self.cursor = 0
        elif key in ("end", "ctrl+e"):
            self.cursor = len(self.text)

    def _keep(self, before: str, after: str) -> None:
        """Keep only this text before the cursor, and this after it."""
        self.text = before + after
        self.cursor = len(before)

    def draw(self, prompt: str, width: int) -> Line:
        """Scrolled sideways, if need be, to keep the cursor in view."""
        room = max(2, width - cell_len(prompt) - 3)
        before = self.text[: self.cursor]
        if cell_len(before) > room:
            before = before[-room:]
            while cell_len(before) >= room:
                before = before[1:]
            before = f"…{before}"
        under = self.text[self.cursor : self.cursor + 1] or " "
        after = self.text[self.cursor + 1 :]
        return [(prompt, "key"), (before, ""), (under, "cursor"), (after, "")]
