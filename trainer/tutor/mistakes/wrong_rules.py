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

Mistake = Edit | ValueMistake


@dataclass(frozen=True, eq=False)
class WrongRule:
    """The true rules as a learner has edited them. With no edits, it is the true rules."""

    truth: Ruleset
    edits: tuple[Edit, ...] = ()

    def before(self, step: Step) -> list[Step]:
        """Return the extra steps that the learner takes before a true one."""
        return [wrong for edit in self.edits for wrong in edit.before.get(step, ())]

    def instead(self, step: Step) -> Sequence[Step]:
        """Return the steps that the learner takes in the place of a true one."""
        return next((edit.instead[step] for edit in self.edits if step in edit.instead), [step])

    @cached_property
    def steps(self) -> list[Step]:
        rows = ((*self.before(step), *self.instead(step)) for step in self.truth.steps)
        return list(dict.fromkeys(chain.from_iterable(rows)))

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
        return _ranked(tuple(self.steps))

    @property
    def is_coherent(self) -> bool:
        """Whether any step is left, and no two edits replace the same one."""
        replaced = [step for edit in self.edits for step in edit.instead]
        return len(set(replaced)) == len(replaced) and bool(self.steps)

    def verdict(self, table: Table) -> Verdict:
        """Return the learner's trace. An invented step has the id of any that it replaces."""
        ids = {wrong: step.id for step in self.truth.steps for wrong in self.instead(step)}
        ids |= {step: step.id for step in self.truth.steps}
        hands, kept, cuts = table.hands, tuple(table.hands), list[Cut]()
        for step, entrants in zip(self.steps, self.entrants, strict=True):
            compared = entrants(hands, kept) if entrants else kept
            kept = best_seats(hands, compared, step.scores)
            cuts.append(Cut(ids.get(step, OWN), kept, tuple(s for s in compared if s not in kept)))
            if len(kept) == 1:
                break
        return Verdict(tuple(cuts))

    def picks(self, table: Table) -> tuple[int, ...]:
        """Return the learner's answer to "Which seat wins?". Several mean a guess among them."""
        hands = table.hands
        kept = tuple(hands)
        for entrants, ranks in self._stretches:
            if len(kept) > 1:
                kept = best_seats(hands, entrants(hands, kept) if entrants else kept, ranks)
        return (NOBODY,) if len(kept) > 1 and self.truth.can_draw else kept

    @cached_property
    def _stretches(self) -> list[tuple[Entrants | None, Sequence[int]]]:
        """The steps, cut wherever other seats come in, with each stretch as one ranking."""
        starts = [0, *(place for place, each in enumerate(self.entrants) if each and place)]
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
    rule = WrongRule(rules)
    for edit in reversed([each for each in mistakes if isinstance(each, Edit)]):
        if (more := WrongRule(rules, (edit, *rule.edits))).is_coherent:
            rule = more
    return rule


def find_edit(rules: Ruleset, edit_id: str) -> Edit | None:
    """Return the edit that a finding names. This judges no hands, so it is quick."""
    edits = chain(named_edits(rules), *(make(rules) for make in KINDS.values()))
    return next((edit for edit in edits if edit.id == edit_id), None)
