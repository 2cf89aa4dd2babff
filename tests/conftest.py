import os
import signal

import pytest
from hypothesis import settings

from tests.simulation.learners import FakeClock, new_app
from tests.support import COMMAND
from tests.ui.frames import look

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_UNSET = (
    *("LANGUAGE", "LC_MESSAGES", "LC_ALL", "NO_COLOR", "COLUMNS", "LINES", "PYTHONUNBUFFERED"),
    *("ADUQ_PROFILE", "ADUQ_PLAIN", "ADUQ_ASCII", "ADUQ_NO_MOUSE"),
)


def pytest_configure():
    """Keep the commands under test from inheriting an ignored signal, as under `nohup`."""
    for name in ("SIGINT", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) is signal.SIG_IGN:
            signal.signal(signal.Signals[name], lambda *_: None)


@pytest.fixture(autouse=True, scope="session")
def _neutral_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in _UNSET:
            patch.delenv(name, raising=False)
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("PYTHONIOENCODING", "utf-8")
        patch.setenv("ADUQ_HOME", os.devnull)  # No test can reach the real data folder.
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A fresh data folder, and a fresh working folder, for the commands that a test runs."""
    monkeypatch.setenv("ADUQ_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def app(clock, tmp_path):
    return new_app(clock=clock, home=tmp_path / "home")


@pytest.fixture
def press(clock):
    """Press keys on a navigator: the first after a good look, and the rest `gap` seconds apart."""

    def press(navigator, first, *others, gap=1):
        look(navigator, clock, 1)
        navigator.press(str(first))
        for key in others:
            look(navigator, clock, gap)
            navigator.press(str(key))
        look(navigator, clock, 0.5)  # For any key that is waiting.

    return press


@pytest.fixture
def terminal(home):
    pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
    from tests.simulation.terminal import Terminal

    opened = []

    def start(*arguments, size=(80, 24), command=COMMAND, **env):
        opened.append(Terminal([*command, *map(str, arguments)], env, *size))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)
