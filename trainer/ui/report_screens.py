"""Screens that are only read: a document, a summary, and the deals that were missed."""

from trainer.session.desk import Desk
from trainer.session.plan import Deal
from trainer.session.quiz import Quiz
from trainer.ui.destinations import Document
from trainer.ui.quiz_screen import ONWARD
from trainer.ui.screen import Key, Misses, Move, Outcome, View
from trainer.ui.suggestion import whats_next
from trainer.views import scenes, summary
from trainer.views.room import Room
from trainer.views.text import Span, bar, spaced


class DocumentScreen:
    def __init__(self, document: Document) -> None:
        self.document = document

    def keys(self, room: Room) -> list[Key]:
        return [Key("escape", "back")]

    def view(self, room: Room) -> View:
        return View(self.document.title, room.block(self.document.lines(room.cells)))

    def press(self, key: str) -> Outcome:
        return Move.CLOSE if key in ("escape", "enter", "q", "r", "b") else None


class SummaryScreen:
    def __init__(self, desk: Desk, quiz: Quiz) -> None:
        self.desk, self.quiz = desk, quiz
        self.missed = summary.missed_deals(quiz)
        self.next = whats_next(desk, quiz)

    def keys(self, room: Room) -> list[Key]:
        missed = [Key("m", "missed")] * bool(self.missed)
        return [Key("enter", "next"), *missed, Key("h", "home"), Key("escape", "leave")]

    def view(self, room: Room) -> View:
        words, quiz = room.words, self.quiz
        offers = [
            [
                Span("Enter ", "key", "enter"),
                Span(words("summary.next", what=self.next.label), "strong", "enter"),
            ]
        ]
        if self.missed:
            look = words("summary.look-again", n=len(self.missed))
            offers.append([Span("m     ", "key", "m"), Span(look, "", "m")])
        body = spaced(
            summary.summary(self.desk, quiz, room.cells), offers, summary.seed_line(words, quiz)
        )
        title = f"{words(f'mode.{quiz.plan.mode}')} · {words('summary.title')}"
        return View(title, room.block(body), bar(quiz.progress, 10))

    def press(self, key: str) -> Outcome:
        if key == "enter":
            return self.next.go()
        if key == "m" and self.missed:
            return Misses(self.missed)
        return {"escape": Move.CLOSE, "q": Move.CLOSE, "h": Move.HOME}.get(key)


class MissesScreen:
    def __init__(self, deals: list[Deal]) -> None:
        self.deals = deals
        self.at = 0

    def keys(self, room: Room) -> list[Key]:
        return [Key("enter", "next"), *[Key("b", "back")] * bool(self.at), Key("escape", "leave")]

    def view(self, room: Room) -> View:
        deal = self.deals[self.at]
        status = [Span(room.words("summary.tally", right=self.at + 1, of=len(self.deals)))]
        return View(room.words("summary.miss", number=deal.number), scenes.miss(room, deal), status)

    def press(self, key: str) -> Outcome:
        if key == "escape" or (key in ONWARD and self.at == len(self.deals) - 1):
            return Move.CLOSE
        self.at = max(0, self.at + (key in ONWARD) - (key in ("b", "left")))
        return None
