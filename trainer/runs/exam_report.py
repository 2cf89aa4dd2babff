"""What the summary of an exam says of its answers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from trainer.game.attempts import Attempt, of_kind
from trainer.game.causes import is_miscount
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.skills import skill_name
from trainer.game.steps import HIGHER_END
from trainer.game.tiles import VALUES
from trainer.language.translator import Phrase, Translator
from trainer.learner.slips import SEVERAL, Slips
from trainer.runs.items import Deal
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES

_NEAR = 2  # A value that is off by so many pips or fewer was probably miscounted.


class ExamReport:
    """The deals of a finished exam, and the sentences that are true of them."""

    def __init__(self, deals: Sequence[Deal], rules: Ruleset) -> None:
        self._rules = rules
        attempts = [attempt for deal in deals for attempt in deal.attempts]
        self._values = of_kind(attempts, ValueQuestion)
        self._picks = of_kind(attempts, WinnerQuestion)
        self._wrong_values = [attempt for attempt in self._values if not attempt.correct]
        observations = [deal.observation for deal in deals]
        self._faults = [each.without_house_rule.fault for each in observations]
        self._slips = sum(fault is not None for fault in self._faults)
        self._right_deals = sum(not deal.misses for deal in deals)
        at_house_rule = [each for each in observations if each.is_at_house_rule]
        self._house_rule_misses = sum(each.misses_a_step for each in at_house_rule)
        self._steps_missed = [fault for fault in self._faults if fault and not is_miscount(fault)]

    def what_is_known(self) -> Phrase:
        """Say which rules a pass is for."""
        rules = self._rules
        if rules != STANDARD:
            return Phrase("report.exam.knows-other", name=rules.name, steps=rules.summary)
        if self._house_rule_misses:
            return Phrase("report.exam.knows-written")
        return Phrase("report.exam.knows-rules")

    def on_house_rule(self) -> list[Phrase]:
        """Say so if our own step was missed, although that does not count."""
        if not self._house_rule_misses:
            return []
        step = STANDARD.number(HIGHER_END.id)
        return [Phrase("report.exam.house-rule", n=self._house_rule_misses, step=step)]

    @property
    def is_shaky(self) -> bool:
        """Whether there were enough wrong values for a pass to come with help with counting."""
        return len(self._wrong_values) >= SEVERAL

    def on_slips(self, tr: Translator, latest: Slips) -> list[Phrase]:
        """Say how the counting went in a pass. It is sound only if the progress page agrees."""
        if not self._slips:
            return [Phrase("report.exam.no-slips")]
        said = [
            Phrase("report.exam.counts", values=_score(self._values), picks=_score(self._picks))
        ]
        if self.is_shaky:
            said.append(Phrase("report.exam.shaky"))
        elif self._slips >= SEVERAL:
            said.append(self.where_missed(tr))
        elif latest.is_sound:
            said.append(Phrase("report.exam.few-slips"))
        return said

    @property
    def gives_totals(self) -> bool:
        """Whether most of the wrong values were the hands' totals."""
        mistake = VALUE_MISTAKES["gives-the-total"]
        totals = [
            miss
            for miss in self._wrong_values
            if isinstance(miss.question, ValueQuestion)
            and mistake.explains(miss.question.hand, miss.answer)
        ]
        return self._are_most_wrong_values(totals)

    @property
    def has_wrong_values(self) -> bool:
        return bool(self._wrong_values)

    def on_wrong_values(self) -> Phrase:
        """Count the wrong values, after what can truly be said for the picks."""
        are_near = self._are_most_wrong_values(list(filter(_is_near, self._wrong_values)))
        key = "report.exam.near-values" if are_near else "report.exam.values"
        count = Phrase(key, n=len(self._wrong_values), of=len(self._values))
        wrong_picks = sum(not pick.correct for pick in self._picks)
        if wrong_picks >= len(self._picks) / 2:
            return count
        if self._steps_missed:
            return Phrase("report.exam.most-picks-fit", values=count)
        if not wrong_picks:
            return Phrase("report.exam.winners-right", values=count)
        return Phrase("report.exam.picks-fit", values=count)

    def on_other_picks(self, tr: Translator) -> list[Phrase]:
        """Say where the wrong picks went wrong that no wrong value explains, if there were any."""
        steps = self._steps_missed
        if not steps:
            return []
        return [Phrase("report.exam.other-picks", n=len(steps), skills=self._names(tr, steps))]

    def where_missed(self, tr: Translator) -> Phrase:
        """Name the skills that were missed more than once or, if none was, all that were missed."""
        faults = [fault for fault in self._faults if fault]
        skills = faults if len(set(faults)) == len(faults) else self.most_missed
        return Phrase("report.exam.misses-at", skills=self._names(tr, skills))

    def _names(self, tr: Translator, skills: Iterable[str]) -> str:
        return "; ".join(tr(skill_name(skill, self._rules)) for skill in dict.fromkeys(skills))

    def _are_most_wrong_values(self, some: list[Attempt]) -> bool:
        return len(some) > len(self._wrong_values) / 2

    @property
    def most_missed(self) -> list[str]:
        return _most_missed(self._faults)

    def on_fails(self, count: int) -> Phrase:
        """Count the exams that were failed in a row, and the right deals of this one."""
        return Phrase("report.exam.fails", n=count, right=self._right_deals, of=len(self._faults))


def _is_near(miss: Attempt) -> bool:
    """Whether a wrong value is within a pip or two of the right one. One pip turns 9 into 0."""
    if miss.answer not in VALUES:
        return False
    distance = abs(miss.answer - miss.question.answer)
    return min(distance, len(VALUES) - distance) <= _NEAR


def _most_missed(faults: Iterable[str | None]) -> list[str]:
    """Return the skills that were missed more than once, the worst first, or else the first missed.

    A fault is the skill at which a deal went wrong, or None if the deal was right.

    >>> _most_missed(["value", "double", None, "double"])
    ['double']
    >>> _most_missed([None, "value", "double"])
    ['value']
    """
    misses = Counter(fault for fault in faults if fault)
    worst_first = [skill for skill, _ in misses.most_common()]
    missed_repeatedly = [skill for skill in worst_first if misses[skill] > 1]
    return missed_repeatedly or worst_first[:1]


def _score(attempts: list[Attempt]) -> Phrase:
    right = sum(attempt.correct for attempt in attempts)
    return Phrase("report.tally", right=right, of=len(attempts))
