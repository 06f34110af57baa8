"""Reading a Unix terminal. Textual's own loop dies of a byte that is not UTF-8, loses an Esc that
has another key close behind it, and takes what follows an ESC in a paste for keys.

This leans on the inside of Textual's driver, so tests/tui/test_terminal.py guards each upgrade.
"""

import os
import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from select import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Paste
from textual.message import Message
from textual.messages import ExitApp

_POLL = 0.1  # seconds between looks at whether the app has ended
_REST_OF_A_SEQUENCE = 0.025  # seconds that it may take to follow its ESC
# Not what starts a sequence, nor Alt with Backspace, Tab or (on macOS) an arrow.
_ESC_KEY = re.compile("\x1b(?![\\[O\x7f\x08\tbf])")
_UNMISTAKABLE_ESC = "\x1b[27u"  # as the Kitty protocol sends it
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE = re.compile(f"{re.escape(_PASTE_START)}(.*?){re.escape(_PASTE_END)}", re.DOTALL)


class Keyboard(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, decode, text = XTermParser(), getincrementaldecoder("utf-8")("replace").decode, ""
        try:
            while not self.exit_event.is_set():
                text += decode(self._read(_POLL))
                while text.endswith("\x1b") and (rest := self._read(_REST_OF_A_SEQUENCE)):
                    text += decode(rest)
                if text.rfind(_PASTE_START) <= text.rfind(_PASTE_END):
                    for message in _messages(parser, text):
                        self.process_message(message)
                    text = ""
        except (EOFError, OSError):  # The terminal is gone.
            self.send_message(ExitApp())

    def _read(self, seconds: float) -> bytes:
        if not select([self.fileno], [], [], seconds)[0]:
            return b""
        if data := os.read(self.fileno, 4096):
            return data
        raise EOFError


def _messages(parser: XTermParser, text: str) -> Iterator[Message]:
    for at, part in enumerate(_PASTE.split(text)):
        if at % 2:
            yield Paste(part)
        elif part:
            yield from parser.feed(_ESC_KEY.sub(_UNMISTAKABLE_ESC, part))
    yield from parser.tick()
