"""The tutor at work in one run: it suspects mistakes, tries them, names them and mends them.

Its conclusions are logged as findings. Practice and the exam each have a coach.
"""

from collections.abc import Callable, Iterable, Iterator

from trainer.course.bundled import lesson_for
from trainer.game.tiles import Table
from trainer.language.translator import Phrase
from trainer.learner.findings import open_mistakes
from trainer.learner.mistakes import KnownMistake, known_mistakes, learners_rule
from trainer.runs import corrections
from trainer.runs.items import Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import Status, Topic
from trainer.tutor.inference.parameters import Scope
from trainer.tutor.inference.tutor import Tutor
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import Mistake, WrongRule


class Coach:
    """The model of the learner, joined to what has been concluded about them."""

    def __init__(self, mode: Mode, is_fresh: Callable[[Table], bool], scope: Scope) -> None:
        self.app, self.rules, self.dealer = mode.app, mode.rules, mode.dealer
        self.known = known_mistakes(self.app.log, self.rules)
        self.tutor = Tutor(
            self.rules, *self.priors, self.dealer.rng, is_fresh, teaching=mode.explains, scope=scope
        )
        self.on_trial: list[Mistake] = []  # Suspected, and neither named nor cleared yet.
        self.mended: list[KnownMistake] = []  # In this run.
        known = {each.finding.id for each in self.known}
        for finding in open_mistakes(self.app.log, self.rules):
            if finding.id not in known:  # Only another release knows it, so it cannot be tested.
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)

    @property
    def held(self) -> list[KnownMistake]:
        """The mistakes that have been named, and are still to be mended."""
        return [each for each in self.known if each.finding.is_open]

    @property
    def priors(self) -> tuple[list[Mistake], list[Mistake]]:
        """The mistakes that were ever named, and those of them that are still held."""
        return [each.mistake for each in self.known], [each.mistake for each in self.held]

    def deal(self, table: Table, *, with_value: bool = False) -> Deal:
        """Ask for the winner and, first, perhaps for the one value that would tell most."""
        seats = []
        if with_value or not table.contested:
            hand = self.tutor.most_telling_hand(list(table.hands.values()))
            seats = [table.seats.index(hand) + 1]
        return Deal.of_winner(table, self.rules, seats)

    def trap(self, mistakes: list[Mistake]) -> Deal | None:
        """Return a deal on which one of some mistakes would show."""
        if not mistakes:
            return None
        mistake = self.dealer.rng.choice(mistakes)
        if table := self.tutor.trap(mistake):
            return self.deal(table)
        for known in self.held:
            if known.mistake is mistake:
                self._revise(known, Status.CLOSED)
        return None

    def name_mistakes(self) -> bool:
        """Log each suspect that has foretold its traps, and return whether there was one.

        One that the learner has rejected is not named again, nor is any that is much the same.
        """
        tutor, named, self.on_trial = self.tutor, [], []
        standing = [
            k for k in self.known if k.finding.is_open or k.finding.status is Status.REJECTED
        ]
        for mistake, sometimes in tutor.suspects():
            if same := next((k for k in standing if tutor.are_alike(k.mistake, mistake)), None):
                if same.finding.is_open and same.finding.sometimes != sometimes:
                    self._revise(same, same.finding.status, sometimes=sometimes)
            elif tutor.is_mended(mistake):
                continue
            elif (foretold := tutor.trial(mistake)) is None:
                self.on_trial.append(mistake)
            elif foretold:
                topic = Topic.RULE if isinstance(mistake, Edit) else Topic.VALUE
                finding = self.app.conclude(topic, mistake.id, Status.OPEN, sometimes=sometimes)
                named.append(KnownMistake(finding, mistake))
        for earlier in self.held:
            rivalled = any(new.finding.topic is earlier.finding.topic for new in named)
            if rivalled and tutor.is_explained_away(earlier.mistake):
                self._revise(earlier, Status.CLOSED)
        renamed = {each.mistake.id for each in named}
        self.known = [each for each in self.known if each.mistake.id not in renamed] + named
        return bool(named)

    def mend(self) -> list[Note]:
        """Close each mistake that the latest answers have cleared, and reopen any made again."""
        for each in [each for each in self.mended if not self.tutor.is_mended(each.mistake)]:
            self._revise(each, Status.OPEN)
            self.mended.remove(each)
        cleared = [each for each in self.held if self.tutor.is_mended(each.mistake)]
        for each in cleared:
            self._revise(each, Status.MENDED)
            self.app.corrected.discard(each.mistake.id)
        self.mended += cleared
        return [Note(each.mended, "correct") for each in cleared]

    def pages(self) -> Iterator[Item]:
        """Put each mistake to the learner, unless they have already agreed, and then correct it."""
        for known in self.held:
            mistake = known.mistake
            if known.finding.status is not Status.OPEN or mistake.id in self.app.corrected:
                continue
            if not isinstance(mistake, Edit):
                hand = self.dealer.rng.choice(mistake.traps)
                page = corrections.value_proposal(self.rules, known, hand)
            elif evidence := self.tutor.evidence(mistake):
                page = corrections.rule_proposal(self.rules, known, evidence)
            else:
                continue
            self.app.corrected.add(mistake.id)
            yield page
            if page.agreed is not None:
                self._revise(known, Status.CONFIRMED if page.agreed else Status.REJECTED)
            if isinstance(mistake, Edit) and page.agreed is not False:
                rule = learners_rule(self.app.log, self.rules, mistake)
                yield from corrections.correction(rule, mistake, evidence)

    def remark(self, table: Table, pick: int) -> Phrase | None:
        """Point to a mistake only if it has been named, and it foretold this very pick."""
        for _, edit in self.held:
            if isinstance(edit, Edit) and pick in WrongRule(self.rules, (edit,)).picks(table):
                again = Phrase("tutor.again", habit=edit.description)
                return corrections.remedy(edit, table, self.rules) or again
        return None

    def advise_lessons(self, skills: Iterable[str]) -> None:
        """Put the lessons that teach some skills on the learner's path."""
        for lesson in dict.fromkeys(filter(None, (lesson_for(s, self.rules) for s in skills))):
            self.app.conclude(Topic.LESSON, lesson, Status.OPEN)

    def _revise(
        self, known: KnownMistake, status: Status, *, sometimes: bool | None = None
    ) -> None:
        old = known.finding
        sometimes = old.sometimes if sometimes is None else sometimes
        new = self.app.conclude(old.topic, old.subject, status, sometimes=sometimes)
        self.known = [
            k._replace(finding=new) if k.mistake.id == old.subject else k for k in self.known
        ]
