"""Line mode. It only appends lines, so it suits screen readers and pipes."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil
from typing import TypeVar

from trainer.engine.showdown import STEPS
from trainer.errors import AduqError
from trainer.quiz.answers import read_answer, spellings, tidy
from trainer.quiz.questions import Ask
from trainer.session.desk import Desk
from trainer.session.plan import Deal, Mode
from trainer.session.quiz import Phase, Quiz
from trainer.ui.console import Console, attended, page_width, write
from trainer.ui.destinations import Destination, Document, Form, rules
from trainer.ui.home import Entry, home
from trainer.ui.suggestion import whats_next
from trainer.views import explain, feedback, summary
from trainer.views.text import Line, Span, columns, indent, prose, spaced

T = TypeVar("T")


class _QuitError(Exception):
    """The learner typed `quit`, which leaves a quiz but not the home menu around it."""


def report_notices(desk: Desk) -> None:
    while desk.store.notices:
        write(sys.stderr, desk.store.notices.pop(0).explain(desk.words) + "\n")


class LineMode:
    def __init__(self, desk: Desk, console: Console) -> None:
        self.desk, self.console, self.say = desk, console, console.say

    def run(self, destination: Destination) -> None:
        with suppress(EOFError):
            self._open(destination)

    def home(self) -> None:
        with suppress(EOFError, _QuitError):
            while True:
                self._open(self._choose_from_home().go())
                self.say([])

    def _open(self, destination: Destination) -> None:
        match destination:
            case Quiz():
                self._quiz(destination)
            case Document(title, lines):
                self.say([Span(title, "title")], [], *lines(page_width()))
            case Form():
                with suppress(_QuitError):
                    self._fill_in(destination)
                    self._open(destination.go())

    def _ask(
        self,
        prompt: str,
        read: Callable[[str], T],
        choices: Sequence[str] = (),
        countdown: Callable[[], str | None] | None = None,
    ) -> T:
        """Ask until `read` accepts what is typed."""
        while True:
            report_notices(self.desk)
            try:
                typed = self.console.ask(prompt, choices, countdown)
                if tidy(typed) in spellings("quit"):
                    raise _QuitError
                return read(typed)
            except AduqError as error:
                self.say(prose(error.explain(self.desk.words)))

    def _choose(self, prompt: str, options: dict[str, T], default: str) -> T:
        def read(typed: str) -> T:
            if (key := tidy(typed) or default) not in options:
                raise AduqError("want-choice")
            return options[key]

        return self._ask(f"{prompt} {self.desk.words('home.default', key=default)}", read)

    def _choose_from_home(self) -> Entry:
        words = self.desk.words
        first, lessons, modes, remarks = home(self.desk)
        self.say([Span(words("home.title"), "title")], *map(prose, remarks))
        for group in ([first], lessons, modes):
            rows = [
                [[Span(e.key, "key")], [Span(e.label)], [Span(e.about, "faint")]] for e in group
            ]
            self.say([], *indent(columns(rows)))
        self.say([])
        entries = {entry.key: entry for entry in (first, *lessons, *modes)}
        return self._choose(words("home.choose"), entries, first.key)

    def _fill_in(self, form: Form) -> None:
        for field in form.fields:
            # Numbers stand for themselves; other options are lettered.
            keys = [o if o.isdigit() else chr(ord("a") + at) for at, o in enumerate(field.options)]
            listed = (
                k if k == o else f"{k}) {o}" for k, o in zip(keys, field.options, strict=True)
            )
            self.say(prose("  ".join(listed)))
            field.at = self._choose(
                field.label, {k: at for at, k in enumerate(keys)}, keys[field.at]
            )

    def _quiz(self, quiz: Quiz) -> None:
        words = self.desk.words
        if quiz.phase is not Phase.FINISHED:
            hinting = quiz.plan.aided and quiz.plan.mode is not Mode.FLASH
            self.say(*feedback.terms(words, quiz), *[prose(words("ask.how"), "faint")] * hinting)
        try:
            heading = None
            while quiz.phase is not Phase.FINISHED:
                item, title = quiz.item, feedback.title(words, quiz)
                if title != heading:
                    heading = title
                    self.say([], [Span(f"== {heading} ==", "title")])
                if isinstance(item, Deal):
                    self._deal(quiz, item)
                else:
                    self.say([], *feedback.reading(words, item))
                    self._pause()
                while quiz.item is item and quiz.phase in (Phase.READING, Phase.REVIEWING):
                    quiz.advance()
        except _QuitError:
            pass
        finally:
            self._finish(quiz)

    def _pause(self) -> None:
        if attended():
            self._ask(self.desk.words("ask.onward"), str)

    def _deal(self, quiz: Quiz, deal: Deal) -> None:
        words = self.desk.words
        heading = [Span(feedback.deal_heading(words, deal), "title")]
        if left := self._time_left(quiz):
            heading.append(Span(f" ({left})", "faint"))
        self.say([], heading, *explain.seat_lines(words, deal.table))
        if quiz.phase is Phase.LOOKING:
            self._ask(feedback.look_prompt(words, deal), lambda typed: self._aid(quiz, typed))
            quiz.advance()
            self.say(*explain.explanation(words, deal.table))
        while quiz.phase is Phase.ASKING and quiz.item is deal:
            self._question(quiz)
        if quiz.phase is Phase.REVIEWING:
            self.say(*feedback.review(words, deal))

    def _time_left(self, quiz: Quiz) -> str | None:
        left = quiz.seconds_left
        return self.desk.words("table.seconds", seconds=ceil(left)) if left else None

    def _question(self, quiz: Quiz) -> None:
        words, question = self.desk.words, quiz.question
        choices = [words(f"typed.{word}").split("|")[0] for word in ("rules", "quit")]
        if question.ask is Ask.STEP:
            self.say(prose(explain.step_menu(words), "faint"))
            choices += [words(f"step.{step}") for step in STEPS]

        def read(typed: str) -> int | None:
            quiz.tick()
            if quiz.phase is Phase.FINISHED or self._aid(quiz, typed):
                return None
            return read_answer(question, typed)

        countdown = (lambda: self._time_left(quiz)) if quiz.plan.seconds else None
        answer = self._ask(feedback.prompt(words, question), read, choices, countdown)
        if answer is not None and (answered := quiz.submit(answer)):
            self.say(*feedback.at_once(words, quiz, answered))

    def _aid(self, quiz: Quiz, typed: str) -> bool:
        """Give a hint or the rules, if that is what was typed."""
        if tidy(typed) in spellings("hint"):
            quiz.hint()
            self.say(explain.hint(self.desk.words, quiz.question, quiz.hints))
        elif tidy(typed) in spellings("rules"):
            quiz.check_rules_allowed()
            self._open(rules(self.desk))
            self.say([], *explain.seat_lines(self.desk.words, quiz.deal.table))
        else:
            return False
        return True

    def _finish(self, quiz: Quiz) -> None:
        words = self.desk.words
        owed: list[Line] = []
        if quiz.plan.aided and quiz.phase is Phase.ASKING:  # Left between the winner and the step.
            owed = [feedback.grade(words, each) for each in quiz.deal.verdict_answers]
        quiz.stop()
        misses = summary.missed_list if quiz.plan.aided else summary.misses_explained
        onward = prose(words("summary.next", what=whats_next(self.desk, quiz).command))
        report = spaced(
            summary.summary(self.desk, quiz, page_width()),
            misses(words, quiz),
            [*summary.seed_line(words, quiz), onward],
        )
        self.say(*owed, [], *report)
