"""A quiz on the full screen: its keys, and which scene is up."""

from math import ceil

from trainer.errors import AduqError
from trainer.quiz.answers import read_answer, spellings
from trainer.quiz.questions import Ask
from trainer.session import sprint
from trainer.session.desk import Desk
from trainer.session.plan import Deal, Mend, Mode, Page
from trainer.session.quiz import Phase, Quiz
from trainer.ui.destinations import rules
from trainer.ui.screen import Key, Move, Outcome, View
from trainer.views import explain, feedback, scenes
from trainer.views.room import Room
from trainer.views.text import Line, Span, bar, prose

ONWARD = ("enter", " ", "right")
_ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}

# A value that begins with one of these may be a total being typed, so it waits for Enter.
_TENS = ("1", "2")


class QuizScreen:
    def __init__(self, desk: Desk, quiz: Quiz) -> None:
        self.desk, self.quiz = desk, quiz
        self.entry = ""  # Typed or chosen, but not yet entered.
        self.typing = False  # Whether the entry was typed, so that a digit adds to it.
        self.message = feedback.terms(desk.words, quiz)

    def keys(self, room: Room) -> list[Key]:
        quiz, words = self.quiz, room.words
        keys = []
        if quiz.phase is not Phase.ASKING:
            hidden = isinstance(quiz.item, Page) and quiz.stage < quiz.item.stages
            keys.append(Key("enter", "reveal" if hidden or quiz.phase is Phase.LOOKING else "next"))
        elif quiz.question.ask is Ask.RATING:
            keys += [Key(words("typed.yes")[0], "had-it"), Key(words("typed.no")[0], "missed-it")]
        else:
            options = quiz.question.options
            keys.append(Key(f"{options[0]}-{options[-1]}", "answer"))
            keys.append(Key("backspace", "erase") if self.typing else Key("←→", "choose"))
            keys += [Key("?", "hint")] * quiz.plan.aided
        keys += [Key("r", "rules")] * (quiz.plan.mode is not Mode.EXAM)
        # A narrow window has no room to list every key, though all of them work.
        if room.wide:
            keys.append(Key("v", "pips" if room.numerals else "numerals"))
        if quiz.can_go_back and (room.wide or quiz.phase is not Phase.ASKING):
            keys.append(Key("b", "back"))
        return [*keys, Key("escape", "leave")]

    def view(self, room: Room) -> View:
        quiz, words, item = self.quiz, room.words, self.quiz.item
        title = feedback.title(words, quiz)
        if isinstance(item, Deal):
            heading = feedback.deal_heading(words, item)
            title = f"{title} · {heading}" if room.wide else heading
        body = self._body(room)
        prompting = quiz.phase is Phase.ASKING and quiz.question.ask is not Ask.RATING
        return View(title, body, self._status(room), len(body) - 1 if prompting else 0)

    def _body(self, room: Room) -> list[Line]:
        quiz, item = self.quiz, self.quiz.item
        if isinstance(item, Page):
            return scenes.page(room, item, quiz.stage)
        if isinstance(item, Mend):
            return scenes.mend(room, item)
        if quiz.phase is Phase.LOOKING:
            return scenes.looking(room, item)
        if quiz.phase is Phase.REVIEWING:
            return scenes.review(room, item)
        if quiz.question.ask is Ask.RATING:
            prompt = room.each_centred([[Span(room.words("ask.rating"), "strong")]])
            return scenes.review(room._replace(rows=room.rows - len(prompt)), item) + prompt
        return scenes.asking(room, item, self.message, self.entry, values=quiz.plan.aided)

    def _status(self, room: Room) -> Line:
        quiz, words = self.quiz, room.words
        progress = bar(quiz.progress, 10 if room.wide else 5)
        if (left := quiz.seconds_left) is not None:
            points = words("table.points", n=sprint.points(quiz.deals))
            clock = words("table.seconds", seconds=ceil(left))
            return [Span(f"{points}  {clock}  ", "strong"), *progress]
        if quiz.plan.aided and room.wide and quiz.streak > 1:
            return [Span(words("table.streak", n=quiz.streak) + "  ", "faint"), *progress]
        return progress

    def press(self, key: str) -> Outcome:
        quiz = self.quiz
        try:
            if key == "escape":
                quiz.stop()
            elif key == "r":
                quiz.check_rules_allowed()
                return rules(self.desk)
            elif key == "b" or (key in ("left", "backspace") and quiz.phase is not Phase.ASKING):
                quiz.back()
                self._clear()
            elif quiz.phase is Phase.ASKING:
                return self._answering(key)
            elif key in ONWARD:
                quiz.advance()
                self._clear()
        except AduqError as error:
            self.message = [prose(error.explain(self.desk.words), "note")]
        return None

    def _answering(self, key: str) -> Outcome:
        quiz, question = self.quiz, self.quiz.question
        if question.ask is Ask.RATING:
            return self._submit(key) if key in spellings("yes") | spellings("no") else None
        if key == "?":
            quiz.hint()
            self.message = [explain.hint(self.desk.words, question, quiz.hints)]
        elif key == "enter" and self.entry:
            self._submit(self.entry)
        elif key == "backspace":
            self.entry = self.entry[:-1]
            self.typing = self.typing and bool(self.entry)
        elif key in _ARROWS:
            options, move = list(map(str, question.options)), _ARROWS[key]
            at = options.index(self.entry) + move if self.entry in options else min(move, 0)
            self.entry, self.typing = options[at % len(options)], False
        elif key.isdecimal() and self.typing:
            self.entry = self.entry[0] + key
        elif key in _TENS and question.ask is Ask.VALUE:
            self.entry, self.typing = key, True
        elif key.isdecimal() or (key == "q" and question.ask is Ask.VALUE):
            return self._submit(key)
        return None

    def _submit(self, typed: str) -> Outcome:
        quiz = self.quiz
        answered = quiz.submit(read_answer(quiz.question, typed))
        self._clear()
        if answered:
            self.message = feedback.at_once(self.desk.words, quiz, answered)
        return Move.ANSWERED

    def _clear(self) -> None:
        self.entry, self.typing, self.message = "", False, []
