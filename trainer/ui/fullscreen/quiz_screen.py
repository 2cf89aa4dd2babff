"""A quiz on the full screen: its keys, and which scene is up."""

from collections.abc import Callable
from math import ceil, inf

from trainer.errors import AduqError
from trainer.runs.items import Briefing, Deal, Page
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.speed import Speed
from trainer.ui.documents import rules_document
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.digits import Digits, HeldKey
from trainer.ui.fullscreen.round_screen import RoundScreen
from trainer.ui.fullscreen.screen import DIGITS, HABIT, ONWARD, Key, Move, Outcome, Screen, View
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
        self.recap: Line = []  # Why the deal that was just left was right.
        self._went_on_at = -inf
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
        quiz, mode = self.quiz, self.quiz.mode
        if self.leaving:
            return [
                *self._yes_or_no(self._settle_leaving, "leave", "stay"),
                Key((), self._settle_leaving),
            ]
        back = ("b",) if quiz.phase is Phase.ASKING else ("b", "left", "backspace")
        undo = "undo" if quiz.last_rated and quiz.phase is Phase.LOOKING else ""
        numerals = "" if isinstance(mode, Speed) else "numerals"
        keys = [
            *self._answer_keys(),
            *(self.answered.keys() if self.answered else ()),
            Key(["u"], self._undo, undo),
            Key(back, self._back, "look-back" if quiz.can_go_back else "", optional=not self.recap),
            Key(["r"], self._open_rules, "rules" if mode.shows_rules else "", optional=True),
            Key(["v"], lambda _: self.app.toggle_numerals(), numerals, optional=True),
            Key(["escape"], self._leave, "leave"),
        ]
        if quiz.can_take_back:
            keys.insert(1, Key(("u", "b", "backspace"), self._take_back, "take-back"))
        return [*keys, Key((), self._advance)] if isinstance(quiz.item, Briefing) else keys

    def _answer_keys(self) -> list[Key]:
        """Return the keys that answer what is up, or go on from it."""
        quiz = self.quiz
        if quiz.item.asks:
            return [
                *self._yes_or_no(self._agree, "yes", "no"),
                Key(ONWARD, self._advance, "not-sure"),
            ]
        if quiz.phase is not Phase.ASKING:
            hidden = quiz.stage < quiz.item.stages or quiz.phase is Phase.LOOKING
            label = "go" if isinstance(quiz.item, Briefing) else "reveal" if hidden else "next"
            return [Key(ONWARD, self._advance, label)]
        question = quiz.question
        if question.self_rated:
            return self._yes_or_no(self._submit, "had-it", "missed-it")
        named = question.named_options(quiz.deal.steps_offered)
        last = max(named, default=0) or question.options[-1]
        return [
            Key(DIGITS, self._digit, "answer", f"{question.options[0]}-{last}"),
            *[Key(["q"], lambda _: self._submit("qiu"))] * bool(question.hand),
            *[Key(["enter"], lambda _: self._submit(self.chosen), "answer")] * bool(self.chosen),
            Key([*_ARROWS], self._choose, "" if self.chosen else "choose", "←→", optional=True),
            Key(["?"], self._hint, "hint" if quiz.mode.gives_hints else ""),
        ]

    def _yes_or_no(self, action: Callable[[str], None], if_yes: str, if_no: str) -> list[Key]:
        no = self.app.tr("typed.no")[0]
        return [Key(["y"], action, if_yes), Key([no, "n"], action, if_no)]

    def view(self, canvas: Canvas) -> View:
        quiz, tr, item = self.quiz, canvas.tr, self.quiz.item
        if isinstance(quiz.mode, Speed):  # It trains the eye, so it is always in pips.
            canvas = canvas._replace(numerals=False, spare_row=False)
        title = feedback.title(tr, quiz)
        if item.documented:
            title += f" · {feedback.documented_heading(tr, item.documented)}"
        elif isinstance(item, Deal):
            title += f" · {feedback.deal_heading(tr, item)}"
        elif isinstance(item, Page) and item.example and not item.title:
            title += f" · {tr('quiz.worked')}"
        if self.recap:
            canvas = canvas.less([self.recap])._replace(spare_row=False)
        body = self._body(canvas)
        focus = len(body) - 1 if quiz.phase is Phase.ASKING and not self.answered else 0
        return View(title, body, self._status(canvas), focus, item.rules, self.recap)

    def painted(self) -> None:
        self.quiz.painted()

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
        if not (quiz.ending.complete or quiz.mode.attempts):
            return Move.CLOSE
        return RoundScreen(quiz) if quiz.mode.timed else SummaryScreen(quiz, self.recap)

    def press(self, key: str) -> Outcome:
        now = self.app.clock.ticks()
        if self._held.is_repeat(key, now) and key not in (*ONWARD, *_ARROWS):
            return None
        try:
            if self._digits.pending and self._settle_digit(key, now):
                return None
            if key in ONWARD[:2] and not self.chosen and now - self._went_on_at < HABIT:
                return None
            return super().press(key)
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

    def _digit(self, key: str) -> None:
        could_go_on = 0 < 10 * int(key) <= self.quiz.question.largest_typed
        if could_go_on and not self.quiz.mode.timed:
            self._digits.hold(key, self.app.clock.ticks())
        else:
            self._submit(key)

    def _choose(self, key: str) -> None:
        options, move = list(map(str, self.quiz.question.options)), _ARROWS[key]
        at = options.index(self.chosen) + move if self.chosen else min(move, 0)
        self.chosen = options[at % len(options)]

    def _submit(self, typed: str, pressed_at: float | None = None) -> None:
        """Answer, and go straight on if that ends a deal that has nothing to teach."""
        quiz, tr, deal = self.quiz, self.app.tr, self.quiz.deal
        if quiz.mode.timed and not quiz.in_sight:
            return
        attempt = quiz.submit(quiz.question.read(typed), pressed_at)
        self._clear()
        if quiz.phase is Phase.REVIEWING and not deal.teaches:
            quiz.advance()
            self.recap = [] if quiz.mode.timed else feedback.recap(tr, deal)
            self._went_on_at = self.app.clock.ticks()
        elif attempt and attempt.question.self_rated:
            self.message = [feedback.rating(tr, attempt)]
        elif attempt:
            self.message = feedback.at_once(tr, quiz, deal, attempt)

    def _hint(self, _: str) -> None:
        self.quiz.hint()
        self.message = [feedback.hint(self.app.tr, self.quiz.question, self.quiz.hints)]
        self.recap = []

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
            self.message = [feedback.rating(self.app.tr, self.quiz.reverse_rating())]

    def _open_rules(self, _: str) -> Outcome:
        self.quiz.consult_rules()
        return rules_document(self.app.tr, self.quiz.item.rules)

    def _leave(self, _: str) -> None:
        self.leaving = self.quiz.mode.leave_warning is not None
        if not self.leaving:
            self._clear()
            self.quiz.stop()

    def _settle_leaving(self, key: str) -> None:
        self.leaving = False
        if key == "y":
            self.quiz.stop()

    def _clear(self) -> None:
        self.chosen, self.message, self.recap, self._went_on_at = "", [], [], -inf
