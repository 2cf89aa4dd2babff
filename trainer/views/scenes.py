"""The body of each quiz screen, laid out for the room that there is.

Each scene lists its layouts from richest to barest and takes the first that fits. If none does,
the barest scrolls.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trainer.engine.showdown import judge
from trainer.engine.tiles import Table
from trainer.quiz.questions import Ask, Question
from trainer.session.plan import Answered, Deal, Mend, Page
from trainer.views import explain, feedback
from trainer.views.cards import Marks, best_table, card_tables, loose_tiles, numeral_table
from trainer.views.ladder import deciding_tiles, ladder
from trainer.views.text import (
    Line,
    Span,
    centre,
    flow,
    paragraphs,
    prose,
    side_by_side,
    spaced,
    wrap,
)
from trainer.words import Words

_MESSAGE_ROWS = 3  # Kept free where possible, so that the table stays put as messages change.


class Room(NamedTuple):
    words: Words
    cells: int
    rows: int
    numerals: bool = False

    @property
    def wide(self) -> bool:
        return self.cells >= 60

    def block(self, lines: Iterable[Line]) -> list[Line]:
        return centre(wrap(lines, self.cells), self.cells)

    def each_centred(self, lines: Iterable[Line]) -> list[Line]:
        return [centre([line], self.cells)[0] for line in wrap(lines, self.cells)]

    def first_fit(self, layouts: Iterable[list[Line]]) -> list[Line]:
        lines: list[Line] = []
        for lines in layouts:
            if len(lines) <= self.rows:
                break
        return lines

    def table(self, table: Table, marks: Marks, spare: int) -> list[Line]:
        """A table that leaves `spare` rows for other things."""
        rows = self.rows - spare
        return best_table(self.words, table, marks, self.cells, rows, numerals=self.numerals)

    def cards(self, table: Table, marks: Marks, seats: Sequence[int] = ()) -> Iterator[list[Line]]:
        if not self.numerals:
            yield from card_tables(self.words, table, marks, self.cells, self.rows, seats)


def looking(room: Room, deal: Deal) -> list[Line]:
    prompt = [[Span(feedback.look_prompt(room.words, deal), "strong")]]
    return _over_prompt(room, deal.table, Marks(), [], prompt)


def asking(
    room: Room, question: Question, counted: Sequence[int], message: list[Line], entry: str
) -> list[Line]:
    """The table, what was last said, and the question with what has been typed or chosen."""
    words, table = room.words, question.table
    picking = question.ask is Ask.WINNER
    active = int(entry) if picking and entry else question.seat
    if question.ask is Ask.STEP:
        options = (
            [
                Span(
                    f"►{name}" if name[0] == entry else f" {name}",
                    "active" * (name[0] == entry),
                    name[0],
                )
            ]
            for name in explain.step_names(words)
        )
        message = message + flow(options, room.cells, gap=1)
    prompt = [Span(feedback.prompt(words, question), "strong"), Span(f" {entry}_", "entry")]
    if entry:
        prompt.append(Span(f"  {words('ask.confirm') if room.wide else 'Enter'}", "faint"))
    return _over_prompt(room, table, Marks(counted, active, clickable=picking), message, [prompt])


def _over_prompt(
    room: Room, table: Table, marks: Marks, message: list[Line], prompt: list[Line]
) -> list[Line]:
    message, prompt = room.each_centred(message), room.each_centred(prompt)
    drawn = room.table(table, marks, max(len(message), 1) + len(prompt))
    free = room.rows - len(drawn) - len(message) - len(prompt)
    return [*drawn, *[Line()] * min(free, _MESSAGE_ROWS - len(message)), *message, *prompt]


def review(room: Room, deal: Deal) -> list[Line]:
    """A deal with its grades and its explanation."""
    words = room.words
    # Values were graded as they came, all but one that ends the deal.
    answers = feedback.verdict_answers(deal) or [a for a in deal.answers[-1:] if a.attempt.graded]
    grades = flow((feedback.grade(words, answered) for answered in answers), room.cells, gap=4)
    return _outcome(room, deal, answers, room.each_centred(grades))


def miss(room: Room, deal: Deal) -> list[Line]:
    """A missed deal, looked at again."""
    wrong = [a for a in deal.answers if not a.attempt.correct and a.attempt.graded]
    return _outcome(room, deal, wrong, room.each_centred(feedback.what_was_said(room.words, deal)))


def _outcome(room: Room, deal: Deal, answers: list[Answered], head: list[Line]) -> list[Line]:
    words, table = room.words, deal.table
    remarks = [
        *feedback.causes(words, answers),
        *feedback.findings(words, answers),
        *paragraphs(words.pick(deal.note)),
    ]
    if not table.contested:
        text = room.block(
            [
                *([] if answers == deal.answers and head else explain.explanation(words, table)),
                *remarks,
            ]
        )
        return spaced(head, room.table(table, Marks(table.hands), len(head) + len(text) + 2), text)
    pick = next((a.answer for a in deal.attempts if a.question.ask is Ask.WINNER), 0)
    return room.first_fit(_worked(room, table, len(judge(table).steps), pick, head, remarks))


def _worked(
    room: Room, table: Table, upto: int, pick: int, head: list[Line], remarks: list[Line]
) -> Iterator[list[Line]]:
    """Layouts of a showdown played up to some step. They keep the shape of the finished one."""
    words, verdict = room.words, judge(table)
    decided = upto == len(verdict.steps)
    told = explain.steps(words, table)
    shown = len(wrap(told[:upto], room.cells))
    text = room.block([*told, *explain.conclusion(words, table), *remarks])
    if not decided:
        text = text[:shown] + [Line()] * (len(text) - shown)
    rungs = centre(ladder(words, table, upto, pick, room.cells), room.cells)
    tags = {verdict.winner: Span(words("ladder.wins"), "correct")}
    marks = (
        Marks(table.hands, tiles=deciding_tiles(table), tags=tags)
        if decided
        else Marks(table.hands)
    )
    _, left, out = verdict.steps[-1]
    finalists = sorted({*left, *(out if len(verdict.steps) > 1 else ()), pick} - {0})
    for seats in ((), list(table.hands), finalists) if decided else ((),):
        for cards in room.cards(table, marks, seats):
            yield spaced(head, cards, rungs, text)
            yield spaced(head + cards + rungs, text)
    yield spaced(head, rungs, text)
    yield head + rungs + text


def page(room: Room, page: Page, stage: int) -> list[Line]:
    words, table = room.words, page.example
    say = room.block(paragraphs(words.pick(page.say)))
    if not table:
        rows = room.rows - len(say) - 1
        return spaced(loose_tiles(page.tiles, room.cells, rows, numerals=room.numerals), say)
    if not table.contested:
        (hand,) = table.hands.values()
        working = f"{explain.arithmetic(words, hand)} {words('grade.value', value=hand.value)}"
        text = room.each_centred([prose(working, "strong")])
        drawn = room.table(table, Marks(table.hands if stage else ()), len(say) + len(text) + 2)
        return spaced(say, drawn, text if stage else [Line()] * len(text))
    if not stage:
        return spaced(say, room.table(table, Marks(), len(say) + 1))
    return room.first_fit(_worked(room, table, stage, 0, [], []))


def mend(room: Room, mend: Mend) -> list[Line]:
    """A table that shows a mistake, over or beside its near twin."""
    words = room.words
    opening = room.each_centred(feedback.mend_opening(words, mend))
    if not mend.twin:
        text = room.block(explain.explanation(words, mend.table))
        drawn = room.table(mend.table, Marks(mend.table.hands), len(opening) + len(text) + 2)
        return spaced(opening, drawn, text)
    twin, old, new = mend.twin
    captions = feedback.mend_captions(words, mend)
    marked = [
        (table, Marks(table.hands, tiles={(seat, tile) for seat in table.hands}))
        for table, tile in ((mend.table, old), (twin, new))
    ]

    def layouts() -> Iterator[list[Line]]:
        half = room._replace(cells=room.cells // 2 - 1)
        halves = [
            spaced(half.table(table, marks, 0), half.block(caption))
            for (table, marks), caption in zip(marked, captions, strict=True)
        ]
        if half.cells >= 36:
            yield spaced(opening, side_by_side(halves, half.cells + 2))
        yield spaced(
            opening,
            *(
                numeral_table(words, table, marks, room.cells, 2) + wrap(caption, room.cells)
                for (table, marks), caption in zip(marked, captions, strict=True)
            ),
        )

    return room.first_fit(layouts())
