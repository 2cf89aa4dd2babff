"""The tables that a lesson asks about, for a quiz or for a worksheet."""

from collections.abc import Iterator
from random import Random

from trainer.course.lesson import Lesson, Part, RandomDeals
from trainer.engine.dealing import Dealer, hands_key
from trainer.engine.showdown import judge
from trainer.engine.tiles import HANDS, Table
from trainer.questions.skills import BANDS, hands_in
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import named_rules, sound_rule


class LessonTables:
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
            yield from filter(None, (self._trap(order) for _ in range(order.spec.deals)))
        else:
            yield from order.spec.tables(self.dealer)

    def another(self, part: Part, skill: str, players: int) -> Table:
        """A fresh table that tests a skill as this part did."""
        if skill in BANDS:
            return self.dealer.lone(hands_in(skill))
        trap = self._trap(part.deal, skill) if part.deal and part.deal.trap else None
        return trap or self.dealer.deal_at_most(players, skill)

    def _trap(self, order: RandomDeals, outcome: str | None = None) -> Table | None:
        """A table that catches a mistake: if there is one, fresh and decided by a step taught."""
        assert order.trap
        rules, table = self.lesson.rules, None
        wrong, players = named_rules(rules)[order.trap], order.spec.players or 2
        for table in traps(self.dealer, wrong, sound_rule(rules), players):
            verdict, hands = judge(table, rules), hands_key(table.hands.values())
            taught = len(verdict.steps) <= self.lesson.steps
            if taught and hands not in self._trapped and outcome in (None, verdict.outcome):
                self._trapped.add(hands)
                return table
        return None if outcome else table
