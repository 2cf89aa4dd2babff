"""What practice and the exam share: a tutor, whose conclusions are stored as findings."""

from collections.abc import Iterable

from trainer.course.bundled import lesson_for
from trainer.game.questions import ValueQuestion, WinnerQuestion, questions_about
from trainer.game.tiles import Table
from trainer.learner.mistakes import KnownMistake, known_mistakes
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.store.facts import Status, Topic
from trainer.tutor.inference.tutor import Tutor
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import Mistake


class TutoredMode(Mode):
    """A mode whose deals are chosen by the model of the learner."""

    def __init__(self, app: App, seed: int | None) -> None:
        super().__init__(app, seed)
        self.known = known_mistakes(app.log, self.rules)
        self.tutor = Tutor(
            self.rules, *self.priors, self.dealer.rng, self.is_fresh, teaching=self.explains
        )

    @property
    def priors(self) -> tuple[list[Mistake], list[Mistake]]:
        """The mistakes that were ever named, and those of them that are still held."""
        return [each.mistake for each in self.known], [each.mistake for each in self.held]

    @property
    def held(self) -> list[KnownMistake]:
        """The mistakes that have been named, and are still to be mended."""
        return [each for each in self.known if each.finding.is_open]

    @property
    def hands(self) -> int:
        """How many hands have been dealt, which is the measure of the learner's effort."""
        return sum(deal.table.players for deal in self.deals)

    def is_fresh(self, table: Table) -> bool:
        raise NotImplementedError

    def deal(self, table: Table, *, with_value: bool = False) -> Deal:
        """Ask for the winner and, first, perhaps for the one value that would tell most."""
        seats = []
        if with_value or not table.contested:
            hand = self.tutor.most_telling_hand(list(table.hands.values()))
            seats = [table.seats.index(hand) + 1]
        questions = questions_about(table, self.rules, (ValueQuestion, WinnerQuestion), seats)
        return Deal(self.rules, table=table, questions=questions)

    def name_mistakes(self) -> list[KnownMistake]:
        """Store each mistake that has become certain, and return those that are new.

        One that the learner has rejected is not named again, nor is any that is much the same.
        """
        tutor, named = self.tutor, []
        for mistake, sometimes in tutor.diagnoses():
            standing = (
                k for k in self.known if k.finding.is_open or k.finding.status is Status.REJECTED
            )
            same = next((k for k in standing if tutor.are_alike(k.mistake, mistake)), None)
            if same and same.finding.is_open and same.finding.sometimes != sometimes:
                self.revise(same, same.finding.status, sometimes=sometimes)
            elif not same and not tutor.is_mended(mistake):
                topic = Topic.RULE if isinstance(mistake, Edit) else Topic.VALUE
                finding = self.app.conclude(topic, mistake.id, Status.OPEN, sometimes=sometimes)
                named.append(KnownMistake(finding, mistake))
        for earlier in self.held:
            rivalled = any(new.finding.topic is earlier.finding.topic for new in named)
            if rivalled and tutor.is_explained_away(earlier.mistake):
                self.revise(earlier, Status.CLOSED)
        renamed = {each.mistake.id for each in named}
        self.known = [each for each in self.known if each.mistake.id not in renamed] + named
        return named

    def revise(self, known: KnownMistake, status: Status, *, sometimes: bool | None = None) -> None:
        old = known.finding
        sometimes = old.sometimes if sometimes is None else sometimes
        revised = known._replace(
            finding=self.app.conclude(old.topic, old.subject, status, sometimes=sometimes)
        )
        self.known = [revised if k.mistake.id == old.subject else k for k in self.known]

    def advise_lessons(self, skills: Iterable[str]) -> None:
        """Put the lessons that teach some skills on the learner's path."""
        for lesson in dict.fromkeys(filter(None, (lesson_for(s, self.rules) for s in skills))):
            self.app.conclude(Topic.LESSON, lesson, Status.OPEN)
