"""A quiz on the full screen: its keys, and which scene is up."""

from math import ceil

from trainer.errors import AduqError
from trainer.language.spelling import spellings
from trainer.runs.items import Briefing, Deal, Page
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.documents import rules_document
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.digits import Digits, HeldKey
from trainer.ui.fullscreen.screen import ONWARD, Key, Move, Outcome, Screen, View
from trainer.ui.fullscreen.summary_screen import SummaryScreen
from trainer.views import feedback, scenes
from trainer.views.canvas import Canvas
from trainer.views.pages import page_screen
from trainer.views.text import Line, Span, bar, prose

_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}


class QuizScreen(Screen):
    """A running quiz, from its first item until its summary takes over."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode.app)
        self.quiz = Quiz(mode)
        self.chosen = ""  # By the arrows, but not yet entered.
        self.message: list[Line] = []
        self.leaving = False  # Whether it is asking before it leaves.
        self._digits, self._held = Digits(), HeldKey()
        self._answered: AnsweredDeal | None = None

    @property
    def answered(self) -> AnsweredDeal | None:
        """The answered deal that is up, or the flash card that has been turned over."""
        quiz = self.quiz
        rating = quiz.phase is Phase.ASKING and quiz.question.self_rated
        if not rating and quiz.phase is not Phase.REVIEWING:
            return None
        if not self._answered or self._answered.deal is not quiz.deal:
            self._answered = AnsweredDeal(quiz.deal)
        return self._answered

    def keys(self) -> list[Key]:
        quiz = self.quiz
        if self.leaving:
            return self._yes_or_no("leave", "stay")
        if isinstance(quiz.item, Briefing):
            keys = [Key("enter", "go")]
        elif quiz.item.asks:
            keys = [*self._yes_or_no("that-is-it", "not-it"), Key("enter", "not-sure")]
        elif quiz.phase is not Phase.ASKING:
            hidden = quiz.stage < quiz.item.stages or quiz.phase is Phase.LOOKING
            keys = [Key("enter", "reveal" if hidden else "next")]
        elif self.answered:
            keys = self._yes_or_no("had-it", "missed-it")
        else:
            options, named = (
                quiz.question.options,
                quiz.question.named_options(quiz.deal.steps_offered),
            )
            keys = [Key(f"{options[0]}-{max(named, default=0) or options[-1]}", "answer")]
            keys.append(Key("enter", "answer") if self.chosen else Key("←→", "choose", True))
            if quiz.mode.gives_hints:
                keys.append(Key("?", "hint"))
        if self.answered:
            taken = {key.key for key in keys}
            keys += [key for key in self.answered.offered if key.key not in taken]
        if quiz.last_rated and quiz.phase is Phase.LOOKING:
            keys.append(Key("u", "undo"))
        if quiz.can_take_back:
            keys.append(Key("u", "take-back"))
        if quiz.mode.shows_rules:
            keys.append(Key("r", "rules", True))
        if quiz.can_go_back:
            keys.append(Key("b", "back", True))
        return [*keys, Key("v", "numerals", True), Key("escape", "leave")]

    def _yes_or_no(self, if_yes: str, if_no: str) -> list[Key]:
        tr = self.app.tr
        return [Key(tr("typed.yes")[0], if_yes), Key(tr("typed.no")[0], if_no)]

    def view(self, canvas: Canvas) -> View:
        quiz, tr, item = self.quiz, canvas.tr, self.quiz.item
        title = feedback.title(tr, quiz)
        if item.documented:
            title += f" · {feedback.documented_heading(tr, item.documented)}"
        elif isinstance(item, Deal):
            title += f" · {feedback.deal_heading(tr, item)}"
        elif isinstance(item, Page) and item.example and not item.title:
            title += f" · {tr('quiz.worked')}"
        body = self._body(canvas)
        quiz.painted()
        focus = len(body) - 1 if quiz.phase is Phase.ASKING and not self.answered else 0
        return View(title, body, self._status(canvas), focus, item.rules)

    def _body(self, canvas: Canvas) -> list[Line]:
        quiz, tr, item = self.quiz, canvas.tr, self.quiz.item
        if self.leaving and (warning := quiz.mode.leave_warning):
            return canvas.each_centred([prose(tr(warning), "strong")])
        if not isinstance(item, Deal):
            return page_screen(canvas, item, quiz.stage)
        if self.answered:
            asks = [] if item.answered else [[Span(tr(quiz.question.prompt), "strong")]]
            prompt = canvas.each_centred(asks + self.message[: len(asks)])
            return self.answered.body(canvas.less(prompt)) + prompt
        message = self.message or ([] if item.attempts else feedback.note_lines(tr, item.notes))
        if quiz.phase is Phase.LOOKING:
            return scenes.looking(canvas, item, message)
        entry = self._digits.pending or self.chosen
        return scenes.asking(canvas, item, message, entry, values=quiz.mode.explains)

    def _status(self, canvas: Canvas) -> Line:
        quiz, clock = self.quiz, self.clock()
        progress = bar(quiz.progress, 10 if canvas.wide else 5)
        if not (quiz.mode.status and canvas.wide) or quiz.item.documented:
            return [*clock, *progress]
        status = Span(f"{canvas.tr(quiz.mode.status)}  ", "strong" if clock else "faint")
        return [status, *clock, *progress]

    def clock(self) -> Line:
        if (left := self.quiz.seconds_left) is None:
            return []
        return [Span(self.app.tr("quiz.seconds", seconds=ceil(left)) + " ", "strong")]

    @property
    def deadline(self) -> float | None:
        deadlines = [self._digits.deadline]
        if left := self.quiz.seconds_left:
            deadlines.append(self.app.clock.ticks() + (left % 1 or 1))
        return min(filter(None, deadlines), default=None)

    def tick(self) -> Screen | Move | None:
        quiz, due = self.quiz, self._digits.deadline
        if due is not None and self.app.clock.ticks() >= due:
            self._submit(*self._digits.take())
        quiz.tick()
        if not quiz.ending:
            return None
        return SummaryScreen(quiz) if quiz.ending.complete or quiz.mode.attempts else Move.CLOSE

    def press(self, key: str) -> Outcome:
        now = self.app.clock.ticks()
        if self._held.is_repeat(key, now) and key not in (*ONWARD, *_ARROWS):
            return None
        try:
            if self._digits.pending and self._settle_digit(key, now):
                return None
            return self._act(key, now)
        except AduqError as error:
            self.message = [prose(error.explain(self.app.tr), "note")]
            return None

    def _settle_digit(self, key: str, now: float) -> bool:
        """Handle the key after a waiting digit, and return whether that used the key up."""
        if key == "backspace":
            self._digits.take()
            return True
        if key.isdecimal() and self._digits.joins(key, self.quiz.question, now):
            self._submit(self._digits.take()[0] + key)
            return True
        self._submit(*self._digits.take())
        return key == "enter"

    def _act(self, key: str, now: float) -> Outcome:
        quiz = self.quiz
        if self.leaving:
            self.leaving = False
            if key in spellings("yes"):
                quiz.stop()
        elif key == "escape":
            self.leaving = quiz.mode.leave_warning is not None
            if not self.leaving:
                quiz.stop()
        elif key == "r":
            quiz.check_rules_allowed()
            return rules_document(self.app.tr, quiz.item.rules)
        elif key == "u" and quiz.last_rated:
            self.message = [feedback.rating(self.app.tr, quiz.reverse_rating())]
        elif key in ("u", "b", "backspace") and quiz.mode.takes_back:
            quiz.take_back()
            self._clear()
        elif quiz.item.asks and key in spellings("yes") | spellings("no"):
            quiz.item.agreed = key in spellings("yes")
            quiz.advance()
        elif key == "b" or (key in ("left", "backspace") and quiz.phase is not Phase.ASKING):
            quiz.back()
            self._clear()
        elif quiz.phase is Phase.ASKING:
            self._answering(key, now)
        elif key in ONWARD or isinstance(quiz.item, Briefing):
            quiz.advance()
            self._clear()
        elif self.answered:
            self.answered.press(key)
        return None

    def _answering(self, key: str, now: float) -> None:
        quiz, question = self.quiz, self.quiz.question
        if self.answered:
            # Indonesian's `t` is "no", so the rating comes before the views.
            if key in (self.app.tr("typed.no")[0], "n", "y"):
                self._submit(key)
            else:
                self.answered.press(key)
        elif key == "?":
            quiz.hint()
            self.message = [feedback.hint(self.app.tr, question, quiz.hints)]
        elif key == "enter" and self.chosen:
            self._submit(self.chosen)
        elif key in _ARROWS:
            options, move = list(map(str, question.options)), _ARROWS[key]
            at = options.index(self.chosen) + move if self.chosen else min(move, 0)
            self.chosen = options[at % len(options)]
        elif key.isdecimal() and not self._digits.waits(key, question, now):
            self._submit(key)
        elif key in spellings("qiu") and question.hand:
            self._submit("qiu")

    def _submit(self, typed: str, pressed_at: float | None = None) -> None:
        quiz, tr, deal = self.quiz, self.app.tr, self.quiz.deal
        attempt = quiz.submit(quiz.question.read(typed), pressed_at)
        self._clear()
        if attempt and attempt.question.self_rated:
            self.message = [feedback.rating(tr, attempt)]
        elif attempt:
            self.message = feedback.at_once(tr, quiz, deal, attempt)

    def _clear(self) -> None:
        self.chosen, self.message = "", []
