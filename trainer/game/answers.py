"""Reading what a learner types in answer to a question."""

import re
from collections.abc import Iterator

from trainer.errors import AduqError
from trainer.game.questions import (
    HAD_IT,
    MISSED_IT,
    NOBODY,
    CountQuestion,
    Question,
    StepQuestion,
    WinnerQuestion,
)
from trainer.game.steps import find_step
from trainer.game.tiles import MAX_TOTAL, QIU
from trainer.game.typed import MAX_ANSWER, read_number, split_answer, strip_labels
from trainer.language.spelling import spellings, tidy
from trainer.language.translator import excerpt

Meanings = Iterator[int | None]
"""What each part of a tidied text means, with None for a part that means nothing."""


def read_answer(question: Question, typed: str) -> int:
    """Return the answer that a text means, or raise the reason why it means none.

    The text may give its answer more than once, if every part of it means the same.

    >>> from trainer import parse_table
    >>> from trainer.game.questions import ValueQuestion
    >>> question = ValueQuestion(parse_table("4|5 5|5"), seat=1)
    >>> read_answer(question, "nine (Qiu)")
    9
    >>> read_answer(question, "8 (Qiu)")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    trainer.errors.AduqError: ...two different answers...
    """
    if len(typed) > MAX_ANSWER:
        raise AduqError("long-answer", most=MAX_ANSWER)
    text = tidy(typed)
    meanings = set(_meanings(question, text))
    answers = [meaning for meaning in meanings if meaning is not None]
    understood_every_part = None not in meanings
    if understood_every_part and len(answers) == 1:
        return answers[0]
    if not text:
        raise _what_to_type(question)
    code = "two-answers" if len(answers) > 1 else "not-understood"
    raise AduqError(code, text=excerpt(typed.strip()), cause=_what_to_type(question))


def _meanings(question: Question, text: str) -> Meanings:
    if isinstance(question, CountQuestion):
        return _values_in(text)
    if isinstance(question, WinnerQuestion):
        return _seats_in(text, question)
    if isinstance(question, StepQuestion):
        return _steps_in(text, question)
    return _ratings_in(text)


def _what_to_type(question: Question) -> AduqError:
    """Return the error that tells the learner what an answer looks like."""
    if isinstance(question, CountQuestion):
        return AduqError("want-values")
    if isinstance(question, WinnerQuestion):
        return AduqError("want-winner-or-draw" if question.may_draw else "want-winner")
    if isinstance(question, StepQuestion):
        return AduqError("want-step", last=max(question.options))
    return AduqError("want-rating")


def _values_in(text: str) -> Meanings:
    """Read a value, with any working before it.

    >>> list(_values_in("4+5=9 qiu")), list(_values_in("value 7, i think"))
    ([9, 9], [7, None])
    """
    # Of any working, as in `5+2=7`, only the result counts.
    result = re.split(r"=|->|→", text)[-1]
    # `9 qiu` and `9 kiu` have two parts, although only a space divides them.
    result = re.sub(r"(?<=\d) (?=[qk])", ",", result)
    for part in split_answer(result):
        part = strip_labels(part, "value")
        if not part:
            continue
        number = QIU if part in spellings("qiu") else read_number(part)
        if number is not None and number > MAX_TOTAL:
            raise AduqError("no-such-total", number=excerpt(number))
        yield number


def _seats_in(text: str, question: WinnerQuestion) -> Meanings:
    for part in split_answer(text):
        part = strip_labels(part, "seat", "number-sign", "ordinal")
        for ending in spellings("wins"):
            part = part.removesuffix(f" {ending}")
        if not part:
            continue
        seat = NOBODY if part in spellings("draw") else read_number(part.lstrip("#"))
        if seat is not None:
            _check_can_win(seat, question)
        yield seat


def _check_can_win(seat: int, question: WinnerQuestion) -> None:
    """Refuse a seat that is not among the options, with the reason."""
    if seat in question.options:
        return
    if seat == NOBODY:
        raise AduqError("never-draws")
    if seat <= len(question.table.seats):
        raise AduqError("sits-out", seat=seat)
    raise AduqError("no-seat", seat=seat)


def _steps_in(text: str, question: StepQuestion) -> Meanings:
    """Read a step by its number or by its name."""
    rules = question.rules
    # `2 double` has two parts, although only a space divides them.
    text = re.sub(r"(?<=\d) ", ",", text)
    for part in split_answer(text):
        part = strip_labels(part, "step", "number-sign", "ordinal")
        if not part:
            continue
        step = find_step(part)
        number = rules.number(step.id) if step and step in rules.steps else read_number(part)
        yield number if number in question.options else None


def _ratings_in(text: str) -> Meanings:
    for part in split_answer(text):
        if part in spellings("yes") | spellings("had-it"):
            yield HAD_IT
        elif part in spellings("no") | spellings("missed-it"):
            yield MISSED_IT
        else:
            yield None
