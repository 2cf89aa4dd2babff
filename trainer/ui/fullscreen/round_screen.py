"""The end of a round of speed training or of a sprint, and the way to the other levels."""

from trainer.learner.path import Suggestion, suggest_level
from trainer.learner.speed import LEVELS, Level, Rounds, ladder
from trainer.runs import registry
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.screen import Effect, Key, Move, Screen, View
from trainer.ui.fullscreen.summary_screen import DealsScreen
from trainer.views import feedback, speed_words
from trainer.views.canvas import Canvas
from trainer.views.path import ladder_lines, level_standing, star_row
from trainer.views.speed_pictures import level_picture, sprint_picture
from trainer.views.text import Line, Span, capitalised, centre, plain, prose, spaced, wrap


class RoundScreen(Screen):
    """How the run that has just ended went or, by the arrows, how another level stands."""

    gives_way = True
    scrolls_by = ("up", "down")

    def __init__(self, quiz: Quiz) -> None:
        super().__init__(quiz.app)
        assert quiz.ending
        self.mode = quiz.mode
        self.notes = quiz.ending.notes
        self.at = self.mode.level  # The level that is shown. None is the sprint.

    @property
    def _shows_this_run(self) -> bool:
        return self.at == self.mode.level

    @property
    def _onward(self) -> Suggestion:
        """What Enter starts. After a new star, that is the next level."""
        if self.at and not self._shows_this_run:
            return suggest_level(self.at)
        assert self.mode.offered
        return self.mode.offered

    @property
    def _moves_on(self) -> bool:
        return bool(self.at and self._onward.command != suggest_level(self.at).command)

    def keys(self) -> list[Key]:
        label = "next" if self._moves_on else "again" if self._shows_this_run else "go"
        command = self._onward.command
        keys = [
            Key(
                ["enter"], lambda _: registry.start(self.app, command), label, effect=Effect.GOES_ON
            )
        ]
        if missed := self.mode.missed_deals:
            keys.append(
                Key(["m"], lambda _: DealsScreen(self.app, missed), "missed", optional=True)
            )
        return [
            *keys,
            Key(("left", "right"), self._turn, "level", "←→"),
            Key(["escape"], lambda _: Move.HOME, "home"),
            Key(("h", "q"), lambda _: Move.HOME, effect=Effect.GOES_ON),
        ]

    def _turn(self, key: str) -> None:
        stops: list[Level | None] = list(LEVELS.values())
        if not self.mode.level:
            stops.append(None)
        step = 1 if key == "right" else -1
        self.at = stops[(stops.index(self.at) + step) % len(stops)]

    def view(self, canvas: Canvas) -> View:
        tr = canvas.tr
        rounds = ladder(self.app.log, self.app.rules)[self.at] if self.at else None
        said = wrap(self._sentences(rounds), canvas.measure)
        room = canvas.less(said, gaps=1)
        if self.at:
            picture = level_picture(self.app, self.at, room)
        else:
            picture = sprint_picture(self.app, self.mode.seconds, room)
        levels = ladder_lines(self.app, canvas.measure, self.at)
        body = canvas.first_fit([spaced(said, picture, levels), spaced(said, picture)])
        title = tr(self.mode.title)
        if rounds:
            title = f"{tr(suggest_level(rounds.level).label)}  {plain(star_row(rounds.stars))}"
        return View(title, centre(body, canvas.cells))

    def _sentences(self, rounds: Rounds | None) -> list[Line]:
        tr = self.app.tr
        if rounds and not self._shows_this_run:
            standing = level_standing(tr, rounds)
            return [prose(f"{capitalised(standing)}.", "strong")] if standing else []
        said = feedback.note_lines(tr, self.notes)
        if rounds:
            said += speed_words.tip(self.mode, rounds.pace)
        if self._moves_on:
            said.append([Span("Enter  ", "key"), Span(tr("menu.next", what=self._onward.label))])
        return said
