"""The keys of a quiz on the full screen.

`quiz_view` draws the quiz and keeps what is shown around it. `quiz_timing` and `guard` say when a
key counts.
"""

from collections.abc import Callable

from trainer.errors import AduqError
from trainer.game.answers import read_answer
from trainer.game.questions import RatingQuestion, ValueQuestion
from trainer.game.tiles import MAX_TOTAL
from trainer.runs.items import Briefing
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen import quiz_timing
from trainer.ui.fullscreen.guard import Effect, Press
from trainer.ui.fullscreen.quiz_view import QuizView
from trainer.ui.fullscreen.screen import ONWARD, Key, KeyResult, Move, Screen, View
from trainer.views.canvas import Canvas
from trainer.views.text import Line

_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_QIU_KEY = "q"
_NUMBERS = [str(number) for number in range(MAX_TOTAL + 1)]


class QuizScreen(Screen):
    """A running quiz, from its first item until its summary takes over."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode.app)
        self.quiz = Quiz(mode)
        self._view = QuizView(self.quiz)
        self._pressed_at = 0.0  # When the key that is being handled was pressed.

    @property
    def subject(self) -> object:
        return quiz_timing.subject_of(self.quiz, is_leaving=self._view.is_leaving)

    def may_begin_number(self, digits: str) -> bool:
        return not self._view.is_leaving and quiz_timing.may_begin_answer(self.quiz, digits)

    def is_one_number(self, digits: str) -> bool:
        return quiz_timing.is_one_answer(self.quiz, digits)

    def view(self, canvas: Canvas) -> View:
        typed = self.unfinished_number.key if self.unfinished_number else ""
        return self._view.draw(canvas, typed)

    def painted(self) -> None:
        self.quiz.painted()

    def clock(self) -> Line:
        return self._view.countdown()

    @property
    def deadline(self) -> float | None:
        return quiz_timing.next_countdown_change(self.quiz)

    def tick(self) -> Screen | Move | None:
        quiz = self.quiz
        quiz.tick()
        if not quiz.ending:
            return None
        was_left_unanswered = not quiz.ending.complete and not quiz.mode.attempts
        if was_left_unanswered:
            return Move.CLOSE
        # A quiz's first screen does not wait for these.
        from trainer.ui.fullscreen.round_screen import RoundScreen
        from trainer.ui.fullscreen.summary_screen import SummaryScreen

        if quiz.mode.timed:
            return RoundScreen(quiz)
        return SummaryScreen(quiz, self._view.left_deal)

    def keys(self) -> list[Key]:
        quiz = self.quiz
        if self._view.is_leaving:
            yes_or_no = self._yes_or_no(self._answer_leave_warning, "leave", "stay")
            return [*yes_or_no, Key((), self._answer_leave_warning)]
        keys = self._main_keys()
        if quiz.can_take_back:
            names = ("u", "b", "backspace")
            keys.insert(1, Key(names, self._take_back, "take-back", effect=Effect.GOES_ON))
        if self._view.answered:
            keys += self._view.answered.keys()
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
        if quiz.phase is Phase.LOOKING:
            return [Key(ONWARD, self._advance, "reveal", effect=Effect.TURNS_CARD)]
        if quiz.phase is not Phase.ASKING:
            has_more = quiz.stage < quiz.item.stages
            return [self._onward("reveal" if has_more else "next")]
        if isinstance(quiz.question, RatingQuestion):
            return self._yes_or_no(self._submit, "had-it", "missed-it")
        return self._question_keys()

    def _question_keys(self) -> list[Key]:
        """Return the keys for a question whose answer is a number."""
        quiz = self.quiz
        question = quiz.question
        named = question.named_options(quiz.deal.steps_offered)
        highest = max(named, default=0) or question.options[-1]
        number_range = f"{question.options[0]}-{highest}"
        keys = [Key(_NUMBERS, self._submit, "answer", number_range, effect=Effect.ANSWERS)]
        if isinstance(question, ValueQuestion):
            keys.append(Key([_QIU_KEY], lambda _: self._submit("qiu"), effect=Effect.ANSWERS))
        if self._view.chosen:
            keys.append(Key(["enter"], self._submit_chosen, "answer", effect=Effect.ANSWERS))
        deal = quiz.deal
        are_graded_together = len(deal.questions) - len(deal.attempts) > 1
        if are_graded_together:
            keys.append(Key(["backspace"], self._erase, "take-back"))
        choose = "" if self._view.chosen else "choose"
        keys.append(Key([*_ARROWS], self._choose, choose, "←→", optional=True))
        hint = "hint" if quiz.mode.gives_hints else ""
        keys.append(Key(["?"], self._hint, hint, effect=Effect.GOES_ON))
        return keys

    def _other_keys(self) -> list[Key]:
        """Return the keys that work throughout a quiz. Each is labelled only where it is of use."""
        quiz = self.quiz
        back = ("b",) if quiz.phase is Phase.ASKING else ("b", "left")
        undo = "undo" if quiz.last_rated and quiz.phase is Phase.LOOKING else ""
        look_back = "look-back" if quiz.can_go_back else ""
        rules = "rules" if quiz.mode.shows_rules else ""
        numerals = [] if quiz.mode.trains_the_eye else [self.numerals_key("numerals")]
        return [
            Key(["u"], self._undo, undo, effect=Effect.GOES_ON),
            Key(back, self._back, look_back, optional=not self._view.left_deal),
            Key(["r"], self._open_rules, rules, optional=True),
            *numerals,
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

    def press(self, press: Press) -> KeyResult:
        self._pressed_at = press.at
        try:
            return super().press(press)
        except AduqError as error:
            self._view.show_error(error)
            return None

    def _choose(self, key: str) -> None:
        self._view.move_choice(_ARROWS[key])

    def _submit_chosen(self, _: str) -> None:
        self._submit(self._view.chosen)

    def _submit(self, typed: str) -> None:
        """Answer, and go straight on if that ends a deal that has nothing to teach."""
        quiz = self.quiz
        deal = quiz.deal
        attempt = quiz.add_to_draft(read_answer(quiz.question, typed), self._pressed_at)
        self._view.clear()
        is_graded = not deal.draft
        if attempt and is_graded:
            if quiz.phase is Phase.REVIEWING and not deal.teaches:
                quiz.advance()
            self._view.show_feedback(deal, attempt)

    def _erase(self, _: str) -> None:
        if self.quiz.deal.draft:
            self.quiz.erase()
            self._view.clear()

    def _hint(self, _: str) -> None:
        self.quiz.hint()
        self._view.show_hint()

    def _agree(self, key: str) -> None:
        self.quiz.item.agreed = key == "y"
        self._advance(key)

    def _advance(self, _: str) -> None:
        self.quiz.advance()
        self._view.clear()

    def _back(self, _: str) -> None:
        self.quiz.back()
        self._view.clear()

    def _take_back(self, _: str) -> None:
        self.quiz.take_back()
        self._view.clear()

    def _undo(self, _: str) -> None:
        if self.quiz.last_rated:
            corrected = self.quiz.reverse_rating()
            self._view.show_rating(corrected)

    def _open_rules(self, _: str) -> KeyResult:
        from trainer.ui.documents import rules_document  # The first deal need not wait for it.

        self.quiz.consult_rules()
        return rules_document(self.app.tr, self.quiz.item.rules)

    def _leave(self, _: str) -> None:
        """Leave at once, or ask first if the mode has a warning to give."""
        if self.quiz.mode.leave_warning is not None:
            self._view.is_leaving = True
            return
        self._view.clear()
        self.quiz.stop()

    def _answer_leave_warning(self, key: str) -> None:
        self._view.is_leaving = False
        if key == "y":
            self.quiz.stop()
