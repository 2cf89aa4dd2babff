"""The keys of a quiz on the full screen. `quiz_view` draws it, and `guard` says when keys count."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.attempts import Attempt
from trainer.game.questions import Question
from trainer.game.tiles import MAX_TOTAL
from trainer.runs.items import Briefing, Deal, Item
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.guard import Press
from trainer.ui.fullscreen.quiz_view import QuizView
from trainer.ui.fullscreen.round_screen import RoundScreen
from trainer.ui.fullscreen.screen import ONWARD, Effect, Key, KeyResult, Move, Screen, View
from trainer.ui.fullscreen.summary_screen import SummaryScreen
from trainer.views import feedback
from trainer.views.canvas import Canvas
from trainer.views.text import Line, prose

_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_NUMBERS = [str(number) for number in range(MAX_TOTAL + 1)]
_ONE_NUMBER = 0.08  # Two digits that come within so many seconds were typed as one number.


class _Subject(NamedTuple):
    """What there is to read in a quiz.

    The next question on the same table is nothing new, so several values can be typed in one go.
    """

    item: Item
    phase: Phase
    stage: int
    questions: tuple[Question, ...]  # Any that an answer adds could not be foreseen.
    kind: str  # Of the question, where no feedback would show that a stray key had answered it.
    is_leaving: bool


class QuizScreen(Screen):
    """A running quiz, from its first item until its summary takes over."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode.app)
        self.quiz = Quiz(mode)
        self._chosen = ""  # By the arrows, but not yet entered.
        self._message: list[Line] = []
        self._left_deal: Deal | None = None  # The deal that the quiz went straight on from.
        self._is_leaving = False  # Whether it is asking before it leaves.
        self._pressed_at = 0.0  # When the key that is being handled was pressed.
        self._looked_over: AnsweredDeal | None = None

    @property
    def subject(self) -> object:
        quiz = self.quiz
        questions = quiz.item.questions if isinstance(quiz.item, Deal) else ()
        is_asking_blind = quiz.phase is Phase.ASKING and not quiz.mode.explains
        kind = quiz.question.kind if is_asking_blind else ""
        return _Subject(quiz.item, quiz.phase, quiz.stage, questions, kind, self._is_leaving)

    @property
    def _answered(self) -> AnsweredDeal | None:
        """The answered deal that is up, or the flash card that has been turned over."""
        quiz = self.quiz
        is_rating = quiz.phase is Phase.ASKING and quiz.question.self_rated
        if not is_rating and quiz.phase is not Phase.REVIEWING:
            return None
        if not self._looked_over or self._looked_over.deal is not quiz.deal:
            self._looked_over = AnsweredDeal(quiz.deal)
        return self._looked_over

    def view(self, canvas: Canvas) -> View:
        entry = self.unfinished_number.key if self.unfinished_number else self._chosen
        view = QuizView(
            self.quiz, self._answered, entry, self._message, self._left_deal, self._is_leaving
        )
        return view.draw(canvas)

    def painted(self) -> None:
        self.quiz.painted()

    def clock(self) -> Line:
        return feedback.countdown(self.app.tr, self.quiz)

    @property
    def deadline(self) -> float | None:
        """When the countdown next shows another number."""
        left = self.quiz.seconds_left
        return self.app.clock.ticks() + (left % 1 or 1) if left else None

    def tick(self) -> Screen | Move | None:
        quiz = self.quiz
        quiz.tick()
        if not quiz.ending:
            return None
        if not quiz.ending.complete and not quiz.mode.attempts:
            return Move.CLOSE
        if quiz.mode.timed:
            return RoundScreen(quiz)
        return SummaryScreen(quiz, self._left_deal)

    def keys(self) -> list[Key]:
        quiz = self.quiz
        if self._is_leaving:
            yes_or_no = self._yes_or_no(self._settle_leaving, "leave", "stay")
            return [*yes_or_no, Key((), self._settle_leaving)]
        keys = self._main_keys()
        if quiz.can_take_back:
            names = ("u", "b", "backspace")
            keys.insert(1, Key(names, self._take_back, "take-back", effect=Effect.GOES_ON))
        if self._answered:
            keys += self._answered.keys()
        keys += self._other_keys()
        if isinstance(quiz.item, Briefing):
            keys.append(Key((), self._advance, effect=Effect.GOES_ON))
        return keys

    def _main_keys(self) -> list[Key]:
        """Return the keys that answer what is up, or go on from it."""
        quiz = self.quiz
        if quiz.item.asks:
            return [*self._yes_or_no(self._agree, "yes", "no"), self._onward("not-sure")]
        if isinstance(quiz.item, Briefing):
            return [self._onward("go")]
        if quiz.phase is not Phase.ASKING:
            has_more = quiz.stage < quiz.item.stages or quiz.phase is Phase.LOOKING
            return [self._onward("reveal" if has_more else "next")]
        if quiz.question.self_rated:
            return self._yes_or_no(self._submit, "had-it", "missed-it")
        return self._question_keys()

    def _question_keys(self) -> list[Key]:
        """Return the keys for a question whose answer is a number."""
        quiz = self.quiz
        question = quiz.question
        named = question.named_options(quiz.deal.steps_offered)
        last = max(named, default=0) or question.options[-1]
        span = f"{question.options[0]}-{last}"
        keys = [Key(_NUMBERS, self._submit, "answer", span, effect=Effect.ANSWERS)]
        if question.hand:
            keys.append(Key(["q"], lambda _: self._submit("qiu"), effect=Effect.ANSWERS))
        if self._chosen:
            keys.append(Key(["enter"], self._submit_chosen, "answer", effect=Effect.ANSWERS))
        choose = "" if self._chosen else "choose"
        keys.append(Key([*_ARROWS], self._choose, choose, "←→", optional=True))
        hint = "hint" if quiz.mode.gives_hints else ""
        keys.append(Key(["?"], self._hint, hint, effect=Effect.GOES_ON))
        return keys

    def _other_keys(self) -> list[Key]:
        """Return the keys that work throughout a quiz. Each is labelled only where it is of use."""
        quiz = self.quiz
        back = ("b",) if quiz.phase is Phase.ASKING else ("b", "left", "backspace")
        undo = "undo" if quiz.last_rated and quiz.phase is Phase.LOOKING else ""
        look_back = "look-back" if quiz.can_go_back else ""
        rules = "rules" if quiz.mode.shows_rules else ""
        numerals = "" if quiz.mode.trains_the_eye else "numerals"
        return [
            Key(["u"], self._undo, undo, effect=Effect.GOES_ON),
            Key(back, self._back, look_back, optional=not self._left_deal),
            Key(["r"], self._open_rules, rules, optional=True),
            Key(["v"], lambda _: self.app.toggle_numerals(), numerals, optional=True),
            Key(["escape"], self._leave, "leave"),
        ]

    def _onward(self, label: str) -> Key:
        return Key(ONWARD, self._advance, label, effect=Effect.GOES_ON)

    def _yes_or_no(self, action: Callable[[str], None], if_yes: str, if_no: str) -> list[Key]:
        no = self.app.tr("typed.no")[0]
        return [
            Key(["y"], action, if_yes, effect=Effect.ANSWERS),
            Key([no, "n"], action, if_no, effect=Effect.ANSWERS),
        ]

    def may_begin_number(self, digits: str) -> bool:
        """Some learners give the total, such as 13. Against the clock, one key always answers."""
        quiz = self.quiz
        if quiz.phase is not Phase.ASKING or quiz.mode.timed or self._is_leaving:
            return False
        return 0 < 10 * int(digits) <= quiz.question.largest_typed

    def continues_number(self, digits: Press, digit: Press) -> bool:
        question = self.quiz.question
        number = int(digits.key + digit.key)
        if number > question.largest_typed:
            return False
        if not question.accepts(int(digits.key)):
            return True
        # After the right value, a digit is more likely the next answer, unless it makes the total.
        following = self.quiz.deal.following_question
        if following and following.accepts(int(digit.key)):
            return False
        is_total = question.hand is not None and number == question.hand.total
        return is_total or digit.at - digits.at < _ONE_NUMBER

    def press(self, press: Press) -> KeyResult:
        self._pressed_at = press.at
        try:
            return super().press(press)
        except AduqError as error:
            self._message = [prose(error.explain(self.app.tr), "note")]
            return None

    def _choose(self, key: str) -> None:
        options = [str(option) for option in self.quiz.question.options]
        move = _ARROWS[key]
        at = options.index(self._chosen) + move if self._chosen else min(move, 0)
        self._chosen = options[at % len(options)]

    def _submit_chosen(self, _: str) -> None:
        self._submit(self._chosen)

    def _submit(self, typed: str) -> None:
        """Answer, and go straight on if that ends a deal that has nothing to teach."""
        quiz = self.quiz
        deal = quiz.deal
        attempt = quiz.submit(quiz.question.read(typed), self._pressed_at)
        self._clear()
        if not attempt:
            return
        if quiz.phase is Phase.REVIEWING and not deal.teaches:
            quiz.advance()
        self._report(deal, attempt)

    def _report(self, deal: Deal, attempt: Attempt) -> None:
        """Say how an answer went: under its own table if that is still up, or else at the top."""
        quiz = self.quiz
        is_still_up = quiz.item is deal and not quiz.ending
        if attempt.question.self_rated:
            self._message = [feedback.rating(self.app.tr, attempt)]
        elif is_still_up:
            self._message = feedback.at_once(self.app.tr, quiz, deal, attempt)
        elif quiz.mode.recaps:
            self._left_deal = deal

    def _hint(self, _: str) -> None:
        self.quiz.hint()
        self._message = [feedback.hint(self.app.tr, self.quiz.question, self.quiz.hints)]
        self._left_deal = None

    def _agree(self, key: str) -> None:
        self.quiz.item.agreed = key == "y"
        self._advance(key)

    def _advance(self, _: str) -> None:
        self.quiz.advance()
        self._clear()

    def _back(self, _: str) -> None:
        self.quiz.back()
        self._clear()

    def _take_back(self, _: str) -> None:
        self.quiz.take_back()
        self._clear()

    def _undo(self, _: str) -> None:
        if self.quiz.last_rated:
            self._message = [feedback.rating(self.app.tr, self.quiz.reverse_rating())]

    def _open_rules(self, _: str) -> KeyResult:
        from trainer.ui.documents import rules_document  # The first deal need not wait for it.

        self.quiz.consult_rules()
        return rules_document(self.app.tr, self.quiz.item.rules)

    def _leave(self, _: str) -> None:
        self._is_leaving = self.quiz.mode.leave_warning is not None
        if not self._is_leaving:
            self._clear()
            self.quiz.stop()

    def _settle_leaving(self, key: str) -> None:
        self._is_leaving = False
        if key == "y":
            self.quiz.stop()

    def _clear(self) -> None:
        self._chosen = ""
        self._message = []
        self._left_deal = None
