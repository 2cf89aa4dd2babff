"""How a quiz went, and the deals that were missed."""

from functools import partial
from typing import NamedTuple

from trainer.game.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.learner.path import Suggestion
from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.quiz import Ending, Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.guard import Effect
from trainer.ui.fullscreen.screen import (
    ONWARD,
    Key,
    KeyResult,
    Move,
    Screen,
    View,
    closing,
    key_name,
)
from trainer.views import feedback, last_deal, summary
from trainer.views.canvas import Canvas
from trainer.views.path import duration
from trainer.views.text import Line, Span, length, prose, side_by_side, spaced, wrap

_KEY_CELLS = 6  # Enough for "Enter" and a space.


class _Offer(NamedTuple):
    """Something that the learner can do next: a key, and a line that says what it does."""

    key: Key
    text: Phrase
    style: str = ""
    duration: str = ""


class SummaryScreen(Screen):
    """The result of a run, and what comes next."""

    closes_on_opening = True

    def __init__(self, quiz: Quiz, left_deal: Deal | None) -> None:
        """Sum up a quiz. If it went straight on from its last deal, that gets a line too."""
        super().__init__(quiz.app)
        self.quiz = quiz
        self.mode = quiz.mode
        self.left_deal = left_deal

    @property
    def _ending(self) -> Ending:
        assert self.quiz.ending
        return self.quiz.ending

    def keys(self) -> list[Key]:
        keys = [offer.key for offer in self._offers()]
        keys.append(Key(["c"], self._go_along_path))
        if left_deal := self.left_deal:
            keys.append(Key(["b"], partial(self._look_at, [left_deal]), "look-back", optional=True))
        if self.quiz.last_rated:
            keys.append(Key(["u"], self._undo, "undo"))
        enter_goes_home = keys[0].label == "home"
        keys.append(Key(["h"], lambda _: Move.HOME, "" if enter_goes_home else "home"))
        keys.append(Key(["q"], lambda _: Move.CLOSE))
        # A key that was meant for the last deal must not take the summary away unread.
        guarded = [key._replace(effect=Effect.GOES_ON) for key in keys]
        return [*guarded, closing("leave")]

    def _offers(self) -> list[_Offer]:
        """Return what the learner can do next, starting with what Enter does."""
        mode = self.mode
        step = self._ending.step
        extra = self._ending.extra
        if mode.found_rules and extra:  # The extra is to take them up.
            take_up = Key(["enter"], partial(self._take_up, mode.found_rules), "next")
            return [_Offer(take_up, Phrase("menu.next", what=extra.label), "strong")]

        offers = [self._enter_offer()]
        if extra:
            text = extra.offer or Phrase("menu.extra", what=extra.label)
            offers.append(_Offer(Key(["x"], partial(self._start, extra)), text))
        if missed := mode.missed_deals:
            look = Key(["m"], partial(self._look_at, missed), "missed", optional=True)
            offers.append(_Offer(look, Phrase("report.look-again", n=len(missed))))
        if step and (mode.again or mode.advises_break):
            text = Phrase("menu.next-on-path", what=step.label)
            offers.append(_Offer(Key(["c"], self._go_along_path), text))
        return offers

    def _enter_offer(self) -> _Offer:
        step = self._ending.step
        if again := self.mode.again:
            go_again = Key(["enter"], partial(self._start, again), "again")
            return _Offer(go_again, again.label, "strong")
        home = Key(["enter"], lambda _: Move.HOME, "home")
        if self.mode.advises_break:
            return _Offer(home, Phrase("menu.stop-here"), "strong")
        if not step:
            return _Offer(home, self.app.done_for_today, "correct")
        go_on = Key(["enter"], self._go_along_path, "next")
        text = Phrase("menu.next", what=step.label)
        return _Offer(go_on, text, "strong", duration(self.app.tr, step))

    def _start(self, suggestion: Suggestion, _: str) -> KeyResult:
        return registry.start(self.app, suggestion.command, **suggestion.settings)

    def _go_along_path(self, key: str) -> KeyResult:
        step = self._ending.step
        return self._start(step, key) if step else Move.HOME

    def _take_up(self, rules: Ruleset, _: str) -> KeyResult:
        self.app.set_rules(rules)
        return Move.HOME

    def _look_at(self, deals: list[Deal], _: str) -> KeyResult:
        return DealsScreen(self.app, deals)

    def _undo(self, _: str) -> None:
        self.quiz.reverse_rating()

    def view(self, canvas: Canvas) -> View:
        tr = canvas.tr
        mode = self.mode
        outcome = summary.outcome(tr, self.quiz)
        offers = [line for offer in self._offers() for line in _offer_lines(canvas, offer)]
        body = canvas.block(spaced(outcome, offers, summary.seed_line(tr, mode)))
        title = f"{tr(mode.title)} · {tr('report.title')}"
        rules = self.app.rules if mode.own_next_step else mode.rules
        if not self.left_deal:
            return View(title, body, rules=rules)
        banner = last_deal.banner(canvas, self.left_deal, rows=canvas.rows - len(body))
        return View(title, body, rules=rules, banner=banner)


def _offer_lines(canvas: Canvas, offer: _Offer) -> list[Line]:
    """Draw a key, what it does and, if there is room, how long that takes. A click presses it."""
    name = offer.key.names[0]
    text_cells = canvas.measure - _KEY_CELLS
    text = prose(canvas.tr(offer.text), offer.style)
    with_duration = [*text, Span(f"  {offer.duration}", "faint")]
    if offer.duration and length(with_duration) <= text_cells:
        text = with_duration
    key = [Span(key_name(name), "key")]
    lines = side_by_side([[key], wrap([text], text_cells)], _KEY_CELLS)
    return [[span._replace(key=name) for span in line] for line in lines]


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
            self.numerals_key(),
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
