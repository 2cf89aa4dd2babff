"""The keys that the course takes on an 80x24 screen, for a learner who makes no mistake."""

from random import Random

from benchmarks.report import Report
from tests.simulation.learners import FakeClock, Simulated, new_app
from trainer.language.translator import LANGUAGES, Translator
from trainer.session.quiz import Phase
from trainer.ui.fullscreen.navigator import Navigator

MOST_KEYS = 120


def course_keys(language: str, seed: int) -> list[str]:
    """From home to the last lesson's summary. Enter also pages through any text that scrolls."""
    clock = FakeClock()
    app, learner, keys = new_app(seed, clock), Simulated(Random(0), slips=0), list[str]()
    app.tr = Translator(language)
    navigator = Navigator(app, None)
    while navigator.frame(80, 24) and app.unfinished:
        quiz = navigator.quiz
        asking = quiz and quiz.phase is Phase.ASKING
        keys.append(str(learner.answer(quiz.question)) if quiz and asking else "enter")
        navigator.press(keys[-1])
        clock.wait(1)
    return keys


def main() -> None:
    report = Report()
    for language in LANGUAGES:
        runs = [course_keys(language, seed) for seed in range(20)]
        longest = max(runs, key=len)
        shown = f"{min(map(len, runs))} to {len(longest)}, {longest.count('enter')} of them Enter"
        report.figure(f"keys, {language}", shown, f"<= {MOST_KEYS}", met=len(longest) <= MOST_KEYS)
    report.finish()


if __name__ == "__main__":
    main()
