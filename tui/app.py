"""The Textual app: it hands events to the desk, and shows what the desk draws."""

import os
import sys

from textual import events
from textual.app import App, ComposeResult
from textual.theme import Theme
from textual.timer import Timer

from winded.tui.input.dispatcher import DARK, LIGHT, KeyDispatcher
from winded.tui.widgets.canvas import Canvas

if sys.platform == "win32":
    Keyboard = None  # Textual's own driver serves.
else:
    from winded.tui.input.terminal_driver import Keyboard

TICK = 0.08  # seconds, while a mode is waiting for something

_DARK = Theme(
    DARK, dark=True, background="#16181d", surface="#2b313d", panel="#262a33",
    foreground="#dcdfe4", primary="#e5b567", secondary="#82b7e8", accent="#d9b3ff",
    success="#8fc97a", warning="#f0a45d", error="#f27d7d",
)  # fmt: skip
_LIGHT = Theme(
    LIGHT, dark=False, background="#fbf8f1", surface="#e9e1cc", panel="#e4ddcb",
    foreground="#24211c", primary="#8a5300", secondary="#1b5c9c", accent="#6a2fa0",
    success="#2d6e1f", warning="#a34a00", error="#b3231f",
)  # fmt: skip

# Terminals with the Kitty keyboard protocol tell of these too. The others send the plain key,
# and nothing for a modifier alone.
_NOT_KEYS = {
    *(f"{side}_{key}" for side in ("left", "right")
      for key in ("shift", "control", "alt", "super", "hyper", "meta")),
    "iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock",
}  # fmt: skip
_UNSHIFTED = {"shift+backspace": "backspace", "shift+enter": "enter", "shift+escape": "escape"}


def keys_in(event: events.Key) -> list[str]:
    """The keys that an event stands for, as the modes name them."""
    if event.is_printable and event.character:
        # On Windows, a letter right behind Esc comes just as Alt with it does.
        return ["escape", event.character] if event.key.startswith("alt+") else [event.character]
    if event.key.rpartition("+")[2] in _NOT_KEYS:
        return []
    return [_UNSHIFTED.get(event.key, event.key)]


class Winded(App[None]):
    CSS_PATH = "winded.tcss"
    TITLE = "Winded"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, dispatcher: KeyDispatcher) -> None:
        # Under NO_COLOR Textual would still paint its greys, over a light terminal too.
        super().__init__(Keyboard, ansi_color=bool(os.environ.get("NO_COLOR")) or None)
        self.dispatcher = dispatcher
        self.canvas = Canvas()
        self.register_theme(_DARK)
        self.register_theme(_LIGHT)
        self.theme = dispatcher.theme
        self._stale = False
        self._ticker: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.canvas.refresh())

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, before Textual routes it by focus: a burst of keys that changes
        the focus would otherwise be lost or reordered."""
        dispatcher = self.dispatcher
        if isinstance(event, events.Key):
            if event.key == "ctrl+q":
                dispatcher.close()
            for key in keys_in(event):
                dispatcher.key(key)
        elif isinstance(event, events.Paste):
            dispatcher.paste(event.text)
        elif isinstance(event, events.MouseDown):
            dispatcher.handle(lambda mode: mode.click(int(event.x), int(event.y)))
        elif isinstance(event, events.MouseMove) and event.button:
            dispatcher.handle(lambda mode: mode.drag(int(event.x), int(event.y)))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            down = isinstance(event, events.MouseScrollDown)
            dispatcher.handle(lambda mode: mode.wheel(int(event.x), int(event.y), down))
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize | events.Mount):
                return
        # Drawing queues behind the keys already waiting, so a burst is drawn once.
        if not self._stale:
            self._stale = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._stale = False
        if not self.dispatcher.modes:
            self.exit()
            return
        self.theme = self.dispatcher.theme
        self.canvas.show(self.dispatcher.draw(*self.size))
        if self.dispatcher.top.waiting and self._ticker is None:
            self._ticker = self.set_timer(TICK, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self.dispatcher.handle(lambda mode: mode.tick())
        self._paint()
