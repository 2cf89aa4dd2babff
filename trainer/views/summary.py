"""How a quiz went."""

from collections import Counter

from trainer.course.library import TAUGHT_IN
from trainer.quiz.questions import SKILLS
from trainer.session.desk import Desk
from trainer.session.exam import owing, skill_of
from trainer.session.plan import Deal, Mode
from trainer.session.quiz import Quiz
from trainer.views import explain, feedback
from trainer.views.text import Line, Span, bar, columns, indent, prose, spaced
from trainer.words import Words

_NOTICEABLE = 0.1  # The least rise in mastery that counts as an improvement.


def missed_deals(quiz: Quiz) -> list[Deal]:
    return [deal for deal in quiz.deals if deal.missed]


def summary(desk: Desk, quiz: Quiz, cells: int) -> list[Line]:
    """The score, the outcome, and the score by skill."""
    words, attempts = desk.words, quiz.attempts
    tally = {"right": sum(attempt.correct for attempt in attempts), "of": len(attempts)}
    if quiz.plan.mode is Mode.MISSED and not quiz.deals:
        return [prose(words("summary.none-missed"))]
    score = "summary.self-rated" if quiz.plan.mode is Mode.FLASH else "summary.score"
    head = [[Span(words(score, **tally), "strong")], *_outcome(desk, quiz)]
    if hinted := sum(attempt.hinted for attempt in attempts):
        head.append(prose(words("summary.hinted", n=hinted)))
    return spaced(head, indent(_by_skill(words, quiz, cells - 2)))


def _by_skill(words: Words, quiz: Quiz, cells: int) -> list[Line]:
    asked = Counter(skill for attempt in quiz.attempts for skill in attempt.question.skills)
    right = Counter(skill for a in quiz.attempts if a.correct for skill in a.question.skills)
    return columns(
        [
            [
                [Span(words(f"skill.{skill}"))],
                *([bar(right[skill] / asked[skill], 10)] if cells >= 56 else []),
                [Span(words("summary.tally", right=right[skill], of=asked[skill]))],
            ]
            for skill in SKILLS
            if asked[skill]
        ]
    )


def _outcome(desk: Desk, quiz: Quiz) -> list[Line]:
    match quiz.plan.mode:
        case Mode.LESSON if quiz.complete:
            last = not desk.unfinished and quiz.lesson in desk.library.course[-1:]
            return [prose(desk.words("summary.course-done" if last else "summary.lesson-done"))]
        case Mode.PRACTICE if quiz.attempts:
            return _practice(desk.words, quiz)
        case Mode.EXAM:
            return _exam(desk, quiz)
        case Mode.SPRINT:
            return _sprint(desk.words, quiz)
    return []


def _practice(words: Words, quiz: Quiz) -> list[Line]:
    learner = quiz.store.learner
    improved = [
        words(f"skill.{skill}")
        for skill, mastery in learner.mastery.items()
        if mastery.known - quiz.known_before[skill] >= _NOTICEABLE
    ]
    held = learner.diagnosis.held
    cleared = {name for deal in quiz.deals for each in deal.answers for name in each.cleared}
    weakest = learner.weakest()[0]
    gain = "summary.improved" if improved else "summary.nothing-improved"
    ahead = "summary.all-mastered" if learner.mastery[weakest].mastered else "summary.next-skill"
    return [
        prose(words(gain, skills="; ".join(improved))),
        *(feedback.about(words, "grade.cleared", name) for name in sorted(cleared - held.keys())),
        *(feedback.about(words, "summary.to-mend", name) for name in held),
        prose(words(ahead, skill=words(f"skill.{weakest}"))),
    ]


def _exam(desk: Desk, quiz: Quiz) -> list[Line]:
    words = desk.words
    if quiz.points:
        return [[Span(words("summary.passed"), "correct")], prose(words("summary.passed-means"))]
    lines = [[Span(words("summary.not-passed"), "wrong")]]
    if not quiz.complete:
        lines.append(prose(words("summary.abandoned")))
    for lesson in map(desk.library.find, to_reread(quiz)):
        lines.append(
            prose(words("summary.reread", title=words.pick(lesson.title), name=lesson.name))
        )
    return lines


def to_reread(quiz: Quiz) -> list[str]:
    """The lessons for what an exam found wanting, in course order."""
    debts = owing(quiz.deals)
    wanting = {skill_of(topic) for topic, debt in debts.items() if 2 * debt > max(debts.values())}
    missed = {a.question.skills[0] for a in quiz.attempts if not a.correct}
    # A topic can owe just because the exam ended first, which is no reason to reread.
    skills = wanting & missed or missed
    return list(dict.fromkeys(TAUGHT_IN[skill] for skill in SKILLS if skill in skills))


def _sprint(words: Words, quiz: Quiz) -> list[Line]:
    if not quiz.complete:
        return [prose(words("summary.sprint-left"))]
    points, best, seconds = quiz.points or 0, quiz.best_before or 0, quiz.plan.seconds
    lines = [prose(words("summary.sprint", points=words("table.points", n=points)))]
    if points > best:
        lines.append(prose(words("summary.new-best", seconds=seconds), "correct"))
    elif best:
        lines.append(prose(words("summary.best", seconds=seconds, n=best)))
    return lines


def missed_list(words: Words, quiz: Quiz) -> list[Line]:
    deals = [
        words("summary.missed-deal", number=d.number, table=d.table) for d in missed_deals(quiz)
    ]
    return [prose(words("summary.missed")), *indent(map(prose, deals))] if deals else []


def misses_explained(words: Words, quiz: Quiz) -> list[Line]:
    """The explanations that an exam or a sprint held back."""
    return spaced(*(_miss(words, deal) for deal in missed_deals(quiz)))


def _miss(words: Words, deal: Deal) -> list[Line]:
    return [
        [Span(words("summary.miss", number=deal.number), "title")],
        *indent(explain.seat_lines(words, deal.table)),
        *feedback.what_was_said(words, deal),
        *explain.explanation(words, deal.table),
        *feedback.causes(words, deal.answers),
    ]


def seed_line(words: Words, quiz: Quiz) -> list[Line]:
    seed = quiz.plan.seed
    return [] if seed is None else [prose(words("summary.seed", seed=seed), "faint")]
