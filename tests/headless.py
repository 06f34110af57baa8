"""One headless app for all the tests that read the screen, since starting one takes a while.

Its loop runs only when it is called on, so a test needs no `await` and never waits for a timer.
"""

import asyncio
import atexit
import sys
from functools import cache

from textual import events
from textual.geometry import Size

from winded.tui.app import Winded
from winded.tui.input.dispatcher import KeyDispatcher


class _SharedApp(Winded):
    CSS_PATH = sys.modules[Winded.__module__].__file__.replace("app.py", Winded.CSS_PATH)

    def _paint(self):
        """The tests say when to draw and to tick, and closing a campaign must not end the app."""

    def _use_theme(self):
        """Only the text is read, and a change of theme is slow."""


class Display:
    def __init__(self):
        self.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.app = _SharedApp(KeyDispatcher())
        self.app.main._compositor_refresh = lambda: None  # There is no terminal to paint.
        streams = sys.stdout, sys.stderr
        self._running = self.app.run_test()
        pilot = self._run(self._running.__aenter__())
        self._run(pilot.pause())
        sys.stdout, sys.stderr = streams  # Textual takes them for as long as an app runs.
        atexit.register(self._stop)

    def _run(self, coroutine):
        return self.runner.run(coroutine)

    def _stop(self):
        streams = sys.stdout, sys.stderr
        self._run(self._running.__aexit__(None, None, None))
        sys.stdout, sys.stderr = streams
        self.runner.close()

    def draw(self, dispatcher, size):
        async def draw():
            self.app.dispatcher = dispatcher
            self.app._size = self.app._driver._size = Size(*size)
            self.app.draw()

        self._run(draw())

    def click(self, x, y):
        async def click():
            for kind in (events.MouseDown, events.MouseUp):
                await self.app.on_event(kind(None, x, y, 0, 0, 1, False, False, False))

        self._run(click())

    def lines(self, pane=None):
        """The text on the screen, or in the part of it that one pane takes."""

        async def read():
            strips = self.app.main._compositor.render_strips()
            if pane:
                x, y, width, height = self.app.main.panes[pane].region
                strips = [strip.crop(x, x + width) for strip in strips[y : y + height]]
            return [strip.text for strip in strips]

        return self._run(read())


@cache
def display():
    return Display()
