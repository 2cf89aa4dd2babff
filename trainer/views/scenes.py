"""The body of each quiz screen, laid out for the room that there is."""

from collections.abc import Iterator

from trainer.engine.showdown import judge
from trainer.engine.tiles import Table
from trainer.quiz.questions import Ask
from trainer.session.plan import Answered, Deal, Mend, Page
from trainer.views import explain, feedback
from trainer.views.cards import Marks, loose_tiles, numeral_table
from trainer.views.ladder import deciding_tiles, ladder
from trainer.views.room import Room
from trainer.views.text import (
    Line,
    Span,
    centre,
    choice,
    flow,
    paragraphs,
    prose,
    side_by_side,
    spaced,
    wrap,
)

_MESSAGE_ROWS = 3  # Kept free where possible, so that the table stays put as messages change.


def looking(room: Room, deal: Deal) -> list[Line]:
    prompt = [Span(feedback.look_prompt(room.words, deal), "strong")]
    return _over_prompt(room, deal.table, Marks(), [], prompt)


def asking(room: Room, deal: Deal, message: list[Line], entry: str, *, values: bool) -> list[Line]:
    """The table, what was last said, and the question with what has been typed or chosen."""
    words, question = room.words, deal.question
    picking = question.ask is Ask.WINNER
    active = int(entry) if picking and entry else question.seat or deal.pick
    marks = Marks(deal.counted if values else (), active, clickable=picking)
    if question.ask is Ask.STEP:
        steps = enumerate(explain.step_names(words), 1)
        options = ([choice(name, str(n), chosen=str(n) == entry)] for n, name in steps)
        message = message + flow(options, room.cells, gap=0)
    prompt = [Span(feedback.prompt(words, question), "strong"), Span(f" {entry}_", "entry")]
    if entry:
        prompt.append(Span(f"  {words('ask.confirm') if room.wide else 'Enter'}", "faint"))
    return _over_prompt(room, deal.table, marks, message, prompt)


def _over_prompt(room: Room, table: Table, marks: Marks, said: list[Line], ask: Line) -> list[Line]:
    message, prompt = room.each_centred(said), room.each_centred([ask])
    drawn = room.table(table, marks, max(len(message), 1) + len(prompt))
    free = room.rows - len(drawn) - len(message) - len(prompt)
    return drawn + [Line()] * min(free, _MESSAGE_ROWS - len(message)) + message + prompt


def review(room: Room, deal: Deal) -> list[Line]:
    """A deal with its grades and its explanation."""
    # Values were graded as they came, all but one that ends the deal.
    answers = deal.verdict_answers or [a for a in deal.answers[-1:] if a.attempt.graded]
    grades = flow((feedback.grade(room.words, answered) for answered in answers), room.cells, gap=4)
    return _outcome(room, deal, answers, grades, deal.counted)


def miss(room: Room, deal: Deal) -> list[Line]:
    """A missed deal, looked at again."""
    return _outcome(room, deal, deal.answers, feedback.what_was_said(room.words, deal), [])


def _outcome(
    room: Room, deal: Deal, answers: list[Answered], head: list[Line], counted: list[int]
) -> list[Line]:
    words, table = room.words, deal.table
    head, remarks = room.each_centred(head), feedback.remarks(words, deal, answers)
    if table.contested:
        return room.first_fit(_decided(room, table, deal.pick, head, remarks))
    text = room.block(explain.explanation(words, table, counted) + remarks)
    return spaced(head, room.table(table, Marks(table.hands), len(head) + len(text) + 2), text)


def _decided(
    room: Room, table: Table, pick: int, head: list[Line], remarks: list[Line]
) -> Iterator[list[Line]]:
    """Layouts of a finished showdown. Cards give way first, from the seats that mattered least."""
    words, verdict = room.words, judge(table)
    story, moral = explain.steps(words, table), explain.conclusion(words, table) + remarks
    text = room.block(story + moral)
    rungs = centre(ladder(words, table, len(verdict.steps), pick, room.cells), room.cells)
    marks = Marks(table.hands, tiles=deciding_tiles(table), winner=verdict.winner)
    _, left, out = verdict.steps[-1]
    finalists = {*left, *(out if len(verdict.steps) > 1 else ()), pick} - {0}
    for seats in ((), list(table.hands), sorted(finalists)):
        for cards in room.cards(table, marks, len(head + rungs + text) + 1, seats):
            yield spaced(head, cards, rungs, text)
            yield spaced(head + cards, rungs, text)
            yield spaced(head + cards, rungs + text)
    yield spaced(head, rungs, text)
    yield head + rungs + text
    yield head + rungs + room.block(moral + story)  # It will scroll, so the point comes first.


def _undecided(room: Room, table: Table, upto: int) -> Iterator[list[Line]]:
    """Layouts of a showdown part played. They keep room for the rest, so that little moves."""
    words = room.words
    story = explain.steps(words, table)
    whole = room.block(story + explain.conclusion(words, table))
    told = whole[: len(wrap(story[:upto], room.cells))]
    rungs = centre(ladder(words, table, upto, 0, room.cells), room.cells)
    for cards in room.cards(table, Marks(table.hands), len(rungs + told) + 1):
        yield spaced(cards, rungs, told) + [Line()] * (len(whole) - len(told))
        yield spaced(cards, rungs + told)
    yield spaced(rungs, told)


def page(room: Room, page: Page, stage: int) -> list[Line]:
    words, table = room.words, page.example
    say = room.block(paragraphs(words.pick(page.say)))
    if not table:
        rows = room.rows - len(say) - 1
        return spaced(loose_tiles(page.tiles, room.cells, rows, numerals=room.numerals), say)
    if not table.contested:
        (hand,) = table.hands.values()
        text = room.each_centred([prose(explain.arithmetic_and_value(words, hand), "strong")])
        drawn = room.table(table, Marks(table.hands if stage else ()), len(say) + len(text) + 2)
        return spaced(say, drawn, text if stage else [Line()] * len(text))
    if not stage:
        return spaced(say, room.table(table, Marks(), len(say) + 1))
    if stage < page.stages:
        return room.first_fit(_undecided(room, table, stage))
    return room.first_fit(_decided(room, table, 0, [], []))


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
        if half.cells >= 36:
            halves = [
                spaced(half.table(table, marks, 0), half.block(caption))
                for (table, marks), caption in zip(marked, captions, strict=True)
            ]
            yield spaced(opening, side_by_side(halves, half.cells + 2))
        yield spaced(
            opening,
            *(
                numeral_table(words, table, marks, room.cells, 2) + wrap(caption, room.cells)
                for (table, marks), caption in zip(marked, captions, strict=True)
            ),
        )

    return room.first_fit(layouts())
