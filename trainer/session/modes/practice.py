"""Practice: each deal is picked for what it will mend, refresh, reveal, quicken or teach."""

from collections.abc import Iterator
from typing import NamedTuple

from trainer.engine.tiles import MAX_SEATS, Hand, Table
from trainer.language.translator import Phrase
from trainer.questions.attempts import Attempt
from trainer.questions.deal_spec import some_sitting_out
from trainer.questions.kinds import ValueQuestion, WinnerQuestion, questions_about
from trainer.questions.skills import BANDS, CROWD, CROWDED, band_of, hands_in, skill_name, skills_of
from trainer.session import PRACTICE_DEALS, corrections
from trainer.session.app import App
from trainer.session.items import Deal, Item, Note
from trainer.session.mode import Mode
from trainer.session.suggestions import Suggestion, suggest_mode
from trainer.tutor.accounts import Pick
from trainer.tutor.mistakes.traps import traps
from trainer.tutor.probes import Prober
from trainer.tutor.record.speed import pace
from trainer.tutor.tuning import SEARCH, SPEED

_FIRST_PLAYERS = 6  # The table grows by a seat a deal.
_TRAP_PLAYERS = 4
_VALUES_PER_DEAL = 2
_RECENT_PICKS = 20


class Choice(NamedTuple):
    table: Table
    why: Phrase | None = None


