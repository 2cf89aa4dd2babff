"""What a learner believes. It is a pure function of their latest fresh, unaided picks."""

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from trainer.engine.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.tutor.accounts import Pick
from trainer.tutor.inquiry import Inquiry, inquire
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import MOST_EDITS, WrongRule, sound_rule
from trainer.tutor.odds import Mask
from trainer.tutor.tuning import CLAIMS


class WeakSpot(NamedTuple):
    """Where misses fall that no rule is known to explain."""

    zone: Mask
    where: Phrase
    misses: list[Pick]
    asked: int  # How many picks were in the zone, from the first of those misses on.


class Diagnosis(NamedTuple):
    belief: WrongRule  # It has no edits unless some have been shown.
    cleared: list[Edit]
    picks: list[Pick]  # The evidence: the picks, less those that bore on a cleared edit.

    def shows(self, edit: Edit, pick: Pick) -> bool:
        """Whether a pick was one that only this edit would lead to."""
        without = self.belief.without(edit).picks(pick.table)
        return pick.answer not in without and pick.answer in self.belief.picks(pick.table)

    def evidence(self, edit: Edit) -> list[Pick]:
        return [pick for pick in self.picks if self.shows(edit, pick)]

    @property
    def inquiry(self) -> Inquiry | None:
        """The search for a further mistake, if there is room for one."""
        if len(self.belief.edits) >= MOST_EDITS:
            return None
        return inquire(self.belief, self.picks)[-1]

    @property
    def weak_spot(self) -> WeakSpot | None:
        misses = sum(pick.answer not in self.belief.picks(pick.table) for pick in self.picks)
        if misses < CLAIMS.zone_misses or not (inquiry := self.inquiry):
            return None
        accounts, odds = inquiry.accounts, inquiry.odds
        if odds.chance(accounts.all_zones | accounts.all_rules) < CLAIMS.zone_certain:
            return None
        for account in islice(odds.ranked(accounts.all_zones), 5):
            inside = (trial for trial in inquiry.trials if trial.zones >> account & 1)
            asked = list(dropwhile(lambda trial: not trial.missed, inside))
            missed = [trial.pick for trial in asked if trial.missed]
            outgrown = not any(trial.missed for trial in asked[-CLAIMS.to_clear :])
            if len(missed) >= CLAIMS.zone_misses and not outgrown:
                return WeakSpot(1 << account, accounts.zone(account).where, missed, len(asked))
        return None


def diagnose(rules: Ruleset, picks: Sequence[Pick]) -> Diagnosis:
    sound = sound_rule(rules)
    diagnosis = Diagnosis(sound, [], list(picks))
    while len(diagnosis.belief.edits) < MOST_EDITS:
        base = diagnosis.belief
        misses = sum(pick.answer not in base.picks(pick.table) for pick in diagnosis.picks)
        if misses < CLAIMS.proof_if_named.foretold:
            break  # Too few for any claim, which spares generating the rules.
        stages = inquire(base, diagnosis.picks)
        if outgrown := _outgrown(diagnosis, stages):
            diagnosis = outgrown._replace(belief=sound)
        elif claimed := stages[-1].claimed:
            diagnosis = diagnosis._replace(belief=claimed)
        else:
            break
    held = diagnosis.belief.edits
    cleared = [edit for edit in diagnosis.cleared if not any(edit is each for each in held)]
    return diagnosis._replace(cleared=cleared)


def _outgrown(diagnosis: Diagnosis, stages: list[Inquiry]) -> Diagnosis | None:
    """Find an edit that was claimed and then not acted on, and drop the picks that bore on it."""
    runs: dict[int, float] = {}  # By edit, the right answers in a row where it would have shown.
    for count, (before, pick) in enumerate(zip(stages, diagnosis.picks, strict=False), 1):
        if not (belief := before.claimed):
            runs.clear()
            continue
        for edit in belief.edits:
            expected, without = belief.picks(pick.table), belief.without(edit).picks(pick.table)
            if without == expected:
                continue
            worth = 0.5 if pick.answer in expected else 1  # A guess is often right.
            runs[id(edit)] = runs.get(id(edit), 0) + worth if pick.answer in without else 0
            if runs[id(edit)] >= CLAIMS.to_clear:
                kept = [
                    earlier
                    for earlier in diagnosis.picks[:count]
                    if belief.picks(earlier.table) == belief.without(edit).picks(earlier.table)
                ]
                return Diagnosis(belief, [*diagnosis.cleared, edit], kept + diagnosis.picks[count:])
    return None
