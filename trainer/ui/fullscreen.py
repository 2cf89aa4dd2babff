"""The full-screen application: it joins the navigator to a terminal, and always hands it back."""

import asyncio
import gc
import signal
from contextlib import suppress
from typing import Any

from prompt_toolkit.application import Application, application
from prompt_toolkit.key_binding import (
    KeyBindings,
    KeyBindingsBase,
    KeyPressEvent,
    merge_key_bindings,
)
from prompt_toolkit.key_binding.bindings.cpr import load_cpr_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from trainer.ui.navigator import Navigator
from trainer.ui.style import STYLE, fragments

_ARROWS = ("up", "down", "left", "right")
_NAMED_KEYS = ("enter", "escape", "backspace", "tab", "pageup", "pagedown", *_ARROWS)
_WHEEL = {MouseEventType.SCROLL_UP: "wheelup", MouseEventType.SCROLL_DOWN: "wheeldown"}


def _terminal_reports() -> KeyBindingsBase:
    return merge_key_bindings([load_mouse_bindings(), load_cpr_bindings()])


class FullScreen(UIControl):
    def __init__(self, navigator: Navigator) -> None:
        # An Application builds every Emacs and Vi binding, with no way to decline, and nothing here
        # edits text. Should the toolkit rename this function, start-up is merely slower.
        vars(application)["load_key_bindings"] = _terminal_reports
        self.navigator = navigator
        self.app: Application[None] = Application(
            Layout(Window(self, always_hide_cursor=True)),
            key_bindings=self._bindings(),
            style=STYLE,
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=0,
            include_default_pygments_style=False,
        )
        self.app.ttimeoutlen = 0.05  # Or Esc waits half a second for the rest of a sequence.
        self._timer: asyncio.TimerHandle | None = None

    def run(self) -> None:
        # Each frame leaves cycles. Sweeping them once it is drawn costs a key no time, and with
        # the imports frozen out of the sweep it is quick.
        gc.freeze()
        self.app.after_render += self._sweep
        try:
            with suppress(EOFError):  # The terminal went away.
                self.app.run(pre_run=self._guard, set_exception_handler=False)
        finally:
            with suppress(OSError):  # Older toolkits leave it hidden when a frame fails.
                self.app.output.show_cursor()
                self.app.output.flush()

    def _sweep(self, _: object) -> None:
        gc.collect()

    def create_content(self, width: int, height: int) -> UIContent:
        lines = self.navigator.frame(width, height)
        quiz = self.navigator.quiz
        if self._timer:
            self._timer.cancel()
        if quiz and not quiz.complete and (left := quiz.seconds_left):
            self._timer = asyncio.get_running_loop().call_later(left % 1, self.app.invalidate)
        # The toolkit takes a click past the end of a line for one on its last character.
        drawn = [[*fragments(line), ("", " ")] for line in lines]
        return UIContent(drawn.__getitem__, len(drawn), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        kind, (column, row) = mouse_event.event_type, mouse_event.position
        if kind in _WHEEL:
            self.navigator.press(_WHEEL[kind])
        elif kind is MouseEventType.MOUSE_DOWN and mouse_event.button is not MouseButton.RIGHT:
            self.navigator.click(column, row)
        self._leave_if_closed()

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(key: str, name: str | None) -> None:
            @bindings.add(key, eager=key == "escape")
            def _(event: KeyPressEvent) -> None:
                self.navigator.press(name or event.data)
                self._leave_if_closed()

        for key in _NAMED_KEYS:
            bind(key, key)
        bind("c-j", "enter")
        bind(Keys.Any, None)
        bindings.add(Keys.BracketedPaste)(lambda _: None)  # A paste is not a run of answers.
        bindings.add("c-d")(lambda _: self._leave())
        for key in ("c-c", Keys.SIGINT):
            bindings.add(key)(lambda _: self._leave(KeyboardInterrupt()))
        return bindings

    def _guard(self) -> None:
        """Turn signals and stray exceptions into an orderly exit, which restores the terminal."""
        loop = asyncio.get_running_loop()

        def failed(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
            self._leave(context.get("exception") or RuntimeError(context["message"]))

        loop.set_exception_handler(failed)
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError):  # Windows has neither here.
                number = getattr(signal, name)
                loop.add_signal_handler(number, self._leave, SystemExit(128 + number))

    def _leave_if_closed(self) -> None:
        if not self.navigator.screens:
            self._leave()

    def _leave(self, exception: BaseException | None = None) -> None:
        if not self.app.is_running or self.app.is_done:
            return
        if exception:
            self.app.exit(exception=exception)
        else:
            self.app.exit()
