"""Practice: each deal is chosen for what it will mend, refresh, reveal or quicken."""

from collections.abc import Iterator
from itertools import count as count_up
from itertools import islice

from trainer.course.bundled import AT_A_GLANCE
from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.skills import BANDS, CROWD, CROWDED, hands_in, skill_name, skills_of
from trainer.game.tiles import MAX_SEATS, Hand, Table
from trainer.language.translator import Phrase
from trainer.learner import history, reviews
from trainer.learner.findings import open_mistakes
from trainer.learner.mistakes import KnownMistake, learners_rule
from trainer.learner.path import Suggestion
from trainer.learner.skills import mastery, slowest_step, weak_skills
from trainer.runs import corrections, follow_up
from trainer.runs.app import App
from trainer.runs.drill import missed_deals
from trainer.runs.items import Deal, Item, Note
from trainer.runs.tutored import TutoredMode
from trainer.store.facts import Status
from trainer.tutor.inference.duels import duels_under
from trainer.tutor.inference.parameters import PRACTICE_DOUBT
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import weak_spot

MOST_HANDS = 45  # About three minutes' worth. It applies when no count is given.
_MISSED_DEALS = 2  # From earlier runs.
_REMEMBERED_DEALS = 80
_FEWEST_DEALS = 3
_RARE = 0.01  # A step that decides fewer of real tables is dealt only when it is in doubt.
_HANDS_PER_BAND = 8  # The lone hands that are weighed to choose one.


