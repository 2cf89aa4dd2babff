"""How a quiz went, and the deals that were missed."""

from trainer.learner import path
from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.answered import AnsweredDeal
from trainer.ui.fullscreen.screen import ONWARD, Key, Move, Outcome, Screen, View
from trainer.views import feedback, summary
from trainer.views.canvas import Canvas
from trainer.views.path import duration, path_lines
from trainer.views.text import Line, Span, bar, prose, spaced

_DEAF = 1.0  # Seconds after time runs out, in which a key was meant for the last table.


class SummaryScreen(Screen):
    """The result of a run, and what comes next."""

    gives_way = True

    def __init__(self, quiz: Quiz) -> None:
        super().__init__(quiz.app)
        assert quiz.ending
        self.quiz, self.mode = quiz, quiz.mode
        self.step, self.extra = quiz.ending.step, quiz.ending.extra
        if self.mode.found_rules:  # The offer to take them up is then what Enter does.
            self.step, self.extra = self.extra, None
        self._listens_from = quiz.clock.ticks() + (_DEAF if quiz.seconds_left == 0 else 0)

    def keys(self) -> list[Key]:
        keys = [Key("enter", "next" if self.step else "home")]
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

        if self.step:
            offers = [offer("Enter", tr("menu.next", what=self.step.label), "strong")]
            offers[0].append(Span(f"  {duration(tr, self.step)}".rstrip(), "faint"))
        else:
            offers = [offer("Enter", tr(self.app.done_for_today), "correct")]
        if self.extra:
            offers.append(offer("x", tr("menu.extra", what=self.extra.label)))
        if mode.missed_deals:
            offers.append(offer("m", tr("report.look-again", n=len(mode.missed_deals))))
        outcome, seed = summary.outcome(tr, self.quiz), summary.seed_line(tr, mode)
        skills = summary.by_skill(tr, mode, canvas.measure - 2)
        stages = path.stages(self.app.log, self.app.next_step, self.app.rules)
        where = [] if mode.found_rules else path_lines(tr, stages, canvas.measure)
        layouts = (
            spaced(outcome, skills, where, offers, seed),
            spaced(outcome, where, offers + seed),
            spaced(outcome, offers + seed),
        )
        title = f"{tr(mode.title)} · {tr('report.title')}"
        body = canvas.first_fit(map(canvas.block, layouts))
        return View(title, body, bar(self.quiz.progress, 10), rules=mode.rules)

    def press(self, key: str) -> Outcome:
        if self.app.clock.ticks() < self._listens_from:
            return None
        if key == "enter" and self.mode.found_rules:
            self.app.set_rules(self.mode.found_rules)
            return Move.HOME
        if key == "enter":
            return registry.start(self.app, self.step.command) if self.step else Move.HOME
        if key == "x" and self.extra:
            return registry.start(self.app, self.extra.command)
        if key == "m" and self.mode.missed_deals:
            return MissesScreen(self.app, self.mode.missed_deals)
        if key == "u" and self.quiz.last_rated:
            self.quiz.reverse_rating()
        return {"escape": Move.CLOSE, "q": Move.CLOSE, "h": Move.HOME}.get(key)


class MissesScreen(Screen):
    """A run's missed deals, one at a time."""

    def __init__(self, app: App, missed: list[Deal]) -> None:
        super().__init__(app)
        self.deals = [AnsweredDeal(deal, feedback.what_was_said(app.tr, deal)) for deal in missed]
        self.at = 0

    def keys(self) -> list[Key]:
        keys = [Key("enter", "next"), *self.deals[self.at].offered]
        if self.at:
            keys.append(Key("b", "back", True))
        return [*keys, Key("escape", "leave")]

    def view(self, canvas: Canvas) -> View:
        tr, answered = canvas.tr, self.deals[self.at]
        status = [Span(tr("report.tally", right=self.at + 1, of=len(self.deals)))]
        title = tr("report.miss", number=answered.deal.number)
        return View(title, answered.body(canvas), status, rules=answered.deal.rules)

    def press(self, key: str) -> Outcome:
        if key == "escape" or (key in ONWARD and self.at == len(self.deals) - 1):
            return Move.CLOSE
        if key in ONWARD:
            self.at += 1
        elif key in ("b", "left"):
            self.at = max(0, self.at - 1)
        else:
            self.deals[self.at].press(key)
        return None
