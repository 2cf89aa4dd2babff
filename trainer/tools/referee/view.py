"""The referee's table, as it is being typed."""

from trainer.errors import AduqError
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.tools.referee.live_table import ENDS_PER_SEAT, ENDS_PER_TILE, LiveTable
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import Face
from trainer.views.explanation import Explanation
from trainer.views.seats import Highlights, Seat, draw_seats, seats_of
from trainer.views.text import Line, centre, prose, spaced

_FEWEST_SEATS_DRAWN = 2


def referee_scene(
    canvas: Canvas, live: LiveTable, rules: Ruleset, message: list[Line]
) -> list[Line]:
    """Draw every seat as typed so far, then the verdict and as many of its steps as fit.

    A message takes the place of the verdict.
    """
    tr = canvas.tr
    table = live.table
    steps_and_notes: list[Line] = []
    if table is None:
        highlights = Highlights()
        status = [_why_no_verdict(tr, live)]
    elif not table.contested:
        highlights = Highlights(values=table.hands)
        status = Explanation(tr, table, rules, live.names).hand_strength()
    else:
        explanation = Explanation(tr, table, rules, live.names)
        highlights = showdown.highlights_for(explanation)
        status = [prose(explanation.headline(with_reason=True), "strong")]
        steps_and_notes = _steps_and_notes(canvas, explanation)

    text = canvas.each_centred(message or status)
    drawn = draw_seats(canvas.less(text), _seats(tr, live, table, highlights))
    layouts = [spaced(drawn, text), drawn + text]
    if steps_and_notes and not message:
        headline = canvas.each_centred([prose(explanation.headline(), "strong")])
        layouts.insert(0, spaced(drawn, headline, steps_and_notes))
    return canvas.first_fit(layouts)


def _steps_and_notes(canvas: Canvas, explanation: Explanation) -> list[Line]:
    """Draw the steps, unless the first decided, and any notes on the verdict."""
    lines = []
    rungs = explanation.rungs
    if len(rungs) > 1:
        lines += centre(showdown.ladder(rungs, canvas.measure), canvas.cells)
    return lines + canvas.each_centred(explanation.notes())


def _why_no_verdict(tr: Translator, live: LiveTable) -> Line:
    """Name the first tile that is repeated or, if none is, say how to type a hand."""
    if not live.repeats:
        return prose(tr("quiz.referee.how"))
    tile, holders = next(iter(live.repeats.items()))
    seat, other = holders[:2]
    code = "twice-in-hand" if seat == other else "twice-at-table"
    error = AduqError(code, tile=tile, seat=seat, other=other)
    return prose(error.explain(tr), "wrong")


def _seats(
    tr: Translator, live: LiveTable, table: Table | None, highlights: Highlights
) -> list[Seat]:
    """Return the seats as they were typed. One with a whole hand also has its value and result."""
    judged = {}
    if table:
        judged = {seat.number: seat for seat in seats_of(tr, table, highlights)}
    seat_count = max(live.last_seat, live.seat, _FEWEST_SEATS_DRAWN)
    seats = []
    for number in range(1, seat_count + 1):
        given_name = live.names.get(number)
        name = f"{number} {given_name}" if given_name else tr("game.seat", seat=number)
        faces = [] if number in live.sitting_out else _faces(live, number, highlights)
        is_active = number == live.seat and not live.is_past_last_end
        seat = judged.get(number, Seat(number, name))
        seats.append(seat._replace(name=name, faces=faces, active=is_active))
    return seats


def _faces(live: LiveTable, seat: int, highlights: Highlights) -> list[Face]:
    """Return a seat's two cards, each the way up that it was typed."""
    ends = live.ends(seat)
    cursor_in_seat = live.cursor - (seat - 1) * ENDS_PER_SEAT
    faces = []
    for place, tile in enumerate(live.tiles(seat)):
        top = place * ENDS_PER_TILE
        bottom = top + 1
        if tile in live.repeats:
            look = "twice"
        elif cursor_in_seat in (top, bottom):
            look = "asked"
        elif tile in highlights.tiles:
            look = "lit"
        else:
            look = ""
        faces.append(Face(ends[top], ends[bottom], look))
    return faces
