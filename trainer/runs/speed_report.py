"""What is said at the end of a round of speed training. Every figure is of that round."""

from collections.abc import Sequence

from trainer.game.questions import ValueQuestion
from trainer.game.rulesets import Ruleset
from trainer.game.steps import HEAVIEST_TILE
from trainer.language.translator import Phrase
from trainer.learner import speed
from trainer.runs.items import Deal, Note

_MOST_MISSES_NAMED = 6
_MOST_SLOW_NAMED = 2


class RoundReport:
    """A finished round, set against the rounds before it."""

    def __init__(self, earlier: speed.Rounds, deals: Sequence[Deal], is_repeat: bool) -> None:
        self._earlier = earlier
        self._level = earlier.level
        self._deals = deals
        self._attempts = [deal.attempts[0] for deal in deals]
        self._right = sum(attempt.correct for attempt in self._attempts)
        self._is_repeat = is_repeat
        self.usual = speed.round_time(self._attempts)
        self.may_earn = len(deals) >= self._level.length and not is_repeat
        self.stars = self._level.stars_for(self._attempts) if self.may_earn else 0
        self.has_new_star = self.stars > earlier.stars

    def notes(self) -> list[Note]:
        """Lead with accuracy and time. Then say what was earned, and what to aim for."""
        notes = [Note(self._headline(), "strong")]
        if outcome := self._outcome():
            notes.append(Note(outcome, "correct" if self.has_new_star else ""))
        details = [self._next_time(), self._untimed(), self._missed(), self._slowest()]
        return notes + [Note(detail) for detail in details if detail]

    def _seconds(self, time: float) -> Phrase:
        return Phrase("report.speed.seconds", time=self._level.rounded(time))

    def _headline(self) -> Phrase:
        """Count the right answers, and set their usual time against the learner's own before."""
        score = Phrase("report.tally", right=self._right, of=len(self._attempts))
        if not self.usual:
            return Phrase("report.speed.no-time", score=score)
        best = self._earlier.best
        rounded = self._level.rounded
        is_best = self.may_earn and best is not None and rounded(self.usual) < rounded(best)
        key = "report.speed.best-time" if is_best else "report.speed.time"
        headline = Phrase(key, score=score, time=self._seconds(self.usual))
        if comparison := self._comparison():
            return Phrase("report.speed.both", first=headline, second=comparison)
        return headline

    def _comparison(self) -> Phrase | None:
        """Give the time of the round before or, if that had none, the best of the earlier ones."""
        earlier = self._earlier
        if earlier.results and earlier.results[-1].milliseconds:
            before = earlier.results[-1].milliseconds / 1000
            return Phrase("report.speed.before", time=self._seconds(before))
        if earlier.best:
            return Phrase("report.speed.best-before", time=self._seconds(earlier.best))
        return None

    def _next_time(self) -> Phrase | None:
        """Give a near aim, if the next star is far: more right answers, or else a better time."""
        stars = max(self.stars, self._earlier.stars)
        pace = self._level.pace_after(stars)
        aim = speed.near_aim(self.usual, pace)
        of = len(self._attempts)
        is_quick_enough = self.usual is not None and aim is None
        if self._right < speed.needed(of) and not is_quick_enough:
            return Phrase("report.speed.aim-right", n=speed.needed(of), of=of)
        if not aim:
            return None
        next_time = Phrase("report.speed.aim", time=self._seconds(aim))
        if stars == speed.MOST_STARS:
            return next_time
        star = Phrase("report.speed.star-at", n=stars + 1, pace=self._seconds(pace))
        return Phrase("report.speed.both", first=next_time, second=star)

    def _outcome(self) -> Phrase | None:
        """Say what the round earned. Near a pace, also count the answers that were within it."""
        pace = self._level.paces[self.stars - 1] if self.has_new_star else self._earlier.pace
        is_near = self.usual is not None and self.usual <= pace
        if not is_near:
            return None if self.may_earn else self._result()
        count = Phrase(
            "report.speed.within",
            n=speed.count_within(self._attempts, pace),
            of=len(self._attempts),
            pace=self._seconds(pace),
        )
        return Phrase("report.speed.both", first=count, second=self._result())

    def _result(self) -> Phrase:
        """Say what the round earned, or why it earned nothing."""
        if self._is_repeat:
            return Phrase("report.speed.repeat")
        if self.has_new_star:
            earns_level = self.stars >= speed.EARNING_STARS and not self._earlier.earned
            key = "report.speed.earned" if earns_level else "report.speed.new-star"
            return Phrase(key, n=self.stars)
        if self._earlier.stars == speed.MOST_STARS:
            return Phrase("report.speed.all-stars")
        if not self.may_earn:
            return Phrase("report.speed.short", length=self._level.length)
        return Phrase("report.speed.needed", n=speed.needed(len(self._attempts)))

    def _untimed(self) -> Phrase | None:
        right = [attempt for attempt in self._attempts if attempt.correct]
        untimed = len(right) - len(speed.readings(right))
        return Phrase("report.speed.untimed", n=untimed) if untimed else None

    def _missed(self) -> Phrase | None:
        """Name the tiles or sums that were missed. Tables, or a great many, are only counted."""
        names = [_name(deal) for deal in self._deals if deal.misses]
        missed = list(dict.fromkeys(names))  # Each once, in order.
        if not missed:
            return None
        if self._level.players > 1 or len(missed) > _MOST_MISSES_NAMED:
            misses = sum(not attempt.correct for attempt in self._attempts)
            return Phrase("report.speed.missed-count", n=misses)
        return Phrase("report.speed.missed", items=missed)

    def _slowest(self) -> Phrase | None:
        """Name the slowest right answers, if any stands out."""
        items = [
            Phrase("report.speed.at", item=_subject(deal), time=self._seconds(seconds))
            for deal, seconds in slow_deals(self._deals, self._earlier.pace)[:_MOST_SLOW_NAMED]
        ]
        return Phrase("report.speed.slowest", items=items) if items else None


def warnings_on_tens(rules: Ruleset) -> list[Phrase]:
    """Return the warning to go with a tip that drops a tile's ten, if these rules weigh tiles."""
    if HEAVIEST_TILE not in rules.steps:
        return []
    return [Phrase("quiz.keeps-ten", number=rules.number(HEAVIEST_TILE.id))]


def slow_deals(deals: Sequence[Deal], pace: float) -> list[tuple[Deal, float]]:
    """Return the deals that were answered rightly but slowly, the slowest first.

    Each comes with its seconds. Of those that ask the same, only the slowest is given.
    """
    times = {deal: speed.reading(deal.attempts[0]) or 0 for deal in deals if deal.attempts}
    limit = speed.slow_limit(times.values(), pace)
    slowest: dict[str, tuple[Deal, float]] = {}
    for deal in sorted(times, key=lambda deal: times[deal], reverse=True):
        if times[deal] > limit:
            slowest.setdefault(_name(deal), (deal, times[deal]))
    return list(slowest.values())


def _name(deal: Deal) -> str:
    """Return `[3|6]` for a tile, `7+8` for the sum that a hand comes to, or else the table."""
    question = deal.questions[0]
    if isinstance(question, ValueQuestion):
        return question.pattern
    return f"[{question.pattern}]" if question.pattern else str(deal.table)


def _subject(deal: Deal) -> Phrase | str:
    """Name a deal in a sentence. A table goes by its number, as its tiles are too many."""
    if deal.table.contested:
        return Phrase("report.speed.deal", number=deal.number)
    return _name(deal)
