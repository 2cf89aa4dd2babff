"""A quiz, a line at a time. In a pipe it never pauses."""

import sys
from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.runs.items import Deal, Item
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.line.console import Console, QuitError
from trainer.ui.streams import attended, is_terminal, page_width
from trainer.views import feedback, summary
from trainer.views.badges import rules_badge
from trainer.views.explanation import seat_lines
from trainer.views.pages import page_lines
from trainer.views.rules import rules_page
from trainer.views.text import Line, Span, indent, prose, spaced

T = TypeVar("T")


class LineQuiz:
    """A quiz that is run as lines and prompts."""

    def __init__(self, mode: Mode, console: Console) -> None:
        self.quiz, self.mode, self.app, self.tr = Quiz(mode), mode, mode.app, mode.app.tr
        self.console, self.say = console, console.say
        self._heading = self._badge = ""

    def run(self) -> None:
        """Play to the end. Answers from a pipe are saved in batches, as they arrive."""
        if is_terminal(sys.stdin):
            self._play()
            return
        with self.app.store.batched() as save:

            def save_and_report() -> None:
                save()
                self.console.report(self.tr, self.app.store.notices.pending)

            with self.console.holding(save_and_report):
                self._play()

    def _play(self) -> None:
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
        self._say_what_is_next()

    def _ask(self, prompt: str, read: Callable[[str], T], choices: Sequence[str] = ()) -> T:
        self.console.report(self.tr, self.app.store.notices.pending)
        countdown = self._time_left if self.quiz.seconds_left is not None else None
        return self.console.ask_until_valid(self.tr, prompt, read, choices, countdown)

    def _head(self, item: Item) -> None:
        """Say the title and the rules whenever they change."""
        heading = feedback.title(self.tr, self.quiz)
        badge = rules_badge(self.app, item.rules)
        if heading != self._heading:
            self.say([], [Span(f"== {heading} ==", "title")])
        if badge != self._badge:
            self.say(prose(badge or self.tr("menu.rules-badge", name=item.rules.name), "note"))
        self._heading, self._badge = heading, badge

    def _page(self, item: Item) -> None:
        for lines in page_lines(self.tr, item):
            self.say([], *lines)
            if attended() and item.asks:
                prompt = self.tr("quiz.ask.yes-or-no", question=item.asks)
                item.agreed = self._ask(prompt, _read_yes_or_no)
            elif attended():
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
        if named := {n: tr(name) for n, name in question.named_options(deal.steps_offered).items()}:
            listed = ", ".join(f"{n} {name}" for n, name in named.items())
            self.say(prose(tr(f"quiz.options.{question.kind}", options=listed), "faint"))
            choices += named.values()

        def read(typed: str) -> int | None:
            quiz.tick()
            if quiz.phase is Phase.FINISHED or self._aid(typed):
                return None
            return question.read(typed)

        quiz.painted()
        answer = self._ask(tr(question.prompt), read, choices)
        if answer is not None and (attempt := quiz.submit(answer)):
            self.say(*feedback.at_once(tr, quiz, deal, attempt))

    def _aid(self, typed: str) -> bool:
        """Give a hint or the rules, or take an answer back, if that is what was typed."""
        quiz, tr = self.quiz, self.tr
        if means(typed, "hint"):
            quiz.hint()
            self.say(feedback.hint(tr, quiz.question, quiz.hints))
        elif means(typed, "rules"):
            quiz.consult_rules()
            self.say([Span(tr("game.page.title"), "title")], [])
            self.say(
                *rules_page(tr, quiz.deal.rules, page_width()), [], *seat_lines(tr, quiz.deal.table)
            )
        elif means(typed, "undo") and self.mode.takes_back:
            quiz.take_back()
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
            summary.against_the_clock(self.mode),
            summary.explained_misses(tr, self.mode),
            summary.seed_line(tr, self.mode),
        )
        self.say(*owed, [], *lines)

    def _say_what_is_next(self) -> None:
        """End with a command that can be run as it is, or say that there is none."""
        assert self.quiz.ending
        tr, step, extra = self.tr, self.quiz.ending.step, self.quiz.ending.extra
        if rules := self.mode.found_rules:
            if self.console.confirm(tr("menu.confirm-rules")):
                self.app.set_rules(rules)
                self.say(prose(tr("menu.rules-badge", name=rules.name)))
                step, extra = self.app.next_step, None
            else:
                step, extra = extra, None
        if extra:
            offer = Span(tr("menu.extra", what=extra.label))
            self.say([offer, Span(" ("), Span(self.app.command(extra), "command"), Span(")")])
        if step and step.command[0] in ("practice", "review"):  # Its label says what it is for.
            self.say(prose(tr(step.label) + "."))
        if not step and (review := self.app.next_review):
            self.say(prose(tr(review)))
        self.console.write(
            (tr("menu.next", what=self.app.command(step)) if step else tr("menu.done")) + "\n"
        )


def _read_yes_or_no(typed: str) -> bool | None:
    """Read a yes or a no. An empty line leaves the question open."""
    if typed.strip() and not (means(typed, "yes") or means(typed, "no")):
        raise AduqError("want-yes-or-no")
    return means(typed, "yes") if typed.strip() else None
