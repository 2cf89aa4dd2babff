"""Pages that are only read, each as a screen and as lines to append."""

from collections.abc import Iterator
from itertools import chain

from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.runs.items import Comparison, CorrectionPage, Exhibit, Item, Page
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import loose_tiles
from trainer.views.explanation import Explanation, arithmetic, seat_lines, short_sum, tip_lines
from trainer.views.feedback import documented_heading, note_lines
from trainer.views.seats import Highlights, as_numerals, draw_seats, seats_of
from trainer.views.text import Line, Span, centre, indent, length, prose, side_by_side, spaced
from trainer.views.wrong_rules import rules_in_words, side_by_side_rules

# An exhibit is one of the tables that a comparison sets side by side. These widths are in cells.
_NARROWEST_EXHIBIT = 26
_WIDEST_EXHIBIT = 44
_NARROWEST_WITH_SUMS = 34
_DIVIDER = "│ "

_FEWEST_TILE_ROWS = 4  # Tiles get so many, even if the page must then scroll.


def page_screen(canvas: Canvas, item: Item, stage: int) -> list[Line]:
    """Draw a page at some stage of being revealed, with any question that it asks."""
    if not item.asks:
        return spaced(_page(canvas, item, stage))
    question = canvas.each_centred([prose(canvas.tr(item.asks), "strong")])
    room = canvas.less(question, gaps=1)
    return spaced(_page(room, item, stage), question)


def _page(canvas: Canvas, item: Item, stage: int) -> list[Line]:
    notes = note_lines(canvas.tr, item.notes)
    match item:
        case Page(example=Table() as table):
            return _example(canvas, item, table, canvas.block(notes))
        case Page():
            text = canvas.block(notes)
            free_rows = canvas.less(text, gaps=1).rows
            room = canvas._replace(rows=max(free_rows, _FEWEST_TILE_ROWS))
            return spaced(loose_tiles(room, item.tiles), text)
        case Comparison():
            return _comparison(canvas, item, stage, canvas.block(notes))
        case CorrectionPage():
            rules = side_by_side_rules(canvas.tr, item.wrong_rule, item.edit, canvas.measure)
            return spaced(canvas.each_centred(notes), centre(rules, canvas.cells))
    return canvas.each_centred(notes)


def _example(canvas: Canvas, page: Page, table: Table, text: list[Line]) -> list[Line]:
    """Draw a worked example under a page's text: a showdown, or one hand with its sum."""
    tr = canvas.tr
    explanation = Explanation(tr, table, page.rules)
    if table.contested:
        head = [prose(explanation.headline(), "strong")]
        foot = _notes(page, explanation)
        room = canvas.less(text, gaps=1)
        return spaced(text, showdown.explained(room, explanation, None, head, foot))
    (hand,) = explanation.hands.values()
    worked = arithmetic(tr, hand, page.documented)
    sums = canvas.each_centred([prose(f"{worked}.", "strong")])
    seats = seats_of(tr, table, Highlights(values=table.hands))
    room = canvas.less(text, sums, gaps=2)
    return spaced(text, draw_seats(room, seats), sums)


def _notes(page: Page, explanation: Explanation) -> list[Line]:
    """Return our readings of the rules, unless the page has its own words to say them better."""
    has_own_words = page.notes and not page.documented
    if has_own_words:
        return []
    return tip_lines(explanation.tr, [*explanation.readings, *explanation.departures])


def _caption(tr: Translator, item: Comparison, exhibit: Exhibit) -> list[Line]:
    """Return a table's result, with the reason unless the learner is meant to find that."""
    lines = [prose(tr(exhibit.caption), "strong")]
    if exhibit.remark:
        lines.append(prose(tr(exhibit.remark)))
    if not item.moral and exhibit.table.contested:
        explanation = Explanation(tr, exhibit.table, item.rules)
        lines.append(prose(explanation.headline(with_reason=True)))
    return lines


def _comparison(canvas: Canvas, item: Comparison, stage: int, opening: list[Line]) -> list[Line]:
    """Draw tables side by side as cards or, failing that, one under another in numerals."""
    closing = canvas.block(note_lines(canvas.tr, item.moral))
    if stage == 0:
        # The moral's rows are kept free, so that nothing moves when it comes.
        closing = [Line()] * len(closing)

    def layouts() -> Iterator[list[Line]]:
        beside = _exhibits_side_by_side(canvas.less(opening, closing, gaps=2), item)
        if beside:
            yield spaced(opening, beside, closing)
        stacked = [_exhibit(canvas, item, exhibit, as_cards=False) for exhibit in item.exhibits]
        yield spaced(opening, *stacked, closing)

    return canvas.first_fit(layouts())


