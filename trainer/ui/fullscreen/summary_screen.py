"""How a quiz went, and the deals that were missed."""

from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.guard import Effect
from trainer.ui.fullscreen.screen import ONWARD, Key, KeyResult, Move, Screen, View, closing
from trainer.views import feedback, last_deal, summary
from trainer.views.canvas import Canvas
from trainer.views.path import duration
from trainer.views.text import Line, Span, length, prose, spaced


class SummaryScreen(Screen):
    """The result of a run, and what comes next."""

    closes_on_opening = True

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
        keys = [Key(["enter"], self._go_on, "next" if self.step else "home")]
        if extra := self.extra:
            keys.append(Key(["x"], lambda _: registry.start(self.app, extra.command)))
        if missed := self.mode.missed_deals:
            keys.append(self._key_to_look_at(missed, "m", "missed"))
        if self.left_deal:
            keys.append(self._key_to_look_at([self.left_deal], "b", "look-back"))
        if self.quiz.last_rated:
            keys.append(Key(["u"], self._undo, "undo"))
        keys.append(Key(["h"], lambda _: Move.HOME, "home" if self.step else ""))
        keys.append(Key(["q"], lambda _: Move.CLOSE))
        # A key that was meant for the last deal must not take the summary away unread.
        guarded = [key._replace(effect=Effect.GOES_ON) for key in keys]
        return [*guarded, closing("leave")]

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
        tr = canvas.tr
        mode = self.mode
        outcome = summary.outcome(tr, self.quiz)
        body = canvas.block(spaced(outcome, self._offers(canvas), summary.seed_line(tr, mode)))
        title = f"{tr(mode.title)} · {tr('report.title')}"
        rules = self.app.rules if mode.own_next_step else mode.rules
        if not self.left_deal:
            return View(title, body, rules=rules)
        banner = last_deal.banner(canvas, self.left_deal, rows=canvas.rows - len(body))
        return View(title, body, rules=rules, banner=banner)

    def _offers(self, canvas: Canvas) -> list[Line]:
        """Return a line for each thing that the learner can do next."""
        tr = canvas.tr
        offers = [self._enter_offer(canvas)]
        if self.extra:
            offers.append(_offer("x", tr("menu.extra", what=self.extra.label)))
        if missed := self.mode.missed_deals:
            offers.append(_offer("m", tr("report.look-again", n=len(missed))))
        return offers

    def _enter_offer(self, canvas: Canvas) -> Line:
        """Say what Enter leads to, and how long that takes if the line has room."""
        tr = canvas.tr
        if not self.step:
            return _offer("Enter", tr(self.app.done_for_today), "correct")
        offer = _offer("Enter", tr("menu.next", what=self.step.label), "strong")
        with_duration = [*offer, Span(f"  {duration(tr, self.step)}", "faint")]
        return with_duration if length(with_duration) <= canvas.measure else offer


def _offer(key_name: str, text: str, style: str = "") -> Line:
    """Draw a key and what it does. A click anywhere on the line presses the key."""
    spans = [Span(f"{key_name:6}", "key"), *prose(text, style)]
    return [span._replace(key=key_name.lower()) for span in spans]


class DealsScreen(Screen):
    """Some of a run's deals, one at a time."""

    def __init__(self, app: App, deals: list[Deal]) -> None:
        super().__init__(app)
        self.deals = [AnsweredDeal(each.deal, each) for each in feedback.look_back(app.tr, deals)]
        self.at = 0

    @property
    def subject(self) -> object:
        return self.deals[self.at]

    def keys(self) -> list[Key]:
        return [
            Key(ONWARD, lambda _: self._turn_page(1), "next", effect=Effect.GOES_ON),
            *self.deals[self.at].keys(),
            Key(
                ("b", "left"),
                lambda _: self._turn_page(-1),
                "back" if self.at else "",
                optional=True,
            ),
            closing("leave"),
        ]

    def _turn_page(self, step: int) -> KeyResult:
        if self.at + step == len(self.deals):
            return Move.CLOSE
        self.at = max(self.at + step, 0)
        return None

    def view(self, canvas: Canvas) -> View:
        tr = canvas.tr
        answered = self.deals[self.at]
        status = [Span(tr("report.tally", right=self.at + 1, of=len(self.deals)))]
        has_wrong_answers = answered.recalled and answered.recalled.said
        title = tr("report.miss" if has_wrong_answers else "quiz.deal", number=answered.deal.number)
        return View(title, answered.body(canvas), status, rules=answered.deal.rules)
