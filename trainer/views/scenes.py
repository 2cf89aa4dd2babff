"""The body of the screen while a deal is asked, and once it is answered."""

from trainer.game.attempts import of_kind
from trainer.game.questions import CountQuestion, ValueQuestion, WinnerQuestion
from trainer.game.tiles import LoneTile
from trainer.runs.items import Deal
from trainer.views import causes, feedback, quick_way, showdown
from trainer.views.canvas import Canvas
from trainer.views.cards import Face, lone_card
from trainer.views.explanation import tip_lines
from trainer.views.seats import Highlights, draw_seats, seats_of
from trainer.views.text import Line, Span, choice, flow, prose, spaced

_MESSAGE_ROWS = 3  # Kept free where possible, so that the table stays put as messages change.
_MOST_MISCOUNTS_DRAWN = 2  # With the winner and its rival, so many hands fill a row.


def looking(canvas: Canvas, deal: Deal, message: list[Line]) -> list[Line]:
    """Draw a flash card's table, while the learner works out the answer unasked."""
    prompt = [Span(feedback.look_prompt(canvas.tr, deal), "strong")]
    return _table_over_prompt(canvas, deal, Highlights(), message, prompt)


def asking(canvas: Canvas, deal: Deal, message: list[Line], entry: str) -> list[Line]:
    """Draw the table, the latest message, and the question with what has been typed or chosen.

    The answers so far are shown as they were given, with no word on whether they are right.
    """
    tr = canvas.tr
    question = deal.question
    prompt = [Span(tr(question.prompt), "strong"), Span(f" {entry}_", "entry")]
    for pick in of_kind(deal.draft, WinnerQuestion):
        picked = Span(tr(pick.question.said(pick.answer)))
        if canvas.wide:  # A full table leaves no row for it.
            prompt = [picked, Span(" "), *prompt]
        else:
            message = [*message, [picked]]
    options = []
    for number, name in question.named_options(deal.steps_offered).items():
        key = str(number)
        options.append([choice(f"{key} {tr(name)}", key, chosen=key == entry)])
    if len(options) == 1:
        prompt += [Span("  "), *options[0]]
    else:
        message = message + flow(options, canvas.measure, gap=0)

    highlights = Highlights(
        values=deal.table.hands if _is_guided_showdown(deal) else (),
        given=_values_given(deal, entry),
        active=_active_seat(deal, entry),
        clickable=isinstance(question, WinnerQuestion),
    )
    return _table_over_prompt(canvas, deal, highlights, message, prompt)


def _is_guided_showdown(deal: Deal) -> bool:
    """Whether a guided deal is asking about the whole table, and so shows its working."""
    return deal.guided and not isinstance(deal.question, ValueQuestion)


def _active_seat(deal: Deal, entry: str) -> int | None:
    """Return the seat to point at: the one being typed, asked about or already picked."""
    question = deal.question
    if isinstance(question, WinnerQuestion) and entry:
        return int(entry)
    if deal.quick and not isinstance(question, WinnerQuestion):
        return None  # In speed training, a hand looks as it does at a table.
    return question.seat if isinstance(question, ValueQuestion) else deal.pick


def _values_given(deal: Deal, entry: str) -> dict[int, str]:
    """Return each value as it was typed and, at a table, a blank for the one that is asked."""
    given = {seat: str(value) for seat, value in deal.counted.items()}
    if isinstance(deal.question, ValueQuestion) and deal.table.contested:
        given[deal.question.seat] = entry or "_"
    return given


def _table_over_prompt(
    canvas: Canvas, deal: Deal, highlights: Highlights, message: list[Line], prompt: Line
) -> list[Line]:
    """Draw the table, then any message, and then the prompt."""
    message_lines = canvas.each_centred(message)
    prompt_lines = canvas.each_centred([prompt])
    room = canvas.less(message_lines, prompt_lines)
    if canvas.spare_row and not message_lines:
        room = room.less(gaps=1)
    if _is_guided_showdown(deal):
        table = _table_with_working(room, deal, highlights)
    else:
        table = _table(room, deal, highlights)

    free_rows = canvas.less(table, message_lines, prompt_lines).rows
    wanted_gap = max(_MESSAGE_ROWS - len(message_lines), 1)
    gap = [Line()] * min(free_rows, wanted_gap)
    return table + gap + message_lines + prompt_lines


