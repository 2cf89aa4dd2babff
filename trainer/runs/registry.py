"""The mode that each command starts. Home, the command line and the summaries all come here.

A mode is imported only when it is started, as some of them need numpy.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from trainer.errors import AduqError
from trainer.runs.app import App

if TYPE_CHECKING:
    from trainer.runs.mode import Mode


def start(app: App, command: Sequence[str], **flags: Any) -> "Mode":
    """Start the mode that a command's arguments name."""
    match command:
        case ["learn", *name]:
            from trainer.runs.lessons import choose_lessons

            return choose_lessons(app, *name, **flags)
        case ["practice"]:
            from trainer.runs.practice import Practice

            return Practice(app, **flags)
        case ["review"]:
            from trainer.runs.review import Review

            return Review(app, **flags)
        case ["exam"]:
            from trainer.runs.exam import Exam

            return Exam(app, **flags)
        case ["drill", "--missed", "--flash"]:
            return start(app, ["drill", "--missed"], flash=True, **flags)
        case ["drill", "--missed"]:
            from trainer.runs.missed import MissedDeals

            return MissedDeals(app, **flags)
        case ["drill"]:
            from trainer.runs.drill import Drill

            return Drill(app, **flags)
        case ["speed", "--level", level]:
            return start(app, ["speed"], level=level, **flags)
        case ["speed"]:
            from trainer.runs.speed import Speed

            return Speed(app, **flags)
        case ["sprint", "--seconds", seconds]:
            return start(app, ["sprint"], seconds=int(seconds))
        case ["sprint"]:
            from trainer.runs.sprint import Sprint

            return Sprint(app, **flags)
        case ["rules", "--find"]:
            from trainer.runs.find_rules import FindRules

            return FindRules(app, **flags)
    raise AduqError("no-command", typed=" ".join(command))
