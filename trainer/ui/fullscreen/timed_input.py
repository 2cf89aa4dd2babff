"""The terminal's keys, each with the time at which it came.

Saving an answer and drawing a frame can take longer than the gap between two keys. If keys were
read only in between, a bounce would look like typing, and typing like a bounce. So they are read on
a thread of their own.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock, Thread

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress


class TimedKey(KeyPress):
    """One of the toolkit's keys, and when it came."""

    def __init__(self, key: KeyPress, at: float) -> None:
        super().__init__(key.key, key.data)
        self.at = at


class TimedInput(Input):
    """An input that gives the keys of a terminal as `TimedKey`s."""

    def __init__(self, terminal: Input, ticks: Callable[[], float]) -> None:
        self._terminal = terminal
        self._ticks = ticks
        self._unread: list[KeyPress] = []
        self._lock = Lock()  # It is held to use `_unread` or the terminal's parser.

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        """Listen on another thread, and call back on this one whenever something has come."""
        loop = asyncio.get_running_loop()
        detached: Future[None] = Future()

        def collect() -> None:
            now = self._ticks()
            with self._lock:
                self._unread += [TimedKey(key, now) for key in self._terminal.read_keys()]
            loop.call_soon_threadsafe(input_ready_callback)

        async def listen() -> None:
            with self._terminal.attach(collect):
                await asyncio.wrap_future(detached)

        listener = Thread(target=asyncio.run, args=[listen()], daemon=True)
        listener.start()
        try:
            yield
        finally:
            detached.set_result(None)
            listener.join()

    def detach(self) -> AbstractContextManager[None]:
        """Do nothing. The toolkit detaches only to suspend, which stops every thread."""
        return nullcontext()

    def read_keys(self) -> list[KeyPress]:
        with self._lock:
            keys = self._unread
            self._unread = []
        return keys

    def flush_keys(self) -> list[KeyPress]:
        """Return what is unread, and then any Escape that the terminal's parser is holding."""
        keys = self.read_keys()
        with self._lock:
            return keys + self._terminal.flush_keys()

    @property
    def closed(self) -> bool:
        return self._terminal.closed

    def fileno(self) -> int:
        return self._terminal.fileno()

    def typeahead_hash(self) -> str:
        return self._terminal.typeahead_hash()

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._terminal.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._terminal.cooked_mode()
