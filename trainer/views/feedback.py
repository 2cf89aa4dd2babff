"""What a running quiz says, in either interface."""

from collections.abc import Collection, Iterable
from math import ceil
from typing import NamedTuple

from trainer.game.attempts import Attempt, of_kind
from trainer.game.causes import is_miscount
from trainer.game.examples import EXAMPLES
from trainer.game.questions import (
    CountQuestion,
    Question,
    StepQuestion,
    ValueQuestion,
    WinnerQuestion,
)
from trainer.language.translator import Phrase, Translator, excerpt
from trainer.runs.items import Deal, Note, Text
from trainer.runs.quiz import Quiz
from trainer.views import quick_way
from trainer.views.causes import cause_lines
from trainer.views.explanation import Explanation, Rung, arithmetic, tip_lines
from trainer.views.text import Line, Span, capitalised, indent, paragraphs, prose


def say(tr: Translator, text: Text) -> str:
    """Put a message of ours, or a lesson's own text, into the learner's language."""
    return tr(text) if isinstance(text, Phrase) else tr.pick(text)


def note_lines(tr: Translator, notes: Iterable[Note]) -> list[Line]:
    lines = []
    for note in notes:
        lines += paragraphs(say(tr, note.text), note.style)
    return lines


def title(tr: Translator, quiz: Quiz) -> str:
    return say(tr, quiz.item.title or quiz.mode.title)


def deal_heading(tr: Translator, deal: Deal) -> str:
    """Number a deal, and say how many there are if that is known."""
    if deal.at_most:
        key = "quiz.deal-of-at-most"
    elif deal.of:
        key = "quiz.deal-of"
    else:
        key = "quiz.deal"
    heading = tr(key, number=deal.number, of=deal.of)
    return tr("quiz.again", deal=heading) if deal.replay else heading


def countdown(tr: Translator, quiz: Quiz) -> Line:
    """Return the seconds that are left, if a clock is running."""
    if quiz.seconds_left is None:
        return []
    return [Span(tr("quiz.seconds", seconds=ceil(quiz.seconds_left)) + " ", "strong")]


def documented_heading(tr: Translator, name: str) -> str:
    """Head one of the examples that the written rules give."""
    number = list(EXAMPLES).index(name) + 1
    which = Phrase(f"quiz.example.{name}")
    return tr("quiz.documented", number=number, of=len(EXAMPLES), which=which)


def look_prompt(tr: Translator, deal: Deal) -> str:
    return tr("quiz.ask.look" if deal.table.contested else "quiz.ask.look-lone")


def explain(tr: Translator, deal: Deal) -> Explanation:
    return Explanation(tr, deal.table, deal.rules)


def grade_word(tr: Translator, *, correct: bool) -> Span:
    word = "correct" if correct else "wrong"
    return Span(f"{tr(f'quiz.{word}')} ", word)


def _remarks(deal: Deal, attempts: Iterable[Attempt]) -> list[Phrase]:
    """Return the remarks on some answers. A pick that came of a miscount has none."""
    remarked = [attempt for attempt in attempts if attempt.id in deal.remarks]
    return [deal.remarks[attempt.id] for attempt in remarked if not deal.is_miscount(attempt)]


def verdict_tips(tr: Translator, deal: Deal) -> list[Phrase]:
    """Return what to take from a verdict. After a miss, that is only of a rule that was broken.

    A remark on a wrong pick stands in for our readings of the rules, which often say the same.
    """
    explanation = explain(tr, deal)
    remarks = _remarks(deal, deal.verdict_attempts)
    causes = set(map(deal.cause_of, deal.verdict_attempts))
    if deal.misjudged and deal.verdict.outcome not in causes:
        return [*remarks, *explanation.misprints]
    return [*(remarks or explanation.readings), *explanation.departures]


def value_working(tr: Translator, deal: Deal, attempt: Attempt) -> str:
    """Work out a value, and set any wrong answer beside it: "3 + 4 = 7, not 6."."""
    question = attempt.question
    if isinstance(question, ValueQuestion) and not deal.quick:
        working = arithmetic(tr, question.hand, deal.documented, names_qiu=attempt.correct)
    else:
        working = quick_way.of_question(tr, question)
    if not attempt.correct:
        working = tr("game.sum.not", sum=working, given=excerpt(attempt.answer))
    if deal.table.contested:
        return tr("game.sum.seat", seat=question.seat, sum=working)
    return f"{working}."


def value_grade(tr: Translator, deal: Deal, attempt: Attempt) -> list[Line]:
    grade = [grade_word(tr, correct=attempt.correct), *prose(value_working(tr, deal, attempt))]
    return [grade, *tip_lines(tr, _remarks(deal, [attempt]))]


