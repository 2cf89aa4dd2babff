"""The tutor's view of one learner: what they may have wrong, and what to ask them next."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Hand, Table
from trainer.tutor.inference import values
from trainer.tutor.inference.catalogue import catalogue_for
from trainer.tutor.inference.parameters import (
    CLEARED,
    LOST,
    LUCK,
    NAMED,
    ON_TRIAL,
    PRACTICE_DOUBT,
    STEADINESS,
    SUSPECT,
    Scope,
)
from trainer.tutor.inference.posterior import STEADY, WAVERING, Posterior
from trainer.tutor.inference.search import SMALL, TableSearch
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.value_mistakes import ValueMistake
from trainer.tutor.mistakes.wrong_rules import Mistake, WrongRule
from trainer.tutor.observations import Observation

_CONTENDERS = 12  # Only so many of the likeliest rules are compared for likeness.
_RARE = 0.01  # A step that decides fewer of real tables is dealt only when it is in doubt.
_WEIGHED_AGAIN = 80  # Of the latest deals, when the priors change.
_NEGLIGIBLE = 0.004  # A rule with less probability than this is no contender.


class Diagnosis(NamedTuple):
    """A mistake that the answers point to, and whether it is made on only some deals."""

    mistake: Mistake
    sometimes: bool


class Tutor:
    """Two posteriors, one over ways to pick a winner and one over ways to find a value."""

    def __init__(
        self,
        rules: Ruleset,
        familiar: Sequence[Mistake],
        held: Sequence[Mistake],
        rng: Random,
        is_fresh: Callable[[Table], bool],
        *,
        teaching: bool,
        scope: Scope,
    ) -> None:
        """Start from the mistakes that were found before. If `teaching`, the learner may learn."""
        self.rules = rules
        self.teaching = teaching
        self._scope = scope
        self.observations: list[Observation] = []
        self._rng, self._search = rng, TableSearch(rng, is_fresh)
        self._trials: list[tuple[Mistake, Table]] = []  # Each trap that was drawn.
        self.reconsider(familiar, held)

    def reconsider(self, familiar: Sequence[Mistake], held: Sequence[Mistake]) -> None:
        """Set the priors from the mistakes ever found and those still held, and weigh all again."""
        had, has = ([m for m in each if isinstance(m, Edit)] for each in (familiar, held))
        self._catalogue = catalogue_for(self.rules, self._scope, had, has)
        self._hypotheses, prior = self._catalogue.hypotheses()
        self.picks = Posterior(prior)
        self.values = Posterior(values.value_prior([mistake.id for mistake in familiar]))
        observations, self.observations = self.observations[-_WEIGHED_AGAIN:], []
        self._just_missed = self._just_miscounted = False
        self.observe_all(observations)

    def observe_all(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            self.observe(observation)

    def observe(self, observation: Observation) -> None:
        self.observations.append(observation)
        table, pick = observation.table, observation.pick
        for hand, value in observation.hand_values:
            if self.teaching:
                self.values.advance(corrected=self._just_miscounted)
            self.values.update(values.value_forecast(hand), min(value, values.OUT_OF_RANGE))
            self._just_miscounted = value != hand.value
        if pick is None or observation.rules != self.rules or not observation.fresh:
            return
        if self.teaching:
            self.picks.advance(corrected=self._just_missed)
        self.picks.update(self._hypotheses.forecast(table, observation.values), pick)
        self._just_missed = observation.missed
        self._hypotheses.remember(observation)

    @property
    def knows_rules(self) -> float:
        """The probability that the learner has no wrong rule of any kind."""
        return float(self.picks.by_rule[0])

    @property
    def knows_values(self) -> float:
        """The probability that the learner has no wrong way to find a value."""
        return float(self.values.by_rule[0])

    @property
    def rule_doubt(self) -> float:
        """The probability that the learner follows one of the listed wrong rules."""
        return float(self.picks.nameable[1 : self._hypotheses.listed].sum())

    @property
    def value_doubt(self) -> float:
        """The probability that the learner makes one of the listed value mistakes."""
        return float(self.values.nameable[1:].sum())

    @property
    def doubts_rules(self) -> bool:
        """Whether practice has more to find out about how the learner picks a winner."""
        return self.rule_doubt > PRACTICE_DOUBT or self.knows_rules < 1 / 2

    @property
    def doubts_values(self) -> bool:
        return self.value_doubt > PRACTICE_DOUBT

    @property
    def everyday_outcomes(self) -> list[str]:
        frequency = self._hypotheses.duels.frequency
        return [outcome for outcome in self.rules.outcomes if frequency(outcome) >= _RARE]

    @property
    def miscounts_badly(self) -> float:
        """The probability of the highest miscount rate."""
        return float(self.picks.by_rate[-1])

    @property
    def guesses(self) -> float:
        """The probability that the learner is guessing at the winners or at the values."""
        at_picks, at_values = self.picks.by_rule[self._hypotheses.guessing], self.values.by_rule[-1]
        return float(1 - (1 - at_picks) * (1 - at_values))

    @property
    def is_lost(self) -> bool:
        return self.guesses >= LOST

    def suspects(self) -> Iterator[Diagnosis]:
        """Yield the mistakes that are likely enough to try. A guesser's answers show none."""
        if self.guesses > 1 / 2:
            return
        leader = int(self.picks.nameable[: self._hypotheses.listed].argmax())
        for edit in self._catalogue.rules[leader].edits:
            yield from _if_suspect(edit, self.picks, self._rules_with(edit))
        for number, mistake in values.MISTAKES.items():
            yield from _if_suspect(mistake, self.values, [number])

    def trial(self, mistake: Mistake) -> bool | None:
        """Return whether a mistake foretold the answers to its traps, or None if that is open.

        The answers that raised a suspicion were chosen to, and some other rule may fit them too.
        So only traps count here, which are drawn at random from all of the mistake's errors.
        """
        drawn_for = {each.id: each for each, _ in self._trials}
        alike = {name for name, each in drawn_for.items() if self.are_alike(each, mistake)}
        traps, odds = {table for each, table in self._trials if each.id in alike}, 1.0
        answered = (each for each in self.observations if each.table in traps)
        for answer, right, mistaken in self._chances_to_show(mistake, answered):
            made, not_made = (_chance(answer, right, mistaken, share) for share in ON_TRIAL)
            odds *= made / not_made if not_made else 1
        return True if odds >= NAMED else False if odds <= CLEARED else None

    def _number(self, edit: Edit) -> int:
        return self._catalogue.add(WrongRule(self.rules, (edit,)), prior=0)

    def _rules_with(self, edit: Edit) -> list[int]:
        """Return the likely rules that include an edit, or that are as good as the same."""
        chances = self.picks.nameable[: self._hypotheses.listed]
        likeliest = np.argsort(-chances)[:_CONTENDERS]
        plausible = [int(n) for n in likeliest if chances[n] >= _NEGLIGIBLE]
        rules = enumerate(self._catalogue.rules)
        including = {n for n, rule in rules if any(each.id == edit.id for each in rule.edits)}
        return sorted({*including, *self._hypotheses.alike(self._number(edit), plausible)})

    def are_alike(self, one: Mistake, other: Mistake) -> bool:
        if one.id != other.id and isinstance(one, Edit) and isinstance(other, Edit):
            return bool(self._hypotheses.alike(self._number(one), [self._number(other)]))
        return one.id == other.id

    def is_explained_away(self, mistake: Mistake) -> bool:
        """Whether a mistake is now less likely than not, as another explains its evidence."""
        if isinstance(mistake, Edit):
            chance = self.picks.nameable[self._rules_with(mistake)].sum()
        else:
            chance = self.values.nameable[list(values.MISTAKES.values()).index(mistake) + 1]
        return bool(chance < 1 / 2)

    def evidence(self, edit: Edit) -> list[Observation]:
        """Return the wrong picks that an edit explains, and no miscount does."""
        rule = WrongRule(self.rules, (edit,))
        misses = (o for o in self.observations if o.rules == self.rules and o.missed)
        return [o for o in misses if o.pick in rule.picks(o.table) and not o.miscounted]

    def is_mended(self, mistake: Mistake) -> bool:
        """Whether the latest answers, where it would have shown, are too good for a waverer."""
        steadiness, luck = list(STEADINESS)[WAVERING], 1.0
        for answer, right, mistaken in self._chances_to_show(mistake, reversed(self.observations)):
            if answer == right:
                luck *= _chance(answer, right, mistaken, steadiness)
            elif answer in mistaken:
                return False
            if luck <= LUCK:
                return True
        return False

    def _chances_to_show(
        self, mistake: Mistake, observations: Iterable[Observation]
    ) -> Iterator[tuple[int, int, Collection[int]]]:
        """Yield each answer with the right one, and with those that a mistake would give."""
        rule = WrongRule(self.rules, (mistake,) if isinstance(mistake, Edit) else ())
        for each in observations:
            if isinstance(mistake, ValueMistake):
                for hand, value in reversed(each.hand_values):
                    yield value, hand.value, mistake.answers(hand)
            elif each.rules == self.rules and each.pick is not None:
                if each.missed and each.miscounted:
                    continue  # A miscount says nothing about the rule.
                yield each.pick, each.winner, rule.picks(each.table)

    def next_table(self, sizes: Collection[int] = SMALL, outcomes: Sequence[str] = ()) -> Table:
        """Return the most informative table of one of these sizes, and of any outcomes given."""
        return self._search.most_informative(
            self._hypotheses, self.picks, sizes=sizes, outcomes=outcomes
        )

    def trap(self, mistake: Mistake) -> Table | None:
        """Return a table on which a mistake would show, if one can be found."""
        if isinstance(mistake, Edit):
            table = self._search.trap(self._hypotheses, self._number(mistake))
        else:
            table = Table((self._rng.choice(mistake.traps),))
        self._trials += [(mistake, table)] if table else []
        return table

    def most_informative_hand(self, hands: Sequence[Hand]) -> Hand:
        """Return the hand whose value would tell most."""
        information = self.values.information([values.value_forecast(hand) for hand in hands])
        return hands[int(information.argmax())]


def _chance(answer: int, right: int, mistaken: Collection[int], share: float) -> float:
    """Return the chance of an answer from someone who makes a mistake on a share of deals."""
    return share * (answer in mistaken) / len(mistaken) + (1 - share) * (answer == right)


def _if_suspect(mistake: Mistake, posterior: Posterior, rules: list[int]) -> Iterator[Diagnosis]:
    by_steadiness = posterior.chances[rules].sum(axis=(0, 2))
    if by_steadiness[STEADY] + by_steadiness[WAVERING] >= SUSPECT:
        yield Diagnosis(mistake, sometimes=bool(by_steadiness[WAVERING] > by_steadiness[STEADY]))
