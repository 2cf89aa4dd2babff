"""The referee's table, as it is being typed."""

from trainer.errors import AduqError
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import MAX_SEATS, Table
from trainer.language.translator import Translator
from trainer.tools.referee.live_table import ENDS_PER_SEAT, LiveTable
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import Face
from trainer.views.explanation import Explanation
from trainer.views.seats import Highlights, Seat, draw_seats, seats_of
from trainer.views.text import Line, centre, prose, spaced


def referee_scene(
    canvas: Canvas, live: LiveTable, rules: Ruleset, message: list[Line]
) -> list[Line]:
    """Draw every seat as typed so far, then the verdict and as many of its steps as fit."""
    tr, table = canvas.tr, live.table
    explanation = Explanation(tr, table, rules, live.names) if table else None
    highlights, steps = Highlights(table.hands if table else ()), list[Line]()
    if explanation and table and table.contested:
        highlights = showdown.highlights_for(explanation)
        said = [prose(explanation.headline(with_reason=True), "strong")]
        if len(explanation.rungs) > 1:
            steps = centre(showdown.ladder(explanation.rungs, canvas.measure), canvas.cells)
        steps += canvas.each_centred(explanation.notes())
    elif explanation:
        said = explanation.hand_strength()
    else:
        said = [
            prose(_repeats(tr, live), "wrong") if live.repeats else prose(tr("quiz.referee.how"))
        ]
    text = canvas.each_centred(message or said)
    drawn = draw_seats(canvas.less(text), _seats(tr, live, table, highlights))
    layouts = [spaced(drawn, text), drawn + text]
    if explanation and steps and not message:
        headline = canvas.each_centred([prose(explanation.headline(), "strong")])
        layouts.insert(0, spaced(drawn, headline, steps))
    return canvas.first_fit(layouts)


def _repeats(tr: Translator, live: LiveTable) -> str:
    tile, (seat, other, *_) = next(iter(live.repeats.items()))
    code = "twice-in-hand" if seat == other else "twice-at-table"
    return AduqError(code, tile=tile, seat=seat, other=other).explain(tr)


def _seats(
    tr: Translator, live: LiveTable, table: Table | None, highlights: Highlights
) -> list[Seat]:
    judged = {seat.number: seat for seat in seats_of(tr, table, highlights)} if table else {}
    seats = []
    for number in range(1, min(max(live.last_seat, live.seat, 2), MAX_SEATS) + 1):
        ends, faces = live.ends(number), []
        for place, tile in enumerate(live.tiles(number)):
            look = "twice" if tile in live.repeats else "lit" if tile in highlights.tiles else ""
            if live.cursor // 2 == (number - 1) * ENDS_PER_SEAT // 2 + place and look != "twice":
                look = "asked"
            faces.append(Face(ends[2 * place], ends[2 * place + 1], look))
        active = number == live.seat and live.cursor < MAX_SEATS * ENDS_PER_SEAT
        given = live.names.get(number)
        name = f"{number} {given}" if given else tr("game.seat", seat=number)
        seat = judged.get(number, Seat(number, name))
        shown = () if number in live.sitting_out else faces
        seats.append(seat._replace(name=name, faces=shown, active=active))
    return seats
