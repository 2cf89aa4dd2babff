"""The tables that a lesson asks about, for a quiz or for a worksheet."""

from collections.abc import Iterator
from random import Random

from trainer.course.lesson import Lesson, Part
from trainer.game.attempts import Attempt
from trainer.game.dealing import Dealer, hands_key
from trainer.game.showdown import judge
from trainer.game.tiles import HANDS, Table
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import named_rules

_RETRY_PLAYERS = 4  # At most.


class LessonTables:
    """Deals the tables of one lesson, and repeats none."""

    def __init__(self, lesson: Lesson, rng: Random) -> None:
        self.lesson, self.dealer = lesson, Dealer(rng, lesson.rules)
        self._trapped: set[tuple[int, ...]] = set()

    def of(self, part: Part) -> Iterator[Table]:
        if part.ask:
            yield part.ask
        if not (order := part.deal):
            return
        if order.spec.players == 1:
            hands = [hand for hand in HANDS if hand.total in order.totals]
            yield from (self.dealer.lone(hands) for _ in range(order.spec.deals))
        elif order.trap:
            players = order.spec.players or 2
            found = (self._trap(order.trap, players) for _ in range(order.spec.deals))
            yield from filter(None, found)
        else:
            yield from order.spec.tables(self.dealer)

    def like(self, miss: Attempt, part: Part, nth: int = 0) -> Table:
        """Return a fresh table that tests the same thing as a wrong answer did.

        That is the same total, or else the same outcome and, if one fits, the same mistake. Every
        other retry has another seat, so that they do not all look alike.
        """
        question = miss.question
        if missed := question.hand:
            hands = [hand for hand in HANDS if hand.total == missed.total]
            return self.dealer.lone([hand for hand in hands if hand != missed] or hands)
        table, outcome = question.table, question.verdict.outcome
        players = min(table.players + nth % 2, _RETRY_PLAYERS)
        suspects = [part.deal.trap] if part.deal and part.deal.trap else []
        if question.picks:
            named = named_rules(self.lesson.rules).items()
            suspects += [name for name, rule in named if miss.answer in rule.picks(table)]
        found = (self._trap(name, players, outcome) for name in suspects)
        return next(filter(None, found), None) or self.dealer.deal_at_most(players, outcome)

    def _trap(self, mistake: str, players: int, outcome: str | None = None) -> Table | None:
        """Return a table that a mistake misjudges: if possible a fresh one, of the steps taught."""
        rules, table = self.lesson.rules, None
        for table in traps(self.dealer, named_rules(rules)[mistake], players):
            verdict, hands = judge(table, rules), hands_key(table.hands.values())
            taught = len(verdict.steps) <= self.lesson.steps
            if taught and hands not in self._trapped and outcome in (None, verdict.outcome):
                self._trapped.add(hands)
                return table
        return None if outcome else table
