"""A showdown on the cards: the hands that mattered, their sums, and the ladder of steps."""

from collections.abc import Iterator, Sequence

from trainer.game.tiles import Table
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation, Rung, short_sum
from trainer.views.seats import Highlights, Seat, as_cards, as_numerals, draw_seats, seats_of
from trainer.views.text import Line, Span, centre, hanging, prose, side_by_side, spaced, wrap

_MOST_HANDS = 4
_FEWEST_HANDS = 2
_HAND_CELLS = 19  # With the gap after it.
_NARROWEST_LADDER = 36
_WIDEST_LADDER = 52


def highlights_for(explanation: Explanation, pick: int | None = None) -> Highlights:
    """Point out every value, the winners, the tiles that decided, and the learner's pick."""
    return Highlights(
        values=explanation.hands,
        tiles=explanation.deciding_tiles,
        winners=explanation.verdict.winners,
        pick=pick,
        names=explanation.names,
    )


def ladder(rungs: Sequence[Rung], cells: int) -> list[Line]:
    """Draw the steps of a showdown, with a pointer at the one that decides."""
    rows = []
    for rung in rungs:
        if rung.decides:
            rows.append(([Span(f"► {rung.label}", "strong")], prose(rung.story, "strong")))
        else:
            rows.append(([Span(f"  {rung.label}", "faint")], prose(rung.story)))
    return hanging(rows, cells)


def _seats_to_show(
    explanation: Explanation, pick: int | None, named: Sequence[int]
) -> Iterator[list[int]]:
    """Yield each choice of seats that could be drawn, the largest first.

    Every choice has the winner, the pick or else the runner-up, and any seat that the text names.
    The larger ones add seats that tied at the first step.
    """
    verdict = explanation.verdict
    needed = [verdict.winners[0], explanation.challenger(pick), *named]
    optional = list(verdict.winners)
    tied = verdict.steps[0].left
    if len(tied) > 1:
        optional += [*verdict.finalists, *tied]
    by_importance = list(dict.fromkeys(needed + optional))  # This drops repeats, and keeps order.

    fewest = max(len(set(needed)), _FEWEST_HANDS)
    most = max(min(len(by_importance), _MOST_HANDS), fewest)
    for count in reversed(range(fewest, most + 1)):
        yield sorted(by_importance[:count])


def _seats_not_shown(explanation: Explanation, shown: Sequence[int], cells: int) -> list[Line]:
    """List the seats that the first step put out, and that are not shown as cards."""
    tr = explanation.tr
    seats = [
        tr("game.seat-with", seat=seat, shown=explanation.holding(0, seat))
        for seat in explanation.verdict.steps[0].out
        if seat not in shown
    ]
    if not seats:
        return []
    text = tr("game.out-on", name=explanation.rules.steps[0].name, seats=", ".join(seats))
    return wrap([prose(text, "faint")], cells)


def explained(
    canvas: Canvas,
    explanation: Explanation,
    pick: int | None,
    head: list[Line],
    foot: list[Line],
    named: Sequence[int] = (),
) -> list[Line]:
    """Draw as many of the hands that mattered as fit beside the steps, and any that are named."""
    head = canvas.each_centred(head)
    foot = canvas.block(foot)
    sums = {seat: short_sum(hand) for seat, hand in explanation.hands.items()}
    highlights = highlights_for(explanation, pick).with_results_alone._replace(sums=sums)
    rungs = explanation.rungs

    def layouts() -> Iterator[list[Line]]:
        for shown in _seats_to_show(explanation, pick, named):
            seats = seats_of(canvas.tr, explanation.table, highlights, shown)
            for body in with_ladder(canvas, seats, rungs, explanation):
                yield spaced(head, body, foot)

        # By now `seats` is the smallest choice. It is tried with smaller cards and no gaps.
        steps = centre(ladder(rungs, canvas.measure), canvas.cells)
        for cards in as_cards(canvas.less(head, gaps=len(rungs)), seats):
            yield head + cards + steps + foot

        # It will scroll, so the grade and the cards come first.
        cards = draw_seats(canvas.less(head, gaps=1), seats)
        yield head + cards + steps + foot

    return canvas.first_fit(layouts())


def with_ladder(
    canvas: Canvas,
    seats: Sequence[Seat],
    rungs: Sequence[Rung],
    explanation: Explanation | None = None,
) -> Iterator[list[Line]]:
    """Yield the steps beside some seats and then, in case that is too tall, under them.

    With an explanation, the seats that are not drawn are listed after the steps.
    """
    shown = [seat.number for seat in seats]

    def panel(cells: int) -> list[Line]:
        others = _seats_not_shown(explanation, shown, cells) if explanation else []
        return spaced(ladder(rungs, cells), others)

    if canvas.numerals:
        yield spaced(as_numerals(canvas, seats), centre(panel(canvas.measure), canvas.cells))
        return

    cards_cells = len(seats) * _HAND_CELLS
    panel_start = cards_cells + 1
    cells_beside = canvas.cells - panel_start
    if cells_beside >= _NARROWEST_LADDER:
        cards = draw_seats(canvas._replace(cells=cards_cells), seats)
        beside = [[], *panel(min(cells_beside, _WIDEST_LADDER))]  # It starts below the labels.
        yield centre(side_by_side([cards, beside], panel_start), canvas.cells)

    cards_fit_across = canvas.cells >= cards_cells - 1  # The last hand needs no space after it.
    if cards_fit_across:
        yield spaced(draw_seats(canvas, seats), centre(panel(canvas.measure), canvas.cells))


def whole_table(
    canvas: Canvas, table: Table, highlights: Highlights, head: list[Line], foot: list[Line]
) -> list[Line]:
    """Draw every seat, over some lines of text."""
    text = canvas.each_centred(head + foot)
    seats = seats_of(canvas.tr, table, highlights.with_results_alone)
    drawn = draw_seats(canvas.less(text), seats)
    return canvas.first_fit([spaced(drawn, text), drawn + text])


def what_would_have_won(canvas: Canvas, explanation: Explanation, pick: int | None) -> list[Line]:
    """Draw the table with one tile changed, so that the pick, or else the runner-up, wins."""
    seat = explanation.challenger(pick)
    sentence, change = explanation.what_would_have_won(seat)
    head = [prose(sentence, "strong")]
    if not change:
        return explained(canvas, explanation, seat, head, [])
    changed = Explanation(canvas.tr, change.table, explanation.rules, explanation.names)
    return explained(canvas, changed, None, head, [])
