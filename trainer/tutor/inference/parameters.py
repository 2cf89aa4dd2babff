"""The numbers of the model. They were chosen on simulated learners, not measured on people."""

from typing import NamedTuple

# How a learner behaves.

ACCIDENT = 0.02
"""The chance that any answer is some other answer, given by accident."""

MISCOUNT_RATES = {0.025: 0.7, 0.1: 0.27, 0.3: 0.03}
"""The shares of hands that a learner may miscount, each with its prior."""

RECOUNT = 0.3
"""The chance that a miscounted hand is counted again, and rightly, when its value is asked."""

STEADINESS = {1.0: 0.5, 0.65: 0.3, 0.4: 0.2}
"""The shares of deals on which a wrong rule may be followed, each with its prior.

The second is called "sometimes". The third is never named, as it stands for some other rule, which
we do not have, that errs on some of the same tables, and always on those.
"""

UNLISTED_ERRORS = 0.25
"""The share of tables that a rule which we do not have misjudges, at the step where it errs."""

LEARNS = 0.02
"""The chance that a learner drops a wrong rule when a miss is explained."""

DRIFT = 0.001
"""The chance, at each deal, that a learner changes so much that earlier answers do not apply."""

# What is likely before any answer.

PRIOR = {
    "none": 0.5,
    "named": 0.17,
    "generated": 0.27,
    "pair": 0.02,
    "unlisted": 0.03,
    "guess": 0.01,
}
"""The prior of each kind of wrong rule, and of none."""

FAMILIAR = 0.03
"""The prior that is added for each mistake that this learner has had before."""

HOUSE_PRIOR = {"preset": 0.6, "other order": 0.3, "unwritable": 0.1}
"""The prior of each kind of rules that a real table may play by."""


class Scope(NamedTuple):
    """Which wrong rules are worth the learner's effort to rule out.

    A generated rule that misjudges a smaller share of real tables than `matters` has its prior cut
    to match. A common mistake keeps its prior. Without `house_rule`, a mistake about nothing but
    the step that we have added to the standard rules is not looked for at all.
    """

    matters: float
    house_rule: bool = True


PRACTICE_SCOPE = Scope(matters=0.002)
"""Practice looks for everything."""

EXAM_SCOPE = Scope(matters=0.01, house_rule=False)
"""The exam is spent on what the written rules say, or what costs real tables."""

# When the tutor acts.

DEAL_COST = 1
"""The effort of a deal, in hands, beyond the hands that are on its table."""

ALIKE = 0.8
"""Two rules are the same mistake if each makes this share of the other's errors."""

SUSPECT = 0.7
"""The probability at which a mistake is put on trial, with traps drawn from all of its errors."""

CAUGHT_IF_MISTAKEN = 0.7
"""The share of those traps that catch someone who makes the mistake."""

CAUGHT_OTHERWISE = 0.2
"""The share of those traps that catch someone who does not."""

ODDS_TO_NAME = 90
"""The odds between those two at which a mistake is named. Four picks in a row that fit suffice."""

ODDS_TO_CLEAR = 1 / 50
"""The odds between those two at which a trial ends with the mistake ruled out."""

CERTAIN = 0.95
"""The probability at which a table's rules are taken as found."""

LOST = 0.9
"""The probability of guessing at which a learner is sent to a lesson."""

LUCK = 0.005
"""A mistake is mended by a run of right answers that a waverer has this chance of giving."""

PRACTICE_DOUBT = 0.1
"""The probability of a listed mistake, under which practice has no more to find."""

EXAM_DOUBT = 0.023
"""The probability of a listed mistake, under which the exam has no more to find."""

EXAM_PASS = 0.8
"""The probability of there being no fault that a pass needs."""

EXAM_FAIL = 0.995
"""The probability of there being a fault that a fail needs."""
