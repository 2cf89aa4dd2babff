"""The rules of AduQ. The names exported here are the whole public API.

>>> from trainer import judge, parse_table
>>> verdict = judge(parse_table("4|5 5|5; -; 0|3 3|3"))
>>> verdict.winner, verdict.decided_by
(1, 'higher-double')
"""

from typing import TYPE_CHECKING, Any

from trainer.errors import AduqError
from trainer.game.dealing import Dealer
from trainer.game.rulesets import PRESETS, STEPS, Ruleset
from trainer.game.showdown import Cut, Verdict, judge
from trainer.game.tiles import Hand, Table, Tile

if TYPE_CHECKING:
    from trainer.notation.parse import parse_hand, parse_table, parse_tile

__version__ = "3.3.0"

__all__ = [
    "PRESETS",
    "STEPS",
    "AduqError",
    "Cut",
    "Dealer",
    "Hand",
    "Ruleset",
    "Table",
    "Tile",
    "Verdict",
    "judge",
    "parse_hand",
    "parse_table",
    "parse_tile",
]


def __getattr__(name: str) -> Any:
    """Import the table reader when it is first asked for, as most commands do not need it."""
    if name in ("parse_hand", "parse_table", "parse_tile"):
        from trainer.notation import parse

        return getattr(parse, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
