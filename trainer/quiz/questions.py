"""Questions about a table, their answers, and the skill that each one tests."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from trainer.engine.showdown import STEPS, judge, step_number
from trainer.engine.tiles import HANDS, VALUES, Hand, Table


class Ask(StrEnum):
    VALUE = "values"
    WINNER = "winner"
    STEP = "step"
    RATING = "rating"  # A flash card: the learner says whether they had it.


GRADED = (Ask.VALUE, Ask.WINNER, Ask.STEP)
MISSED_IT, HAD_IT = 0, 1

VALUE_SKILLS = ("small-totals", "totals-from-10", "totals-from-20")
CROWDED = "crowded-tables"
SKILLS = (*VALUE_SKILLS, *STEPS, CROWDED)
CROWD = 5


def value_skill(hand: Hand) -> str:
    return VALUE_SKILLS[hand.total // 10]


def hands_testing(skill: str) -> list[Hand]:
    return [hand for hand in HANDS if value_skill(hand) == skill]


class Question(NamedTuple):
    """Every answer is a number: a value, a seat, a step from 1 to 5, or a rating."""

    table: Table
    ask: Ask
    seat: int = 0  # Whose value is asked; 0 for the other questions.

    @property
    def hand(self) -> Hand:
        return self.table.hands[self.seat]

    @property
    def mark(self) -> str:
        """One character that tells it from the other questions about its table."""
        return str(self.seat) if self.ask is Ask.VALUE else self.ask[0]

    @property
    def answer(self) -> int:
        match self.ask:
            case Ask.VALUE:
                return self.hand.value
            case Ask.WINNER:
                return judge(self.table).winner
            case Ask.STEP:
                return step_number(judge(self.table).decided_by)
            case Ask.RATING:
                return HAD_IT

    @property
    def options(self) -> Sequence[int]:
        """The answers that someone guessing would choose among."""
        match self.ask:
            case Ask.VALUE:
                return VALUES
            case Ask.WINNER:
                return list(self.table.hands)
            case Ask.STEP:
                return range(1, len(STEPS) + 1)
            case Ask.RATING:
                return (HAD_IT, MISSED_IT)

    @property
    def skills(self) -> tuple[str, ...]:
        """The skills that it tests, the main one first."""
        if self.ask is Ask.RATING:
            return ()
        if self.ask is Ask.VALUE:
            return (value_skill(self.hand),)
        step = judge(self.table).decided_by
        crowded = self.ask is Ask.WINNER and len(self.table.hands) >= CROWD
        return (step, CROWDED) if crowded else (step,)


def questions_about(
    table: Table, asks: Collection[Ask] = GRADED, seats: Collection[int] | None = None
) -> tuple[Question, ...]:
    """The values (of `seats`, else of all), then the winner, then the deciding step."""
    values = [
        Question(table, Ask.VALUE, seat)
        for seat in table.hands
        if Ask.VALUE in asks and (seats is None or seat in seats)
    ]
    rest = [Question(table, ask) for ask in GRADED[1:] if ask in asks and table.contested]
    return (*values, *rest)
