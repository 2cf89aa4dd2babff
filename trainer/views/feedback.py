"""What a running quiz says, in either interface."""

from collections.abc import Iterable

from trainer.engine.showdown import judge
from trainer.engine.tiles import Table
from trainer.quiz.mistakes import SLIPS
from trainer.quiz.questions import Ask, Question
from trainer.session.exam import USUAL_DEALS
from trainer.session.plan import Answered, Deal, Mend, Mode, Page
from trainer.session.quiz import Quiz
from trainer.session.sprint import MISS_SECONDS
from trainer.views import explain
from trainer.views.text import Line, Span, indent, paragraphs, prose, spaced
from trainer.words import Words, excerpt


def title(words: Words, quiz: Quiz) -> str:
    if isinstance(quiz.item, Mend):
        return words("mend.title")
    return words.pick(quiz.lesson.title) if quiz.lesson else words(f"mode.{quiz.plan.mode}")


def deal_heading(words: Words, deal: Deal) -> str:
    heading = words("table.deal-of" if deal.of else "table.deal", number=deal.number, of=deal.of)
    return words("table.again", deal=heading) if deal.retry else heading


def terms(words: Words, quiz: Quiz) -> list[Line]:
    """What to know at the start."""
    if quiz.plan.resumed:
        return [prose(words("ask.resumed"), "note")]
    if quiz.plan.aided:
        return []
    facts = {"usual": USUAL_DEALS, "seconds": quiz.plan.seconds, "cost": MISS_SECONDS}
    return [prose(words(f"ask.how-{quiz.plan.mode}", **facts), "note")]


def prompt(words: Words, question: Question) -> str:
    return words(f"ask.{question.ask}", seat=question.seat)


def look_prompt(words: Words, deal: Deal) -> str:
    return words("ask.look" if deal.table.contested else "ask.look-lone")


def grade(words: Words, answered: Answered) -> Line:
    question, correct = answered.attempt.question, answered.attempt.correct
    if question.ask is not Ask.VALUE:
        detail = explain.answer_sentence(words, question)
    elif not correct and question.hand.total == question.answer:
        detail = explain.arithmetic_and_value(words, question.hand)
    else:
        detail = explain.arithmetic(words, question.hand)
    return [_mark(words, correct=correct), Span(f" {detail}")]


def _mark(words: Words, *, correct: bool) -> Span:
    mark = "correct" if correct else "wrong"
    return Span(words(f"grade.{mark}"), mark)


def causes(words: Words, answers: Iterable[Answered]) -> list[Line]:
    """Why each wrong answer was wrong, and the mistake that it fits."""
    reasons: list[str] = []
    fits: dict[Ask | int, str] = {}
    for attempt, mistake, _, _ in answers:
        question, answer = attempt.question, attempt.answer
        if attempt.correct or not attempt.graded:
            continue
        if question.ask is Ask.WINNER:
            reasons.append(explain.why_it_fell(words, question.table, answer))
        elif question.ask is Ask.STEP:
            cuts = judge(question.table).steps
            if answer > len(cuts):
                reasons.append(words("grade.too-late", number=answer, last=len(cuts)))
            else:
                seats = explain.seat_list(words, cuts[answer - 1].left)
                reasons.append(words("grade.too-early", number=answer, seats=seats))
        if mistake and question.ask is Ask.VALUE:
            fits[question.seat] = words(f"fits.{mistake}", answer=answer, total=question.hand.total)
        elif mistake:  # One guess at the rule is enough, and the pick says more than the step.
            fits.setdefault(Ask.WINNER, words(f"fits.{mistake}"))
    return [*map(prose, reasons), *(prose(sentence, "note") for sentence in fits.values())]


def what_was_said(words: Words, deal: Deal) -> list[Line]:
    """The wrong answers, for a deal that is looked at later."""
    said = " ".join(
        words(f"summary.said-{a.question.ask}", answer=excerpt(a.answer), seat=a.question.seat)
        for a in deal.attempts
        if a.graded and not a.correct
    )
    return [prose(said, "wrong")] if said else []


def about(words: Words, key: str, mistake: str, style: str = "") -> Line:
    """A sentence that says what someone who makes this mistake does."""
    return prose(words(key, belief=words(f"belief.{mistake}")), style)


def findings(words: Words, answers: Iterable[Answered]) -> list[Line]:
    """The mistakes that these answers proved or cleared."""
    return [
        about(words, f"grade.{change}", mistake, "strong")
        for answered in answers
        for change, mistakes in (("named", answered.named), ("cleared", answered.cleared))
        for mistake in mistakes
    ]


def at_once(words: Words, quiz: Quiz, answered: Answered) -> list[Line]:
    """What follows an answer straight away."""
    if quiz.plan.mode is Mode.SPRINT:
        if answered.attempt.correct:
            return [[_mark(words, correct=True)]]
        return [[_mark(words, correct=False), Span(f" {words('grade.cost', cost=MISS_SECONDS)}")]]
    if quiz.plan.aided and answered.attempt.question.ask is Ask.VALUE:
        return [grade(words, answered), *causes(words, [answered]), *findings(words, [answered])]
    return []


def remarks(words: Words, deal: Deal, answers: list[Answered]) -> list[Line]:
    """What follows a deal's explanation."""
    return causes(words, answers) + findings(words, answers) + paragraphs(words.pick(deal.note))


def review(words: Words, deal: Deal) -> list[Line]:
    """The end of a deal, as lines to append."""
    return [
        *(grade(words, answered) for answered in deal.verdict_answers),
        *explain.explanation(words, deal.table, deal.counted),
        *remarks(words, deal, deal.verdict_answers),
    ]


def mend_opening(words: Words, mend: Mend) -> list[Line]:
    rule = "rules.value" if mend.mistake in SLIPS else f"fits.{mend.mistake}"
    return [about(words, "mend.belief", mend.mistake, "strong"), prose(words(rule), "note")]


def mend_captions(words: Words, mend: Mend) -> tuple[list[Line], list[Line]]:
    """What to say of a table and of its near twin."""
    assert mend.twin
    twin, old, new = mend.twin
    before, after = (
        prose(
            words(key, seat=judge(table).winner, old=old, new=new)
            + " "
            + explain.step_sentence(words, table, judge(table).steps[-1])
        )
        for key, table in (("mend.before", mend.table), ("mend.after", twin))
    )
    return [before], [after]


def reading(words: Words, page: Page | Mend) -> list[Line]:
    """A whole page at once, as lines to append."""

    def seats(table: Table) -> list[Line]:
        return indent(explain.seat_lines(words, table))

    if isinstance(page, Mend):
        opening = mend_opening(words, page) + seats(page.table)
        if not page.twin:
            return opening + explain.explanation(words, page.table)
        before, after = mend_captions(words, page)
        return opening + before + seats(page.twin[0]) + after
    text = paragraphs(words.pick(page.say))
    if not page.example:
        return spaced(text, [prose("  " + " ".join(map(str, page.tiles)))] * bool(page.tiles))
    heading = [Span(words("table.example"), "title")]
    return spaced(text, [heading, *seats(page.example), *explain.explanation(words, page.example)])