def corrected_values(tr: Translator, deal: Deal, but: Collection[int] = ()) -> list[Line]:
    """Return the working of each value that was given wrongly, but for those of some seats."""
    misses = of_kind(deal.misses, CountQuestion)
    return [
        prose(value_working(tr, deal, each)) for each in misses if each.question.seat not in but
    ]


def values_that_mattered(tr: Translator, deal: Deal) -> Line:
    """Give the values of the winner and of the pick, whose labels have no room for them."""
    values = []
    for seat, hand in deal.table.hands.items():
        if seat in (*deal.verdict.winners, deal.pick):
            given = deal.wrong_values.get(seat)
            key = "quiz.cause.worth" if given is None else "quiz.cause.correction"
            values.append(tr(key, seat=seat, value=hand.value, given=given))
    return prose(capitalised("; ".join(values)) + ".")


def value_tips(deal: Deal) -> list[Phrase]:
    """Return the remarks on a deal's wrong values, with one example of each."""
    tips: dict[str, Phrase] = {}
    for tip in _remarks(deal, of_kind(deal.misses, CountQuestion)):
        tips.setdefault(tip.key, tip)
    return list(tips.values())


def graded_values(tr: Translator, deal: Deal) -> list[Line]:
    """Grade a deal that asked for nothing but values, and work out those that were wrong."""
    if len(deal.attempts) == 1:
        return value_grade(tr, deal, deal.attempts[0])
    if not deal.misses:
        return [[grade_word(tr, correct=True)]]
    first, *others = corrected_values(tr, deal)
    return [[grade_word(tr, correct=False), *first], *others, *tip_lines(tr, value_tips(deal))]


def rating(tr: Translator, attempt: Attempt) -> Line:
    return prose(tr("quiz.rated-had" if attempt.correct else "quiz.rated-missed"), "note")


def at_once(tr: Translator, quiz: Quiz, deal: Deal, attempt: Attempt) -> list[Line]:
    """Return the feedback that line mode gives straight after an answer."""
    if quiz.mode.explains and isinstance(attempt.question, CountQuestion):
        return value_grade(tr, deal, attempt)
    return modes_remarks(tr, quiz, deal)


def modes_remarks(tr: Translator, quiz: Quiz, deal: Deal) -> list[Line]:
    """Return what the mode said of the latest answer, with the grade of a pick that it follows."""
    lines = note_lines(tr, quiz.said)
    if quiz.mode.explains and deal.has_values_after_pick:
        return [[grade_word(tr, correct=False), *line] for line in lines]
    return lines


def graded_verdict(tr: Translator, deal: Deal) -> list[Line]:
    """Grade the winner and the step together. Say where it went wrong, and who wins and where."""
    first, *others = [*cause_lines(tr, deal), verdict_line(tr, deal)]
    is_graded_already = deal.has_values_after_pick and others
    if not deal.verdict_attempts or is_graded_already:
        return [first, *others]
    return [[_verdict_grade(tr, deal), *first], *others]


def _verdict_grade(tr: Translator, deal: Deal) -> Span:
    only_the_step_is_wrong = deal.misjudged and deal.verdict_attempts[0].correct
    if only_the_step_is_wrong:
        return Span(tr("quiz.right-seat") + " ", "active")
    if deal.wrong_values and not deal.misjudged:
        return Span(tr("quiz.right-but-values", n=len(deal.wrong_values)) + " ", "active")
    return grade_word(tr, correct=not deal.misjudged)


def verdict_line(tr: Translator, deal: Deal) -> Line:
    """Say who wins and where, and why the first answer that broke a rule was wrong."""
    explanation = explain(tr, deal)
    reasons = [_why_wrong(explanation, deal, attempt) for attempt in deal.verdict_attempts]
    return prose(explanation.headline() + next(filter(None, reasons), ""))


def _why_wrong(explanation: Explanation, deal: Deal, attempt: Attempt) -> str:
    """Return a space and the reason why an answer is wrong, unless it is right or a miscount."""
    if attempt.correct or deal.is_miscount(attempt):
        return ""
    if isinstance(attempt.question, WinnerQuestion):
        return " " + explanation.why_pick_loses(attempt.answer)
    return " " + explanation.why_step_is_wrong(attempt.answer)


