"""How soon the tutor names a wrong rule, how seldom it accuses falsely, how soon it clears."""

import sys
from random import Random
from statistics import median

from benchmarks.learners import Simulated, new_desk
from benchmarks.report import Report
from trainer.quiz.mistakes import SLIPS, WRONG_RULES
from trainer.quiz.mix import KINDS, Mix
from trainer.session.drill import Drill
from trainer.session.plan import Mend

NEVER = 99


def deals_to_name(
    mistake: str, seed: int, *, shuffle: bool = False, true_steps: bool = False
) -> int:
    desk = new_desk(seed)
    learner = Simulated(Random(f"learner {seed}"), mistake, true_steps=true_steps)
    quiz = desk.drill(Drill(Mix(12, 2, KINDS["chance"]))) if shuffle else desk.practice()
    for _ in learner.play(quiz):
        if mistake in desk.store.learner.diagnosis.held:
            return len(quiz.deals)
    return NEVER


def deals_to_clear(mistake: str, seed: int) -> int | None:
    """Deals from the tutor's page on a mistake to its clearing. None if it was never named."""
    desk = new_desk(seed)
    learner = Simulated(Random(f"learner {seed}"), mistake)
    quiz = desk.practice(60)
    explained = None
    for item in learner.play(quiz):
        if explained is None:
            if isinstance(item, Mend) and item.mistake == mistake:
                explained, learner.mistake = len(quiz.deals), None
        elif mistake not in desk.store.learner.diagnosis.held:
            return len(quiz.deals) - explained
    return None if explained is None else NEVER


def accused(seed: int, *, guesses: bool = False) -> tuple[bool, bool]:
    """Whether a learner with no mistake stands accused after 40 deals, and whether ever."""
    desk = new_desk(seed)
    Simulated(Random(f"learner {seed}"), guesses=guesses).finish(desk.practice(40))
    diagnosis = desk.store.learner.diagnosis
    return bool(diagnosis.held), bool(diagnosis.held or diagnosis.cleared)


def within(deals: list[int], limit: int) -> float:
    return sum(count <= limit for count in deals) / len(deals)


def main(runs: int = 500) -> None:
    report = Report()
    seeds = range(runs)
    for mistake in WRONG_RULES:
        deals = [deals_to_name(mistake, seed) for seed in seeds]
        shuffled = within([deals_to_name(mistake, seed, shuffle=True) for seed in seeds], 12)
        hidden = within([deals_to_name(mistake, seed, true_steps=True) for seed in seeds], 12)
        named = within(deals, 12)
        shown = f"{named:.1%}, median {median(deals):g}"
        shown += f"; shuffle {shuffled:.1%}; true steps {hidden:.1%}"
        report.figure(f"named in 12: {mistake}", shown, ">= 95%", met=named >= 0.95)
    for mistake in SLIPS:
        named = within([deals_to_name(mistake, seed) for seed in seeds], 12)
        report.figure(f"named in 12: {mistake}", f"{named:.1%}")
    for mistake in WRONG_RULES:
        deals = [count for seed in seeds if (count := deals_to_clear(mistake, seed)) is not None]
        cleared = within(deals, 15)
        shown = f"{cleared:.1%} of {len(deals)}, median {median(deals):g}"
        report.figure(f"cleared in 15: {mistake}", shown, ">= 95%", met=cleared >= 0.95)
    now, ever = (sum(column) / runs for column in zip(*map(accused, seeds), strict=True))
    shown = f"{now:.1%}; at any time {ever:.1%}"
    report.figure("sound learner accused after 40", shown, "<= 2%", met=now <= 0.02)
    now = sum(accused(seed, guesses=True)[0] for seed in seeds) / runs
    report.figure("guesser accused after 40", f"{now:.1%}")
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
