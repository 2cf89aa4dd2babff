"""A quiz, a line at a time. In a pipe it never pauses."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from trainer.language.spelling import means
from trainer.questions.kinds import NOBODY, StepQuestion, WinnerQuestion
from trainer.session.items import Deal, Item
from trainer.session.mode import Mode
from trainer.session.quiz import Phase, Quiz
from trainer.session.suggestions import command_line
from trainer.ui.line.console import Console, QuitError, report
from trainer.ui.streams import attended, page_width
from trainer.views import feedback, summary
from trainer.views.explanation import seat_lines, step_menu
from trainer.views.pages import page_lines
from trainer.views.rules import rules_page
from trainer.views.text import Line, Span, indent, prose, spaced

T = TypeVar("T")


class LineQuiz:
    def __init__(self, mode: Mode, console: Console) -> None:
        self.quiz, self.mode, self.app, self.tr = Quiz(mode), mode, mode.app, mode.app.tr
        self.console, self.say = console, console.say
        self._heading = self._badge = ""

    def run(self, *, from_home: bool) -> None:
        quiz = self.quiz
        if quiz.phase is not Phase.FINISHED and self.mode.gives_hints:
            self.say(prose(self.tr("quiz.how"), "faint"))
        try:
            while quiz.phase is not Phase.FINISHED:
                item = quiz.item
                self._head(item)
                if isinstance(item, Deal):
                    self._deal(item)
                else:
                    self._page(item)
                while quiz.item is item and quiz.phase in (Phase.READING, Phase.REVIEWING):
                    quiz.advance()
        except (QuitError, EOFError):
            pass  # At the end of input, home's own prompt will find it again.
        finally:
            self._finish()
        self._suggest(from_home)

    def _ask(self, prompt: str, read: Callable[[str], T], choices: Sequence[str] = ()) -> T:
        report(self.tr, self.app.store.notices)
        countdown = self._time_left if self.quiz.seconds_left is not None else None
        return self.console.insist(self.tr, prompt, read, choices, countdown)

    def _head(self, item: Item) -> None:
        """Say the title and the rules whenever they change."""
        heading = feedback.title(self.tr, self.quiz)
        badge = feedback.rules_badge(self.tr, item.rules, self.app.rules)
        if heading != self._heading:
            self.say([], [Span(f"== {heading} ==", "title")])
        if badge != self._badge:
            self.say(prose(badge or self.tr("menu.rules-badge", name=item.rules.name), "note"))
        self._heading, self._badge = heading, badge

    def _page(self, item: Item) -> None:
        for lines in page_lines(self.tr, item, page_width()):
            self.say([], *lines)
            if attended():
                self._ask(self.tr("quiz.ask.onward"), str)

    def _deal(self, deal: Deal) -> None:
        quiz, tr = self.quiz, self.tr
        opening = feedback.note_lines(tr, deal.notes)
        if deal.documented:
            opening.append([Span(feedback.documented_heading(tr, deal.documented), "title")])
        heading = [Span(feedback.deal_heading(tr, deal), "title")]
        if left := self._time_left():
            heading.append(Span(f" ({left})", "faint"))
        self.say([], *opening, heading, *seat_lines(tr, deal.table))
        if quiz.phase is Phase.LOOKING:
            while self._ask(feedback.look_prompt(tr, deal), self._aid):
                pass
            quiz.advance()
            self.say(*feedback.explain(tr, deal).answer_key())
        while quiz.phase is Phase.ASKING and quiz.item is deal:
            self._question(deal)
        if quiz.phase is Phase.REVIEWING:
            self.say(*feedback.review(tr, deal))

    def _time_left(self) -> str | None:
        left = self.quiz.seconds_left
        return self.tr("quiz.seconds", seconds=ceil(left)) if left else None

    def _question(self, deal: Deal) -> None:
        quiz, tr, question = self.quiz, self.tr, self.quiz.question
        choices = [tr(f"typed.{word}").split("|")[0] for word in ("rules", "quit")]
        if deal.guided and not question.seat and not deal.verdict_attempts:
            self.say(*indent(feedback.explain(tr, deal).ladder(feedback.worked_so_far(tr, deal))))
        if isinstance(question, StepQuestion):
            self.say(prose(step_menu(tr, deal.rules, deal.steps_offered), "faint"))
            choices += [tr(step.name) for step in deal.rules.steps[: deal.steps_offered]]
        elif isinstance(question, WinnerQuestion) and NOBODY in question.options:
            self.say(prose(tr("quiz.draw-how"), "faint"))

        def read(typed: str) -> int | None:
            quiz.tick()
            if quiz.phase is Phase.FINISHED or self._aid(typed):
                return None
            return question.read(typed)

        answer = self._ask(tr(question.prompt), read, choices)
        if answer is not None and (attempt := quiz.submit(answer)):
            self.say(*feedback.at_once(tr, quiz, deal, attempt))

    def _aid(self, typed: str) -> bool:
        """Give a hint or the rules, or correct a rating, if that is what was typed."""
        quiz, tr = self.quiz, self.tr
        if means(typed, "hint"):
            quiz.hint()
            self.say(feedback.hint(tr, quiz.question, quiz.hints))
        elif means(typed, "rules"):
            quiz.check_rules_allowed()
            self.say([Span(tr("game.page.title"), "title")], [])
            self.say(
                *rules_page(tr, quiz.deal.rules, page_width()), [], *seat_lines(tr, quiz.deal.table)
            )
        elif means(typed, "undo"):
            self.say(feedback.rating(tr, quiz.reverse_rating()))
        else:
            return False
        return True

    def _finish(self) -> None:
        quiz, tr = self.quiz, self.tr
        owed: list[Line] = []
        if self.mode.explains and quiz.phase is Phase.ASKING:  # Left before the step was named.
            owed = feedback.verdict_grades(tr, quiz.deal)
        quiz.stop()
        lines = spaced(
            summary.outcome(tr, quiz),
            summary.by_skill(tr, self.mode, page_width() - 2),
            summary.misses(tr, self.mode),
            summary.seed_line(tr, self.mode),
        )
        self.say(*owed, [], *lines)

    def _suggest(self, from_home: bool) -> None:
        """Home offers the suggestion itself. Elsewhere it is a command."""
        assert self.quiz.ending
        suggestion = self.quiz.ending.suggestion
        if suggestion.question and self.console.confirm(self.tr(suggestion.question)):
            suggestion.start()
            self.say(prose(self.tr("menu.rules-badge", name=self.app.rules.name)))
        elif not from_home:
            command = command_line(*suggestion.arguments, profile=self.app.profile)
            self.say(prose(self.tr("menu.next", what=command)))