def _table_with_working(canvas: Canvas, deal: Deal, highlights: Highlights) -> list[Line]:
    """Draw a guided deal's table, with the steps that have been worked for the learner."""
    seats = seats_of(canvas.tr, deal.table, highlights)
    rungs = feedback.worked_so_far(canvas.tr, deal)
    small_cards = draw_seats(canvas.less(gaps=len(rungs)), seats)
    cramped = small_cards + showdown.ladder(rungs, canvas.cells)
    return canvas.first_fit([*showdown.with_ladder(canvas, seats, rungs), cramped])


def _table(canvas: Canvas, deal: Deal, highlights: Highlights) -> list[Line]:
    table = deal.table
    if not isinstance(table, LoneTile):
        return draw_seats(canvas, seats_of(canvas.tr, table, highlights))
    # Every other tile is turned over, so that it is learnt both ways up.
    tile = table.tile
    if deal.number % 2 == 0:
        return lone_card(canvas, Face(tile.high, tile.low))
    return lone_card(canvas, Face(tile.low, tile.high))


def _quick_sums(deal: Deal) -> dict[int, str]:
    """Return the sum to put under each seat, which only speed training has."""
    if not deal.quick:
        return {}
    return {seat: quick_way.of_hand(hand) for seat, hand in deal.table.hands.items()}


def explained(canvas: Canvas, deal: Deal, recalled: feedback.LookBack | None = None) -> list[Line]:
    """Draw the hands that mattered, under the grade. An earlier deal comes with `recalled`."""
    tr = canvas.tr
    if not deal.table.contested:
        return _values(canvas, deal)
    explanation = feedback.explain(tr, deal)
    said = recalled.said if recalled else []
    tips = (
        recalled.tips if recalled else feedback.value_tips(deal) + feedback.verdict_tips(tr, deal)
    )
    foot = feedback.corrected_values(tr, deal, but=causes.seats_named(deal))
    foot += tip_lines(tr, tips)
    foot += feedback.note_lines(tr, deal.afterword)

    named_seats = (causes.seats_named(deal) or list(deal.wrong_values))[:_MOST_MISCOUNTS_DRAWN]
    if said and not deal.misjudged:
        return showdown.explained(canvas, explanation, None, said, foot, named_seats)
    head = feedback.graded_verdict(tr, deal)
    return showdown.explained(canvas, explanation, deal.pick, head, foot, named_seats)


def whole_table(canvas: Canvas, deal: Deal) -> list[Line]:
    """Draw the table as it was asked, with the winner marked and the grade in a line."""
    tr = canvas.tr
    if not deal.table.contested:
        return _values(canvas, deal)
    asked_only_values = isinstance(deal.questions[-1], ValueQuestion) and deal.pick is None
    if asked_only_values:
        return _values(canvas, deal)

    explanation = feedback.explain(tr, deal)
    if deal.quick:
        head = feedback.graded_verdict(tr, deal)
        foot = feedback.quick_working(tr, deal) + tip_lines(tr, deal.remarks.values())
    elif deal.misjudged:
        head = [prose(explanation.headline())]
        foot = [feedback.values_that_mattered(tr, deal)]
    else:
        head = feedback.graded_verdict(tr, deal)
        foot = feedback.corrected_values(tr, deal) + tip_lines(tr, feedback.value_tips(deal))
        foot += feedback.note_lines(tr, deal.afterword)
    highlights = showdown.highlights_for(explanation, deal.pick)
    highlights = highlights._replace(sums=_quick_sums(deal), wrong_values=deal.wrong_values)
    return showdown.whole_table(canvas, deal.table, highlights, head, foot)


def _values(canvas: Canvas, deal: Deal) -> list[Line]:
    """Draw the end of a deal that asked only for values, or of a flash card with one hand."""
    tr = canvas.tr
    if deal.attempts and isinstance(deal.attempts[-1].question, CountQuestion):
        grade = feedback.graded_values(tr, deal)
    else:
        grade = feedback.explain(tr, deal).sums(deal.table.hands)
    text = canvas.each_centred(grade + feedback.note_lines(tr, deal.afterword))
    highlights = Highlights()  # The text says what a lone hand is worth.
    if deal.table.contested:
        highlights = Highlights(values=deal.counted, wrong_values=deal.wrong_values)
    drawn = _table(canvas.less(text), deal, highlights)
    return canvas.first_fit([spaced(drawn, text), drawn + text])
