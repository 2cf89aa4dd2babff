"""After a wrong pick: asking for two values, which tell a miscount from a wrong rule."""

from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion
from trainer.game.steps import VALUE
from trainer.language.translator import Phrase
from trainer.runs.items import Deal, Note


def ask_values(deal: Deal) -> bool:
    """Add questions on the winner's value and the pick's, and say whether any were still to ask.

    If the pick is right or is a draw, the runner-up stands in for it.
    """
    if VALUE not in deal.rules.steps:
        return False
    verdict, ranks, hands = deal.verdict, deal.rules.ranks, deal.table.hands
    by_rank = sorted(hands, key=lambda seat: -ranks[hands[seat].index])
    pair = list(dict.fromkeys(filter(None, (verdict.winners[0], deal.pick, *by_rank))))[:2]
    seats = [seat for seat in pair if seat not in deal.counted]
    deal.questions += tuple(ValueQuestion(deal.table, deal.rules, seat) for seat in seats)
    return bool(seats)


def retrace(deal: Deal, attempt: Attempt) -> list[Note]:
    """Follow a wrong pick with its values. Once they are in, note where it went wrong."""
    if not (deal.retraces and deal.misjudged):
        return []
    if attempt.question.picks and ask_values(deal):
        return [Note(Phrase("quiz.retrace"))]
    if deal.answered and deal.counted:
        deal.cause = _cause(deal)
    return []


def _cause(deal: Deal) -> Phrase | None:
    verdict, hands, pick = deal.verdict, deal.table.hands, deal.pick
    for attempt in deal.misses:
        if (seat := attempt.question.seat) and seat in (pick, *verdict.finalists):
            facts = {"seat": seat, "given": attempt.answer, "value": hands[seat].value}
            return Phrase("quiz.cause.value", **facts)
    if not pick or not (fell_at := verdict.fell_at(pick)):
        return None
    number = deal.rules.number(fell_at)
    tied = hands[pick].value == hands[verdict.winners[0]].value
    keeps = deal.rules.steps[number - 1].keeps
    return Phrase("quiz.cause.tie" if tied else "quiz.cause.step", number=number, keeps=keeps)
