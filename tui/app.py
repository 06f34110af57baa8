"""The Textual app: it hands input to the key dispatcher, and shows what the top mode draws."""

import os
import sys

from textual import constants, events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.theme import Theme
from textual.timer import Timer

from winded.tui.input.dispatcher import DARK, LIGHT, KeyDispatcher
from winded.tui.widgets.canvas import Canvas

TICK = 0.08  # seconds between calls to a mode that is waiting for background work

_DARK_THEME = Theme(
    DARK, dark=True, background="#16181d", surface="#2b313d", panel="#262a33",
    foreground="#dcdfe4", primary="#e5b567", secondary="#82b7e8", accent="#d9b3ff",
    success="#8fc97a", warning="#f0a45d", error="#f27d7d",
)  # fmt: skip
_LIGHT_THEME = Theme(
    LIGHT, dark=False, background="#fbf8f1", surface="#e9e1cc", panel="#e4ddcb",
    foreground="#24211c", primary="#8a5300", secondary="#1b5c9c", accent="#6a2fa0",
    success="#2d6e1f", warning="#a34a00", error="#b3231f",
)  # fmt: skip

# Terminals with the Kitty keyboard protocol report a modifier pressed alone, and Shift with Enter
# and the like. Other terminals do not, so both are ignored.
_MODIFIERS = {
    *(f"{side}_{key}" for side in ("left", "right")
      for key in ("shift", "control", "alt", "super", "hyper", "meta")),
    "iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock",
}  # fmt: skip
_UNSHIFTED = {"shift+backspace": "backspace", "shift+enter": "enter", "shift+escape": "escape"}
# They also report the keypad, and Shift with Space, by name and with no character.
_NAMED_CHARACTERS = {
    "add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "separator": ",",
    "equal": "=", "space": " ", **{digit: digit for digit in "0123456789"},
}  # fmt: skip


def keys_in(event: events.Key) -> list[str]:
    """The keys that an event stands for, as the modes name them."""
    if event.key.split("+")[-1] in _MODIFIERS:  # iTerm2 gives Caps Lock a character.
        return []
    if event.is_printable and event.character:
        # Textual may take a letter typed right after Esc for Alt with that letter.
        if event.key.startswith("alt+"):
            return ["escape", event.character]
        return [event.character]
    if character := _NAMED_CHARACTERS.get(event.key.removeprefix("shift+")):
        return [character]
    return [_UNSHIFTED.get(event.key, event.key)]


class Winded(App[None]):
    CSS_PATH = "winded.tcss"
    TITLE = "Winded"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, dispatcher: KeyDispatcher) -> None:
        # Under NO_COLOR Textual would still paint its greys, over a light terminal too.
        ansi_color = True if os.environ.get("NO_COLOR") else None
        super().__init__(ansi_color=ansi_color)
        self.dispatcher = dispatcher
        self.canvas = Canvas()
        self.register_theme(_DARK_THEME)
        self.register_theme(_LIGHT_THEME)
        self.theme = dispatcher.theme
        self._paint_queued = False
        self._ticker: Timer | None = None

    def get_driver_class(self) -> type[Driver]:
        if constants.DRIVER:  # TEXTUAL_DRIVER names one, as it does under `textual serve`.
            return super().get_driver_class()
        # Each can be imported only on its own system.
        if sys.platform == "win32":
            from winded.tui.input.windows_driver import WindowsDriver

            return WindowsDriver
        from winded.tui.input.unix_driver import UnixDriver

        return UnixDriver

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
        if not self._paint_queued:
            self._paint_queued = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_queued = False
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
