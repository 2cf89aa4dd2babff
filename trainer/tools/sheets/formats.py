"""Worksheets: as text, as a page to print, and as cards for Anki."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from trainer.game.questions import GRADED, ValueQuestion, item_of
from trainer.game.rulesets import STANDARD
from trainer.game.showdown import judge
from trainer.game.tiles import Tile
from trainer.language.translator import Translator, escape_controls
from trainer.tools.sheets import wording
from trainer.tools.sheets.worksheet import Problem, Worksheet
from trainer.views.cards import PIPS
from trainer.views.explanation import seat_lines
from trainer.views.text import Line, capitalised, plain, prose, wrap

_ANKI_HEADER = (
    "#separator:tab",
    "#html:true",
    "#notetype:Basic",
    "#deck:AduQ",
    "#guid column:1",
    "#tags column:4",
)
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


def _as_text(tr: Translator, sheet: Worksheet) -> str:
    """Write the questions, and then the key on a page of its own."""
    seed = tr("report.seed", seed=sheet.seed)
    questions = [prose(f"{wording.title(tr, sheet)} ({seed})"), *wording.instructions(tr, sheet)]
    answers: list[Line] = []
    for number, problem in enumerate(sheet.problems, 1):
        questions += [[], *wording.before_deal(tr, sheet, problem)]
        questions += _text_question(tr, number, problem)
        answers += [[], prose(wording.answer_heading(tr, number, problem))]
        answers += wording.working(tr, problem)

    # The command may give answers away, so it is in the key. It is not wrapped, to be pasted.
    key_heading = f"{tr('report.sheet.key')} ({seed})\n{escape_controls(sheet.command)}\n"
    return f"{_wrapped(questions)}{_NEW_PAGE}\n{key_heading}{_wrapped(answers)}"


def _wrapped(lines: list[Line]) -> str:
    return "".join(f"{plain(line)}\n" for line in wrap(lines, _TEXT_CELLS))


def _text_question(tr: Translator, number: int, problem: Problem) -> list[Line]:
    """Write one deal, with a blank for each answer."""
    lines = [prose(tr("quiz.deal", number=number))]
    lines += seat_lines(tr, problem.table, names=problem.names)
    seats = problem.seats_to_count
    if len(seats) == problem.table.players:
        blanks = ", ".join("__" for _ in seats)
        lines.append(prose(f"{wording.blank_label(tr, ValueQuestion)}: {blanks}"))
    else:
        lines += [prose(f"{tr('report.sheet.value-of', seat=seat)}: __") for seat in seats]
    if labels := _verdict_labels(tr, problem):
        lines.append(prose("   ".join(f"{label}: __" for label in labels)))
    return lines


def _verdict_labels(tr: Translator, problem: Problem) -> list[str]:
    return [wording.blank_label(tr, kind) for kind in problem.blanks if kind is not ValueQuestion]


def _html_lines(lines: Sequence[Line]) -> str:
    """Write lines as HTML. It would close up the gap between columns, so that becomes a colon.

    >>> _html_lines([prose("Seat 1 wins.", "strong"), prose("  1 value   7 beats 3")])
    '<div><b>Seat 1 wins.</b></div><div>1 value: 7 beats 3</div>'
    """
    divs = []
    for line in lines:
        text = re.sub(_GAP_BETWEEN_COLUMNS, ": ", plain(line))
        html = escape(text.strip())
        if line and line[0].style == "strong":
            html = f"<b>{html}</b>"
        divs.append(f"<div>{html or '<br>'}</div>")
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


def _html_seats(tr: Translator, problem: Problem, value_blank: str = "") -> str:
    """Draw a deal's seats in a row, with a blank under each whose value is asked."""
    divs = []
    for seat, hand in enumerate(problem.table.seats, 1):
        label = tr("game.seat", seat=seat)
        if seat in problem.names:
            label += f" ({escape(problem.names[seat])})"
        if hand:
            body = " ".join(_svg(tile) for tile in hand)
            if seat in problem.seats_to_count:
                body += value_blank
        else:
            body = f"<i>{tr('game.sits-out')}</i>"
        divs.append(
            "<div style='display:inline-block;vertical-align:top;width:66px;margin:0 20px 0 0'>"
            f"{label}<br>{body}</div>"
        )
    return "".join(divs)


