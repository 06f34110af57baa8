"""Reading the Windows console for `terminal_input`. It gives records, where Unix gives bytes."""

import time
from codecs import getincrementaldecoder
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE
from threading import Thread

from textual.drivers import win32, windows_driver
from textual.events import Resize
from textual.geometry import Size
from textual.messages import ExitApp

from winded.tui.input.terminal_input import read_messages, with_plain_typing

_KEY_EVENT, _WINDOW_BUFFER_SIZE_EVENT = 1, 4
_RECORDS_AT_ONCE = 4096


class WindowsDriver(windows_driver.WindowsDriver):
    def write(self, data: str) -> None:
        super().write(with_plain_typing(data))

    def start_application_mode(self) -> None:
        # Textual sets the console up and starts its own reader in one step. Told beforehand to
        # exit, that reader ends without taking a key.
        self.exit_event.set()
        super().start_application_mode()
        if self._event_thread is not None:
            self._event_thread.join()
        self.exit_event.clear()
        self._event_thread = Thread(target=self.run_input_thread, name="textual-input")
        self._event_thread.start()

    def run_input_thread(self) -> None:
        self._console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
        # A character such as an emoji takes two records, which may come in different reads.
        self._decoder = getincrementaldecoder("utf-16-le")("replace")
        try:
            for message in read_messages(self._read, self.exit_event.is_set):
                self.process_message(message)
        except EOFError:  # The console is gone.
            self.send_message(ExitApp())
        except Exception as bug:  # With no reader, the app could not even be quit.
            self._app.call_later(self._app._handle_exception, bug)

    def _read(self, seconds: float) -> str:
        """A record with no text, such as a key's release, does not end the wait."""
        deadline = time.monotonic() + seconds
        while self._has_records_by(deadline):
            if text := "".join(self._take(record) for record in self._records()):
                return text
        return ""

    def _has_records_by(self, deadline: float) -> bool:
        milliseconds = max(0, round((deadline - time.monotonic()) * 1000))
        result: int = win32.KERNEL32.WaitForSingleObject(HANDLE(self._console), milliseconds)
        return result != win32.WAIT_TIMEOUT

    def _records(self) -> list[win32.INPUT_RECORD]:
        records, count = (win32.INPUT_RECORD * _RECORDS_AT_ONCE)(), DWORD()
        console = HANDLE(self._console)
        if not win32.KERNEL32.ReadConsoleInputW(console, records, len(records), byref(count)):
            raise EOFError
        return list(records[: count.value])

    def _take(self, record: win32.INPUT_RECORD) -> str:
        """The text that a record types. A new size of window goes straight to the app."""
        if record.EventType == _WINDOW_BUFFER_SIZE_EVENT:
            cells = record.Event.WindowBufferSizeEvent.dwSize
            size = Size(cells.X, cells.Y)
            self.send_message(Resize(size, size))
        elif record.EventType == _KEY_EVENT:
            key = record.Event.KeyEvent
            character = key.uChar.UnicodeChar
            if key.bKeyDown and character != "\0":  # Shift and the like have no character.
                text = self._decoder.decode(character.encode("utf-16-le", "surrogatepass"))
                repeats: int = max(1, key.wRepeatCount)
                return text * repeats
        return ""