def verdict_grades(tr: Translator, deal: Deal) -> list[Line]:
    """Grade the winner and the step on a line each, without saying anything twice.

    The first wrong answer opens with where it went wrong.
    """
    explanation = explain(tr, deal)
    with_reason = not deal.misjudged  # After a miss, the working gives the reason.
    step_was_asked = bool(of_kind(deal.attempts, StepQuestion))
    cause = cause_lines(tr, deal)
    lines = []
    for attempt in deal.verdict_attempts:
        if isinstance(attempt.question, StepQuestion):
            text = explanation.deciding_step(with_reason=with_reason)
        elif step_was_asked:
            text = explanation.result
        else:
            text = explanation.headline(with_reason=with_reason)
        said = [prose(text + _why_wrong(explanation, deal, attempt))]
        if cause and not attempt.correct:
            said.insert(0, cause.pop())
        if not deal.has_values_after_pick:  # A pick that was followed by values had its grade then.
            said[0].insert(0, grade_word(tr, correct=attempt.correct))
        lines += said
    return lines


def quick_working(tr: Translator, deal: Deal, seats: Iterable[int] = ()) -> list[Line]:
    """Add up some seats by the quick way and, if there are several rivals, go round the table."""
    hands = deal.table.hands
    texts = [tr("game.sum.seat", seat=seat, sum=quick_way.of_hand(hands[seat])) for seat in seats]
    if len(hands) > 2:
        texts.append(quick_way.best_so_far(explain(tr, deal)))
    return [prose(text) for text in texts]


def working(tr: Translator, deal: Deal) -> list[Line]:
    """Return the sums that mattered and the steps, for line mode to put under a wrong answer."""
    explanation = explain(tr, deal)
    verdict = deal.verdict
    rival = explanation.challenger(deal.pick)
    mattered = {*verdict.winners, rival}
    to_add_up = sorted(mattered.difference(deal.counted))
    lines = quick_working(tr, deal, to_add_up) if deal.quick else explanation.sums(to_add_up)
    if len(verdict.steps) > 1:
        lines += explanation.ladder()
    if deal.pick == rival and not is_miscount(deal.cause):
        sentence, _ = explanation.what_would_have_won(rival)
        lines.append(prose(sentence))
    return indent(lines)


def review(tr: Translator, deal: Deal) -> list[Line]:
    """Return the lines that end a deal in line mode."""
    lines = verdict_grades(tr, deal)
    if deal.misjudged:
        lines += working(tr, deal)
    if deal.misjudged or deal.documented:
        lines += tip_lines(tr, verdict_tips(tr, deal))
    return lines + note_lines(tr, deal.afterword)


class LookBack(NamedTuple):
    """A deal in a list that is read after the run."""

    deal: Deal
    said: list[Line]  # Its wrong answers.
    tips: list[Phrase]  # Those that no deal before it in the list has had.


def look_back(tr: Translator, deals: Iterable[Deal]) -> list[LookBack]:
    """Recall some deals, with each tip under only the first that it fits."""
    given: set[str] = set()
    recalled = []
    for deal in deals:
        tips = value_tips(deal)
        only_miscounted = deal.misses and not deal.misjudged
        if not only_miscounted:
            tips += verdict_tips(tr, deal)
        new_tips = {tip.key: tip for tip in tips if tip.key not in given}
        given.update(new_tips)
        recalled.append(LookBack(deal, _what_was_said(tr, deal), list(new_tips.values())))
    return recalled


def _what_was_said(tr: Translator, deal: Deal) -> list[Line]:
    said = [tr(miss.question.said(miss.answer)) for miss in deal.misses if miss.question.graded]
    return [prose(" ".join(said), "wrong")] if said else []


def worked_so_far(tr: Translator, deal: Deal) -> list[Rung]:
    """Return a guided deal's steps, with the last left to the learner."""
    *worked, last = explain(tr, deal).rungs
    return [*worked, Rung(last.label, tr("quiz.your-turn"), decides=True)]


def hint(tr: Translator, question: Question, nth: int) -> Line:
    """Return the nth hint, from 1. Hints go a step at a time, and the last, the answer, repeats."""
    hints = [tr(phrase) for phrase in question.hints]
    if not hints:
        hints = _showdown_hints(tr, question)
    number = min(nth, len(hints))
    return prose(tr("quiz.hint.line", hint=hints[number - 1]), "note")


def _showdown_hints(tr: Translator, question: Question) -> list[str]:
    """Return the hints about who wins: the values, then each step, and then the verdict."""
    explanation = Explanation(tr, question.table, question.rules)
    values = ["-" if value is None else str(value) for value in question.table.values]
    hints = [tr("quiz.hint.values", values=", ".join(values))]
    for rung in explanation.rungs:
        hints.append(tr("quiz.hint.step", label=rung.label, story=rung.story))
    hints.append(explanation.headline())
    return hints
