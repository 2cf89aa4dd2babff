"""Every number that was chosen and not derived. All were tuned on simulated learners."""

from datetime import timedelta
from typing import NamedTuple


class Accounts(NamedTuple):
    """Prior shares of the accounts of a learner, and how each behaves."""

    sound: float = 0.40
    careless: float = 0.05
    guessing: float = 0.04
    zones: float = 0.04  # All together.
    named: float = 0.015  # Each.
    generated: float = 0.28  # All together.
    named_pairs: float = 0.02  # All together.
    slip: float = 0.06  # The chance that anyone gives some other answer by accident.
    careless_slip: float = 0.2
    zone_miss: float = 0.5  # The chance of a miss inside a zone.
    early_step_odds: float = 16  # For a rule that stops early, when the step named is its last.
    early_step_odds_if_guessing: float = 4  # A guesser names such a step too, now and then.


class Proof(NamedTuple):
    """The wrong picks that a rule must have forecast."""

    foretold: int  # As a suspect,
    tested: int  # and of those, once it was worth testing.


class Claims(NamedTuple):
    """When a wrong rule is put to the learner."""

    suspect: float = 0.04  # The chance from which a rule's forecasts are counted.
    worth_testing: float = 0.5  # The chance from which deals are plain traps for it.
    certain: float = 0.85
    alike: float = 0.85  # The share of errors that rules have in common, to be weighed as one.
    proof: Proof = Proof(3, 2)
    proof_if_named: Proof = Proof(2, 2)
    forgiven: int = 1  # Picks that a rule may leave unexplained. Each other asks for one more test,
    most_doubts: int = 5  # up to so many.
    guess_doubts: int = 4  # Further tests for a rule that only says that the learner guesses.
    each_of_two: int = 2  # The wrong picks that each edit of a pair must alone account for.
    record: int = 8  # A rule's latest forecasts,
    reliable: float = 0.7  # and the share of them that must have come true.
    to_clear: int = 3  # Right answers in a row where it would have shown.
    zone_certain: float = 0.6  # The chance that something is wrong, for a zone to be told.
    zone_misses: int = 3
    slip_certain: float = 0.9997
    slip_drift: float = 0.001  # Per answer, the chance that earlier values have stopped applying.


class Search(NamedTuple):
    """The candidates that are weighed to choose one table."""

    duels: int = 135
    suspects: int = 8  # The likeliest rules, each of which adds a trap to the duels.
    hands_per_seat: int = 22
    most_tied: int = 5  # More seats than this hardly ever tie at a real table.
    seatings: int = 5
    tests: int = 14  # Plain traps for a rule that leads.
    plainness: float = 0.7  # Nats given up for one that e times fewer accounts would explain.
    guess_power: int = 5  # To which the number of seats that it guesses among is raised.
    breadth: float = 60  # Nats for leaving every zone. Each is worth its share of their prior.
    telling: float = 0.25  # Nats that the best must be worth, while that rule still has rivals.
    least_reach: float = 0.0016  # A rule that misjudges a smaller share of real tables is obscure,
    obscure: float = 1 / 64  # and has this much of its weight.
    worth_probing: float = 0.002  # The least chance of a miss that earns a probe its turn.


class Cover(NamedTuple):
    """The exam's tables."""

    duels: int = 180
    power: float = 0.8  # To which priors are raised, as unlikely rules must be caught too.
    zone_weight: float = 0.5
    obscure: float = 0.02
    caught: float = 1 / 1024  # The weight that is left to an account once a table would catch it,
    guessed: float = 1 / 2  # and once a table would make it guess.
    least_tables: int = 2  # For each outcome.
    rare_duels: int = 500  # An outcome of no more two-player deals than this is rare,
    rare_tables: int = 3  # and gets just so many tables.


class Levels(NamedTuple):
    """Mastery. Accuracy is a running average, and a level is left lower than it is entered."""

    memory: float = 0.95  # Per answer, the weight that earlier answers keep.
    enough: int = 5  # Answers before any level is shown.
    steady: tuple[float, float] = (0.68, 0.45)  # Accuracy to enter, and to leave.
    mastered: tuple[float, float] = (0.86, 0.58)


class Reviews(NamedTuple):
    good: float = 0.85  # The share of a day's answers that earns each of FSRS's ratings.
    hard: float = 0.6
    longest_days: int = 180


class Speed(NamedTuple):
    quickest_ms: int = 250  # Anything quicker was not read from the table.
    break_ms: int = 60_000
    break_ratio: float = 4.0  # To the usual time for such a table.
    enough: int = 20  # Timed tables before anything is shown.
    enough_per_step: int = 4
    slow_ratio: float = 1.4  # To the other steps, for a step to be named,
    slow_sigmas: float = 3.3  # and in standard errors.
    accurate: float = 0.85  # The share of recent picks that are right, before speed is worked on.


class Recall(NamedTuple):
    """How much of the past is kept at hand."""

    lately: timedelta = timedelta(hours=24)  # A question met within this time is a replay.
    questions: int = 1000
    picks: int = 90  # For each ruleset. The oldest third go when there are so many.
    values: int = 60
    timings: int = 240


ACCOUNTS, CLAIMS, SEARCH, COVER = Accounts(), Claims(), Search(), Cover()
LEVELS, REVIEWS, SPEED, RECALL = Levels(), Reviews(), Speed(), Recall()