class Practice(TutoredMode):
    """A run in which the tutor looks for mistakes, names them and mends them."""

    name = "practice"

    def __init__(self, app: App, count: int | None = None, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.count, self.length = count, count or 1
        self.tutor.observe_all(history.observations(app.log, _REMEMBERED_DEALS))
        self.heights = {s: mastery(app.log, s, self.rules).height for s in skills_of(self.rules)}
        self.mended: list[KnownMistake] = []  # In this run.
        frequency = duels_under(self.rules).frequency
        self._rare = {outcome for outcome in self.rules.outcomes if frequency(outcome) < _RARE}
        self._agenda = self._opening_deals()
        self._shown: set[str] = set()  # The mistakes that have had their pages in this run.

    def items(self) -> Iterator[Item]:
        known = {each.finding.id for each in self.known}
        for finding in open_mistakes(self.app.log, self.rules):
            if finding.id not in known:  # Only another release knows it, so it cannot be tested.
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)
        for turn in count_up():
            news = self._mend()
            yield from self._pages()
            if not (deal := self._next_deal(turn)):
                return
            deal.notes, deal.of = [*news, *deal.notes], self.count
            yield deal
            self.tutor.observe(deal.observation)

    @property
    def share_done(self) -> float | None:
        return None if self.count else min(self.hands / (MOST_HANDS + 5), 1)

    def is_fresh(self, table: Table) -> bool:
        return not history.has_met(self.app.log, WinnerQuestion(table), self.app.clock.now())

    def _mend(self) -> list[Note]:
        """Close each mistake that the latest answers have cleared, and reopen any made again."""
        for each in [each for each in self.mended if not self.tutor.is_mended(each.mistake)]:
            self.revise(each, Status.OPEN)
            self.mended.remove(each)
        cleared = [each for each in self.held if self.tutor.is_mended(each.mistake)]
        for each in cleared:
            self.revise(each, Status.MENDED)
            self._shown.discard(each.mistake.id)
        self.mended += cleared
        return [Note(_mended(each), "correct") for each in cleared]

    def _pages(self) -> Iterator[Item]:
        """Put each mistake to the learner, unless they have already agreed, and then correct it."""
        named = self.name_mistakes()
        for known in self.held:
            if known.finding.status is Status.OPEN and known.mistake.id not in self._shown:
                self._shown.add(known.mistake.id)
                yield from self._propose(known)
        if named:
            self.tutor.reconsider(*self.priors)

    def _propose(self, known: KnownMistake) -> Iterator[Item]:
        mistake, evidence = known.mistake, []
        if not isinstance(mistake, Edit):
            page = corrections.value_proposal(
                self.rules, known, self.dealer.rng.choice(mistake.traps)
            )
        elif evidence := self.tutor.evidence(mistake):
            page = corrections.rule_proposal(self.rules, known, evidence)
        else:
            return
        self.length += 1
        yield page
        if page.agreed is not None:
            self.revise(known, Status.CONFIRMED if page.agreed else Status.REJECTED)
        if isinstance(mistake, Edit) and page.agreed is not False:
            rule = learners_rule(self.app.log, self.rules, mistake)
            pages = list(corrections.correction(rule, mistake, evidence[-1]))
            self.length += len(pages)
            yield from pages

    def _next_deal(self, turn: int) -> Deal | None:
        """Return the first of these that applies, or None when the run is over."""
        tutor = self.tutor
        lost = not self.count and turn >= _FEWEST_DEALS and tutor.is_lost
        if lost or (turn >= self.count if self.count else self.hands >= MOST_HANDS):
            return None
        if turn % 3 != 2 and (trap := self._trap()):
            return trap
        suspects_a_rule = tutor.knows_rules < 1 / 2 and not self.held
        if (turn % 3 == 0 or not suspects_a_rule) and (planned := next(self._agenda, None)):
            return planned
        if tutor.knows_values < 1 / 2 and turn % 2:
            return self._lone_hand(*BANDS)
        if tutor.rule_doubt > PRACTICE_DOUBT or suspects_a_rule or self.held:
            return self.deal(tutor.next_table(), with_value=self._wants_value)
        for skill in weak_skills(self.app.log, self.rules):
            return self._exercise(skill)
        if not self.count and turn >= _FEWEST_DEALS:
            return None
        if turn % 3:
            everyday = [outcome for outcome in self.rules.outcomes if outcome not in self._rare]
            return self.deal(tutor.next_table(outcomes=everyday))
        return self._exercise_for_speed() or self._exercise(self._least_known())

    def _opening_deals(self) -> Iterator[Deal]:
        """Yield a deal for each skill that is weak or due, and then a few that were missed."""
        app, rules = self.app, self.rules
        missed = list(islice(missed_deals(app, rules), _MISSED_DEALS))
        for place, (skill, latest) in enumerate(weak_skills(app.log, rules).items()):
            # On a fresh profile every skill is untried, and the tutor chooses better tables.
            if latest.missed or (not place and any(history.latest_answers(app.log, 1))):
                yield self._exercise(skill)
        for skill in reviews.due(app.log, rules, app.today):
            if not any(skill in deal.skills for deal in self.deals):
                yield self._exercise(skill, "tutor.why.due")
        yield from missed

    @property
    def _wants_value(self) -> bool:
        return len(self.deals) % 3 == 0 or self.tutor.value_doubt > PRACTICE_DOUBT

    def _trap(self) -> Deal | None:
        """Return a deal on which one of the learner's known mistakes would show."""
        if not self.held:
            return None
        known = self.dealer.rng.choice(self.held)
        if not isinstance(known.mistake, Edit):
            return self.deal(self.dealer.lone(self._unmet(known.mistake.traps)))
        table = self.tutor.trap(known.mistake)
        if not table:
            self.revise(known, Status.CLOSED)
        return self.deal(table) if table else None

    def _exercise(self, skill: str, why: str = "") -> Deal:
        if skill in BANDS:
            deal = self._lone_hand(skill)
        elif skill == CROWDED:
            deal = self.deal(self.tutor.next_table(range(CROWD + 1, MAX_SEATS + 1)))
        else:
            deal = self.deal(self.tutor.next_table(outcomes=[skill]), with_value=self._wants_value)
        if why:
            deal.notes = [Note(Phrase(why, skill=skill_name(skill, self.rules)), "note")]
        return deal

    def _exercise_for_speed(self) -> Deal | None:
        slowest = slowest_step(self.app.log, self.rules)
        return self._exercise(slowest, "tutor.why.slowest") if slowest else None

    def _least_known(self) -> str:
        """Return the least known of the everyday skills that have gone longest without a deal."""
        skills = [skill for skill in skills_of(self.rules) if skill not in self._rare]
        recent = {skill for deal in self.deals[-len(skills) // 2 :] for skill in deal.skills}
        log = self.app.log
        return min(skills, key=lambda s: (s in recent, mastery(log, s, self.rules).known))

    def _lone_hand(self, *bands: str) -> Deal:
        hands = [
            hand
            for band in bands
            for hand in self.dealer.rng.choices(self._unmet(hands_in(band)), k=_HANDS_PER_BAND)
        ]
        return self.deal(self.dealer.seat([self.tutor.most_telling_hand(hands)]))

    def _unmet(self, hands: list[Hand]) -> list[Hand]:
        """Return a few of some hands that were not lately asked or, if all were, all of them."""
        log, now = self.app.log, self.app.clock.now()
        asked = (
            ValueQuestion(Table((hand,)), seat=1)
            for hand in self.dealer.rng.sample(hands, len(hands))
        )
        unmet = (question.hand for question in asked if not history.has_met(log, question, now))
        return list(islice(unmet, _HANDS_PER_BAND)) or hands

    def answered(self, attempt: Attempt) -> list[Note]:
        return follow_up.retrace(self.deals[-1], attempt)

    def remark(self, attempt: Attempt) -> Phrase | None:
        """Point to a mistake only if it has been named, and it foretold this very pick."""
        if not attempt.question.picks:
            return super().remark(attempt)
        for _, edit in self.held:
            if not isinstance(edit, Edit):
                continue
            if attempt.answer in WrongRule(self.rules, (edit,)).picks(attempt.question.table):
                again = Phrase("tutor.again", habit=edit.description)
                return Phrase(f"tutor.fits.{edit.id}") if edit.is_named else again
        return None

    def finish(self, *, complete: bool) -> list[Note]:
        if not self.attempts:
            return []
        risen = [
            Phrase("report.level-of", skill=skill_name(skill, self.rules), level=now.phrase)
            for skill, before in self.heights.items()
            if (now := mastery(self.app.log, skill, self.rules)).height > max(before, 1)
        ]
        phrases = [Phrase("report.improved", skills=risen)] if risen else []
        phrases += map(_mended, self.mended)
        phrases += [Phrase("tutor.to-mend", habit=each.habit) for each in self.held]
        return list(map(Note, phrases + ([] if self.held else self._without_a_rule(complete))))

    def _without_a_rule(self, complete: bool) -> list[Phrase]:
        """Say where the misses fall, when there is no mistake to name, and offer the lesson."""
        observations = [deal.observation for deal in self.deals if deal.answered]
        if self.tutor.is_lost and len(observations) >= _FEWEST_DEALS:
            faults = {each.fault for each in observations}
            self.advise_lessons([skill for skill in skills_of(self.rules) if skill in faults][:1])
            return [Phrase("tutor.lost")]
        spot = weak_spot(observations)
        if spot and spot.are_miscounts:
            self.offered = Suggestion(Phrase("menu.at-a-glance"), ("learn", AT_A_GLANCE))
            return [spot.phrase(self.rules)]
        if spot and self.tutor.knows_rules < 1 / 2:
            self.advise_lessons([spot.skill])
            return [spot.phrase(self.rules)]
        settled = self.tutor.rule_doubt <= PRACTICE_DOUBT and self.tutor.knows_rules > 1 / 2
        return [Phrase("tutor.nothing-found")] if complete and settled and not self.mended else []


def _mended(known: KnownMistake) -> Phrase:
    return Phrase("tutor.mended", habit=known.mistake.description)
