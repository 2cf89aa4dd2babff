"""Comparing rules by the real tables that they misjudge."""

from functools import cache
from random import Random

from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import RIGHT, TILES, Hands, Judge
from trainer import Hand, Table, Tile
from trainer.game.rulesets import STANDARD
from trainer.runs.coach import Coach
from trainer.tutor.mistakes.wrong_rules import WrongRule, as_wrong_rule, find_edit

REAL_TABLES = 12_000
WORTH_FINDING = 0.002  # The share of real tables that a rule must misjudge.
COSTLY = 0.01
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
    """Return the tables on which it may pick a seat that does not win."""
    return frozenset(
        number
        for number, (table, hands, winner) in enumerate(real_tables())
        if list(rule.picks(table) if isinstance(rule, WrongRule) else rule(hands)) != [winner]
    )


@cache
def _errors_of(edits: tuple[str, ...]) -> frozenset[int]:
    found = tuple(filter(None, (find_edit(STANDARD, edit) for edit in edits)))
    return errors(WrongRule(STANDARD, found))


def is_found(judge: Judge, edits: tuple[str, ...]) -> bool:
    """Whether a learner's rule and the named edits each make 80% of the other's errors."""
    made, foretold = errors(judge), _errors_of(edits)
    return bool(edits) and len(made & foretold) >= SHARED * max(len(made), len(foretold), 1)


def named_edits(coach: Coach) -> tuple[str, ...]:
    """Return the ids of the edits that the tutor now holds against the learner."""
    return tuple(edit.id for edit in as_wrong_rule(coach.open_mistakes, coach.rules).edits)


def claims_falsely(coach: Coach, judge: Judge) -> bool:
    """Whether a named mistake is no edit of the rule, or mostly adds errors that are not made."""
    edits = named_edits(coach)
    others = (tuple(each for each in edits if each != edit) for edit in edits)
    foretold = (_errors_of(edits) - _errors_of(each) for each in others)
    unmade = (2 * len(each & errors(judge)) < len(each) for each in foretold)
    return len(coach.open_findings) > len(edits) or any(unmade)


def costs_tables(judge: Judge) -> bool:
    """Whether a rule misjudges enough real tables for the exam to have to catch it."""
    return len(errors(judge)) >= COSTLY * REAL_TABLES


def is_worth_finding(judge: Judge) -> bool:
    return len(errors(judge)) >= WORTH_FINDING * REAL_TABLES
