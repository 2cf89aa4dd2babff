"""The exam. Each topic owes some right answers, and a miss adds to what it owes.

A slip is soon paid off. A wrong rule never is, as the deals that test it are traps for it.
"""

from collections.abc import Iterator
from random import Random

from trainer.engine.dealing import Dealer
from trainer.engine.showdown import STEPS
from trainer.engine.tiles import MAX_SEATS, Table
from trainer.quiz.mistakes import GUESSABLE, MISTAKES, WRONG_RULES, exposed, fitting
from trainer.quiz.mix import rounds
from trainer.quiz.questions import VALUE_SKILLS, Ask, hands_testing, questions_about, value_skill
from trainer.quiz.traps import three_way_house_rule, trap
from trainer.session.plan import Deal, Mode, Plan

USUAL_DEALS = 20
MOST_DEALS = 35

_OWED = dict.fromkeys((*WRONG_RULES, *STEPS, *VALUE_SKILLS), 2) | {GUESSABLE: 5}
_RETESTS = 2
_HOPELESS = 8  # A topic that owes this much is not asked again: that would only be cruel.
# How many play, and how many sit out.
_SEATINGS = ((3, 0), (3, 1), (4, 0), (4, 2), (5, 3), (6, 0), (MAX_SEATS, 0))


def exam(seed: int) -> Plan:
    return Plan(
        Mode.EXAM,
        _deals(Dealer(Random(seed))),
        length=USUAL_DEALS,
        seed=seed,
        points=lambda deals: not owing(deals),
    )


def owing(deals: list[Deal]) -> dict[str, int]:
    """The topics not yet shown to be known, with the right answers that each still needs."""
    owed = _OWED.copy()
    for attempt in (attempt for deal in deals for attempt in deal.attempts):
        question = attempt.question
        skill, about_winner = question.skills[0], question.ask is Ask.WINNER
        if attempt.correct:
            for topic in exposed(question) if about_winner else [skill]:
                owed[topic] = max(0, owed[topic] - 1)
        else:
            for topic in (about_winner and fitting(question, attempt.answer)) or [skill]:
                owed[topic] += _RETESTS
    return {topic: debt for topic, debt in owed.items() if debt}


def skill_of(topic: str) -> str:
    return MISTAKES[topic].skill if topic in MISTAKES else topic


def _deals(dealer: Dealer) -> Iterator[Deal]:
    rng = dealer.rng
    seatings = rounds(rng, _SEATINGS)
    deals: list[Deal] = []
    while len(deals) < MOST_DEALS:
        debts = owing(deals)
        owed = {topic: debt for topic, debt in debts.items() if debt < _HOPELESS}
        if len(deals) >= USUAL_DEALS and (not owed or owed != debts):
            return
        # A trap pays towards its step and towards values too, so traps go first.
        topics = [topic for topic in owed if topic in WRONG_RULES] or list(owed) or list(STEPS)
        table = _table(dealer, rng.choice(topics), *next(seatings))
        seats = [seat for seat, hand in table.hands.items() if value_skill(hand) in owed]
        deals.append(Deal(table, questions_about(table, seats=seats[:2])))
        yield deals[-1]


def _table(dealer: Dealer, topic: str, players: int, sitting_out: int) -> Table:
    if topic in VALUE_SKILLS:
        return dealer.lone(hands_testing(topic))
    if topic in STEPS:
        return dealer.deal(players, topic, sitting_out=sitting_out)
    if topic == GUESSABLE:
        # Only 18 such tables have three players, too few to keep the retests fresh.
        return three_way_house_rule(dealer, max(players, 4), sitting_out)
    return trap(dealer, topic, players, sitting_out)
