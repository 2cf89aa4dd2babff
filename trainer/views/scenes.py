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
    known = _labelled_seats(deal) if values else []
    if deal.guided and not question.seat:
        known = list(deal.table.hands)
    prompt = [Span(tr(question.prompt), "strong"), Span(f" {entry}_", "entry")]
    named = question.named_options(deal.steps_offered).items()
    options = [[choice(f"{n} {tr(name)}", str(n), chosen=str(n) == entry)] for n, name in named]
    if len(options) == 1:
        prompt += [Span("  "), *options[0]]
    else:
        message = message + flow(options, canvas.measure, gap=0)
    highlights = Highlights(known, active, clickable=picking, wrong_values=deal.wrong_values)
    return _over_prompt(canvas, deal, highlights, message, prompt)


def _labelled_seats(deal: Deal) -> list[int]:
    """Return the seats to show a value over. One that is being corrected has it in the text."""
    latest = deal.attempts[-1] if deal.attempts else None
    being_corrected = latest.question.seat if latest and not latest.correct else None
    return [seat for seat in deal.counted if seat != being_corrected]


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
        return _values(canvas, deal)
    explanation = feedback.explain(tr, deal)
    foot = [] if deal.cause else feedback.corrected_values(tr, deal)  # A cause corrects them.
    foot += feedback.remarks(tr, deal, deal.verdict_attempts)
    foot += explanation.notes(marked=False)
    foot += feedback.note_lines(tr, deal.afterword)
    if said and not deal.misjudged:
        return showdown.explained(canvas, explanation, None, said, foot, [*deal.wrong_values])
    if deal.cause:  # The pick was graded before its values were asked.
        head = [*feedback.cause(tr, deal), feedback.verdict_line(tr, deal)]
    else:
        head = [feedback.lead(tr, deal)]
    named = [*deal.wrong_values] if said or deal.cause else []
    return showdown.explained(canvas, explanation, deal.pick, head, foot, named)


def whole_table(canvas: Canvas, deal: Deal) -> list[Line]:
    """Draw the table as it was asked, with the winner marked and the grade in a line."""
    tr = canvas.tr
    if not deal.table.contested or (deal.questions[-1].seat and deal.pick is None):
        return _values(canvas, deal)
    explanation = feedback.explain(tr, deal)
    head, foot = [feedback.lead(tr, deal)], feedback.note_lines(tr, deal.afterword)
    if deal.quick:
        foot = feedback.quick_working(tr, deal)
    elif deal.misjudged:
        head, foot = [prose(explanation.headline())], []
    highlights = showdown.highlights_for(explanation, deal.pick)
    highlights = highlights._replace(sums=_quick_sums(deal), wrong_values=deal.wrong_values)
    return showdown.whole_table(canvas, deal.table, highlights, head, foot)


def _values(canvas: Canvas, deal: Deal) -> list[Line]:
    """Draw the end of a deal whose last question was a value, or of a flash card with one hand."""
    tr, table = canvas.tr, deal.table
    last = deal.attempts[-1] if deal.attempts else None
    if last and last.question.counts:
        grade = feedback.value_grade(tr, deal, last)
    else:
        grade = feedback.explain(tr, deal).sums(table.hands)
    text = canvas.each_centred(grade + feedback.note_lines(tr, deal.afterword))
    highlights = Highlights()  # The text says what a lone hand is worth.
    if table.contested:
        highlights = Highlights(_labelled_seats(deal), wrong_values=deal.wrong_values)
    drawn = _table(canvas.less(text), deal, highlights)
    return canvas.first_fit([spaced(drawn, text), drawn + text])
