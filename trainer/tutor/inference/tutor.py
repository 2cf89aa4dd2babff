"""The tutor's view of one learner: what they may have wrong, and what to ask them next."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from trainer.game.causes import is_miscount
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Hand, Table
from trainer.tutor.inference import values
from trainer.tutor.inference.catalogue import catalogue_for
from trainer.tutor.inference.parameters import (
    CAUGHT_IF_MISTAKEN,
    CAUGHT_OTHERWISE,
    LOST,
    LUCK,
    ODDS_TO_CLEAR,
    ODDS_TO_NAME,
    PRACTICE_DOUBT,
    SUSPECT,
    Scope,
)
from trainer.tutor.inference.posterior import (
    STEADY,
    TRUE_RULE,
    WAVERING,
    WAVERING_SHARE,
    Floats,
    Posterior,
)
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


class _TestAnswer(NamedTuple):
    """An answer that was given, beside the right one and those that some mistake would give."""

    given: int
    right: int
    mistaken: Collection[int]

    def chance(self, share: float) -> float:
        """Return the chance of this answer from someone who makes the mistake on a share of deals.

        >>> _TestAnswer(given=2, right=1, mistaken=[2, 3]).chance(share=0.5)
        0.25
        """
        chance = 0.0
        if self.given in self.mistaken:
            chance += share / len(self.mistaken)
        if self.given == self.right:
            chance += 1 - share
        return chance


class Tutor:
    """Two posteriors, one over ways to pick a winner and one over ways to find a value.

    A mistake is first a suspect. It is then put on trial with traps, and named if it predicts the
    answers to them. This learner takes a value of 0 for 10, and falls into every trap:

    >>> from trainer import PRESETS
    >>> from trainer.tutor.inference.parameters import PRACTICE_SCOPE
    >>> from trainer.tutor.mistakes.wrong_rules import named_rules
    >>> rules = PRESETS["standard"]
    >>> tutor = Tutor(rules, [], [], Random(0), lambda _: True, teaching=True, scope=PRACTICE_SCOPE)
    >>> learner = named_rules(rules)["zero-counts-as-ten"]
    >>> (mistake,) = learner.edits
    >>> for _ in range(4):
    ...     table = tutor.trap(mistake)
    ...     (pick,) = learner.picks(table)
    ...     tutor.observe(Observation(table, rules, values={}, pick=pick))
    ...     print(tutor.trial(mistake))
    None
    None
    None
    True
    """

    def __init__(
        self,
        rules: Ruleset,
        past_mistakes: Sequence[Mistake],
        open_mistakes: Sequence[Mistake],
        rng: Random,
        is_fresh: Callable[[Table], bool],
        *,
        teaching: bool,
        scope: Scope,
    ) -> None:
        """Start from past mistakes, as `reconsider` does. If `teaching`, the learner may learn."""
        self.rules = rules
        self.teaching = teaching
        self._scope = scope
        self.observations: list[Observation] = []
        self._rng = rng
        self._search = TableSearch(rng, is_fresh)
        self._drawn_traps: list[tuple[Mistake, Table]] = []
        self.reconsider(past_mistakes, open_mistakes)

    def reconsider(
        self, past_mistakes: Sequence[Mistake], open_mistakes: Sequence[Mistake]
    ) -> None:
        """Set the priors afresh, and weigh the latest observations again.

        The past mistakes are all that were ever found, and the open ones are not yet mended.
        """
        past_edits = [mistake for mistake in past_mistakes if isinstance(mistake, Edit)]
        open_edits = [mistake for mistake in open_mistakes if isinstance(mistake, Edit)]
        self._catalogue = catalogue_for(self.rules, self._scope, past_edits, open_edits)
        self._hypotheses, prior = self._catalogue.hypotheses()
        self.picks = Posterior(prior)
        self.values = Posterior(values.value_prior([mistake.id for mistake in past_mistakes]))

        latest = self.observations[-_WEIGHED_AGAIN:]
        self.observations = []
        self._just_missed = False
        self._just_miscounted = False
        self.observe_all(latest)

    def observe_all(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            self.observe(observation)

    def observe(self, observation: Observation) -> None:
        """Learn from the answers that were given at one table."""
        self.observations.append(observation)
        self._weigh_values(observation)
        self._weigh_pick(observation)

    def _weigh_values(self, observation: Observation) -> None:
        for hand, value in observation.hand_values:
            if self.teaching:
                self.values.advance(corrected=self._just_miscounted)
            answer = min(value, values.OUT_OF_RANGE)
            self.values.update(values.value_forecast(hand), answer)
            self._just_miscounted = value != hand.value

    def _weigh_pick(self, observation: Observation) -> None:
        # At a table that is not fresh, the learner may only be recalling the answer.
        is_evidence = observation.rules == self.rules and observation.fresh
        if observation.pick is None or not is_evidence:
            return
        if self.teaching:
            self.picks.advance(corrected=self._just_missed)
        forecast = self._hypotheses.forecast(observation.table, observation.values)
        self.picks.update(forecast, observation.pick)
        self._just_missed = observation.missed
        self._hypotheses.remember(observation)

    @property
    def _listed_chances(self) -> Floats:
        """The probability that each rule is followed at least sometimes, as [listed rule]."""
        return self.picks.nameable[: self._hypotheses.listed]

    @property
    def knows_rules(self) -> float:
        """The probability that the learner has no wrong rule of any kind."""
        return float(self.picks.by_rule[TRUE_RULE])

    @property
    def knows_values(self) -> float:
        """The probability that the learner has no wrong way to find a value."""
        return float(self.values.by_rule[TRUE_RULE])

    @property
    def rule_doubt(self) -> float:
        """The probability that the learner follows one of the listed wrong rules."""
        return float(self._listed_chances[TRUE_RULE + 1 :].sum())

    @property
    def value_doubt(self) -> float:
        """The probability that the learner makes one of the listed value mistakes, or guesses."""
        return float(self.values.nameable[TRUE_RULE + 1 :].sum())

    @property
    def doubts_rules(self) -> bool:
        """Whether practice has more to find out about how the learner picks a winner."""
        return self.rule_doubt > PRACTICE_DOUBT or self.knows_rules < 1 / 2

    @property
    def doubts_values(self) -> bool:
        """Whether practice has more to find out about how the learner finds a value."""
        return self.value_doubt > PRACTICE_DOUBT

    @property
    def everyday_outcomes(self) -> list[str]:
        """The outcomes that are not rare at real tables."""
        frequency = self._hypotheses.duels.frequency
        return [outcome for outcome in self.rules.outcomes if frequency(outcome) >= _RARE]

    @property
    def miscounts_badly(self) -> float:
        """The probability of the highest miscount rate."""
        return float(self.picks.by_rate[-1])

    @property
    def guesses(self) -> float:
        """The probability that the learner is guessing at the winners or at the values."""
        at_picks = self.picks.by_rule[self._hypotheses.guessing]
        at_values = self.values.by_rule[values.GUESSING]
        return float(1 - (1 - at_picks) * (1 - at_values))

    @property
    def is_lost(self) -> bool:
        """Whether the learner is so surely guessing that a lesson would serve them better."""
        return self.guesses >= LOST

    def suspects(self) -> Iterator[Diagnosis]:
        """Yield the mistakes that are likely enough to try. A guesser's answers show none."""
        if self.guesses > 1 / 2:
            return
        likeliest = int(self._listed_chances.argmax())
        for edit in self._catalogue.rules[likeliest].edits:
            yield from _if_suspect(edit, self.picks, self._rules_with(edit))
        for number, mistake in values.MISTAKES.items():
            yield from _if_suspect(mistake, self.values, [number])

    def trial(self, mistake: Mistake) -> bool | None:
        """Return whether a mistake predicted the answers to its traps, or None if it is too soon.

        The deals that raised a suspicion were chosen to do so, and some other rule may fit them
        too. So only traps count here, which are drawn at random from all of the mistake's errors.
        """
        traps = self._traps_drawn_for(mistake)
        answered = [each for each in self.observations if each.table in traps]
        odds = 1.0
        for answer in self._test_answers(mistake, answered):
            if_mistaken = answer.chance(CAUGHT_IF_MISTAKEN)
            otherwise = answer.chance(CAUGHT_OTHERWISE)
            # An answer that is neither right nor the mistake's has no chance either way.
            if otherwise > 0:
                odds *= if_mistaken / otherwise
        if odds >= ODDS_TO_NAME:
            return True
        if odds <= ODDS_TO_CLEAR:
            return False
        return None

    def _traps_drawn_for(self, mistake: Mistake) -> set[Table]:
        """Return the traps that were drawn for a mistake, or for any that is alike."""
        # Comparing two mistakes is slow, so each is compared once, however many traps it has had.
        tried = {other.id: other for other, _ in self._drawn_traps}
        alike_ids = {other.id for other in tried.values() if self.are_alike(other, mistake)}
        return {table for other, table in self._drawn_traps if other.id in alike_ids}

    def _number(self, edit: Edit) -> int:
        """Return the place on the rule axis of the rule that has only this edit."""
        return self._catalogue.add(WrongRule(self.rules, (edit,)), prior=0)

    def _rules_with(self, edit: Edit) -> list[int]:
        """Return the rules that include an edit, and the likely ones that are alike to it."""
        including = set()
        for number, rule in enumerate(self._catalogue.rules):
            if any(each.id == edit.id for each in rule.edits):
                including.add(number)

        chances = self._listed_chances
        likeliest = np.argsort(-chances)[:_CONTENDERS]
        contenders = [int(number) for number in likeliest if chances[number] >= _NEGLIGIBLE]
        alike = self._hypotheses.alike(self._number(edit), contenders)
        return sorted(including.union(alike))

    def are_alike(self, one: Mistake, other: Mistake) -> bool:
        """Whether two mistakes are the same, or are edits that misjudge nearly the same tables."""
        if one.id == other.id:
            return True
        if isinstance(one, Edit) and isinstance(other, Edit):
            return bool(self._hypotheses.alike(self._number(one), [self._number(other)]))
        return False

    def is_explained_away(self, mistake: Mistake) -> bool:
        """Whether a mistake is now less likely than not, as another explains its evidence."""
        if isinstance(mistake, Edit):
            chance = self.picks.nameable[self._rules_with(mistake)].sum()
        else:
            numbers = {each.id: number for number, each in values.MISTAKES.items()}
            chance = self.values.nameable[numbers[mistake.id]]
        return bool(chance < 1 / 2)

    def is_mended(self, mistake: Mistake) -> bool:
        """Whether the latest answers, where it would have shown, are too good for a waverer."""
        luck = 1.0  # The chance that a waverer gives all the right answers met so far.
        for answer in self._test_answers(mistake, reversed(self.observations)):
            if answer.given == answer.right:
                luck *= answer.chance(WAVERING_SHARE)
            elif answer.given in answer.mistaken:
                return False
            if luck <= LUCK:
                return True
        return False

    def _test_answers(
        self, mistake: Mistake, observations: Iterable[Observation]
    ) -> Iterator[_TestAnswer]:
        """Yield the answers that bear on a mistake: the values for one kind, and else the picks."""
        if isinstance(mistake, ValueMistake):
            for each in observations:
                # The latest comes first, as `is_mended` reads backwards. A trial takes any order.
                for hand, value in reversed(each.hand_values):
                    yield _TestAnswer(value, hand.value, mistake.answers(hand))
            return
        rule = WrongRule(self.rules, (mistake,))
        for each in observations:
            if each.rules != self.rules or each.pick is None:
                continue
            if is_miscount(each.cause):
                continue  # A miscount says nothing about the rule.
            yield _TestAnswer(each.pick, each.winner, rule.picks(each.table))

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
        if table is not None:
            self._drawn_traps.append((mistake, table))
        return table

    def most_informative_hand(self, hands: Sequence[Hand]) -> Hand:
        """Return the hand whose value would tell most."""
        information = self.values.information([values.value_forecast(hand) for hand in hands])
        return hands[int(information.argmax())]


def _if_suspect(mistake: Mistake, posterior: Posterior, rules: list[int]) -> Iterator[Diagnosis]:
    """Yield a diagnosis of a mistake if the rules that make it are likely enough together."""
    chances = posterior.chances[rules]  # [rule, steadiness, rate]
    by_steadiness = chances.sum(axis=(0, 2))
    always = by_steadiness[STEADY]
    sometimes = by_steadiness[WAVERING]
    if always + sometimes >= SUSPECT:
        yield Diagnosis(mistake, sometimes=bool(sometimes > always))
