"""The full-screen application: it joins the navigator to a terminal, and always hands it back."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from trainer.runs.app import App
from trainer.signals import exit_status, is_heeded, stop_signals, unwinding_on_signals
from trainer.ui.destinations import Destination
from trainer.ui.fullscreen.guard import Press
from trainer.ui.fullscreen.keys import KeyReader
from trainer.ui.fullscreen.navigator import Navigator
from trainer.ui.fullscreen.surface import Surface
from trainer.ui.fullscreen.timed_input import TimedInput, TimedKey
from trainer.ui.line.console import Console
from trainer.ui.progress_bar import TerminalBar
from trainer.ui.styles import STYLE
from trainer.views.text import Line, is_uneven, plain

_CONTROL_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"}
_NAMED_KEYS = {
    *_CONTROL_KEY_NAMES.values(),
    "escape",
    "up",
    "down",
    "left",
    "right",
    "pageup",
    "pagedown",
}
_WHEEL = {MouseEventType.SCROLL_UP: "wheelup", MouseEventType.SCROLL_DOWN: "wheeldown"}
_CLICK_BUTTONS = (MouseButton.LEFT, MouseButton.UNKNOWN)  # urxvt does not say which button it was.


@cache
def _mouse_reader() -> Callable[[KeyPressEvent], object]:
    """Return the toolkit's own handler of a mouse report."""
    (binding,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))
    return binding.handler


def run(app: App, start: Destination, console: Console, bar: TerminalBar, *, mouse: bool) -> None:
    """Run the full screen, and leave the latest quiz's result on the terminal afterwards."""
    navigator = Navigator(app, start)
    full_screen = FullScreen(navigator, ascii_only=console.ascii_only, mouse=mouse)
    bar.borrow_terminal = full_screen.lend_terminal
    try:
        full_screen.run()
    finally:
        bar.borrow_terminal = nullcontext
        quiz = navigator.quiz
        if quiz and quiz.mode.attempts:
            from trainer.views.summary import in_brief

            quiz.stop()
            console.say(*in_brief(app.tr, quiz))


