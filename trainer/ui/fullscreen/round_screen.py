"""The end of a round of speed training or of a sprint, and the way to the other levels."""

from trainer.learner.path import Suggestion, suggest_level
from trainer.learner.speed import LEVELS, Level, Rounds, ladder
from trainer.runs import registry
from trainer.runs.quiz import Quiz
from trainer.ui.fullscreen.guard import Effect
from trainer.ui.fullscreen.screen import Key, KeyResult, Move, Screen, View
from trainer.ui.fullscreen.summary_screen import DealsScreen
from trainer.views import feedback, speed_words
from trainer.views.canvas import Canvas
from trainer.views.path import ladder_lines, level_standing, star_row
from trainer.views.speed_pictures import level_picture, sprint_picture
from trainer.views.text import Line, Span, capitalised, centre, plain, prose, spaced, wrap


class RoundScreen(Screen):
    """How the run that has just ended went or, by the arrows, how another level stands."""

    closes_on_opening = True
    scrolls_by = ("up", "down")

    def __init__(self, quiz: Quiz) -> None:
        super().__init__(quiz.app)
        assert quiz.ending
        self.mode = quiz.mode
        self.notes = quiz.ending.notes
        self.shown_level = self.mode.level  # None is the sprint.

    @property
    def _shows_this_run(self) -> bool:
        return self.shown_level == self.mode.level

    @property
    def _suggestion(self) -> Suggestion:
        """What Enter starts. After a new star, that is the next level."""
        if self.shown_level and not self._shows_this_run:
            return suggest_level(self.shown_level)
        assert self.mode.offered
        return self.mode.offered

    @property
    def _suggests_another_level(self) -> bool:
        if not self.shown_level:
            return False
        return self._suggestion.command != suggest_level(self.shown_level).command

    @property
    def _enter_label(self) -> str:
        if self._suggests_another_level:
            return "next"
        return "again" if self._shows_this_run else "go"

    def keys(self) -> list[Key]:
        keys = [Key(["enter"], self._start, self._enter_label, effect=Effect.GOES_ON)]
        if self.mode.missed_deals:
            keys.append(Key(["m"], self._show_missed, "missed", optional=True))
        return [
            *keys,
            Key(("left", "right"), self._change_level, "level", "←→"),
            Key(["escape"], lambda _: Move.HOME, "home"),
            Key(("h", "q"), lambda _: Move.HOME, effect=Effect.GOES_ON),
        ]

    def _start(self, _: str) -> KeyResult:
        return registry.start(self.app, self._suggestion.command)

    def _show_missed(self, _: str) -> KeyResult:
        return DealsScreen(self.app, self.mode.missed_deals)

    def _change_level(self, key: str) -> None:
        levels: list[Level | None] = list(LEVELS.values())
        was_sprint = not self.mode.level
        if was_sprint:
            levels.append(None)
        step = 1 if key == "right" else -1
        index = levels.index(self.shown_level) + step
        self.shown_level = levels[index % len(levels)]

    def view(self, canvas: Canvas) -> View:
        tr = canvas.tr
        rounds = (
            ladder(self.app.log, self.app.rules)[self.shown_level] if self.shown_level else None
        )
        sentences = wrap(self._sentences(rounds), canvas.measure)
        room = canvas.less(sentences, gaps=1)
        if self.shown_level:
            picture = level_picture(self.app, self.shown_level, room)
        else:
            picture = sprint_picture(self.app, self.mode.seconds, room)
        levels = ladder_lines(self.app, canvas.measure, self.shown_level)
        body = canvas.first_fit([spaced(sentences, picture, levels), spaced(sentences, picture)])
        title = tr(self.mode.title)
        if rounds:
            title = f"{tr(suggest_level(rounds.level).label)}  {plain(star_row(rounds.stars))}"
        return View(title, centre(body, canvas.cells))

    def _sentences(self, rounds: Rounds | None) -> list[Line]:
        tr = self.app.tr
        if rounds and not self._shows_this_run:
            standing = level_standing(tr, rounds)
            return [prose(f"{capitalised(standing)}.", "strong")] if standing else []
        sentences = feedback.note_lines(tr, self.notes)
        if rounds:
            sentences += speed_words.tip(self.mode, rounds.pace)
        if self._suggests_another_level:
            sentences.append(
                [Span("Enter  ", "key"), Span(tr("menu.next", what=self._suggestion.label))]
            )
        return sentences
