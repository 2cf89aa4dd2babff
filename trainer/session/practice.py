"""The tutor: each deal is picked for what it will mend, refresh, reveal or teach."""

from collections.abc import Iterator
from datetime import date
from math import ceil
from random import Random

from trainer.engine.dealing import Dealer
from trainer.engine.showdown import STEPS
from trainer.engine.tiles import MAX_SEATS, Table
from trainer.progress.learner import Learner
from trainer.progress.store import Store
from trainer.quiz.mistakes import SLIPS, WRONG_RULES
from trainer.quiz.mix import some_sitting_out
from trainer.quiz.questions import (
    CROWD,
    CROWDED,
    VALUE_SKILLS,
    Ask,
    Question,
    hands_testing,
    questions_about,
    value_skill,
)
from trainer.quiz.traps import near_twin, trap
from trainer.session import PRACTICE_DEALS
from trainer.session.plan import Deal, Item, Mend, Mode, Plan

_WORTH_PROBING = 0.015  # The chance of an unfound wrong rule above which the tutor looks for it.
_EXTRA_CANDIDATES = 8  # A probe compares a trap for each rule, and a second for the likeliest.
_FIRST_LOOK = 12  # Deals after which probes leave most turns to the weakest skills.
_VALUES_PER_DEAL = 2


def practice(count: int, store: Store, seed: int, today: date) -> Plan:
    tutor = _Tutor(store, Dealer(Random(seed)), today)
    return Plan(Mode.PRACTICE, tutor.items(count), length=count, seed=seed)


class _Tutor:
    def __init__(self, store: Store, dealer: Dealer, today: date) -> None:
        self.store, self.dealer, self.today = store, dealer, today
        self.recent: list[str] = []  # The main skill of each deal so far.

    @property
    def learner(self) -> Learner:
        return self.store.learner

    def items(self, count: int) -> Iterator[Item]:
        size = 2.0
        growth = 0.5 if count >= PRACTICE_DEALS else 1.0  # Seats per deal without a miss.
        taught: set[str] = set()
        for turn in range(count):
            yield from self._mends(taught)
            table = self._choose(turn, ceil(size))
            deal = Deal(table, questions_about(table, seats=self._unsure_seats(table)), count)
            self.recent.append(deal.questions[-1].skills[0])
            yield deal
            size = min(MAX_SEATS, size if deal.missed else size + growth)
        yield from self._mends(taught)

    def _mends(self, taught: set[str]) -> Iterator[Mend]:
        """A page on each held mistake, once for as long as it stays held."""
        held = self.learner.diagnosis.held
        taught.intersection_update(held)
        for mistake in [name for name in held if name not in taught]:
            taught.add(mistake)
            table = trap(self.dealer, mistake, players=2)
            yield Mend(mistake, table, near_twin(table) if table.contested else None)

    def _choose(self, turn: int, players: int) -> Table:
        diagnosis = self.learner.diagnosis
        sitting_out = some_sitting_out(self.dealer.rng, players)
        due = [skill for skill in self.learner.due(self.today) if skill not in self.recent]
        if due and (turn == 0 or not diagnosis.held):
            return self._exercise(due[0], players, sitting_out)
        if diagnosis.held and turn % 3 != 2:
            mistake = self.dealer.rng.choice(list(diagnosis.held))
            return trap(self.dealer, mistake, players, sitting_out)
        suspects = [name for name in WRONG_RULES if name not in diagnosis.held]
        may_probe = turn < _FIRST_LOOK or turn % 3 == 2
        if may_probe and sum(map(diagnosis.suspicion, suspects)) > _WORTH_PROBING:
            return self._probe(suspects, players, sitting_out)
        passed_over = {*self.recent[-3:], *(set(VALUE_SKILLS) - self._unsure_values())}
        if players < CROWD:
            passed_over.add(CROWDED)
        skill = next(skill for skill in self.learner.weakest() if skill not in passed_over)
        return self._exercise(skill, players, sitting_out)

    def _probe(self, suspects: list[str], players: int, sitting_out: int) -> Table:
        """Of some traps for the likely wrong rules, the one whose answer is hardest to foresee."""
        diagnosis = self.learner.diagnosis
        # Candidates come from a dealer of their own, so that those not used stay fresh.
        scratch = Dealer(self.dealer.rng)
        likeliest = sorted(suspects, key=diagnosis.suspicion, reverse=True)[:_EXTRA_CANDIDATES]
        tables = [trap(scratch, name, players, sitting_out) for name in suspects + likeliest]
        tables.sort(key=lambda table: -diagnosis.information(Question(table, Ask.WINNER)))
        return next((table for table in tables if self.dealer.claim(table)), tables[0])

    def _exercise(self, skill: str, players: int, sitting_out: int) -> Table:
        if skill in VALUE_SKILLS:
            return self.dealer.lone(hands_testing(skill))
        if skill == CROWDED:
            return self.dealer.deal(max(players, CROWD), self.dealer.rng.choice(STEPS))
        return self.dealer.deal(players, skill, sitting_out=sitting_out)

    def _unsure_values(self) -> set[str]:
        learner = self.learner
        unsure = {skill for skill in VALUE_SKILLS if not learner.mastery[skill].mastered}
        return unsure | {SLIPS[name].skill for name in learner.diagnosis.held if name in SLIPS}

    def _unsure_seats(self, table: Table) -> list[int]:
        """The seats whose value is still worth asking."""
        if not table.contested:
            return list(table.hands)
        unsure = self._unsure_values()
        seats = [seat for seat, hand in table.hands.items() if value_skill(hand) in unsure]
        return self.dealer.rng.sample(seats, min(len(seats), _VALUES_PER_DEAL))
