"""Reading a Unix terminal for `terminal_input`. A byte that is not UTF-8 is only a wrong letter."""

import os
from codecs import getincrementaldecoder
from select import select

from textual.drivers.linux_driver import LinuxDriver
from textual.messages import ExitApp

from winded.tui.input.terminal_input import read_messages, with_plain_typing


class UnixDriver(LinuxDriver):
    def write(self, data: str) -> None:
        super().write(with_plain_typing(data))

    def run_input_thread(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")("replace")
        try:
            for message in read_messages(self._read, self.exit_event.is_set):
                self.process_message(message)
        except (EOFError, OSError):  # The terminal is gone.
            self.send_message(ExitApp())

    def _read(self, seconds: float) -> str:
        while select([self.fileno], [], [], seconds)[0]:
            data = os.read(self.fileno, 4096)
            if not data:
                raise EOFError
            if text := self._decoder.decode(data):  # It may be only part of a character.
                return text
        return ""
