"""What a running quiz says, in either interface."""

from collections.abc import Iterable

from trainer.game.attempts import Attempt
from trainer.game.questions import Question
from trainer.language.translator import Phrase, Translator
from trainer.notation.documented import EXAMPLES
from trainer.runs.items import Deal, Note, Text
from trainer.runs.quiz import Quiz
from trainer.views import quick_way
from trainer.views.explanation import Explanation, Rung, arithmetic
from trainer.views.text import Line, Span, indent, paragraphs, prose


def say(tr: Translator, text: Text) -> str:
    return tr(text) if isinstance(text, Phrase) else tr.pick(text)


def note_lines(tr: Translator, notes: Iterable[Note]) -> list[Line]:
    return [line for text, style in notes for line in paragraphs(say(tr, text), style)]


def title(tr: Translator, quiz: Quiz) -> str:
    return say(tr, quiz.item.title or quiz.mode.title)


def deal_heading(tr: Translator, deal: Deal) -> str:
    key = "quiz.deal-of-at-most" if deal.at_most else "quiz.deal-of" if deal.of else "quiz.deal"
    heading = tr(key, number=deal.number, of=deal.of)
    return tr("quiz.again", deal=heading) if deal.replay else heading


def documented_heading(tr: Translator, name: str) -> str:
    number, which = list(EXAMPLES).index(name) + 1, Phrase(f"quiz.example.{name}")
    return tr("quiz.documented", number=number, of=len(EXAMPLES), which=which)


def look_prompt(tr: Translator, deal: Deal) -> str:
    return tr("quiz.ask.look" if deal.table.contested else "quiz.ask.look-lone")


def explain(tr: Translator, deal: Deal) -> Explanation:
    return Explanation(tr, deal.table, deal.rules)


def grade_word(tr: Translator, *, correct: bool) -> Span:
    word = "correct" if correct else "wrong"
    return Span(f"{tr(f'quiz.{word}')} ", word)


def remarks(tr: Translator, deal: Deal, attempts: Iterable[Attempt]) -> list[Line]:
    """Return the remarks on some answers. After a miscount, none blames the pick on a rule."""
    miscounted = any(attempt.question.seat for attempt in deal.misses)
    remarked = (a for a in attempts if a.id in deal.remarks and (a.question.seat or not miscounted))
    return [prose(tr(deal.remarks[attempt.id]), "note") for attempt in remarked]


def _value_working(tr: Translator, deal: Deal, question: Question) -> str:
    if question.hand and not deal.quick:
        return f"{arithmetic(tr, question.hand, deal.documented)}."
    return quick_way.of_lone(tr, deal.table)


def value_grade(tr: Translator, deal: Deal, attempt: Attempt) -> list[Line]:
    text, hand = _value_working(tr, deal, attempt.question), attempt.question.hand
    if not (attempt.correct or deal.quick) and hand and hand.total == hand.value:
        text += " " + tr("game.value-is", value=hand.value)
    return [[grade_word(tr, correct=attempt.correct), *prose(text)], *remarks(tr, deal, [attempt])]


def rating(tr: Translator, attempt: Attempt) -> Line:
    return prose(tr("quiz.rated-had" if attempt.correct else "quiz.rated-missed"), "note")


def at_once(tr: Translator, quiz: Quiz, deal: Deal, attempt: Attempt) -> list[Line]:
    """Return the feedback that is shown straight after an answer."""
    if quiz.mode.explains and attempt.question.counts:
        return value_grade(tr, deal, attempt)
    if quiz.mode.explains and deal.retraced:
        return [[grade_word(tr, correct=False), *line] for line in note_lines(tr, quiz.said)]
    return note_lines(tr, quiz.said)


def lead(tr: Translator, deal: Deal) -> Line:
    """Grade the winner and the step in one line, which says who wins and where."""
    explanation = explain(tr, deal)
    wrong = next((attempt for attempt in deal.verdict_attempts if not attempt.correct), None)
    if not wrong:
        opening = [grade_word(tr, correct=True)] if deal.verdict_attempts else []
        return [*opening, *prose(explanation.headline())]
    if wrong.question.picks:
        text = f"{explanation.headline()} {explanation.lack(wrong.answer)}"
        return [grade_word(tr, correct=False), *prose(text)]
    text = f"{explanation.headline()} {explanation.wrong_step(wrong.answer)}"
    if len(deal.verdict_attempts) > 1:  # The winner was asked too, and was right.
        return [Span(tr("quiz.right-seat") + " ", "active"), *prose(text)]
    return [grade_word(tr, correct=False), *prose(text)]


