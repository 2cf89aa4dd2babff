"""A showdown on the cards: the hands that mattered, their sums, and the ladder of steps."""

from collections.abc import Iterator, Sequence

from trainer.game.tiles import Table
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation, Rung, short_sum
from trainer.views.seats import Highlights, Seat, as_cards, as_numerals, draw_seats, seats_of
from trainer.views.text import Line, Span, centre, hanging, prose, side_by_side, spaced, wrap

_MOST_HANDS = 4
_HAND_CELLS = 19  # With the gap after it.
_LADDER_CELLS = range(36, 52)


def highlights_for(explanation: Explanation, pick: int | None = None) -> Highlights:
    verdict = explanation.verdict
    tiles, names = explanation.deciding_tiles, explanation.names
    return Highlights(explanation.hands, None, tiles, verdict.winners, pick, names=names)


def ladder(rungs: Sequence[Rung], cells: int) -> list[Line]:
    rows = [
        (
            [Span(f"► {label}", "strong") if decides else Span(f"  {label}", "faint")],
            prose(story, "strong" if decides else ""),
        )
        for label, story, decides in rungs
    ]
    return hanging(rows, cells)


def _mattering(
    explanation: Explanation, pick: int | None, named: Sequence[int]
) -> tuple[list[int], int]:
    """Return the seats to show, those that matter most first, and how many of them must be.

    Those are the winner, the pick or else the runner-up, and any that the text names.
    """
    verdict = explanation.verdict
    tied = verdict.steps[0].left
    needed = dict.fromkeys([verdict.winners[0], explanation.challenger(pick), *named])
    others = (*verdict.winners, *(verdict.finalists if len(tied) > 1 else ()), *tied)
    return list(needed | dict.fromkeys(others)), max(len(needed), 2)


def _others(explanation: Explanation, shown: Sequence[int], cells: int) -> list[Line]:
    """List the seats that the first step put out, and that are not shown as cards."""
    tr, out = explanation.tr, explanation.verdict.steps[0].out
    seats = [
        tr("game.seat-with", seat=seat, shown=explanation.shown(0, seat))
        for seat in out
        if seat not in shown
    ]
    text = tr("game.out-on", name=explanation.rules.steps[0].name, seats=", ".join(seats))
    return wrap([prose(text, "faint")], cells) if seats else []


def explained(
    canvas: Canvas,
    explanation: Explanation,
    pick: int | None,
    head: list[Line],
    foot: list[Line],
    named: Sequence[int] = (),
) -> list[Line]:
    """Draw as many of the hands that mattered as fit beside the steps, and any that are named."""
    head, foot = canvas.each_centred(head), canvas.block(foot)
    ranked, least = _mattering(explanation, pick, named)
    sums = {seat: short_sum(hand) for seat, hand in explanation.hands.items()}
    highlights = highlights_for(explanation, pick)._replace(sums=sums)
    rungs = explanation.rungs

    def layouts() -> Iterator[list[Line]]:
        for count in range(max(min(len(ranked), _MOST_HANDS), least), least - 1, -1):
            shown = sorted(ranked[:count])
            seats = seats_of(canvas.tr, explanation.table, highlights, shown)
            for body in with_ladder(canvas, seats, rungs, explanation):
                yield spaced(head, body, foot)
        for cards in as_cards(canvas.less(head, gaps=len(rungs)), seats):
            yield head + cards + centre(ladder(rungs, canvas.measure), canvas.cells) + foot
        # It will scroll, so the grade and the cards come first.
        cards = draw_seats(canvas.less(head, gaps=1), seats)
        yield head + cards + centre(ladder(rungs, canvas.measure), canvas.cells) + foot

    return canvas.first_fit(layouts())


def with_ladder(
    canvas: Canvas, seats: Sequence[Seat], rungs: Sequence[Rung], whole: Explanation | None = None
) -> Iterator[list[Line]]:
    """Yield the steps beside some seats and then, in case that is too tall, under them."""
    shown, left = [seat.number for seat in seats], len(seats) * _HAND_CELLS + 1

    def panel(cells: int) -> list[Line]:
        return spaced(ladder(rungs, cells), _others(whole, shown, cells) if whole else [])

    if canvas.numerals:
        yield spaced(as_numerals(canvas, seats), centre(panel(canvas.measure), canvas.cells))
        return
    if canvas.cells - left >= _LADDER_CELLS.start:
        cards = draw_seats(canvas._replace(cells=left - 1), seats)
        beside = [[], *panel(min(canvas.cells - left, _LADDER_CELLS.stop))]
        yield centre(side_by_side([cards, beside], left), canvas.cells)
    if canvas.cells >= left - 2:
        yield spaced(draw_seats(canvas, seats), centre(panel(canvas.measure), canvas.cells))


def whole_table(
    canvas: Canvas, table: Table, highlights: Highlights, head: list[Line], foot: list[Line]
) -> list[Line]:
    """Draw every seat, over some lines of text."""
    text = canvas.each_centred(head + foot)
    drawn = draw_seats(canvas.less(text), seats_of(canvas.tr, table, highlights))
    return canvas.first_fit([spaced(drawn, text), drawn + text])


def what_would_have_won(canvas: Canvas, explanation: Explanation, pick: int | None) -> list[Line]:
    seat = explanation.challenger(pick)
    sentence, change = explanation.what_would_have_won(seat)
    head = [prose(sentence, "strong")]
    if not change:
        return explained(canvas, explanation, seat, head, [])
    changed = Explanation(canvas.tr, change.table, explanation.rules, explanation.names)
    return explained(canvas, changed, None, head, [])
