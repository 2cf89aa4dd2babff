"""The tutor at work in one run. Practice and the exam each have a coach.

A mistake goes through these stages, and the last two are logged as findings:

1. It is suspected, as it fits the learner's answers.
2. It is on trial. The learner is dealt traps, which are deals that it would get wrong.
3. It is named, once it has predicted the answers to its traps. Its finding is now open.
4. It is mended, once later answers show that the learner no longer makes it.
"""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from trainer.game.tiles import Table
from trainer.language.translator import Phrase
from trainer.learner import findings
from trainer.learner.mistakes import KnownMistake, known_mistakes, learners_rule
from trainer.runs import corrections
from trainer.runs.items import Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import Status, Topic
from trainer.tutor.inference.parameters import Scope
from trainer.tutor.inference.tutor import Tutor
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.value_mistakes import ValueMistake
from trainer.tutor.mistakes.wrong_rules import Mistake, WrongRule

# Of a guesser's latest picks, at least the first share is wrong, and the second misses a step.
_LATEST_PICKS = 20
_GUESSED_WRONG = 1 / 3
_GUESSED_STEPS = 1 / 8


class Coach:
    """The model of the learner, joined to what has been concluded about them."""

    def __init__(self, mode: Mode, is_fresh: Callable[[Table], bool], scope: Scope) -> None:
        self.app = mode.app
        self.rules = mode.rules
        self.dealer = mode.dealer
        self.known = known_mistakes(self.app.log, self.rules)  # Every mistake that was ever named.
        self.tutor = Tutor(
            self.rules,
            self.past_mistakes,
            self.open_mistakes,
            self.dealer.rng,
            is_fresh,
            teaching=mode.explains,
            scope=scope,
        )
        self.on_trial: list[Mistake] = []  # Suspected, and neither named nor cleared yet.
        self.mended: list[KnownMistake] = []  # In this run.
        self._close_unknown_findings()

    def _close_unknown_findings(self) -> None:
        """Close each mistake that only another release knows, as it cannot be tested here."""
        known_ids = {each.finding.id for each in self.known}
        for finding in findings.open_mistakes(self.app.log, self.rules):
            if finding.id not in known_ids:
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)

    @property
    def open_findings(self) -> list[KnownMistake]:
        """The mistakes that have been named and are still to be mended, each with its finding."""
        return [each for each in self.known if each.finding.is_open]

    @property
    def open_mistakes(self) -> list[Mistake]:
        return [each.mistake for each in self.open_findings]

    @property
    def past_mistakes(self) -> list[Mistake]:
        """Every mistake that was ever named, whether or not it is still open."""
        return [each.mistake for each in self.known]

    @property
    def seems_to_guess(self) -> bool:
        """Whether the answers look like guesses. Wild values alone are a matter of counting."""
        picks = [each for each in self.tutor.observations if each.pick is not None][-_LATEST_PICKS:]
        if not picks or not self.tutor.is_lost:
            return False
        wrong = fmean(each.missed for each in picks)
        at_steps = fmean(each.misses_a_step for each in picks)
        return wrong >= _GUESSED_WRONG and at_steps >= _GUESSED_STEPS

    def deal(self, table: Table, *, with_value: bool = False) -> Deal:
        """Ask for the winner and, first, perhaps for the one value that would tell most."""
        seats = []
        if with_value or not table.contested:
            hand = self.tutor.most_informative_hand(list(table.hands.values()))
            seat = table.seats.index(hand) + 1
            seats.append(seat)
        return Deal.of_winner(table, self.rules, seats)

    def trap(self, mistakes: list[Mistake]) -> Deal | None:
        """Pick one of some mistakes, and return a deal on which it would show.

        If there is no such deal, its finding is closed, as it could never be mended.
        """
        if not mistakes:
            return None
        mistake = self.dealer.rng.choice(mistakes)
        if table := self.tutor.trap(mistake):
            return self.deal(table)
        for known in self.open_findings:
            if known.mistake is mistake:
                self._revise(known, Status.CLOSED)
        return None

    def record_confirmed_mistakes(self) -> bool:
        """Store each suspected mistake that predicted the answers to its traps.

        Return whether there was one. A suspect whose traps have not yet settled it goes on trial.
        """
        self.on_trial = []
        confirmed = []
        not_to_name = [each for each in self.known if _is_open_or_rejected(each)]
        for mistake, sometimes in self.tutor.suspects():
            if already_named := self._find_alike(mistake, not_to_name):
                finding = already_named.finding
                if finding.is_open and finding.sometimes != sometimes:
                    self._revise(already_named, finding.status, sometimes=sometimes)
                continue
            if self.tutor.is_mended(mistake):
                continue
            predicted_answers = self.tutor.trial(mistake)
            if predicted_answers is None:
                self.on_trial.append(mistake)
            elif predicted_answers:
                topic = Topic.RULE if isinstance(mistake, Edit) else Topic.VALUE
                finding = self.app.conclude(topic, mistake.id, Status.OPEN, sometimes=sometimes)
                confirmed.append(KnownMistake(finding, mistake))
        self._withdraw_findings_explained_by(confirmed)
        confirmed_ids = {each.mistake.id for each in confirmed}
        self.known = [each for each in self.known if each.mistake.id not in confirmed_ids]
        self.known += confirmed
        return bool(confirmed)

    def _find_alike(self, mistake: Mistake, among: list[KnownMistake]) -> KnownMistake | None:
        return next((each for each in among if self.tutor.are_alike(each.mistake, mistake)), None)

    def _withdraw_findings_explained_by(self, confirmed: list[KnownMistake]) -> None:
        """Close each earlier mistake whose evidence a new one of the same topic explains better."""
        topics = {each.finding.topic for each in confirmed}
        for earlier in self.open_findings:
            if earlier.finding.topic in topics and self.tutor.is_explained_away(earlier.mistake):
                self._revise(earlier, Status.CLOSED)

    def mend(self) -> list[Note]:
        """Close each mistake that the latest answers have cleared, and reopen any made again."""
        made_again = [each for each in self.mended if not self.tutor.is_mended(each.mistake)]
        for each in made_again:
            self._revise(each, Status.OPEN)
            self.mended.remove(each)
        cleared = [each for each in self.open_findings if self.tutor.is_mended(each.mistake)]
        for each in cleared:
            self._revise(each, Status.MENDED)
            self.app.corrected.discard(each.mistake.id)
        self.mended += cleared
        return [Note(each.mended, "correct") for each in cleared]

    def pages(self) -> Iterator[Item]:
        """Put each mistake to the learner, unless they have already agreed, and then correct it."""
        for known in self.open_findings:
            awaits_agreement = known.finding.status is Status.OPEN
            if not awaits_agreement or known.mistake.id in self.app.corrected:
                continue
            if isinstance(known.mistake, Edit):
                yield from self._pages_on_rule(known, known.mistake)
            else:
                yield from self._page_on_values(known, known.mistake)

    def _page_on_values(self, known: KnownMistake, mistake: ValueMistake) -> Iterator[Item]:
        heading = Phrase("tutor.values-fit", habit=known.habit)
        if page := corrections.own_value(self.rules, heading, mistake, self.tutor.observations):
            yield from self._propose(known, page)

    def _pages_on_rule(self, known: KnownMistake, edit: Edit) -> Iterator[Item]:
        """Show the picks that point to a wrong rule and, unless it is denied, correct it."""
        rule = WrongRule(self.rules, (edit,))
        evidence = rule.evidence(self.tutor.observations)
        if not evidence:
            return
        heading = Phrase("tutor.picks-fit", n=len(evidence), habit=known.habit)
        proposal = corrections.own_picks(self.rules, heading, evidence, rule)
        yield from self._propose(known, proposal)
        was_denied = proposal.agreed is False  # None means that no answer was given.
        if not was_denied:
            whole_rule = learners_rule(self.app.log, self.rules, edit)
            yield from corrections.correction(whole_rule, edit, evidence)

    def _propose(self, known: KnownMistake, page: Item) -> Iterator[Item]:
        """Show a page that asks whether the learner makes a mistake, and store any answer."""
        self.app.corrected.add(known.mistake.id)
        page.asks = Phrase("tutor.is-it-so")
        yield page
        if page.agreed is not None:
            self._revise(known, Status.CONFIRMED if page.agreed else Status.REJECTED)

    def remark(self, table: Table, pick: int) -> Phrase | None:
        """Point to a mistake only if it has been named, and it predicted this very pick."""
        for edit in self.open_mistakes:
            if isinstance(edit, Edit) and pick in WrongRule(self.rules, (edit,)).picks(table):
                again = Phrase("tutor.again", habit=edit.description)
                return corrections.remedy(edit, table, self.rules) or again
        return None

    def advise_lessons(self, lessons: Iterable[str | None]) -> None:
        """Put some lessons on the learner's path. None stands for one that these rules lack."""
        for lesson in dict.fromkeys(lessons):
            if lesson:
                self.app.conclude(Topic.LESSON, lesson, Status.OPEN)

    def withdraw_advice(self) -> None:
        """Take off the path any lesson that was advised, and that the learner has passed over."""
        for lesson in sorted(findings.advised_lessons(self.app.log, self.rules)):
            self.app.conclude(Topic.LESSON, lesson, Status.CLOSED)

    def _revise(
        self, known: KnownMistake, status: Status, *, sometimes: bool | None = None
    ) -> None:
        """Store a new finding on a mistake, and keep `known` in step with the log."""
        old = known.finding
        if sometimes is None:
            sometimes = old.sometimes
        new = self.app.conclude(old.topic, old.subject, status, sometimes=sometimes)
        self.known = [
            each._replace(finding=new) if each.mistake.id == old.subject else each
            for each in self.known
        ]


def _is_open_or_rejected(known: KnownMistake) -> bool:
    return known.finding.is_open or known.finding.status is Status.REJECTED
