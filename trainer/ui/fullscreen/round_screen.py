"""The end of a round of speed training or of a sprint, and the way to the other levels."""

from trainer.learner.path import suggest_level
from trainer.learner.speed import LEVELS, Level
from trainer.runs import registry
from trainer.runs.quiz import Quiz
from trainer.runs.speed import Speed
from trainer.ui.fullscreen.screen import Effect, Key, Move, Outcome, Screen, View
from trainer.ui.fullscreen.summary_screen import DealsScreen
from trainer.views import feedback, speed, summary
from trainer.views.canvas import Canvas
from trainer.views.path import ladder_lines
from trainer.views.text import Span, centre, flow, spaced, wrap


class RoundScreen(Screen):
    """The picture of the run that has just ended or, by the arrows, that of another level."""

    gives_way = True
    scrolls_by = ("up", "down")

    def __init__(self, quiz: Quiz) -> None:
        super().__init__(quiz.app)
        assert quiz.ending
        self.mode, self.notes = quiz.mode, quiz.ending.notes
        self.played = self.mode.level if isinstance(self.mode, Speed) else None  # None is a sprint.
        self.at: Level | None = self.played

    def keys(self) -> list[Key]:
        missed = self.mode.missed_deals
        label = "again" if self.at == self.played else "go"
        keys = [
            Key(["enter"], self._play, label, effect=Effect.GOES_ON),
            Key(("left", "right"), self._turn, "level", "←→"),
        ]
        if missed and not self.mode.explains:
            keys.append(
                Key(["m"], lambda _: DealsScreen(self.app, missed), "missed", optional=True)
            )
        return [
            *keys,
            Key(["escape"], lambda _: Move.HOME, "home"),
            Key(("h", "q"), lambda _: Move.HOME, effect=Effect.GOES_ON),
        ]

    def _play(self, _: str) -> Outcome:
        again = suggest_level(self.at) if self.at else self.mode.offered
        assert again
        return registry.start(self.app, again.command)

    def _turn(self, key: str) -> None:
        stops = list(dict.fromkeys([*LEVELS.values(), self.played]))
        self.at = stops[(stops.index(self.at) + (1 if key == "right" else -1)) % len(stops)]

    def view(self, canvas: Canvas) -> View:
        tr, at, cells = canvas.tr, self.at, canvas.measure
        if at and at != self.played:
            body = speed.level_picture(self.app, at, canvas.less(gaps=1))
        else:
            said, offered = feedback.note_lines(tr, self.notes), self.mode.offered
            if at and offered and offered.command != suggest_level(at).command:
                said.append([Span("←→ ", "key"), Span(tr("menu.next", what=offered.label))])
            said = wrap(flow(said, cells), cells)
            drawn = summary.picture(self.mode, canvas.less(said, gaps=1))
            body = spaced(said, drawn) if canvas.wide else said + drawn
        body = spaced(body, ladder_lines(self.app, cells, at))
        return View(
            tr(suggest_level(at).label if at else self.mode.title), centre(body, canvas.cells)
        )
