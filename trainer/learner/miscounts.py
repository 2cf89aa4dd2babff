"""The wrong picks in the log that came of a miscount, and so say nothing of a step."""

from collections import defaultdict
from contextlib import suppress

from trainer.errors import AduqError
from trainer.game.causes import cause_of, is_miscount
from trainer.store.facts import stored_question
from trainer.store.log import Log

# A value is of the same deal as a miss if it is about the same table, and what lies between them
# neither is about another table nor asks one of their questions again. If a table was dealt twice
# running, the value from before the miss comes last, and so is the one that counts.
_MISSES_WITH_VALUES = """
SELECT miss.rowid, miss.rules, miss.tiles, miss.ask, miss.answer,
    value.seat, value.answer, value.correct
FROM answers AS miss CROSS JOIN answers AS value INDEXED BY by_question
WHERE {which} AND NOT miss.correct AND miss.ask IN ('winner', 'step')
AND value.tiles = miss.tiles AND value.ask = 'values'
AND value.rules = miss.rules AND value.mode = miss.mode
AND NOT EXISTS (
    SELECT 1 FROM answers AS other
    WHERE other.sequence > min(miss.sequence, value.sequence)
    AND other.sequence < max(miss.sequence, value.sequence)
    AND (other.tiles != miss.tiles OR other.ask = miss.ask OR other.seat = value.seat)
)
ORDER BY value.sequence DESC
"""


def miscounts_among(log: Log, which: str, *values: object) -> set[int]:
    """Return the rowids of the wrong winners and steps that their deal's values explain.

    `which` is SQL that says which answers to look at, each under the name `miss`.
    """
    given: dict[int, dict[int, int]] = defaultdict(dict)
    beside_wrong_value = {}
    rows = log.query(_MISSES_WITH_VALUES.format(which=which), *values)
    for rowid, *miss, seat, value, is_right in rows:
        given[rowid][seat] = value
        if not is_right:
            beside_wrong_value[rowid] = miss

    miscounts = set()
    for rowid, (rules, tiles, ask, answer) in beside_wrong_value.items():
        with suppress(AduqError, KeyError, TypeError):  # Another program has spoilt a row.
            question = stored_question(rules, tiles, ask, seat=0)
            if is_miscount(cause_of(question, answer, given[rowid])):
                miscounts.add(rowid)
    return miscounts
