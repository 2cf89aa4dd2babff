"""The tables that a lesson asks about, for a quiz or for a worksheet."""

from collections.abc import Iterator
from random import Random

from trainer.course.lesson import Lesson, Part, RandomDeals
from trainer.game.attempts import Attempt
from trainer.game.dealing import Dealer, hands_key
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.showdown import judge
from trainer.game.tiles import HANDS, Hand, Table
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.named import STEPS_IN_TIP
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.mistakes.wrong_rules import WrongRule, named_rules

_MOST_PLAYERS_IN_A_RETRY = 4
_PLAYERS_IN_A_TRAP = 2  # Unless the lesson says how many.


class LessonTables:
    """The source of one lesson's tables, which repeats none."""

    def __init__(self, lesson: Lesson, rng: Random) -> None:
        self.lesson = lesson
        self.dealer = Dealer(rng, lesson.rules)
        self._traps_dealt: set[tuple[int, ...]] = set()  # The `hands_key` of each.

    def of(self, part: Part) -> Iterator[Table]:
        """Yield the tables that a part asks about."""
        if part.ask:
            yield part.ask
        if part.deal:
            yield from self._random_tables(part.deal)

    def _random_tables(self, request: RandomDeals) -> Iterator[Table]:
        spec = request.spec
        if spec.players == 1:
            hands = [hand for hand in HANDS if hand.total in request.totals]
            for _ in range(spec.deals):
                yield self.dealer.lone(hands)
        elif request.trap:
            for _ in range(spec.deals):
                table = self._trap(request.trap, spec.players or _PLAYERS_IN_A_TRAP)
                if table:
                    yield table
        else:
            yield from spec.tables(self.dealer)

    def like(self, miss: Attempt, part: Part, nth: int = 0) -> Table:
        """Return a fresh table that tests the same thing as a wrong answer did.

        That is the same total, or else the same outcome and, if one fits, the same mistake. `nth`
        counts the retries from 0. Every other one has another seat, so that they do not all look
        alike.
        """
        question = miss.question
        if isinstance(question, ValueQuestion):
            return self._hand_with_same_total(question.hand)
        outcome = question.verdict.outcome
        extra_seats = nth % 2
        players = min(question.table.players + extra_seats, _MOST_PLAYERS_IN_A_RETRY)
        for mistake in self._suspected_mistakes(miss, part):
            table = self._trap(mistake, players, outcome)
            if table:
                return table
        return self.dealer.deal_at_most(players, outcome)

    def _hand_with_same_total(self, missed: Hand) -> Table:
        """Return a lone hand with the total of a missed one, and a different hand if possible."""
        same_total = [hand for hand in HANDS if hand.total == missed.total]
        others = [hand for hand in same_total if hand != missed]
        return self.dealer.lone(others or same_total)

    def likely_mistake(self, miss: Attempt, part: Part) -> Edit | None:
        """Return the first suspect that gives a wrong pick, if its tip can be understood by now."""
        rules = self.lesson.rules
        taught = set(rules.steps[: self.lesson.steps])
        for name in self._suspected_mistakes(miss, part):
            wrong_rule = named_rules(rules)[name]
            # A part's own trap is suspected even of a pick that it does not give.
            if _gives(wrong_rule, miss) and STEPS_IN_TIP[name] <= taught:
                return wrong_rule.edits[0]
        return None

    def _suspected_mistakes(self, miss: Attempt, part: Part) -> list[str]:
        """Return the mistake that a part sets traps for, then each that gives the wrong answer.

        The common mistakes are listed from broad to narrow, and the narrowest says most.
        """
        mistakes = []
        if part.deal and part.deal.trap:
            mistakes.append(part.deal.trap)
        for name, wrong_rule in reversed(named_rules(self.lesson.rules).items()):
            if _gives(wrong_rule, miss):
                mistakes.append(name)
        return mistakes

    def _trap(self, mistake: str, players: int, outcome: str | None = None) -> Table | None:
        """Return a new table that a mistake misjudges, and that needs only the steps taught.

        If there is none, the last table tried will do, unless a certain outcome was asked for.
        """
        rules = self.lesson.rules
        last_tried = None
        for table in traps(self.dealer, named_rules(rules)[mistake], players):
            verdict = judge(table, rules)
            key = hands_key(table.hands.values())
            is_taught = len(verdict.steps) <= self.lesson.steps
            is_new = key not in self._traps_dealt
            has_outcome = outcome is None or outcome == verdict.outcome
            if is_taught and is_new and has_outcome:
                self._traps_dealt.add(key)
                return table
            last_tried = table
        return None if outcome else last_tried


def _gives(wrong_rule: WrongRule, miss: Attempt) -> bool:
    """Whether a wrong answer is a pick that a wrong rule would make."""
    is_pick = isinstance(miss.question, WinnerQuestion)
    return is_pick and miss.answer in wrong_rule.picks(miss.question.table)
