"""What a running quiz looks like on the full screen."""

from dataclasses import dataclass, field

from trainer.runs.items import Deal, Page
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.screen import View
from trainer.views import feedback, last_deal, scenes
from trainer.views.canvas import Canvas
from trainer.views.pages import page_screen
from trainer.views.text import Line, Span, bar, prose


@dataclass
class QuizView:
    """A quiz at one moment, with whatever the screen has put around it."""

    quiz: Quiz
    answered: AnsweredDeal | None = None  # If the deal that is up is being looked over.
    entry: str = ""  # What has been typed or chosen, and is not yet an answer.
    message: list[Line] = field(default_factory=list)
    left_deal: Deal | None = None  # The deal that the quiz went straight on from.
    is_leaving: bool = False  # Whether it is asking before it leaves.

    def draw(self, canvas: Canvas) -> View:
        quiz = self.quiz
        if quiz.mode.trains_the_eye:
            canvas = canvas._replace(numerals=False, spare_row=False)
        banner: list[Line] = []
        if self.left_deal:
            canvas = canvas._replace(spare_row=False)
            banner = self._banner(canvas, self.left_deal)
        body = self._body(canvas.less(banner))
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

    def _banner(self, canvas: Canvas, deal: Deal) -> list[Line]:
        """Recall the last deal. That may take two lines only if the cards then keep their size."""
        cost = sum(map(self.quiz.mode.penalty, deal.attempts))
        one_line = last_deal.banner(canvas, deal, rows=1, cost=cost)
        two_lines = last_deal.banner(canvas, deal, rows=2, cost=cost)
        if two_lines == one_line:
            return one_line
        under_one = self._body(canvas.less(one_line))
        under_two = self._body(canvas.less(two_lines))
        looks_the_same = list(filter(None, under_one)) == list(filter(None, under_two))
        fits = len(two_lines) + len(under_two) <= canvas.rows
        return two_lines if looks_the_same and fits else one_line

    def _body(self, canvas: Canvas) -> list[Line]:
        quiz = self.quiz
        item = quiz.item
        if self.is_leaving and (warning := quiz.mode.leave_warning):
            return canvas.each_centred([prose(canvas.tr(warning), "strong")])
        if not isinstance(item, Deal):
            return page_screen(canvas, item, quiz.stage)
        if self.answered:
            prompt = self._rating_prompt(canvas, item)
            return self.answered.body(canvas.less(prompt)) + prompt
        message = self.message
        if not message and not item.attempts:
            message = feedback.note_lines(canvas.tr, item.notes)
        if quiz.phase is Phase.LOOKING:
            return scenes.looking(canvas, item, message)
        return scenes.asking(canvas, item, message, self.entry, values=quiz.mode.explains)

    def _rating_prompt(self, canvas: Canvas, deal: Deal) -> list[Line]:
        """Return the question under a flash card that has been turned over, if this is one."""
        if deal.answered:
            return []
        prompt = [Span(canvas.tr(deal.question.prompt), "strong")]
        return canvas.each_centred([prompt, *self.message[:1]])

    def _status(self, canvas: Canvas) -> Line:
        quiz = self.quiz
        clock = feedback.countdown(canvas.tr, quiz)
        progress = bar(quiz.progress, 10 if canvas.wide else 5)
        if not quiz.mode.status or not canvas.wide or quiz.item.documented:
            return [*clock, *progress]
        status = Span(f"{canvas.tr(quiz.mode.status)}  ", "strong" if clock else "faint")
        return [status, *clock, *progress]
