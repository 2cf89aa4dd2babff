"""The deals that are still to be put right.

A deal is known by its rules and its hands, wherever those sit. A miss at it is put right by a right
answer to the same question, given with no hint. A flash card's rating is a question of its own, so
it puts right a missed card, and never a graded miss.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.deal_spec import DealSpec
from trainer.game.dealing import Dealer
from trainer.game.questions import (
    GRADED,
    Question,
    QuestionKind,
    RatingQuestion,
    moved_to,
    questions_about,
)
from trainer.language.translator import Phrase
from trainer.notation.stored import MISPRINT
from trainer.store.facts import stored_question
from trainer.store.log import Log

Questions = tuple[Question, ...]
"""What is asked about one table."""


class _Miss(NamedTuple):
    """A wrong answer, by the columns that say what was asked."""

    rules: str
    tiles: str
    ask: str
    seat: int


def missed_deals(log: Log, kinds: Collection[QuestionKind] = GRADED) -> Iterator[Questions]:
    """Yield the questions of some kinds that each deal still has wrong.

    The deal that has waited longest since it was last answered comes first.
    """
    asked = {kind.kind for kind in kinds}
    for misses in _open_misses(log):
        try:
            questions = [stored_question(*miss) for miss in misses if miss.ask in asked]
        except (AduqError, TypeError):  # Another program has spoilt the row.
            continue
        if questions:
            yield moved_to(questions[0].table, questions)


def _open_misses(log: Log) -> list[list[_Miss]]:
    """Go through the log, and return each deal's misses that no later answer has put right."""
    rows = log.query(
        """SELECT rules, tiles, ask, seat, item, correct, hinted FROM answers
        WHERE timed = 0 AND tiles != ?
        AND (item, ask) IN (SELECT item, ask FROM answers WHERE NOT correct)
        ORDER BY sequence""",
        str(MISPRINT),
    )
    deals: dict[object, dict[tuple[str, str], _Miss]] = {}
    for rules, tiles, ask, seat, item, correct, hinted in rows:
        deal = (rules, _hands_in(str(tiles)))
        misses = deals.pop(deal, {})  # It goes back in last, which keeps the deals in order.
        if not correct:
            misses[ask, item] = _Miss(rules, tiles, ask, seat)
        elif not hinted:
            misses.pop((ask, item), None)
        if misses:
            deals[deal] = misses
    return [list(misses.values()) for misses in deals.values()]


@lru_cache(maxsize=8)  # A deal's answers come in a row.
def _hands_in(tiles: str) -> frozenset[frozenset[str]]:
    """Return a key for a stored table that is the same however its hands are seated.

    >>> _hands_in("[2|4] [3|3]; -; [1|5] [0|6]") == _hands_in("[0|6] [1|5]; [2|4] [3|3]")
    True
    """
    return frozenset([frozenset(seat.split()) for seat in tiles.split("; ") if seat != "-"])


def reseated(questions: Questions, dealer: Dealer) -> Questions:
    """Shuffle a deal's hands among its seats, so that no answer can be learnt by its seat."""
    table = questions[0].table
    return moved_to(dealer.reseat(table), questions) if table.players else questions


class MissedChoice(NamedTuple):
    """Which of the missed deals to go through, and how they are asked."""

    spec: DealSpec | None = None  # With none, all of them.
    kinds: tuple[QuestionKind, ...] = GRADED
    flash: bool = False  # Missed cards are then among them.

    def waiting(self, log: Log) -> Iterator[Questions]:
        """Yield what to ask about each deal that fits, and whose miss is of a kind that is asked.

        Of its values, only those that were missed are asked.
        """
        for missed in missed_deals(log, self._stored_kinds):
            table = missed[0].table
            rules = missed[0].rules
            seats = [question.seat for question in missed]
            questions = questions_about(table, rules, self.kinds, seats)
            is_missed_card = isinstance(missed[-1], RatingQuestion)
            asks_what_was_missed = is_missed_card or not set(questions).isdisjoint(missed)
            if asks_what_was_missed and (self.spec is None or self.spec.admits(table, rules)):
                yield (RatingQuestion(table, rules),) if self.flash else questions

    @property
    def _stored_kinds(self) -> tuple[QuestionKind, ...]:
        return (*GRADED, RatingQuestion) if self.flash else GRADED

    def deal(self, log: Log, dealer: Dealer) -> list[Questions]:
        """Return as many of them as were asked for, in a shuffled order and in shuffled seats."""
        deals = list(self.waiting(log))
        dealer.rng.shuffle(deals)
        most = self.spec.deals if self.spec else None
        return [reseated(questions, dealer) for questions in islice(deals, most)]

    def why_none(self, log: Log) -> Phrase:
        """Say why there is nothing to go through."""
        if count := len(list(missed_deals(log, self._stored_kinds))):
            return Phrase("report.none-fit", n=count)
        has_missed_cards = any(missed_deals(log, [RatingQuestion]))
        return Phrase("report.only-cards" if has_missed_cards else "report.none-missed")
