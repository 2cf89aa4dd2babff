"""Progress as JSON, for scripts."""

from trainer.game.skills import skills_of, subject_of
from trainer.learner import history, reviews, speed, tally
from trainer.learner.missed import missed_deals
from trainer.learner.mistakes import known_mistakes
from trainer.learner.skills import counting, mastery, slowest_step
from trainer.runs.app import App
from trainer.store.facts import RunOutcome
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.named import NOT_MISCONCEPTIONS


def stats_json(app: App) -> dict[str, object]:
    """Return what `aduq stats --json` prints. The manual lists its keys."""
    log = app.log
    rules = app.rules
    open_mistakes = [known for known in known_mistakes(log, rules) if known.finding.is_open]
    beliefs = []
    misconceptions = set()
    slips = set()
    for known in open_mistakes:
        mistake = known.mistake
        if not isinstance(mistake, Edit):  # It is a way of miscounting, and no wrong rule.
            slips.add(mistake.id)
            continue
        beliefs.append(app.tr("tutor.sentence", habit=known.habit))
        if not mistake.is_named:
            continue
        if mistake.id in NOT_MISCONCEPTIONS:
            slips.add(mistake.id)
        else:
            misconceptions.add(mistake.id)

    step = app.next_step
    totals = tally.totals(log)
    values = counting(log)
    passes = [exam.outcome is RunOutcome.PASSED for exam in history.finished_exams(log, rules)]
    review = reviews.next_review(log, rules, app.today)
    return {
        "answers": totals.graded.of,
        "correct": totals.graded.right,
        "misconceptions": sorted(misconceptions),
        "slips": sorted(slips),
        "beliefs": beliefs,
        "slowest": slowest_step(log, rules),
        "hinted": totals.hinted,
        "self_rated": totals.self_rated.of,
        "missed_deals": len(list(missed_deals(log))),
        "streak": reviews.streak(log, rules, app.clock.now()),
        "due": reviews.due(log, rules, app.today),
        "next_review": review.isoformat() if review else None,
        "skills": {skill: _skill(app, skill) for skill in skills_of(rules)},
        "lessons_done": sorted(history.lessons_done(log)),
        "exam_passed": any(passes),
        "last_exam": _verdict(passed=passes[-1]) if passes else None,
        "next": app.arguments(step) if step else None,
        "miscounts": round(values.missed / len(values), 3) if values else None,
        "sprint_bests": history.sprint_bests(log, rules),
        "speed": {
            level.name: _speed_level(app, level, rounds)
            for level, rounds in speed.ladder(log, rules).items()
        },
    }


def _verdict(*, passed: bool) -> str:
    return "passed" if passed else "not-passed"


def _skill(app: App, skill: str) -> dict[str, object]:
    standing = mastery(app.log, skill, app.rules)
    return {
        "known": round(standing.known, 3),
        "answers": tally.count(app.log, subject_of(skill, app.rules)),
        "mastered": standing.level == "mastered",
        "level": standing.level,
    }


def _speed_level(app: App, level: speed.Level, rounds: speed.Rounds) -> dict[str, object]:
    records = speed.pattern_records(app.log, level)
    return {
        "goal": level.goal,
        "seconds": rounds.usual,
        "earned": rounds.earned,
        "stars": rounds.stars,
        "rounds": rounds.count,
        "slow": speed.slow_patterns(records, level.goal),
        "missed": [pattern for pattern, record in records.items() if record.was_missed],
    }
