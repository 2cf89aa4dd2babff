"""Worksheets: as text, as a page to print, and as cards for Anki."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from trainer.game.questions import item_of
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.tiles import Table, Tile
from trainer.language.translator import Translator, escape_controls
from trainer.tools.sheets.worksheet import Problem, Worksheet
from trainer.views.cards import PIPS
from trainer.views.explanation import Explanation, seat_lines, step_names
from trainer.views.text import Line, Span, plain, prose, wrap

_ANKI_HEADER = ("#separator:tab", "#html:true", "#notetype:Basic", "#deck:AduQ", "#guid column:1")
_TEXT_CELLS = 79
_NEW_PAGE = "\f"
_GAP_BETWEEN_COLUMNS = r"(?<=\S)  +"

# Where the pips go in the drawing of a tile, which is 34 units wide and 68 tall.
_FIRST_PIP_X = 8
_UPPER_END_Y = 8
_LOWER_END_Y = 42
_PIP_PITCH = 9


def sheet_text(tr: Translator, sheet: Worksheet) -> str:
    """Return the contents of a sheet's file, in the sheet's format."""
    writers = {"text": _as_text, "html": _as_html, "anki": _as_anki}
    write = writers[sheet.form]
    return write(tr, sheet)


def _title(tr: Translator, sheet: Worksheet) -> str:
    title = tr("report.sheet.title")
    return f"{title}: {tr.pick(sheet.title)}" if sheet.title else title


def _task(tr: Translator, rules: Ruleset) -> list[str]:
    """Return the instructions at the top of a sheet."""
    task = [tr("report.sheet.task")]
    if rules != STANDARD:
        task.append(tr("game.page.in-use", name=rules.name))
    if rules.can_draw:
        task.append(tr("report.sheet.draw"))
    return [*task, tr("quiz.options.step", options=", ".join(step_names(tr, rules)))]


def _answer_key(tr: Translator, problem: Problem, rules: Ruleset) -> list[Line]:
    return Explanation(tr, problem.table, rules, problem.names).answer_key()


def _as_text(tr: Translator, sheet: Worksheet) -> str:
    """Write the questions, and then the key on a page of its own."""
    seed = tr("report.seed", seed=sheet.seed)
    lines = [prose(sentence) for sentence in _task(tr, sheet.rules)]
    for number, problem in enumerate(sheet.problems, 1):
        lines.append([])
        lines += _text_question(tr, number, problem)

    lines.append([Span(_NEW_PAGE)])
    lines.append(prose(f"{tr('report.sheet.key')} ({seed})"))
    for number, problem in enumerate(sheet.problems, 1):
        lines.append([])
        lines.append(prose(tr("report.sheet.answer", number=number)))
        lines += _answer_key(tr, problem, sheet.rules)

    # The header is never wrapped, so that its command can be pasted.
    header = f"{_title(tr, sheet)} ({seed})\n{escape_controls(sheet.command)}\n"
    return header + "".join(f"{plain(line)}\n" for line in wrap(lines, _TEXT_CELLS))


def _text_question(tr: Translator, number: int, problem: Problem) -> list[Line]:
    """Write one deal, with a blank for each answer."""
    table = problem.table
    lines = [prose(tr("quiz.deal", number=number))]
    lines += seat_lines(tr, table, names=problem.names)
    blanks = ", ".join("__" for _ in table.hands)
    lines.append(prose(f"{tr('report.sheet.value')}: {blanks}"))
    if table.contested:
        lines.append(prose(f"{tr('report.sheet.winner')}: __   {tr('report.sheet.step')}: __"))
    return lines


def _html_lines(lines: Sequence[Line]) -> str:
    """Write lines as HTML. It would close up the gap between columns, so that becomes a colon.

    >>> _html_lines([prose("Seat 1 wins.", "strong"), prose("  1 value   7 beats 3")])
    '<div><b>Seat 1 wins.</b></div><div>1 value: 7 beats 3</div>'
    """
    divs = []
    for line in lines:
        text = re.sub(_GAP_BETWEEN_COLUMNS, ": ", plain(line))
        html = escape(text.strip())
        if line[0].style == "strong":
            html = f"<b>{html}</b>"
        divs.append(f"<div>{html}</div>")
    return "".join(divs)


def _svg(tile: Tile) -> str:
    """Draw a tile in full, as an Anki card cannot share a style sheet or symbols with others."""
    dots = _svg_pips(tile.low, _UPPER_END_Y) + _svg_pips(tile.high, _LOWER_END_Y)
    return (
        f"<svg width='30' height='60' viewBox='0 0 34 68' role='img' aria-label='{tile}'>"
        "<rect x='.5' y='.5' width='33' height='67' rx='4' fill='white' stroke='black'/>"
        "<path d='M4 34h26' stroke='black'/>"
        f"<path d='{dots}' stroke='crimson' stroke-width='7' stroke-linecap='round'/></svg>"
    )


def _svg_pips(pips: int, top: int) -> str:
    """Return the path of one end's pips. Each is a stroke of no length, whose round cap is a dot.

    >>> _svg_pips(2, top=8)
    'M26 8h0M8 26h0'
    """
    path = ""
    for place, dot in enumerate(PIPS[pips]):
        if dot == "1":
            row, column = divmod(place, 3)
            path += f"M{_FIRST_PIP_X + column * _PIP_PITCH} {top + row * _PIP_PITCH}h0"
    return path


def _html_seats(tr: Translator, problem: Problem, below_each_hand: str = "") -> str:
    """Draw a deal's seats in a row."""
    divs = []
    for seat, hand in enumerate(problem.table.seats, 1):
        label = tr("game.seat", seat=seat)
        if seat in problem.names:
            label += f" ({escape(problem.names[seat])})"
        if hand:
            body = " ".join(_svg(tile) for tile in hand) + below_each_hand
        else:
            body = f"<i>{tr('game.sits-out')}</i>"
        divs.append(
            "<div style='display:inline-block;vertical-align:top;width:66px;margin:0 20px 0 0'>"
            f"{label}<br>{body}</div>"
        )
    return "".join(divs)


