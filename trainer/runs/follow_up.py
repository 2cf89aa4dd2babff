"""After a wrong pick: asking for the values that tell a miscount from a wrong rule."""

from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.steps import VALUE
from trainer.game.what_if import judge_with_values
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


def ask_leaders_value(deal: Deal) -> None:
    """Ask for one more value, if the wrong values so far leave ahead a seat that was not asked.

    Whether a miscount explains the pick then hangs on that seat, which may be miscounted too.
    """
    if not (deal.answered and deal.misjudged and deal.wrong_values):
        return
    leader = judge_with_values(deal.table, deal.rules, deal.counted).winner
    if leader and leader not in deal.counted:
        deal.questions += (ValueQuestion(deal.table, deal.rules, leader),)


def after_answer(deal: Deal, attempt: Attempt) -> list[Note]:
    """Follow a wrong pick with its values, if the deal is one that checks them."""
    if not deal.checks_values_after_miss:
        return []
    is_wrong_pick = isinstance(attempt.question, WinnerQuestion) and not attempt.correct
    if is_wrong_pick and ask_values(deal):
        return [Note(Phrase("quiz.retrace"))]
    ask_leaders_value(deal)
    return []
