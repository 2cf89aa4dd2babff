"""What a running quiz looks like on the full screen."""

from trainer.errors import AduqError
from trainer.game.attempts import Attempt
from trainer.game.questions import RatingQuestion
from trainer.runs.items import Deal, Page
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.screen import View
from trainer.views import feedback, last_deal, scenes
from trainer.views.canvas import Canvas
from trainer.views.pages import page_screen
from trainer.views.text import Line, Span, bar, prose

_WIDE_BAR_CELLS = 10
_NARROW_BAR_CELLS = 5


class QuizView:
    """Draws a quiz, and keeps what is shown around it. It never changes the quiz."""

    def __init__(self, quiz: Quiz) -> None:
        self.quiz = quiz
        self.chosen = ""  # The option that the arrows have chosen, which is not yet an answer.
        self.left_deal: Deal | None = None  # The deal that the quiz went straight on from.
        self.is_leaving = False  # Whether it is asking before it leaves.
        self._message: list[Line] = []
        self._answered: AnsweredDeal | None = None

    @property
    def answered(self) -> AnsweredDeal | None:
        """The answered deal that is up, or the flash card that has been turned over."""
        quiz = self.quiz
        is_rating = quiz.phase is Phase.ASKING and isinstance(quiz.question, RatingQuestion)
        if not is_rating and quiz.phase is not Phase.REVIEWING:
            return None
        # It is kept for as long as its deal is up, as it remembers which view was chosen.
        if not self._answered or self._answered.deal is not quiz.deal:
            self._answered = AnsweredDeal(quiz.deal)
        return self._answered

    def move_choice(self, step: int) -> None:
        """Choose the next option (1) or the one before (-1), going round at either end."""
        options = [str(option) for option in self.quiz.question.options]
        if self.chosen:
            index = options.index(self.chosen) + step
            self.chosen = options[index % len(options)]
        elif step > 0:
            self.chosen = options[0]
        else:
            self.chosen = options[-1]

    def show_feedback(self, deal: Deal, attempt: Attempt) -> None:
        """Say how an answer went: under its own table if that is still up, or else at the top."""
        quiz = self.quiz
        is_still_up = quiz.item is deal and not quiz.ending
        if isinstance(attempt.question, RatingQuestion):
            self.show_rating(attempt)
        elif is_still_up:
            self._message = feedback.modes_remarks(quiz.app.tr, quiz, deal)
        elif quiz.mode.recaps:
            self.left_deal = deal

    def show_rating(self, attempt: Attempt) -> None:
        self._message = [feedback.rating(self.quiz.app.tr, attempt)]

    def show_hint(self) -> None:
        quiz = self.quiz
        self._message = [feedback.hint(quiz.app.tr, quiz.question, quiz.hints)]
        self.left_deal = None

    def show_error(self, error: AduqError) -> None:
        self._message = [prose(error.explain(self.quiz.app.tr), "note")]

    def clear(self) -> None:
        """Forget what belonged to the question that was up."""
        self.chosen = ""
        self._message = []
        self.left_deal = None

    def countdown(self) -> Line:
        return feedback.countdown(self.quiz.app.tr, self.quiz)

    def draw(self, canvas: Canvas, typed: str) -> View:
        """Draw the quiz. `typed` has any digits that are waiting to become an answer."""
        quiz = self.quiz
        entry = typed or self.chosen
        if quiz.mode.trains_the_eye:
            canvas = canvas._replace(numerals=False, spare_row=False)
        banner: list[Line] = []
        if self.left_deal:
            canvas = canvas._replace(spare_row=False)
            banner = self._banner(canvas, self.left_deal, entry)
        body = self._body(canvas.less(banner), entry)
        ends_in_prompt = quiz.phase is Phase.ASKING and not self.answered
        focus = len(body) - 1 if ends_in_prompt else 0
        return View(self._title(canvas), body, self._status(canvas), focus, quiz.item.rules, banner)

    def _title(self, canvas: Canvas) -> str:
        tr = canvas.tr
        item = self.quiz.item
        title = feedback.title(tr, self.quiz)
        if item.documented:
            return f"{title} · {tr('quiz.written-example')}"
        if isinstance(item, Deal):
            return f"{title} · {feedback.deal_heading(tr, item)}"
        if isinstance(item, Page) and item.example and not item.title:
            return f"{title} · {tr('quiz.worked')}"
        return title

    def _banner(self, canvas: Canvas, deal: Deal, entry: str) -> list[Line]:
        """Recall the last deal. That may take two lines only if the cards then keep their size."""
        cost = sum(map(self.quiz.mode.penalty, deal.attempts))
        one_line = last_deal.banner(canvas, deal, rows=1, cost=cost)
        two_lines = last_deal.banner(canvas, deal, rows=2, cost=cost)
        if two_lines == one_line:
            return one_line
        under_one = self._body(canvas.less(one_line), entry)
        under_two = self._body(canvas.less(two_lines), entry)
        looks_the_same = list(filter(None, under_one)) == list(filter(None, under_two))
        fits = len(two_lines) + len(under_two) <= canvas.rows
        return two_lines if looks_the_same and fits else one_line

    def _body(self, canvas: Canvas, entry: str) -> list[Line]:
        quiz = self.quiz
        item = quiz.item
        if self.is_leaving and quiz.mode.leave_warning:
            warning = canvas.tr(quiz.mode.leave_warning)
            return canvas.each_centred([prose(warning, "strong")])
        if not isinstance(item, Deal):
            return page_screen(canvas, item, quiz.stage)
        if self.answered:
            prompt = self._rating_prompt(canvas, item)
            return self.answered.body(canvas.less(prompt)) + prompt
        message = self._message
        if not message and not item.attempts:
            message = feedback.note_lines(canvas.tr, item.notes)
        if quiz.phase is Phase.LOOKING:
            return scenes.looking(canvas, item, message)
        return scenes.asking(canvas, item, message, entry)

    def _rating_prompt(self, canvas: Canvas, deal: Deal) -> list[Line]:
        """Return the question under a flash card that has been turned over, if this is one."""
        if deal.answered:
            return []
        prompt = [Span(canvas.tr(deal.question.prompt), "strong")]
        return canvas.each_centred([prompt, *self._message[:1]])

    def _status(self, canvas: Canvas) -> Line:
        quiz = self.quiz
        clock = self.countdown()
        progress = bar(quiz.progress, _WIDE_BAR_CELLS if canvas.wide else _NARROW_BAR_CELLS)
        if not quiz.mode.status or not canvas.wide or quiz.item.documented:
            return [*clock, *progress]
        status = Span(f"{canvas.tr(quiz.mode.status)}  ", "strong" if clock else "faint")
        return [status, *clock, *progress]
