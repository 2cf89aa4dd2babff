"""Pages that are only read, each as a screen and as lines to append."""

from collections.abc import Iterator
from itertools import chain

from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.runs.items import Comparison, CorrectionPage, Exhibit, Item, Page
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import loose_tiles
from trainer.views.explanation import Explanation, arithmetic, seat_lines, short_sum
from trainer.views.feedback import documented_heading, note_lines
from trainer.views.seats import Highlights, as_numerals, draw_seats, seats_of
from trainer.views.text import Line, Span, centre, indent, length, prose, side_by_side, spaced
from trainer.views.wrong_rules import rules_in_words, side_by_side_rules

_NARROWEST_EXHIBIT, _WIDEST_EXHIBIT = 26, 44


def page_screen(canvas: Canvas, item: Item, stage: int) -> list[Line]:
    """Draw a page at some stage of being revealed, with any question that it asks."""
    asks = canvas.each_centred([prose(canvas.tr(item.asks), "strong")]) if item.asks else []
    return spaced(_page(canvas.less(asks, gaps=bool(asks)), item, stage), asks)


def _page(canvas: Canvas, item: Item, stage: int) -> list[Line]:
    notes = note_lines(canvas.tr, item.notes)
    match item:
        case Page(example=Table() as table):
            return _example(canvas, item, table, canvas.block(notes))
        case Page():
            text = canvas.block(notes)
            room = canvas._replace(rows=max(canvas.rows - len(text) - 1, 4))
            return spaced(loose_tiles(room, item.tiles), text)
        case Comparison():
            return _comparison(canvas, item, stage, canvas.block(notes))
        case CorrectionPage():
            rules = side_by_side_rules(canvas.tr, item.wrong_rule, item.edit, canvas.measure)
            return spaced(canvas.each_centred(notes), centre(rules, canvas.cells))
    return canvas.each_centred(notes)


def _example(canvas: Canvas, page: Page, table: Table, text: list[Line]) -> list[Line]:
    tr = canvas.tr
    explanation = Explanation(tr, table, page.rules)
    if table.contested:
        head = [prose(explanation.headline(), "strong")]
        room = canvas.less(text, gaps=1)
        return spaced(
            text, showdown.explained(room, explanation, None, head, _notes(page, explanation))
        )
    (hand,) = explanation.hands.values()
    worked = arithmetic(tr, hand, page.documented)
    sums = canvas.each_centred([prose(f"{worked}.", "strong")])
    seats = seats_of(tr, table, Highlights(table.hands))
    return spaced(text, draw_seats(canvas.less(text, sums, gaps=2), seats), sums)


def _notes(page: Page, explanation: Explanation) -> list[Line]:
    """Our readings, unless the page has its own words, which can say them better."""
    return [] if page.notes and not page.documented else explanation.notes(marked=False)


def _caption(tr: Translator, item: Comparison, exhibit: Exhibit) -> list[Line]:
    """Return a table's result, with the reason unless the learner is meant to find that."""
    lines = [prose(tr(exhibit.caption), "strong")]
    if not item.moral and exhibit.table.contested:
        lines.append(prose(Explanation(tr, exhibit.table, item.rules).headline(with_reason=True)))
    return lines


def _comparison(canvas: Canvas, item: Comparison, stage: int, opening: list[Line]) -> list[Line]:
    tr = canvas.tr
    moral = canvas.block(note_lines(tr, item.moral))
    closing = moral if stage else [Line()] * len(moral)  # So that nothing moves when it comes.

    def exhibit(room: Canvas, each: Exhibit, *, cards: bool) -> list[Line]:
        explanation = Explanation(tr, each.table, item.rules)
        highlights = Highlights()
        if each.table.contested:
            sums = {seat: short_sum(hand) for seat, hand in each.table.hands.items()}
            highlights = showdown.highlights_for(explanation, each.pick)
            highlights = highlights._replace(sums=sums if room.cells >= 34 else {})
        highlights = highlights._replace(tiles=each.tiles or highlights.tiles)
        seats = seats_of(tr, each.table, highlights, list(each.table.hands))
        labelled = item.moral and each.table.contested  # Its winner is marked on the cards.
        caption = [] if labelled else room.each_centred(_caption(tr, item, each))
        return (draw_seats if cards else as_numerals)(room.less(caption), seats) + caption

    def layouts() -> Iterator[list[Line]]:
        cells = min(canvas.cells // 2 - 2, _WIDEST_EXHIBIT)
        if cells >= _NARROWEST_EXHIBIT:
            half = canvas.less(opening, closing, gaps=2)._replace(cells=cells)
            left, *right = (exhibit(half, each, cards=True) for each in item.exhibits)
            divided = [[[Span("│ ", "faint"), *line] for line in each] for each in right]
            both = side_by_side([left, *divided], cells + 1)
            if max(map(length, [*left, *chain(*right)])) <= cells:
                yield spaced(opening, centre(both, canvas.cells), closing)
        yield spaced(
            opening, *(exhibit(canvas, each, cards=False) for each in item.exhibits), closing
        )

    return canvas.first_fit(layouts())


def page_lines(tr: Translator, item: Item) -> list[list[Line]]:
    """Return the lines of each stage."""
    notes = note_lines(tr, item.notes)
    match item:
        case Page(example=Table() as table):
            heading = (
                documented_heading(tr, item.documented) if item.documented else tr("quiz.worked")
            )
            key = Explanation(tr, table, item.rules).answer_key()
            return [spaced(notes, [[Span(heading, "title")], *indent(seat_lines(tr, table)), *key])]
        case Page(tiles=tiles) if tiles:
            return [spaced(notes, indent([prose(" ".join(map(str, tiles)))]))]
        case Comparison():
            exhibits = (
                indent(seat_lines(tr, each.table, list(each.table.hands)))
                + _caption(tr, item, each)
                for each in item.exhibits
            )
            first = spaced(notes, *exhibits)
            return [first, note_lines(tr, item.moral)] if item.moral else [first]
        case CorrectionPage():
            return [spaced(notes, rules_in_words(tr, item.wrong_rule))]
    return [notes]