class FullScreen:
    """A navigator on a real terminal."""

    def __init__(self, navigator: Navigator, *, ascii_only: bool, mouse: bool) -> None:
        self.navigator = navigator
        self.clock = navigator.app.clock
        surface = Surface(self._frame, self._on_mouse, ascii_only=ascii_only)
        self.application: Application[None] = Application(
            Layout(Window(surface)),
            key_bindings=self._bindings(),
            input=TimedInput(create_input(), self.clock.ticks),
            style=STYLE,
            full_screen=True,
            mouse_support=mouse,
            max_render_postpone_time=0,
            include_default_pygments_style=False,
            before_render=self._erase_if_uneven,
            after_render=lambda _: navigator.painted(),
        )
        self.application.ttimeoutlen = 0.02  # `KeyReader` does the waiting after an Escape.
        self._keys = KeyReader()
        self._burst: list[Press] = []  # Keys that came together, and are still to be pressed.
        self._timer: asyncio.TimerHandle | None = None
        self._uneven = False  # Whether the latest frame has text that terminals measure variously.
        self._button_down_at: Point | None = None  # Where the mouse's button went down.

    def run(self) -> None:
        with suppress(EOFError):  # The terminal went away.
            self.application.run(
                pre_run=self._exit_in_order,
                set_exception_handler=False,
                handle_sigint=is_heeded(signal.SIGINT),
            )

    @contextmanager
    def lend_terminal(self) -> Iterator[None]:
        """Clear the screen for long work that draws its own progress, and let Ctrl-C stop it."""
        renderer = self.application.renderer
        renderer.erase(leave_alternate_screen=False)
        try:
            with self.application.input.cooked_mode(), unwinding_on_signals():
                yield
        except (KeyboardInterrupt, SystemExit):
            self.navigator.screens.clear()  # Or the toolkit's last frame would start the work anew.
            raise
        self.application.output.cursor_goto(0, 0)
        renderer.erase(leave_alternate_screen=False)
        self.application.invalidate()

    def _frame(self, width: int, height: int) -> list[Line]:
        lines = self.navigator.frame(width, height)
        self._schedule_wake()
        was_uneven = self._uneven
        self._uneven = any(is_uneven(plain(line)) for line in lines)
        if self._uneven and not was_uneven:
            # The screen was not erased before this frame, so it is painted once more.
            self.application.invalidate()
        return lines

    def _erase_if_uneven(self, application: Application[None]) -> None:
        """Paint whole frames while the toolkit cannot know which cells the last one covered."""
        if self._uneven:
            application.renderer.erase(leave_alternate_screen=False)

    def _on_mouse(self, event: MouseEvent) -> object:
        """Take the wheel and clicks."""
        if event.event_type in _WHEEL:
            self._press_burst(_WHEEL[event.event_type])
            return None
        if not self._track_click(event):
            return NotImplemented  # Nothing has changed, so nothing is repainted.
        self._press_burst()  # Keys that came before the click go first.
        self.navigator.click(event.position.x, event.position.y)
        self._leave_if_closed()
        return None

    def _track_click(self, event: MouseEvent) -> bool:
        """Follow the button, and return whether it has now come up where it went down."""
        if event.event_type is MouseEventType.MOUSE_DOWN:
            may_be_click = event.button in _CLICK_BUTTONS and not event.modifiers
            self._button_down_at = event.position if may_be_click else None
            return False
        has_moved = event.position != self._button_down_at
        is_click = event.event_type is MouseEventType.MOUSE_UP and not has_moved
        if is_click or has_moved:
            self._button_down_at = None
        return is_click

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        @bindings.add(Keys.Any)
        def _key(event: KeyPressEvent) -> None:
            (pressed,) = event.key_sequence
            key = pressed.key
            name = _CONTROL_KEY_NAMES.get(key.value, key.value) if isinstance(key, Keys) else key
            at = pressed.at if isinstance(pressed, TimedKey) else self.clock.ticks()
            self._burst += [Press(meant, at) for meant in self._keys.feed(name, at)]
            # This runs after the keys that came with this one.
            asyncio.get_running_loop().call_soon(self._press_burst)

        @bindings.add(Keys.Vt100MouseEvent)
        def _mouse(event: KeyPressEvent) -> Any:
            try:
                return _mouse_reader()(event)
            except (KeyError, ValueError):  # A report that the toolkit cannot read.
                return NotImplemented

        bindings.add(Keys.BracketedPaste)(self._paste)
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("c-d")(lambda _: self._leave())
        for key in ("c-c", Keys.SIGINT):
            bindings.add(key)(lambda _: self._leave(KeyboardInterrupt()))
        return bindings

    def _paste(self, event: KeyPressEvent) -> None:
        self._press_burst()
        self.navigator.paste(event.data)

    def _press_burst(self, *more: str) -> None:
        """Hand the navigator the keys that have gathered, and then any others."""
        presses = [each for each in self._burst if len(each.key) == 1 or each.key in _NAMED_KEYS]
        presses += [Press(key, self.clock.ticks()) for key in more]
        self._burst = []
        self.navigator.press_all([each.key for each in presses], [each.at for each in presses])
        self._leave_if_closed()

    def _leave_if_closed(self) -> None:
        if not self.navigator.screens:
            self._leave()

    def _schedule_wake(self) -> None:
        """Wake for whatever is waiting on the time: a key that is waiting, or a sprint's clock."""
        if self._timer:
            self._timer.cancel()
        deadlines = [each for each in (self._keys.deadline, self.navigator.deadline) if each]
        if deadlines:
            wait = max(min(deadlines) - self.clock.ticks(), 0)
            self._timer = asyncio.get_running_loop().call_later(wait, self._wake)

    def _wake(self) -> None:
        # Keys that have already arrived go first, as one may show that a waiting key was a repeat.
        self._press_burst(*self._keys.expire(self.clock.ticks()))
        self.navigator.tick()
        self.application.invalidate()

    def _exit_in_order(self) -> None:
        """Turn signals and stray exceptions into an orderly exit, which restores the terminal."""
        loop = asyncio.get_running_loop()

        def failed(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
            self._leave(context.get("exception") or RuntimeError(context["message"]))

        loop.set_exception_handler(failed)
        for number in stop_signals():
            stop = SystemExit(exit_status(number))
            with suppress(NotImplementedError):  # The event loop on Windows takes no signals.
                loop.add_signal_handler(number, self._leave, stop)

    def _leave(self, exception: BaseException | None = None) -> None:
        if not self.application.is_running or self.application.is_done:
            return
        if exception:
            self.application.exit(exception=exception)
        else:
            self.application.exit()