def _as_html(tr: Translator, sheet: Worksheet) -> str:
    """Fill in the template `sheet.html`, which makes a page that needs no other file."""
    value_blank = f"{tr('report.sheet.value')} <u></u>"
    verdict_blanks = f"{tr('report.sheet.winner')} <u></u> {tr('report.sheet.step')} <u></u>"
    questions = []
    answers = []
    for number, problem in enumerate(sheet.problems, 1):
        table = problem.table
        title = f"<h2>{tr('quiz.deal', number=number)}</h2>"
        blanks = verdict_blanks if table.contested else ""
        seats = _html_seats(tr, problem, below_each_hand=f"<br>{value_blank}")
        questions.append(f"<section><header>{title}{blanks}</header>{seats}</section>")
        key = _html_lines(_answer_key(tr, problem, sheet.rules))
        answers.append(f"<section>{title}<code>{table}</code>{key}</section>")
    page = Template(files(__package__).joinpath("sheet.html").read_text("utf-8"))
    return page.substitute(
        language=tr.language,
        title=escape(_title(tr, sheet)),
        seed=tr("report.seed", seed=sheet.seed),
        command=escape(escape_controls(sheet.command), quote=False),
        task="<br>".join(map(escape, _task(tr, sheet.rules))),
        key=tr("report.sheet.key"),
        questions="\n".join(questions),
        answers="\n".join(answers),
    )


def _guid(table: Table, rules: Ruleset, language: str) -> str:
    """Return an id for some hands, however they are seated, under some rules and in a language.

    Anki updates the note that has the same id, so these must never change.

    >>> from trainer import parse_table
    >>> _guid(parse_table("3|3 2|4; 1|5 0|6"), STANDARD, "id")
    'aduq-0615-2433-id'
    """
    words = ["aduq", *item_of(table.hands.values()).split()]
    if rules != STANDARD:
        words += rules.ids
    if language != "en":
        words.append(language)
    return "-".join(words)


def _as_anki(tr: Translator, sheet: Worksheet) -> str:
    """Write a file for Anki to import. A note is a line: its id, its front and its back."""
    rules = sheet.rules
    # Deals that differ only in their seating have the same id, and make one note.
    notes = {_guid(problem.table, rules, tr.language): problem for problem in sheet.problems}
    rows = [*_ANKI_HEADER, f"# {escape_controls(sheet.command)}"]
    for guid, problem in notes.items():
        front = _anki_front(tr, problem, rules)
        key = _html_lines(_answer_key(tr, problem, rules))
        back = f"<div style='text-align:left'>{key}</div>"
        rows.append(f"{guid}\t{front}\t{back}")
    return "\n".join(rows) + "\n"


def _anki_front(tr: Translator, problem: Problem, rules: Ruleset) -> str:
    table = problem.table
    # Anki sorts and finds duplicates by a front's text, which drawings do not give it.
    label = f"<div hidden>{table}</div>"
    question = tr("report.sheet.anki-ask" if table.contested else "report.sheet.anki-value")
    if rules != STANDARD:
        question += " " + escape(tr("game.page.in-use", name=rules.name))
    return f"{label}<p>{question}</p>{_html_seats(tr, problem)}"
