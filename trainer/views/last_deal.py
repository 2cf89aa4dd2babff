"""The line that recalls a deal, once the quiz has gone straight on from it.

It stands over another table, whose seats hold other tiles. So it names tiles, and never seats.
"""

from trainer.game.questions import ValueQuestion
from trainer.game.steps import VALUE
from trainer.game.tiles import Hand
from trainer.language.translator import Phrase, Translator
from trainer.runs.items import Deal
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, capitalised, prose, wrap

_MOST_ROWS = 2


def banner(canvas: Canvas, deal: Deal, rows: int, cost: float = 0) -> list[Line]:
    """Recall a deal in the fullest wording that fits so many rows, or else in the fewest rows.

    No wording is ever cut. `cost` is the seconds that a wrong answer took off the clock.
    """
    lines = [_line(canvas.tr, deal, story, cost) for story in _stories(deal)]
    forms = [wrap([line], canvas.cells) for line in lines]
    rows_offered = min(rows, _MOST_ROWS)
    rows_needed = min(len(form) for form in forms)
    rows_allowed = max(rows_offered, rows_needed)
    return next(form for form in forms if len(form) <= rows_allowed)


def _line(tr: Translator, deal: Deal, story: Phrase, cost: float) -> Line:
    if deal.misses:
        text = tr("quiz.last.wrong", story=capitalised(tr(story)), cost=round(cost))
        return [Span("✗ ", "wrong"), *prose(text)]
    return [Span("✓ ", "correct"), *prose(tr("quiz.last.right", story=story))]


def _stories(deal: Deal) -> list[Phrase]:
    """Return the ways to tell how a deal came out, the fullest first."""
    question = deal.questions[-1]
    if isinstance(question, ValueQuestion):
        return _value_stories(question.hand)
    stories = _draw_stories(deal) if deal.verdict.is_draw else _win_stories(deal)
    ending = "quiz.last.by-house-rule" if deal.verdict.house_rule else "quiz.last.sentence"
    return [Phrase(ending, story=story) for story in stories]


def _value_stories(hand: Hand) -> list[Phrase]:
    brief = Phrase("quiz.last.worth", hand=hand, value=hand.value)
    if hand.total == hand.value:
        return [brief]
    return [Phrase("quiz.last.total", hand=hand, total=hand.total, value=hand.value), brief]


def _draw_stories(deal: Deal) -> list[Phrase]:
    hands = [deal.table.hands[seat] for seat in deal.verdict.winners]
    return [Phrase("quiz.last.they-drew", hands=hands), Phrase("quiz.last.draw")]


def _win_stories(deal: Deal) -> list[Phrase]:
    (winner,) = deal.verdict.winners
    hand = deal.table.hands[winner]
    *earlier_steps, step = deal.rules.steps[: len(deal.verdict.steps)]
    tile = step.tile(hand) if step.tile else None
    reason = step.phrase("won", tile=tile, score=step.measure(hand))
    if VALUE in earlier_steps:
        fullest = Phrase("quiz.last.won-a-tie", hand=hand, value=hand.value, reason=reason)
    else:
        fullest = Phrase("quiz.last.won-as", hand=hand, reason=reason)
    decider = step.phrase("decider")
    return [
        fullest,
        Phrase("quiz.last.won-with", hand=hand, decider=decider),
        Phrase("quiz.last.won", decider=decider),
    ]
