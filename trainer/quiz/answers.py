"""Answers as people type them, in either language."""

import re
import unicodedata
from functools import cache

from trainer.engine.showdown import STEPS
from trainer.engine.tiles import QIU
from trainer.errors import AduqError
from trainer.quiz.questions import HAD_IT, MISSED_IT, Ask, Question
from trainer.words import LANGUAGES, Words, excerpt

MAX_ANSWER = 200


def tidy(text: str) -> str:
    """Drop what does not matter: case, width, spacing, hyphens in words and a closing stop.

    >>> tidy("  Higher-Double. ")
    'higher double'
    """
    text = unicodedata.normalize("NFKC", text).casefold().replace("\ufeff", "")
    return " ".join(re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text).split()).rstrip(".!")


@cache
def spellings(word: str) -> frozenset[str]:
    """Every way to type a word, in every language."""
    return frozenset(
        spelling
        for language in LANGUAGES
        for spelling in Words(language)(f"typed.{word}").split("|")
    )


@cache
def _step_names() -> dict[str, int]:
    return {
        f"{lead}{tidy(name)}": number
        for number, step in enumerate(STEPS, 1)
        for name in (step, *(Words(language)(f"step.{step}") for language in LANGUAGES))
        for lead in ("", f"{number} ")
    }


def _without(word: str, text: str) -> str:
    return re.sub(rf"^({'|'.join(spellings(word))}) ?#?", "", text)


def read_answer(question: Question, typed: str) -> int:
    """The answer that was meant. What cannot be one raises the reason, and is not graded."""
    if len(typed) > MAX_ANSWER:
        raise AduqError("long-answer", most=MAX_ANSWER)
    text = tidy(typed)
    match question.ask:
        case Ask.VALUE:
            if text.isdecimal():
                return int(text)
            if text in spellings("qiu"):
                return QIU
        case Ask.WINNER:
            if (number := _without("seat", text)).isdecimal():
                return _playing(question, int(number))
        case Ask.STEP:
            step = _without("step", text)
            if step.isdecimal() and int(step) in question.options:
                return int(step)
            if step in _step_names():
                return _step_names()[step]
        case Ask.RATING:
            if text in spellings("yes") | spellings("had-it"):
                return HAD_IT
            if text in spellings("no") | spellings("missed-it"):
                return MISSED_IT
    wanted = AduqError(f"want-{question.ask}")
    raise AduqError("not-understood", text=excerpt(typed.strip()), cause=wanted) if text else wanted


def _playing(question: Question, seat: int) -> int:
    if seat in question.options:
        return seat
    exists = 1 <= seat <= len(question.table.seats)
    raise AduqError("sits-out" if exists else "no-seat", seat=excerpt(seat))
