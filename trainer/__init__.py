"""The rules of AduQ. The names exported here are the whole public API.

>>> verdict = judge(parse_table("4|5 5|5; -; 0|3 3|3"))
>>> verdict.winner, verdict.decided_by
(1, 'higher-double')
"""

from trainer.errors import AduqError
from trainer.game.dealing import Dealer
from trainer.game.rulesets import PRESETS, STEPS, Ruleset
from trainer.game.showdown import Cut, Verdict, judge
from trainer.game.tiles import Hand, Table, Tile
from trainer.notation.parse import parse_hand, parse_table, parse_tile

__version__ = "3.1.0"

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