class Practice(Mode):
    name = "practice"

    def __init__(self, app: App, count: int = PRACTICE_DEALS, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.count = self.length = count
        self.heights = {skill: app.learner.mastery(skill).height for skill in skills_of(self.rules)}
        self.shown: dict[object, Phrase] = {}  # The beliefs held now that have had their pages.
        self.mended: list[Phrase] = []
        self.spot_shown = False
        self._reflect()

    def _reflect(self) -> None:
        learner = self.app.learner
        self.diagnosis, self.slips = learner.diagnosis(self.rules), learner.slips()
        self.weak_spot = self.diagnosis.weak_spot

    def items(self) -> Iterator[Item]:
        for turn in range(self.count):
            news = self._news()
            yield from self._pages()
            table, why = self._choose(turn, min(_FIRST_PLAYERS + turn, MAX_SEATS))
            questions = questions_about(table, self.rules, seats=self._unsure_seats(table))
            notes = [*news, Note(why, "note")] if why else news
            yield Deal(self.rules, notes=notes, table=table, questions=questions, of=self.count)
            self._reflect()
        yield from self._pages()

    def _news(self) -> list[Note]:
        """Tell of each belief that has gone since it was shown."""
        held = {*map(id, self.diagnosis.belief.edits), *self.slips.held}
        cleared = {*map(id, self.diagnosis.cleared), *self.slips.cleared}
        gone = {key: self.shown.pop(key) for key in self.shown.keys() - held}
        mended = [belief for key, belief in gone.items() if key in cleared]
        self.mended += mended
        return [Note(Phrase("tutor.mended", belief=belief), "correct") for belief in mended]

    def _pages(self) -> Iterator[Item]:
        pages: list[Item] = []
        for edit in self.diagnosis.belief.edits:
            if id(edit) not in self.shown:
                self.shown[id(edit)] = edit.belief
                pages += corrections.belief_pages(self.diagnosis, edit)
        for slip in self.slips.held:
            if slip not in self.shown:
                self.shown[slip] = slip.belief
                pages.append(
                    corrections.slip_page(self.rules, slip, self.dealer.rng.choice(slip.traps))
                )
        if self.weak_spot and not self.spot_shown:
            inquiry = self.diagnosis.inquiry
            if not (inquiry and inquiry.is_worth_testing):
                self.spot_shown = True
                pages.append(corrections.weak_spot_page(self.rules, self.weak_spot))
        self.length += len(pages)
        yield from pages

    def _choose(self, turn: int, players: int) -> Choice:
        """The first of these that applies."""
        recent = [deal.questions[-1].skills[0] for deal in self.deals[-len(self.heights) :]]
        due = [s for s in self.app.learner.due(self.app.today, self.rules) if s not in recent]
        held = self.diagnosis.belief.edits or self.slips.held
        if turn % 3 == 0 and not held and (slowest := self._slowest()):
            why = Phrase("tutor.why.slowest", skill=skill_name(slowest, self.rules))
            return Choice(self._exercise(slowest, players), why)
        if due and (turn == 0 or (turn % 2 == 0 and not held)):
            why = Phrase("tutor.why.due", skill=skill_name(due[0], self.rules))
            return Choice(self._exercise(due[0], players), why)
        inquiry = self.diagnosis.inquiry
        prober = Prober(inquiry, self.dealer, self._is_fresh) if inquiry else None
        on_a_trail = prober is not None and prober.on_a_trail
        if held and turn % 3 != 2 and not (on_a_trail and turn % 3) and (trap := self._trap()):
            return Choice(trap)
        if (
            self.slips.suspect
            and not on_a_trail
            and (hands := self._unmet(self.slips.suspect.traps))
        ):
            return Choice(self.dealer.lone(hands))
        if prober and self.weak_spot and not prober.has_suspect:
            return Choice(prober.inside(self.weak_spot.zone, players))
        routine = len(self.diagnosis.picks) >= _RECENT_PICKS and not on_a_trail
        if prober and prober.doubt >= SEARCH.worth_probing and not (routine and turn % 2):
            table = prober.probe(players)
            if prober.miss_chance(table) >= SEARCH.worth_probing:
                return Choice(table)
        return Choice(self._exercise(self._weakest(recent[-3:], players), players))

    def _slowest(self) -> str | None:
        """The step to quicken, if the learner is accurate and one is known to be slow."""
        latest = self.diagnosis.picks[-_RECENT_PICKS:]
        right = sum(pick.answer in self.diagnosis.belief.picks(pick.table) for pick in latest)
        found = pace(self.app.learner.timings(self.rules))
        return found.slowest if found and right >= SPEED.accurate * len(latest) else None

    def _trap(self) -> Table | None:
        """A fresh table on which one of the learner's mistakes would show."""
        belief, rng = self.diagnosis.belief, self.dealer.rng
        if self.slips.held and (not belief.edits or rng.random() < 0.5):
            hands = self._unmet(rng.choice(self.slips.held).traps)
            return self.dealer.lone(hands) if hands else None
        tables = traps(self.dealer, belief, belief.without(rng.choice(belief.edits)), _TRAP_PLAYERS)
        return next(filter(self._is_fresh, tables), None)

    def _weakest(self, recent: list[str], players: int) -> str:
        """The weakest skill that the latest deals did not cover."""
        learner = self.app.learner
        passed_over = {*recent, *(band for band in BANDS if band not in self._unsure_bands())}
        if players < CROWD or learner.mastery(CROWDED).mastered:
            passed_over.add(CROWDED)
        skills = [skill for skill in learner.weakest(self.rules) if skill not in passed_over]
        return skills[0] if skills else self.dealer.rng.choice(self.rules.outcomes)

    def _exercise(self, skill: str, players: int) -> Table:
        dealer = self.dealer
        if skill in BANDS:
            return dealer.lone(self._unmet(hands_in(skill)) or hands_in(skill))
        if skill == CROWDED:
            return dealer.deal_at_most(max(players, CROWD), dealer.rng.choice(self.rules.outcomes))
        players = dealer.rng.randint(2, players)
        return dealer.deal_at_most(players, skill, some_sitting_out(dealer.rng, players))

    def _is_fresh(self, table: Table) -> bool:
        return not self.app.learner.has_met(WinnerQuestion(table).subject, self.app.clock.now())

    def _unmet(self, hands: list[Hand]) -> list[Hand]:
        learner, now = self.app.learner, self.app.clock.now()
        return [hand for hand in hands if not learner.has_met(ValueQuestion.about(hand), now)]

    def _unsure_bands(self) -> list[str]:
        """The bands of totals that are not mastered, and still have hands that would count."""
        unsure = (band for band in BANDS if not self.app.learner.mastery(band).mastered)
        return [band for band in unsure if self._unmet(hands_in(band))]

    def _unsure_seats(self, table: Table) -> list[int]:
        """The seats whose value is still worth asking, the rarest totals first."""
        hands = table.hands
        if not table.contested:
            return list(hands)
        mastery, unmet = self.app.learner.mastery, self._unmet(list(hands.values()))
        seats = [
            s for s, hand in hands.items() if hand in unmet and not mastery(band_of(hand)).mastered
        ]
        self.dealer.rng.shuffle(seats)
        return sorted(seats, key=lambda seat: mastery(band_of(hands[seat])).answers)[
            :_VALUES_PER_DEAL
        ]

    def remark(self, attempt: Attempt) -> Phrase | None:
        """Only a belief that has already been shown, and that forecast this very pick."""
        if not isinstance(attempt.question, WinnerQuestion):
            return super().remark(attempt)
        for edit in self.diagnosis.belief.edits:
            if self.diagnosis.shows(edit, Pick(attempt.question.table, attempt.answer)):
                named = Phrase(f"tutor.fits.{edit.mistake}")
                return named if edit.mistake else Phrase("tutor.again", belief=edit.belief)
        return None

    def finish(self, *, complete: bool) -> list[Note]:
        if not self.attempts:
            return []
        self._reflect()
        self._news()
        learner, rules = self.app.learner, self.rules
        risen = [
            Phrase("report.level-of", skill=skill_name(skill, rules), level=mastery.phrase)
            for skill, before in self.heights.items()
            if (mastery := learner.mastery(skill)).height > max(before, 1)
        ]
        held = [edit.belief for edit in self.diagnosis.belief.edits]
        held += [slip.belief for slip in self.slips.held]
        phrases = [Phrase("report.improved", skills=risen)] if risen else []
        phrases += [Phrase("tutor.mended", belief=belief) for belief in self.mended]
        phrases += [Phrase("tutor.to-mend", belief=belief) for belief in held]
        if self.weak_spot:
            phrases.append(corrections.weak_spot_phrase(self.weak_spot))
        elif not held:
            weakest = learner.weakest(rules)[0]
            key = "report.all-mastered" if learner.mastery(weakest).mastered else "report.work-on"
            phrases.append(Phrase(key, skill=skill_name(weakest, rules)))
        return list(map(Note, phrases))

    def suggestion(self) -> Suggestion:
        if self.diagnosis.belief.edits or self.slips.held or self.weak_spot:
            return suggest_mode(self.app, "practice")
        return super().suggestion()
