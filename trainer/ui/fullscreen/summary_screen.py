"""How a quiz went, and the deals that were missed."""

from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.screen import ONWARD, Effect, Key, KeyResult, Move, Screen, View, closing
from trainer.views import feedback, last_deal, summary
from trainer.views.canvas import Canvas
from trainer.views.path import duration
from trainer.views.text import Line, Span, length, prose, spaced


class SummaryScreen(Screen):
    """The result of a run, and what comes next."""

    gives_way = True

    def __init__(self, quiz: Quiz, left_deal: Deal | None) -> None:
        """Sum up a quiz. If it went straight on from its last deal, that gets a line too."""
        super().__init__(quiz.app)
        assert quiz.ending
        self.quiz = quiz
        self.mode = quiz.mode
        self.left_deal = left_deal
        self.step = quiz.ending.step
        self.extra = quiz.ending.extra
        if self.mode.found_rules:  # The offer to take them up is then what Enter does.
            self.step = self.extra
            self.extra = None

    def keys(self) -> list[Key]:
        leaving = [Key(["enter"], self._go_on, "next" if self.step else "home")]
        if extra := self.extra:
            leaving.append(Key(["x"], lambda _: registry.start(self.app, extra.command)))
        if missed := self.mode.missed_deals:
            leaving.append(self._key_to_look_at(missed, "m", "missed"))
        if self.left_deal:
            leaving.append(self._key_to_look_at([self.left_deal], "b", "look-back"))
        if self.quiz.last_rated:
            leaving.append(Key(["u"], self._undo, "undo"))
        leaving.append(Key(["h"], lambda _: Move.HOME, "home" if self.step else ""))
        leaving.append(Key(["q"], lambda _: Move.CLOSE))
        return [*(key._replace(effect=Effect.GOES_ON) for key in leaving), closing("leave")]

    def _key_to_look_at(self, deals: list[Deal], name: str, label: str) -> Key:
        return Key([name], lambda _: DealsScreen(self.app, deals), label, optional=True)

    def _go_on(self, _: str) -> KeyResult:
        if self.mode.found_rules:
            self.app.set_rules(self.mode.found_rules)
        elif self.step:
            return registry.start(self.app, self.step.command)
        return Move.HOME

    def _undo(self, _: str) -> None:
        self.quiz.reverse_rating()

    def view(self, canvas: Canvas) -> View:
        tr, mode = canvas.tr, self.mode

        def offer(name: str, text: str, style: str = "") -> Line:
            spans = [Span(f"{name:6}", "key"), *prose(text, style)]
            return [span._replace(key=name.lower()) for span in spans]

        if self.step:
            offers = [offer("Enter", tr("menu.next", what=self.step.label), "strong")]
            timed = [*offers[0], Span(f"  {duration(tr, self.step)}", "faint")]
            if length(timed) <= canvas.measure:
                offers = [timed]
        else:
            offers = [offer("Enter", tr(self.app.done_for_today), "correct")]
        if self.extra:
            offers.append(offer("x", tr("menu.extra", what=self.extra.label)))
        if mode.missed_deals:
            offers.append(offer("m", tr("report.look-again", n=len(mode.missed_deals))))
        body = canvas.block(
            spaced(summary.outcome(tr, self.quiz), offers, summary.seed_line(tr, mode))
        )
        title = f"{tr(mode.title)} · {tr('report.title')}"
        rules = self.app.rules if mode.then else mode.rules
        if not self.left_deal:
            return View(title, body, rules=rules)
        banner = last_deal.banner(canvas, self.left_deal, rows=canvas.rows - len(body))
        return View(title, body, rules=rules, banner=banner)


class DealsScreen(Screen):
    """Some of a run's deals, one at a time."""

    def __init__(self, app: App, deals: list[Deal]) -> None:
        super().__init__(app)
        self.deals = [AnsweredDeal(deal, feedback.what_was_said(app.tr, deal)) for deal in deals]
        self.at = 0

    @property
    def subject(self) -> object:
        return self.deals[self.at]

    def keys(self) -> list[Key]:
        return [
            Key(ONWARD, lambda _: self._turn(1), "next", effect=Effect.GOES_ON),
            *self.deals[self.at].keys(),
            Key(("b", "left"), lambda _: self._turn(-1), "back" if self.at else "", optional=True),
            closing("leave"),
        ]

    def _turn(self, pages: int) -> KeyResult:
        if self.at + pages == len(self.deals):
            return Move.CLOSE
        self.at = max(self.at + pages, 0)
        return None

    def view(self, canvas: Canvas) -> View:
        tr, answered = canvas.tr, self.deals[self.at]
        status = [Span(tr("report.tally", right=self.at + 1, of=len(self.deals)))]
        title = tr("report.miss" if answered.said else "quiz.deal", number=answered.deal.number)
        return View(title, answered.body(canvas), status, rules=answered.deal.rules)