def _as_html(tr: Translator, sheet: Worksheet) -> str:
    """Fill in the template `sheet.html`, which makes a page that needs no other file."""
    value_blank = f"<br>{wording.blank_label(tr, ValueQuestion)} <u></u>"
    questions = []
    answers = []
    for number, problem in enumerate(sheet.problems, 1):
        opening = _html_lines(wording.before_deal(tr, sheet, problem))
        blanks = " ".join(f"{label} <u></u>" for label in _verdict_labels(tr, problem))
        header = f"<header><h2>{tr('quiz.deal', number=number)}</h2>{blanks}</header>"
        seats = _html_seats(tr, problem, value_blank)
        questions.append(f"<section>{opening}{header}{seats}</section>")
        heading = f"<h2>{wording.answer_heading(tr, number, problem)}</h2>"
        working = _html_lines(wording.working(tr, problem))
        answers.append(f"<section>{heading}<code>{problem.table}</code>{working}</section>")
    page = Template(files(__package__).joinpath("sheet.html").read_text("utf-8"))
    return page.substitute(
        language=tr.language,
        title=escape(wording.title(tr, sheet)),
        seed=tr("report.seed", seed=sheet.seed),
        command=escape(escape_controls(sheet.command), quote=False),
        task=_html_lines(wording.instructions(tr, sheet)),
        key=tr("report.sheet.key"),
        questions="\n".join(questions),
        answers="\n".join(answers),
    )


def _guid(problem: Problem, language: str) -> str:
    """Return an id for some hands, however they are seated, under some rules and in a language.

    Anki updates the note that has the same id, so these must never change. A card that `--ask`
    has narrowed is another note, and does not replace the whole one.

    >>> from trainer import parse_table
    >>> table = parse_table("3|3 2|4; 1|5 0|6")
    >>> [_guid(Problem(table, STANDARD, kinds), "id") for kinds in (GRADED, GRADED[:1])]
    ['aduq-0615-2433-id', 'aduq-0615-2433-values-id']
    """
    words = ["aduq", *item_of(problem.table.hands.values()).split()]
    if problem.rules != STANDARD:
        words += problem.rules.ids
    if not problem.part and set(problem.kinds) != set(GRADED):
        words += [kind.kind for kind in GRADED if kind in problem.kinds]
    if language != "en":
        words.append(language)
    return "-".join(words)


def _as_anki(tr: Translator, sheet: Worksheet) -> str:
    """Write a file for Anki to import. A note is a line: its id, its front, its back and a tag."""
    # Deals that differ only in their seating have the same id, and make one note.
    notes = {_guid(each, tr.language): each for each in sheet.problems}
    rows = [*_ANKI_HEADER, f"# {escape_controls(sheet.command)}"]
    for guid, problem in notes.items():
        tag = judge(problem.table, problem.rules).outcome if problem.table.contested else ""
        rows.append("\t".join([guid, _anki_front(tr, problem), _anki_back(tr, problem), tag]))
    return "\n".join(rows) + "\n"


def _anki_front(tr: Translator, problem: Problem) -> str:
    # Anki sorts and finds duplicates by a front's text, which drawings do not give it.
    label = f"<div hidden>{problem.table}</div>"
    question = wording.task(tr, problem, "work-out")
    if problem.rules != STANDARD:
        question += " " + wording.rules_in_use(tr, problem.rules)
    say = _html_lines(wording.say(tr, problem))
    return f"{label}{say}<p>{escape(question)}</p>{_html_seats(tr, problem)}"


def _anki_back(tr: Translator, problem: Problem) -> str:
    answer = prose(capitalised(wording.short_answer(tr, problem)), "strong")
    lines = _html_lines([answer, *wording.working(tr, problem)])
    return f"<div style='text-align:left'>{lines}</div>"
