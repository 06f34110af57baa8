"""Reading a Unix terminal. Textual's own loop dies of a byte that is not UTF-8, loses an Esc that
has another key close behind it, and takes what follows an ESC in a paste for keys.

This uses private parts of Textual's driver, so tests/tui/test_terminal.py guards each upgrade.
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

_POLL = 0.1  # seconds between checks that the app is still running
_REST_OF_A_SEQUENCE = 0.025  # seconds to wait after an ESC, in case it starts a sequence
# An ESC that is the Esc key: not the start of a sequence, and not Alt with Backspace, Tab or
# (on macOS) an arrow.
_ESC_KEY = re.compile("\x1b(?![\\[O\x7f\x08\tbf])")
_UNMISTAKABLE_ESC = "\x1b[27u"  # as the Kitty protocol sends it
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE = re.compile(f"{re.escape(_PASTE_START)}(.*?){re.escape(_PASTE_END)}", re.DOTALL)


class TerminalDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")("replace").decode
        text = ""
        try:
            while not self.exit_event.is_set():
                text += decode(self._read(_POLL))
                while text.endswith("\x1b") and (rest := self._read(_REST_OF_A_SEQUENCE)):
                    text += decode(rest)
                inside_paste = text.rfind(_PASTE_START) > text.rfind(_PASTE_END)
                if not inside_paste:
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
    # The parts alternate: keys, a paste, keys, and so on.
    for index, part in enumerate(_PASTE.split(text)):
        if index % 2 == 1:
            yield Paste(part)
        elif part:
            yield from parser.feed(_ESC_KEY.sub(_UNMISTAKABLE_ESC, part))
    yield from parser.tick()
