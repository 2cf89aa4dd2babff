"""Wrong rules: the rules in use, with one edit or two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise

from trainer.game.questions import NOBODY
from trainer.game.rulesets import Ruleset, rank_hands
from trainer.game.showdown import Cut, Verdict, best_seats
from trainer.game.steps import Step
from trainer.game.tiles import Table
from trainer.tutor.mistakes.edits import KINDS, OWN, Edit, Entrants, InventedStep
from trainer.tutor.mistakes.named import named_edits
from trainer.tutor.mistakes.value_mistakes import ValueMistake
from trainer.tutor.observations import Observation

Mistake = Edit | ValueMistake


@dataclass(frozen=True, eq=False)
class WrongRule:
    """The true rules as a learner has edited them. With no edits, it is the true rules.

    Both hands here are worth 2. Seat 1 has a double, and seat 2 has the heaviest tile.

    >>> from trainer import PRESETS, parse_table
    >>> table = parse_table("2|4 3|3; 0|1 5|6")
    >>> WrongRule(PRESETS["standard"]).picks(table)
    (1,)
    >>> wrong = named_rules(PRESETS["standard"])["doubles-ignored"]
    >>> [step.id for step in wrong.steps]
    ['value', 'heaviest-tile', 'higher-end']
    >>> wrong.picks(table)
    (2,)
    """

    truth: Ruleset
    edits: tuple[Edit, ...] = ()

    def before(self, step: Step) -> list[Step]:
        """Return the extra steps that the learner takes before a true one."""
        return [wrong for edit in self.edits for wrong in edit.before.get(step, ())]

    def instead(self, step: Step) -> Sequence[Step]:
        """Return the steps that the learner takes in the place of a true one."""
        for edit in self.edits:
            if step in edit.instead:
                return edit.instead[step]
        return [step]

    @cached_property
    def steps(self) -> list[Step]:
        """The steps that the learner takes, in order, and each only the first time."""
        steps: list[Step] = []
        for true_step in self.truth.steps:
            steps += self.before(true_step)
            steps += self.instead(true_step)
        return list(dict.fromkeys(steps))

    @cached_property
    def entrants(self) -> list[Entrants | None]:
        """For each step, how it chooses the seats to compare, if it does so wrongly."""
        return [step.entrants if isinstance(step, InventedStep) else None for step in self.steps]

    @property
    def depends_on_seats(self) -> bool:
        """Whether it is more than a ranking of the hands."""
        return any(self.entrants)

    @cached_property
    def ranks(self) -> Sequence[int]:
        """By `Hand.index`, a number that is higher for the hand that the learner prefers."""
        return _ranked(tuple(self.steps))

    @property
    def is_coherent(self) -> bool:
        """Whether any step is left, and no two edits replace the same one."""
        replaced = [step for edit in self.edits for step in edit.instead]
        edits_clash = len(set(replaced)) < len(replaced)
        return not edits_clash and len(self.steps) > 0

    def verdict(self, table: Table) -> Verdict:
        """Return the learner's trace. An invented step has the id of any that it replaces."""
        ids = self._step_ids()
        hands = table.hands
        kept = tuple(hands)
        cuts = []
        for step, entrants in zip(self.steps, self.entrants, strict=True):
            compared = entrants(hands, kept) if entrants else kept
            kept = best_seats(hands, compared, step.scores)
            out = tuple(seat for seat in compared if seat not in kept)
            cuts.append(Cut(ids.get(step, OWN), kept, out))
            if len(kept) == 1:
                break
        return Verdict(tuple(cuts))

    def _step_ids(self) -> dict[Step, str]:
        """Return the id that a trace gives to each true step, and to each that replaces one."""
        ids = {}
        for true_step in self.truth.steps:
            for replacement in self.instead(true_step):
                ids[replacement] = true_step.id
        # A true step that was only moved into another's place keeps its own id.
        for true_step in self.truth.steps:
            ids[true_step] = true_step.id
        return ids

    def picks(self, table: Table) -> tuple[int, ...]:
        """Return the learner's answer to "Which seat wins?". Several mean a guess among them."""
        hands = table.hands
        kept = tuple(hands)
        for entrants, ranks in self._stages:
            if len(kept) > 1:
                compared = entrants(hands, kept) if entrants else kept
                kept = best_seats(hands, compared, ranks)
        if len(kept) > 1 and self.truth.can_draw:
            return (NOBODY,)
        return kept

    def evidence(self, observations: Iterable[Observation]) -> list[Observation]:
        """Return the wrong picks that it explains, and no miscount does."""
        misses = [each for each in observations if each.rules == self.truth and each.misses_a_step]
        return [miss for miss in misses if miss.pick in self.picks(miss.table)]

    def last_step(self, table: Table) -> Step:
        """Return the step that the learner goes by at a table, which is the last that they take."""
        return self.steps[len(self.verdict(table).steps) - 1]

    @cached_property
    def _stages(self) -> list[tuple[Entrants | None, Sequence[int]]]:
        """The steps, split before each that chooses its own seats, with each part as one ranking.

        Looking up one ranking is quicker than playing its steps, and most rules have only one.
        """
        starts = [0]
        for place, entrants in enumerate(self.entrants):
            if entrants and place > 0:
                starts.append(place)
        return [
            (self.entrants[start], _ranked(tuple(self.steps[start:end])))
            for start, end in pairwise([*starts, len(self.steps)])
        ]


_ranked = lru_cache(maxsize=64)(rank_hands)


@lru_cache(maxsize=2)
def named_rules(rules: Ruleset) -> dict[str, WrongRule]:
    """Return, by name, the common mistakes that change some verdict under these rules."""
    wrong = {edit.id: WrongRule(rules, (edit,)) for edit in named_edits(rules)}
    return {name: rule for name, rule in wrong.items() if rule.ranks != rules.ranks}


def as_wrong_rule(mistakes: Iterable[Mistake], rules: Ruleset) -> WrongRule:
    """Return the rules as a learner plays them. Of two edits that clash, the later stands."""
    edits = [mistake for mistake in mistakes if isinstance(mistake, Edit)]
    rule = WrongRule(rules)
    for edit in reversed(edits):
        with_edit = WrongRule(rules, (edit, *rule.edits))
        if with_edit.is_coherent:
            rule = with_edit
    return rule


def find_edit(rules: Ruleset, edit_id: str) -> Edit | None:
    """Return the edit that a finding names. This judges no hands, so it is quick."""
    edits = chain(named_edits(rules), *(make(rules) for make in KINDS.values()))
    return next((edit for edit in edits if edit.id == edit_id), None)
