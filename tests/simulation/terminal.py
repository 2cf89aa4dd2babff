"""A program on a real pseudo-terminal, and its screen as pyte draws it."""

import os
import time
from collections.abc import Callable, Mapping, Sequence

import pexpect
import pyte

READING = 0.4
"""Seconds. The quiz takes no key for a screen that has been up for less than a quarter of one."""


class Terminal:
    def __init__(
        self, command: Sequence[str], env: Mapping[str, str], columns: int = 80, rows: int = 24
    ) -> None:
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._drawn_at = 0.0  # When the latest bytes arrived.
        self.draw = pyte.ByteStream(self.screen).feed
        settings = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"} | dict(env)
        self.child = pexpect.spawn(
            command[0], [*command[1:]], env=settings, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = self.child.delayafterread = None

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, timeout: float) -> bytes:
        """Whatever arrives next, or nothing."""
        try:
            data: bytes = self.child.read_nonblocking(65536, timeout)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return b""
        self.raw += data
        self._drawn_at = time.monotonic()
        return data

    def wait(self, wanted: str | Callable[[str], object], timeout: float = 60) -> str:
        """Wait for some text, or for a test of the screen to hold, and for drawing to stop."""
        holds = (lambda text: wanted in text) if isinstance(wanted, str) else wanted
        deadline = time.monotonic() + timeout
        while (data := self.read(0.03)) or not holds(self.text):
            self.draw(data)
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited for {wanted!r}, and saw:\n{self.text}")
        return self.text

    def send(self, keys: str) -> None:
        """Send keys as a person would, once the screen has been up for long enough to read."""
        time.sleep(max(self._drawn_at + READING - time.monotonic(), 0))
        self.child.send(keys)

    def press(self, keys: str, wanted: str | None = None) -> str:
        """Send keys, then wait for some text or, failing that, for any change."""
        self.send(keys)
        before = self.text
        return self.wait(wanted or (lambda text: text != before))

    def click(self, column: int, row: int, wanted: str) -> str:
        place = f"\x1b[<0;{column + 1};{row + 1}"
        return self.press(f"{place}M{place}m", wanted)

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.screen.reset()
        self.child.setwinsize(rows, columns)

    def finish(self) -> int:
        """Wait for the program to end, and return its exit status."""
        self.wait(lambda _: self.child.eof())
        status: int = self.child.wait()
        return status
