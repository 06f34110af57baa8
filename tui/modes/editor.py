"""One line of text being typed."""

import re

from rich.cells import cell_len

from winded.engine import limits
from winded.tui.panes.text import Line


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def put(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        limits.within(len(self.text) + len(text), limits.LINE, "characters in a line")
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def key(self, key: str) -> None:
        before, after = self.text[: self.at], self.text[self.at :]
        if len(key) == 1:
            self.insert(key)
        elif key in ("backspace", "ctrl+h", "ctrl+w", "ctrl+u"):
            word = len(re.split(r"[ =]", before.rstrip(" ="))[-1])
            kept = {"ctrl+w": len(before.rstrip(" =")) - word, "ctrl+u": 0}.get(key, self.at - 1)
            self.at = max(0, kept)
            self.text = before[: self.at] + after
        elif key in ("delete", "ctrl+k"):
            self.text = before + after[1:] * (key == "delete")
        elif key in ("left", "right"):
            self.at = min(len(self.text), max(0, self.at + (1 if key == "right" else -1)))
        elif key in ("home", "ctrl+a", "end", "ctrl+e"):
            self.at = 0 if key in ("home", "ctrl+a") else len(self.text)

    def draw(self, prompt: str, width: int) -> Line:
        """Scrolled sideways, if need be, to keep the cursor in view."""
        room = max(2, width - cell_len(prompt) - 3)
        before = self.text[: self.at]
        if cell_len(before) > room:
            before = before[-room:]
            while cell_len(before) >= room:
                before = before[1:]
            before = f"…{before}"
        under = self.text[self.at : self.at + 1] or " "
        return [(prompt, "key"), (before, ""), (under, "cursor"), (self.text[self.at + 1 :], "")]
