"""A quiz, a line at a time. In a pipe it never pauses."""

import sys
from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from trainer.errors import AduqError
from trainer.game.answers import read_answer
from trainer.game.questions import ValueQuestion
from trainer.game.rulesets import Ruleset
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
        self.quiz = Quiz(mode)
        self.mode = mode
        self.app = mode.app
        self.tr = mode.app.tr
        self.console = console
        self.say = console.say
        self._last_heading = ""
        self._last_badge = ""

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
                self._say_heading(item)
                if isinstance(item, Deal):
                    self._play_deal(item)
                else:
                    self._play_page(item)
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

    def _say_heading(self, item: Item) -> None:
        """Say the title and the rules whenever they change."""
        heading = feedback.title(self.tr, self.quiz)
        badge = rules_badge(self.app, item.rules)
        if heading != self._last_heading:
            self.say([], [Span(f"== {heading} ==", "title")])
        if badge != self._last_badge:
            self.say(prose(badge or self.tr("menu.rules-badge", name=item.rules.name), "note"))
        self._last_heading = heading
        self._last_badge = badge

    def _play_page(self, item: Item) -> None:
        for lines in page_lines(self.tr, item):
            self.say([], *lines)
            if attended() and item.asks:
                prompt = self.tr("quiz.ask.yes-or-no", question=item.asks)
                item.agreed = self._ask(prompt, _read_yes_or_no)
            elif attended():
                self._ask(self.tr("quiz.ask.onward"), str)

    def _play_deal(self, deal: Deal) -> None:
        quiz = self.quiz
        self._say_table(deal)
        if quiz.phase is Phase.LOOKING:
            self._turn_card_over(deal)
        while quiz.phase is Phase.ASKING and quiz.item is deal:
            self._ask_question(deal)
        if quiz.phase is Phase.REVIEWING:
            self.say(*feedback.review(self.tr, deal))

    def _say_table(self, deal: Deal) -> None:
        tr = self.tr
        opening = feedback.note_lines(tr, deal.notes)
        if deal.documented:
            opening.append([Span(feedback.documented_heading(tr, deal.documented), "title")])
        heading = [Span(feedback.deal_heading(tr, deal), "title")]
        if time_left := self._time_left():
            heading.append(Span(f" ({time_left})", "faint"))
        self.say([], *opening, heading, *seat_lines(tr, deal.table))

    def _turn_card_over(self, deal: Deal) -> None:
        """Wait for any line that is not a command, and then show a flash card's answer."""
        was_command = True
        while was_command:
            was_command = self._ask(feedback.look_prompt(self.tr, deal), self._obey_command)
        self.quiz.advance()
        self.say(*feedback.explain(self.tr, deal).answer_key())

    def _time_left(self) -> str | None:
        left = self.quiz.seconds_left
        return self.tr("quiz.seconds", seconds=ceil(left)) if left else None

    def _ask_question(self, deal: Deal) -> None:
        quiz = self.quiz
        tr = self.tr
        question = quiz.question
        is_about_the_verdict = not isinstance(question, ValueQuestion)
        if deal.guided and is_about_the_verdict and not deal.verdict_attempts:
            worked = feedback.worked_so_far(tr, deal)
            self.say(*indent(feedback.explain(tr, deal).ladder(worked)))

        options = question.named_options(deal.steps_offered)
        option_names = {number: tr(name) for number, name in options.items()}
        if option_names:
            listed = ", ".join(f"{number} {name}" for number, name in option_names.items())
            self.say(prose(tr(f"quiz.options.{question.kind}", options=listed), "faint"))
        # A `typed` message lists every spelling of a word, with the usual one first.
        commands = [tr(f"typed.{word}").split("|")[0] for word in ("rules", "quit")]
        completions = [*commands, *option_names.values()]

        def read(typed: str) -> int | None:
            """Return the answer, or None if time has run out or a command was typed."""
            quiz.tick()
            if quiz.phase is Phase.FINISHED or self._obey_command(typed):
                return None
            return read_answer(question, typed)

        quiz.painted()
        answer = self._ask(tr(question.prompt), read, completions)
        if answer is None:
            return
        if attempt := quiz.submit(answer):
            self.say(*feedback.at_once(tr, quiz, deal, attempt))

    def _obey_command(self, typed: str) -> bool:
        """Carry out `hint`, `rules` or `undo`, and return whether one of them was typed."""
        quiz = self.quiz
        tr = self.tr
        if means(typed, "hint"):
            quiz.hint()
            self.say(feedback.hint(tr, quiz.question, quiz.hints))
        elif means(typed, "rules"):
            quiz.consult_rules()
            self.say([Span(tr("game.page.title"), "title")], [])
            rules = rules_page(tr, quiz.deal.rules, page_width())
            self.say(*rules, [], *seat_lines(tr, quiz.deal.table))
        elif means(typed, "undo") and self.mode.takes_back:
            quiz.take_back()
        elif means(typed, "undo"):
            self.say(feedback.rating(tr, quiz.reverse_rating()))
        else:
            return False
        return True

    def _finish(self) -> None:
        quiz = self.quiz
        tr = self.tr
        unsaid_grades: list[Line] = []
        if self.mode.explains and quiz.phase is Phase.ASKING:  # Left before the step was named.
            unsaid_grades = feedback.verdict_grades(tr, quiz.deal)
        quiz.stop()
        lines = spaced(
            summary.outcome(tr, quiz) + feedback.note_lines(tr, self.mode.line_mode_notes),
            summary.against_the_clock(self.mode),
            summary.explained_misses(tr, self.mode),
            summary.seed_line(tr, self.mode),
        )
        self.say(*unsaid_grades, [], *lines)

    def _say_what_is_next(self) -> None:
        """End with a command that can be run as it is, or say that there is none."""
        assert self.quiz.ending
        tr = self.tr
        step = self.quiz.ending.step
        extra = self.quiz.ending.extra
        if self.mode.found_rules:
            # The extra is the command that takes up the rules, so it is next if they are declined.
            is_taken_up = self._offer_rules(self.mode.found_rules)
            step = self.app.next_step if is_taken_up else extra
            extra = None
        if extra:
            offer = Span(tr("menu.extra", what=extra.label))
            self.say([offer, Span(" ("), Span(self.app.command(extra), "command"), Span(")")])
        if not step:
            if review := self.app.next_review:
                self.say(prose(tr(review)))
            self.console.write(tr("menu.done") + "\n")
            return
        label_gives_a_reason = step.command[0] in ("practice", "review")
        if label_gives_a_reason:
            self.say(prose(tr(step.label) + "."))
        self.console.write(tr("menu.next", what=self.app.command(step)) + "\n")

    def _offer_rules(self, rules: Ruleset) -> bool:
        """Ask whether to use the rules that were found, and return whether they now are in use."""
        if not self.console.confirm(self.tr("menu.confirm-rules")):
            return False
        self.app.set_rules(rules)
        self.say(prose(self.tr("menu.rules-badge", name=rules.name)))
        return True


def _read_yes_or_no(typed: str) -> bool | None:
    """Read a yes or a no. An empty line leaves the question open.

    >>> [_read_yes_or_no(typed) for typed in ("yes", "no", "")]
    [True, False, None]
    """
    if not typed.strip():
        return None
    if means(typed, "yes"):
        return True
    if means(typed, "no"):
        return False
    raise AduqError("want-yes-or-no")
