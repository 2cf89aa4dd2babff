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
    """Follow a wrong pick with its values, if the deal is one that checks them."""
    is_wrong_pick = isinstance(attempt.question, WinnerQuestion) and not attempt.correct
    if deal.checks_values_after_miss and is_wrong_pick and ask_values(deal):
        return [Note(Phrase("quiz.retrace"))]
    return []
