"""Every mode, with its command. Home, the command line and the summaries all start modes here.

A mode is imported only when it is started, as some of them need numpy.
"""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from trainer.errors import AduqError
from trainer.runs.app import App

if TYPE_CHECKING:
    from trainer.runs.mode import Mode

SPRINT_SECONDS = 60


class Registration(NamedTuple):
    """How one mode is reached."""

    command: tuple[str, ...]
    factory: str  # `module:name` in `modes/`. It takes the app, any further words, and the flags.
    flags: tuple[str, ...] | None = None  # With these, the command line makes the command itself.
    key: str = ""  # It opens the mode from home.
    menu: str = ""  # Where that key is listed, if anywhere: "home" or "drills".


MODES = {
    "lesson": Registration(("learn",), "lessons:choose_lessons"),
    "practice": Registration(("practice",), "practice:Practice", ("count", "seed"), "p", "home"),
    "exam": Registration(("exam",), "exam:Exam", ("seed",), "e", "home"),
    "review": Registration(("review",), "review:Review", ("seed",)),
    "drill": Registration(("drill",), "drill:Drill"),
    "missed": Registration(("drill", "--missed"), "drill:MissedDeals", None, "m"),
    "sprint": Registration(("sprint",), "sprint:Sprint", ("seconds",), "s", "drills"),
    "find": Registration(("rules", "--find"), "find_rules:FindRules"),
}


def start(app: App, command: Sequence[str], **flags: object) -> "Mode":
    """Start the mode that a command's arguments name."""
    matching = (each for each in MODES.values() if each.command == (*command,)[: len(each.command)])
    if not (found := max(matching, key=lambda each: len(each.command), default=None)):
        raise AduqError("no-command", typed=" ".join(command))
    factory = resolve_name(f"trainer.runs.{found.factory}")
    mode: Mode = factory(app, *command[len(found.command) :], **flags)
    return mode
