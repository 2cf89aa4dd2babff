"""What a quiz tells the navigator about time.

The navigator and `guard` keep the time for every screen. They need to know what there is to read
in a quiz, which digits make up one answer, and when the countdown changes.
"""

from typing import NamedTuple

from trainer.game.questions import Question, ValueQuestion
from trainer.runs.items import Deal, Item
from trainer.runs.quiz import Phase, Quiz


class Subject(NamedTuple):
    """What there is to read in a quiz.

    The next question on the same table is nothing new, so several values can be typed in one go.
    """

    item: Item
    phase: Phase
    stage: int
    questions: tuple[Question, ...]  # Any that an answer adds could not be foreseen.
    is_leaving: bool


def subject_of(quiz: Quiz, *, is_leaving: bool) -> Subject:
    """Return what there is to read now. The learner gets time to read whenever this changes."""
    questions = quiz.item.questions if isinstance(quiz.item, Deal) else ()
    return Subject(quiz.item, quiz.phase, quiz.stage, questions, is_leaving)


def may_begin_answer(quiz: Quiz, digits: str) -> bool:
    """Return whether some digits should wait for another, as the 1 of 13 should.

    Some learners give a hand's total in place of its value. Against the clock, one key always
    answers.
    """
    if quiz.phase is not Phase.ASKING or quiz.mode.timed:
        return False
    smallest_longer_number = 10 * int(digits)
    return 0 < smallest_longer_number <= quiz.question.largest_typed


def is_one_answer(quiz: Quiz, digits: str) -> bool:
    """Return whether two digits that were typed together answer one question, and not two.

    If there is another question for the second digit, they are one answer only as the hand's total.
    """
    question = quiz.question
    if isinstance(question, ValueQuestion) and quiz.deal.questions_left > 1:
        return int(digits) == question.hand.total
    return int(digits) <= question.largest_typed


def next_countdown_change(quiz: Quiz) -> float | None:
    """Return when, on the app's clock, the countdown next shows another number."""
    seconds_left = quiz.seconds_left
    if not seconds_left:
        return None
    until_whole_second = seconds_left % 1 or 1
    return quiz.clock.ticks() + until_whole_second