def recap(tr: Translator, deal: Deal) -> Line:
    """Say in a line why a deal that has just been left was right."""
    last = deal.questions[-1]
    text = _value_working(tr, deal, last) if last.counts else explain(tr, deal).recap
    return [Span("✓ ", "correct"), *prose(text)]


def cause(tr: Translator, deal: Deal) -> list[Line]:
    """Say where a wrong pick went wrong, if its values have shown that."""
    return [prose(tr(deal.cause), "strong")] if deal.cause else []


def verdict_grades(tr: Translator, deal: Deal) -> list[Line]:
    """Grade the winner and the step on a line each, without saying anything twice."""
    explanation, lines = explain(tr, deal), []
    brief = not deal.misjudged
    step_follows = any(not attempt.question.picks for attempt in deal.verdict_attempts)
    for attempt in deal.verdict_attempts:
        if attempt.question.picks:
            text = explanation.result if step_follows else explanation.headline(with_reason=brief)
            fault = "" if attempt.correct else explanation.lack(attempt.answer)
        else:
            text = explanation.deciding_step(with_reason=brief)
            fault = "" if attempt.correct else explanation.wrong_step(attempt.answer)
        # A pick that was followed by values had its grade then.
        word = [] if deal.retraced else [grade_word(tr, correct=attempt.correct)]
        lines.append([*word, *prose(f"{text} {fault}".strip())])
    return lines


def quick_working(tr: Translator, deal: Deal, seats: Iterable[int] = ()) -> list[Line]:
    """Add up some seats by the quick way and, if there are several rivals, go round the table."""
    hands = deal.table.hands
    texts = [tr("game.sum.seat", seat=seat, sum=quick_way.of_hand(hands[seat])) for seat in seats]
    if len(hands) > 2:
        texts.append(quick_way.best_so_far(explain(tr, deal)))
    return list(map(prose, texts))


def working(tr: Translator, deal: Deal) -> list[Line]:
    """Return the sums that mattered and the steps, for line mode to put under a wrong answer."""
    explanation = explain(tr, deal)
    verdict, pick = deal.verdict, deal.pick
    rival = explanation.challenger(pick)
    mattered = sorted({*verdict.winners, rival} - {*deal.counted})
    lines = quick_working(tr, deal, mattered) if deal.quick else explanation.sums(mattered)
    if len(verdict.steps) > 1:
        lines += explanation.ladder()
    if pick == rival:
        lines.append(prose(explanation.what_would_have_won(rival)[0]))
    return [
        *indent(lines),
        *explanation.notes(marked=False),
        *remarks(tr, deal, deal.verdict_attempts),
    ]


def review(tr: Translator, deal: Deal) -> list[Line]:
    """Return the lines that end a deal in line mode."""
    lines = cause(tr, deal) + verdict_grades(tr, deal)
    if deal.misjudged:
        lines += working(tr, deal)
    elif deal.documented:
        lines += explain(tr, deal).notes(marked=False)
    return lines + note_lines(tr, deal.afterword)


def what_was_said(tr: Translator, deal: Deal) -> list[Line]:
    """Recall the wrong answers of a deal that is looked at later."""
    said = [tr(a.question.said(a.answer)) for a in deal.misses if a.question.graded]
    return [prose(" ".join(said), "wrong")] if said else []


def worked_so_far(tr: Translator, deal: Deal) -> list[Rung]:
    """Return a guided deal's steps, with the last left to the learner."""
    *worked, last = explain(tr, deal).rungs
    return [*worked, Rung(last.label, tr("quiz.your-turn"), decides=True)]


def hint(tr: Translator, question: Question, nth: int) -> Line:
    """Return the nth hint. Hints go a step at a time, and the last, the answer, repeats."""
    if not (hints := list(map(tr, question.hints))):
        explanation = Explanation(tr, question.table, question.rules)
        values = ("-" if value is None else str(value) for value in question.table.values)
        hints = [
            tr("quiz.hint.values", values=", ".join(values)),
            *(
                tr("quiz.hint.step", label=rung.label, story=rung.story)
                for rung in explanation.rungs
            ),
            explanation.headline(),
        ]
    return prose(tr("quiz.hint.line", hint=hints[min(nth, len(hints)) - 1]), "note")
