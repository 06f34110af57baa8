"""What every mode answers."""

from typing import TYPE_CHECKING

from winded.tui.widgets.text import Line

if TYPE_CHECKING:
    from winded.tui.input.dispatcher import KeyDispatcher


class Mode:
    """A key is the character typed, or the name of one that has none: "7", " ", "enter", "up"."""

    for_players = False  # While it is on top, nothing may bring a secret back unasked.

    def __init__(self, dispatcher: "KeyDispatcher") -> None:
        self.dispatcher = dispatcher

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def key(self, key: str) -> None:
        raise NotImplementedError

    def watch_for_typed_verb(self, key: str) -> bool:
        """The mode at the bottom hears each key first, whichever is on top, and may take it."""
        return False

    def paste(self, text: str) -> None:
        pass

    def click(self, x: int, y: int) -> None:
        pass

    def drag(self, x: int, y: int) -> None:
        pass

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.key("down" if down else "up")

    def tick(self) -> None:
        """Called often while `waiting`, to take in what has been worked out elsewhere."""

    @property
    def waiting(self) -> bool:
        return False

    def close(self) -> None:
        """It is leaving the screen for good."""
