"""Modes that fill the screen with one thing: a page to read, a menu, a question."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from winded.engine.refusal import Refusal
from winded.tui.input.line_editor import Editor
from winded.tui.input.mode import Mode
from winded.tui.widgets.text import Line, box, hints, more, on

if TYPE_CHECKING:
    from winded.tui.input.dispatcher import KeyDispatcher

# A key that a page offers: what to call it, and what it does.
Offers = Mapping[str, tuple[str, Callable[[], None]]]
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1}
_PAGES = {"pageup": -1, "[": -1, "pagedown": 1, "]": 1, " ": 1, "home": -(10**6), "end": 10**6}


class Page(Mode):
    """Text that scrolls. `content` gives its lines for a width."""

    def __init__(
        self,
        dispatcher: "KeyDispatcher",
        title: str,
        content: Callable[[int], list[Line]],
        offers: Offers | None = None,
    ) -> None:
        super().__init__(dispatcher)
        self.title, self.content, self.offers = title, content, offers or {}
        self.top, self.room = 0, 1
        self._cached: tuple[int, list[Line]] | None = None

    def lines(self, width: int) -> list[Line]:
        if self._cached is None or self._cached[0] != width:
            self._cached = width, self.content(width)
        return self._cached[1]

    def draw(self, width: int, height: int) -> list[Line]:
        lines, notice = self.lines(width - 2), self.dispatcher.notice_lines(width)
        self.room = max(1, height - 3 - len(notice))
        self.scroll_into_view()
        self.top = max(0, min(self.top, len(lines) - self.room))
        foot = more(self.top, len(lines) - self.top - self.room)
        shown = lines[self.top : self.top + self.room]
        offers = [(key.title() if key[1:] else key, does) for key, (does, _) in self.offers.items()]
        keys = [*offers, *[("↑↓ Space", "scroll")] * bool(foot), ("Esc", "back")]
        return [
            *box(self.title, shown, width, self.room + 2, True, foot),
            *notice,
            hints(keys, width),
        ]

    def scroll_into_view(self) -> None:
        pass

    def move(self, by: int) -> None:
        self.top = max(0, self.top + by)

    def key(self, key: str) -> None:
        if key in self.offers:
            self.offers[key][1]()
        elif key in ("escape", "q", "?", "enter", "ctrl+c"):
            self.dispatcher.back()
        elif key in _STEPS or key in _PAGES:
            self.move(_STEPS.get(key) or _PAGES[key] * self.room)


class Menu(Page):
    """Rows to choose from. Its offers read `at` for the chosen one."""

    def __init__(
        self,
        dispatcher: "KeyDispatcher",
        title: str,
        rows: Sequence[Line],
        offers: Offers,
        at: int = 0,
    ) -> None:
        super().__init__(dispatcher, title, lambda _: list(rows), offers)
        self.count, self.at = len(rows), at

    def lines(self, width: int) -> list[Line]:
        return [
            on([("›", "key"), *row], "selected", width) if at == self.at else [(" ", ""), *row]
            for at, row in enumerate(super().lines(width))
        ]

    def scroll_into_view(self) -> None:
        self.top = min(self.at, max(self.top, self.at - self.room + 1))

    def move(self, by: int) -> None:
        self.at = max(0, min(self.count - 1, self.at + by))

    def key(self, key: str) -> None:
        if key in "123456789" and int(key) <= self.count:
            self.at = int(key) - 1
        else:
            super().key(key)

    def click(self, x: int, y: int) -> None:
        row = self.top + y - 1
        if not 0 < y <= self.room:  # The frame, or the foot of the screen.
            return
        if row == self.at:
            self.key("enter")
        elif row < self.count:
            self.at = row


class Ask(Mode):
    """A line of text, asked for at the foot of the mode beneath."""

    def __init__(
        self, dispatcher: "KeyDispatcher", prompt: str, then: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(dispatcher)
        self.prompt, self.then, self.editor, self.under = prompt, then, Editor(text), dispatcher.top
        self._offered = True

    def draw(self, width: int, height: int) -> list[Line]:
        return [*self.under.draw(width, height)[:-1], self.editor.draw(f" {self.prompt} ", width)]

    def key(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.dispatcher.back()
        elif key == "enter":
            self.dispatcher.back()
            try:
                self.then(self.editor.text)
            except Refusal:
                self.under = self.dispatcher.top
                self.dispatcher.open(self)  # To try again, with the text as it was.
                raise
        else:
            if self._offered and len(key) == 1:  # Typing replaces what was only a suggestion.
                self.editor.put("")
            self.editor.key(key)
        self._offered = False

    def paste(self, text: str) -> None:
        if self._offered:
            self.editor.put("")
        self._offered = False
        self.editor.paste(text)