def _exhibits_side_by_side(canvas: Canvas, item: Comparison) -> list[Line] | None:
    """Draw a comparison's tables with a line between them. Return None if they are too wide."""
    cells = min(canvas.cells // 2 - len(_DIVIDER), _WIDEST_EXHIBIT)
    if cells < _NARROWEST_EXHIBIT:
        return None
    half = canvas._replace(cells=cells)
    drawn = [_exhibit(half, item, exhibit, as_cards=True) for exhibit in item.exhibits]
    if any(length(line) > cells for line in chain.from_iterable(drawn)):
        return None
    first, *others = drawn
    blocks = [first]
    for lines in others:
        blocks.append([[Span(_DIVIDER, "faint"), *line] for line in lines])
    return centre(side_by_side(blocks, cells + 1), canvas.cells)


def _exhibit(canvas: Canvas, item: Comparison, exhibit: Exhibit, *, as_cards: bool) -> list[Line]:
    """Draw one table of a comparison, over its caption."""
    tr = canvas.tr
    table = exhibit.table
    highlights = Highlights()
    if table.contested:
        highlights = showdown.highlights_for(Explanation(tr, table, item.rules), exhibit.pick)
        if canvas.cells >= _NARROWEST_WITH_SUMS:
            sums = {seat: short_sum(hand) for seat, hand in table.hands.items()}
            highlights = highlights._replace(sums=sums)
    if exhibit.tiles:
        highlights = highlights._replace(tiles=exhibit.tiles)
    seats = seats_of(tr, table, highlights, only=list(table.hands))

    # Such a caption would only name the winner, who is marked on the cards.
    needs_no_caption = item.moral and table.contested
    caption = [] if needs_no_caption else canvas.each_centred(_caption(tr, item, exhibit))
    draw = draw_seats if as_cards else as_numerals
    return draw(canvas.less(caption), seats) + caption


def page_lines(tr: Translator, item: Item) -> list[list[Line]]:
    """Return a page for line mode, as a list of lines for each stage of its being revealed."""
    notes = note_lines(tr, item.notes)
    match item:
        case Page(example=Table() as table):
            return [spaced(notes, _example_lines(tr, item, table))]
        case Page(tiles=tiles) if tiles:
            listed = prose(" ".join(map(str, tiles)))
            return [spaced(notes, indent([listed]))]
        case Comparison():
            stages = [spaced(notes, *_exhibits_in_words(tr, item))]
            if item.moral:
                stages.append(note_lines(tr, item.moral))
            return stages
        case CorrectionPage():
            return [spaced(notes, rules_in_words(tr, item.wrong_rule))]
    return [notes]


def _example_lines(tr: Translator, page: Page, table: Table) -> list[Line]:
    heading = documented_heading(tr, page.documented) if page.documented else tr("quiz.worked")
    key = Explanation(tr, table, page.rules).answer_key()
    return [[Span(heading, "title")], *indent(seat_lines(tr, table)), *key]


def _exhibits_in_words(tr: Translator, item: Comparison) -> Iterator[list[Line]]:
    """Yield each table of a comparison, under a label if there is another to tell it from."""
    for index, exhibit in enumerate(item.exhibits):
        place = "second" if index else "first"
        kind = "table" if exhibit.table.contested else "hand"
        label = [prose(tr(f"quiz.exhibit.{place}-{kind}"))] if len(item.exhibits) > 1 else []
        yield [*label, *indent(_seats_in_words(tr, exhibit.table)), *_caption(tr, item, exhibit)]


def _seats_in_words(tr: Translator, table: Table) -> list[Line]:
    """Write each seat's tiles and what they are worth. A lone hand has that as its caption."""
    lines = seat_lines(tr, table, only=list(table.hands))
    if table.contested:
        for line, hand in zip(lines, table.hands.values(), strict=True):
            line += prose(", " + tr("quiz.is-worth", n=hand.total, value=hand.value))
    return lines
