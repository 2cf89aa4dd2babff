"""After a wrong pick: asking for two values, which tell a miscount from a wrong rule."""

from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.steps import VALUE
from trainer.language.translator import Phrase
from trainer.runs.items import Deal, Note


def ask_values(deal: Deal) -> bool:
    """Add questions on the winner's value and the pick's, and say whether any were still to ask.

    If the pick is right or is a draw, the runner-up stands in for it.
    """
    if VALUE not in deal.rules.steps:
        return False
    hands = deal.table.hands
    ranks = deal.rules.ranks
    best_first = sorted(hands, key=lambda seat: ranks[hands[seat].index], reverse=True)
    winner = deal.verdict.winners[0]
    rival = next(seat for seat in (deal.pick, *best_first) if seat and seat != winner)
    seats = [seat for seat in (winner, rival) if seat not in deal.counted]
    deal.questions += tuple(ValueQuestion(deal.table, deal.rules, seat) for seat in seats)
    return bool(seats)


def after_answer(deal: Deal, attempt: Attempt) -> list[Note]:
    """Follow a wrong pick with its values. Once they are in, note where it went wrong."""
    if not (deal.checks_values_after_miss and deal.misjudged):
        return []
    if isinstance(attempt.question, WinnerQuestion) and ask_values(deal):
        return [Note(Phrase("quiz.retrace"))]
    if deal.answered and deal.counted:
        deal.cause = _cause(deal)
    return []


def _cause(deal: Deal) -> list[Phrase]:
    """Say where a wrong pick went wrong. A miscount is blamed only if it leads to that pick."""
    if deal.miscount_explains_pick:
        return [Phrase("quiz.cause.value", corrections=_corrections(deal))]
    cause = []
    if deal.wrong_values:
        cause.append(Phrase("quiz.cause.not-the-value", corrections=_corrections(deal)))
    if number := _missed_step(deal):
        *earlier_steps, step = deal.rules.steps[:number]
        fault = "tie" if VALUE in earlier_steps else "step"
        key = f"quiz.cause.{fault}-as-well" if deal.wrong_values else f"quiz.cause.{fault}"
        cause.append(Phrase(key, number=number, keeps=step.keeps))
    return cause


def _missed_step(deal: Deal) -> int | None:
    """Return the number of the step that a wrong pick overlooks. In a draw there may be none."""
    # To call a draw is to overlook the step that decided.
    step = deal.verdict.fell_at(deal.pick) if deal.pick else deal.verdict.decided_by
    return deal.rules.number(step) if step else None


def _corrections(deal: Deal) -> Phrase:
    """Set each wrong value beside the right one: "seat 2 is worth 4, not 6"."""
    hands = deal.table.hands
    joined, *others = (
        Phrase("quiz.cause.correction", seat=seat, value=hands[seat].value, given=given)
        for seat, given in deal.wrong_values.items()
    )
    for other in others:
        joined = Phrase("quiz.cause.both", first=joined, second=other)
    return joined
