"""The effort of following the path, from an empty profile to a pass.

The arguments are the runs for each figure, and the first seed.
"""

import re
import sys
from statistics import median
from typing import NamedTuple

from benchmarks.report import Report
from benchmarks.subjects import NO_RULE, Subject, runs
from tests.simulation.journey import follow_the_path, hands_in
from tests.simulation.learners import FakeClock, flawless, new_app
from tests.simulation.rules_of_thumb import NAMED
from trainer.language.translator import LANGUAGES, Translator
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen.navigator import Navigator
from trainer.views.text import plain

SECONDS_A_HAND, WORDS_A_MINUTE = 4, 200


class Journey(NamedTuple):
    ended: bool
    hands: int
    course: int  # Hands in lessons.
    exams: int


def journey(subject: Subject) -> Journey:
    app = new_app(subject.seed)
    quizzes = list(follow_the_path(app, subject.learner()))
    lessons = (quiz for quiz in quizzes if quiz.mode.name == "lesson")
    exams = sum(quiz.mode.name == "exam" for quiz in quizzes)
    return Journey(
        not app.next_step, sum(map(hands_in, quizzes)), sum(map(hands_in, lessons)), exams
    )


def screens_and_words(language: str, seed: int) -> tuple[int, int, int, int]:
    """Count the screens, words, hands and other keys than answers of a flawless path at 80x24.

    A word counts if it is in a line of three words or more that the screen before did not show.
    The header and the footer are left out.
    """
    clock = FakeClock()
    app, learner = new_app(seed, clock), flawless()
    app.tr = Translator(language)
    navigator, screens, words, before = Navigator(app, None), 0, 0, set[str]()
    quizzes: set[Quiz] = set()
    others = 0
    while True:
        lines = {plain(line).strip() for line in navigator.frame(80, 24)[1:-1]}
        counts = (len(re.findall(r"[^\W\d]{2,}", line)) for line in lines - before)
        screens, words, before = screens + 1, words + sum(n for n in counts if n > 2), lines
        if not app.next_step:
            return screens, words, sum(map(hands_in, quizzes)), others
        quiz = navigator.quiz
        quizzes |= {quiz} if quiz else set()
        asking = quiz and quiz.phase is Phase.ASKING
        others += not asking
        navigator.painted()
        clock.wait(2)
        navigator.press(str(learner.answer(quiz.question)) if quiz and asking else "enter")
        clock.wait(1)
        navigator.tick()


def main(count: int = 100, first: int = 1000) -> None:
    report, seeds = Report(), range(first, first + count)
    for name, rules, habit, most in (
        ("no rule", NO_RULE, "flawless", 120),
        ("no rule", NO_RULE, "usual", 240),
        ("no rule", NO_RULE, "careless", 0),
        ("a named mistake", NAMED, "learns", 200),
    ):
        journeys = [result for _, result in runs(journey, rules, habit, seeds)]
        hands = [each.hands for each in journeys]
        shown = f"median {median(hands):g}, worst {max(hands)}"
        shown += f"; {median(each.course for each in journeys):g} in lessons"
        target = f"<= {most}" if most else ""
        report.figure(
            f"hands: {name}, {habit}", shown, target, met=not most or median(hands) <= most
        )
        if habit == "learns":
            report.share("  passes within 400 hands", (each <= 400 for each in hands), least=1)
        report.share("  reaches the end", (each.ended for each in journeys), least=bool(most))
    for language in LANGUAGES:
        counted = zip(*(screens_and_words(language, seed) for seed in seeds[:5]), strict=True)
        screens, words, added, keys = map(median, counted)
        minutes = added * SECONDS_A_HAND / 60 + words / WORDS_A_MINUTE
        shown = f"{screens:g} screens, {words:g} words, {added:g} hands, {minutes:.1f} minutes"
        report.figure(f"flawless, {language}", shown, "<= 11.5 minutes", met=minutes <= 11.5)
        report.figure("  keys that are no answers", f"{keys:g}")
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
