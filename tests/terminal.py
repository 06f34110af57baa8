"""A program in a pseudo-terminal, for tests and benchmarks. Not on Windows."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

_FIXED_SIZE = ("COLUMNS", "LINES")  # These would win over the terminal's own size.
WINDED = (sys.executable, "-m", "winded.tui")


class Terminal:
    def __init__(self, *command, size=(80, 24)):
        self.fd, child = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()  # all that has been read
        self._set_size(*size)
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env={name: value for name, value in os.environ.items() if name not in _FIXED_SIZE}
            | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def _set_size(self, width, height):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.screen.reset()
        self._set_size(width, height)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def send(self, text):
        os.write(self.fd, text.encode(errors="surrogateescape"))

    def read(self, seconds):
        """What the program writes within that time, or nothing."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.fd, 1 << 16)
        except OSError:  # It has ended.
            return b""
        self.output += data
        return data

    def wait_for(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, f"{text!r} is not on the screen:\n{shown}"
            self._stream.feed(self.read(0.05))

    def wait_for_exit(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            self._stream.feed(self.read(0.05)) if self.fd is not None else time.sleep(0.05)
        return self.process.poll()
