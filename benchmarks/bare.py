"""The baseline: the least that a Textual app with a command line can be."""

from textual.app import App
from textual.widgets import Input, Static


class Bare(App):
    def compose(self):
        yield Static("Name")
        line = Input()
        line.cursor_blink = False  # A blink would be taken for the answer to a key.
        yield line


Bare().run()
