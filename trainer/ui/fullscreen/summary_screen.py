"""How a quiz went, and the deals that were missed."""

from trainer.session.app import App
from trainer.session.items import Deal
from trainer.session.quiz import Quiz
from trainer.ui.fullscreen.review import Review
from trainer.ui.fullscreen.screen import ONWARD, Key, Move, Outcome, Screen, View
from trainer.views import feedback, summary
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, bar, prose, spaced

_DEAF = 1.0  # Seconds after time runs out, in which a key was meant for the last table.


class SummaryScreen(Screen):
    gives_way = True

    def __init__(self, quiz: Quiz) -> None:
        super().__init__(quiz.app)
        assert quiz.ending
        self.quiz, self.mode, self.next = quiz, quiz.mode, quiz.ending.suggestion
        self._listens_from = quiz.clock.ticks() + (_DEAF if quiz.seconds_left == 0 else 0)

    def keys(self) -> list[Key]:
        keys = [Key("enter", "next")]
        if self.mode.missed_deals:
            keys.append(Key("m", "missed", True))
        if self.quiz.last_rated:
            keys.append(Key("u", "undo"))
        return [*keys, Key("h", "home"), Key("escape", "leave")]

    def view(self, canvas: Canvas) -> View:
        tr, mode = canvas.tr, self.mode

        def offer(name: str, text: str, style: str = "") -> Line:
            key = name.lower()
            return [
                Span(f"{name:6}", "key", key),
                *(s._replace(key=key) for s in prose(text, style)),
            ]

        offers = [offer("Enter", tr("menu.next", what=self.next.label), "strong")]
        if mode.missed_deals:
            offers.append(offer("m", tr("report.look-again", n=len(mode.missed_deals))))
        outcome, seed = summary.outcome(tr, self.quiz), summary.seed_line(tr, mode)
        skills = summary.by_skill(tr, mode, canvas.measure - 2)
        layouts = (spaced(outcome, skills, offers, seed), spaced(outcome, offers + seed))
        title = f"{tr(mode.title)} · {tr('report.title')}"
        body = canvas.first_fit(map(canvas.block, layouts))
        return View(title, body, bar(self.quiz.progress, 10), rules=mode.rules)

    def press(self, key: str) -> Outcome:
        if self.app.clock.ticks() < self._listens_from:
            return None
        if key == "enter":
            return self.next.start() or Move.HOME
        if key == "m" and self.mode.missed_deals:
            return MissesScreen(self.app, self.mode.missed_deals)
        if key == "u" and self.quiz.last_rated:
            self.quiz.reverse_rating()
        return {"escape": Move.CLOSE, "q": Move.CLOSE, "h": Move.HOME}.get(key)


class MissesScreen(Screen):
    def __init__(self, app: App, deals: list[Deal]) -> None:
        super().__init__(app)
        self.reviews = [Review(deal, feedback.what_was_said(app.tr, deal)) for deal in deals]
        self.at = 0

    def keys(self) -> list[Key]:
        keys = [Key("enter", "next"), *self.reviews[self.at].offered]
        if self.at:
            keys.append(Key("b", "back", True))
        return [*keys, Key("escape", "leave")]

    def view(self, canvas: Canvas) -> View:
        tr, review = canvas.tr, self.reviews[self.at]
        status = [Span(tr("report.tally", right=self.at + 1, of=len(self.reviews)))]
        title = tr("report.miss", number=review.deal.number)
        return View(title, review.body(canvas), status, rules=review.deal.rules)

    def press(self, key: str) -> Outcome:
        if key == "escape" or (key in ONWARD and self.at == len(self.reviews) - 1):
            return Move.CLOSE
        if key in ONWARD:
            self.at += 1
        elif key in ("b", "left"):
            self.at = max(0, self.at - 1)
        else:
            self.reviews[self.at].press(key)
        return None
