"""The body of the screen while a deal is asked, and once it is answered."""

from trainer.game.tiles import LoneTile
from trainer.runs.items import Deal
from trainer.views import feedback, quick_way, showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import Face, lone_card
from trainer.views.seats import Highlights, draw_seats, seats_of
from trainer.views.text import Line, Span, choice, flow, prose, spaced

_MESSAGE_ROWS = 3  # Kept free where possible, so that the table stays put as messages change.


def looking(canvas: Canvas, deal: Deal, message: list[Line]) -> list[Line]:
    prompt = [Span(feedback.look_prompt(canvas.tr, deal), "strong")]
    return _over_prompt(canvas, deal, Highlights(), message, prompt)


def asking(
    canvas: Canvas, deal: Deal, message: list[Line], entry: str, *, values: bool
) -> list[Line]:
    """Draw the table, the latest message, and the question with what has been typed or chosen."""
    tr, question = canvas.tr, deal.question
    picking = question.picks
    active = int(entry) if picking and entry else question.seat or deal.pick
    active = None if deal.quick and not picking else active  # It looks as it does at a table.
    known = (
        deal.table.hands if deal.guided and not question.seat else deal.counted if values else ()
    )
    prompt = [Span(tr(question.prompt), "strong"), Span(f" {entry}_", "entry")]
    named = question.named_options(deal.steps_offered).items()
    options = [[choice(f"{n} {tr(name)}", str(n), chosen=str(n) == entry)] for n, name in named]
    if len(options) == 1:
        prompt += [Span("  "), *options[0]]
    else:
        message = message + flow(options, canvas.measure, gap=0)
    return _over_prompt(canvas, deal, Highlights(known, active, clickable=picking), message, prompt)


def _over_prompt(
    canvas: Canvas, deal: Deal, highlights: Highlights, said: list[Line], ask: Line
) -> list[Line]:
    message, prompt = canvas.each_centred(said), canvas.each_centred([ask])
    room = canvas.less(message or [[]] * canvas.spare_row, prompt)
    drawn = _table(room, deal, highlights)
    if deal.guided and not deal.question.seat:
        seats = seats_of(canvas.tr, deal.table, highlights)
        rungs = feedback.worked_so_far(canvas.tr, deal)
        cramped = draw_seats(room.less(gaps=len(rungs)), seats) + showdown.ladder(rungs, room.cells)
        drawn = room.first_fit([*showdown.with_ladder(room, seats, rungs), cramped])
    free = canvas.rows - len(drawn) - len(message) - len(prompt)
    return drawn + [Line()] * min(free, max(_MESSAGE_ROWS - len(message), 1)) + message + prompt


def _table(canvas: Canvas, deal: Deal, highlights: Highlights) -> list[Line]:
    if isinstance(table := deal.table, LoneTile):
        top, bottom = sorted(table.tile, reverse=deal.number % 2 == 0)
        return lone_card(canvas, Face(top, bottom))
    return draw_seats(canvas, seats_of(canvas.tr, table, highlights))


def _quick_sums(deal: Deal) -> dict[int, str]:
    return {seat: quick_way.of_hand(hand) for seat, hand in deal.table.hands.items() if deal.quick}


def explained(canvas: Canvas, deal: Deal, said: list[Line] | None = None) -> list[Line]:
    """Draw the hands that mattered, under the grade. `said` recalls an earlier deal's answers."""
    tr = canvas.tr
    if not deal.table.contested:
        return _values(canvas, deal, said or [])
    explanation = feedback.explain(tr, deal)
    wrong_values = [attempt.question.seat for attempt in deal.misses if attempt.question.seat]
    foot = explanation.sums(wrong_values) if said else []
    foot += feedback.remarks(tr, deal, deal.verdict_attempts) + explanation.notes(marked=False)
    foot += feedback.note_lines(tr, deal.afterword)
    head = [*feedback.cause(tr, deal), feedback.lead(tr, deal)[1 if deal.cause else 0 :]]
    named = wrong_values if said or deal.cause else []
    if said and not deal.misjudged:
        return showdown.explained(canvas, explanation, None, said, foot, named)
    return showdown.explained(canvas, explanation, deal.pick, head, foot, named)


def whole_table(canvas: Canvas, deal: Deal) -> list[Line]:
    """Draw the table as it was asked, with the winner marked and the grade in a line."""
    tr = canvas.tr
    if not deal.table.contested or (deal.questions[-1].seat and deal.pick is None):
        return _values(canvas, deal, [])
    explanation = feedback.explain(tr, deal)
    head, foot = [feedback.lead(tr, deal)], feedback.note_lines(tr, deal.afterword)
    if deal.quick:
        foot = feedback.quick_working(tr, deal)
    elif deal.misjudged:
        head, foot = [prose(explanation.headline())], []
    return showdown.whole_table(canvas, explanation, deal.pick, head, foot, _quick_sums(deal))


def _values(canvas: Canvas, deal: Deal, said: list[Line]) -> list[Line]:
    """Draw the end of a deal whose last question was a value, or of a flash card with one hand."""
    tr, table = canvas.tr, deal.table
    last = deal.attempts[-1] if deal.attempts else None
    if last and last.question.counts:
        grade = feedback.value_grade(tr, deal, last)
    else:
        grade = feedback.explain(tr, deal).sums(table.hands)
    text = canvas.each_centred(said + grade + feedback.note_lines(tr, deal.afterword))
    drawn = _table(canvas.less(text), deal, Highlights(table.hands, sums=_quick_sums(deal)))
    return canvas.first_fit([spaced(drawn, text), drawn + text])
