"""One line of text being typed."""

from rich.cells import cell_len

from winded.engine import limits
from winded.tui.widgets.text import Line


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def put(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        limits.within(len(self.text) + len(text), limits.LINE, "characters in a line")
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def paste(self, text: str) -> None:
        self.insert(" ".join(text.split()))

    def key(self, key: str) -> None:
        before, after = self.text[: self.at], self.text[self.at :]
        if len(key) == 1:
            self.insert(key)
        elif key in ("backspace", "ctrl+h"):
            self._keep(before[:-1], after)
        elif key in ("ctrl+w", "alt+backspace"):
            words = before.rstrip(" =")
            self._keep(words[: max(words.rfind(" "), words.rfind("=")) + 1], after)
        elif key == "ctrl+u":
            self._keep("", after)
        elif key == "delete":
            self._keep(before, after[1:])
        elif key == "ctrl+k":
            self._keep(before, "")
        elif key in ("left", "right"):
            self.at = min(len(self.text), max(0, self.at + (1 if key == "right" else -1)))
        elif key in ("home", "ctrl+a", "end", "ctrl+e"):
            self.at = 0 if key in ("home", "ctrl+a") else len(self.text)

    def _keep(self, before: str, after: str) -> None:
        self.text, self.at = before + after, len(before)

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
