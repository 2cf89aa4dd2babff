"""How a quiz went, and the deals that were missed."""

from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.screen import HABIT, ONWARD, Key, Move, Outcome, Screen, View, closing
from trainer.views import feedback, summary
from trainer.views.canvas import Canvas
from trainer.views.path import duration
from trainer.views.text import Line, Span, length, prose, spaced


class SummaryScreen(Screen):
    """The result of a run, and what comes next."""

    gives_way = True

    def __init__(self, quiz: Quiz, recap: Line) -> None:
        """`recap` is the line on the last deal, if the run went straight on from it."""
        super().__init__(quiz.app)
        assert quiz.ending
        self.quiz, self.mode, self.recap = quiz, quiz.mode, recap
        self.step, self.extra = quiz.ending.step, quiz.ending.extra
        if self.mode.found_rules:  # The offer to take them up is then what Enter does.
            self.step, self.extra = self.extra, None
        self._listens_from = quiz.clock.ticks() + HABIT * bool(recap)

    def keys(self) -> list[Key]:
        app, extra, missed = self.app, self.extra, self.mode.missed_deals
        keys = [Key(["enter"], self._go_on, "next" if self.step else "home")]
        if extra:
            keys.append(Key(["x"], lambda _: registry.start(app, extra.command)))
        if missed:
            keys.append(Key(["m"], lambda _: DealsScreen(app, missed), "missed", optional=True))
        if self.recap:
            last = self.mode.deals[-1:]
            keys.append(Key(["b"], lambda _: DealsScreen(app, last), "look-back", optional=True))
        if self.quiz.last_rated:
            keys.append(Key(["u"], self._undo, "undo"))
        return [
            *keys,
            Key(["h"], lambda _: Move.HOME, "home" if self.step else ""),
            closing("leave", "q"),
        ]

    def press(self, key: str) -> Outcome:
        early = key in ONWARD and self.app.clock.ticks() < self._listens_from
        return None if early else super().press(key)

    def _go_on(self, _: str) -> Outcome:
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
        return View(
            title, body, rules=self.app.rules if mode.then else mode.rules, banner=self.recap
        )


class DealsScreen(Screen):
    """Some of a run's deals, one at a time."""

    def __init__(self, app: App, deals: list[Deal]) -> None:
        super().__init__(app)
        self.deals = [AnsweredDeal(deal, feedback.what_was_said(app.tr, deal)) for deal in deals]
        self.at = 0

    def keys(self) -> list[Key]:
        return [
            Key(ONWARD, lambda _: self._turn(1), "next"),
            *self.deals[self.at].keys(),
            Key(("b", "left"), lambda _: self._turn(-1), "back" if self.at else "", optional=True),
            closing("leave"),
        ]

    def _turn(self, pages: int) -> Outcome:
        if self.at + pages == len(self.deals):
            return Move.CLOSE
        self.at = max(self.at + pages, 0)
        return None

    def view(self, canvas: Canvas) -> View:
        tr, answered = canvas.tr, self.deals[self.at]
        status = [Span(tr("report.tally", right=self.at + 1, of=len(self.deals)))]
        title = tr("report.miss" if answered.said else "quiz.deal", number=answered.deal.number)
        return View(title, answered.body(canvas), status, rules=answered.deal.rules)
