"""Why a pick was wrong. Every summary, review, level and piece of advice takes it from here."""

from collections.abc import Mapping

from trainer.game.questions import NOBODY, Question, WinnerQuestion
from trainer.game.skills import BANDS, band_of
from trainer.game.what_if import judge_with_values


def cause_of(question: Question, answer: int, values: Mapping[int, int]) -> str:
    """Return the skill at which a wrong winner, or a wrong deciding step, went wrong.

    `values` are those that the learner gave at the same deal, by seat. If the answer would have
    been right with them, it is a miscount, and the skill is a band of totals. Otherwise it is the
    step that the answer overlooks.

    Both hands here are worth 2, and seat 1 wins by its double. The learner picks seat 2:

    >>> from trainer import parse_table
    >>> question = WinnerQuestion(parse_table("2|4 3|3; 1|5 0|6"))
    >>> cause_of(question, 2, values={1: 2, 2: 2})
    'double'
    >>> cause_of(question, 2, values={1: 2, 2: 3})
    'totals-from-10'
    >>> cause_of(question, 2, values={1: 3, 2: 2})  # With these, seat 1 would still have won.
    'double'
    """
    hands = question.table.hands
    miscounted = [hands[seat] for seat, value in values.items() if value != hands[seat].value]
    if miscounted and answer == _answer_with(question, values):
        return band_of(miscounted[0])
    verdict = question.verdict
    fell_at = verdict.fell_at(answer) if isinstance(question, WinnerQuestion) else None
    # No step puts out a seat that draws, or the answer that nobody wins.
    return fell_at or verdict.outcome


def is_miscount(cause: str | None) -> bool:
    return cause in BANDS


def _answer_with(question: Question, values: Mapping[int, int]) -> int | None:
    """Return what the right answer would be, if the hands had these values."""
    verdict = judge_with_values(question.table, question.rules, values)
    if isinstance(question, WinnerQuestion):
        return verdict.winner or NOBODY
    return None if verdict.is_draw else len(verdict.steps)
