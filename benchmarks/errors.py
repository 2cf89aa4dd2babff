"""Comparing rules by the real tables that they misjudge."""

from functools import cache
from random import Random

from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import GENERATED, RIGHT, TILES, Hands, Judge
from trainer import Hand, Table, Tile
from trainer.tutor.mistakes.wrong_rules import WrongRule

REAL_TABLES = 12_000
WORTH_FINDING = 0.002  # The share of real tables that a rule must misjudge.
SHARED = 0.8


@cache
def real_tables() -> list[tuple[Table, Hands, int]]:
    """Shuffled tables of 2 to 8 players, each with its true winner."""
    rng, tables = Random(0), []
    for number in range(REAL_TABLES):
        tiles = [Tile(*ends) for ends in rng.sample(TILES, 2 * (2 + number % 7))]
        table = Table(tuple(map(Hand, tiles[::2], tiles[1::2])))
        tables.append((table, hands_of(table), RIGHT(hands_of(table))[0]))
    return tables


@cache
def errors(rule: Judge | WrongRule) -> frozenset[int]:
    """The tables on which it may pick a seat that does not win."""
    return frozenset(
        number
        for number, (table, hands, winner) in enumerate(real_tables())
        if list(rule.picks(table) if isinstance(rule, WrongRule) else rule(hands)) != [winner]
    )


def is_found(judge: Judge, belief: WrongRule) -> bool:
    """Whether each shares 80% of its errors with the other."""
    made, foretold = errors(judge), errors(belief)
    return bool(belief.edits) and len(made & foretold) >= SHARED * max(len(made), len(foretold), 1)


def is_false(judge: Judge, belief: WrongRule) -> bool:
    """Whether most of the errors that one of its edits foretells are not made."""
    if not belief.edits:
        return False
    foretold = (errors(belief) - errors(belief.without(edit)) for edit in belief.edits)
    return any(2 * len(each & errors(judge)) < len(each) for each in foretold)


def worth_finding(kind: str, number: int) -> bool:
    return len(errors(GENERATED[kind][number])) >= WORTH_FINDING * REAL_TABLES
