"""Worksheets: as text, as a page to print, and as cards for Anki."""

import re
from collections.abc import Iterator, Sequence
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


def sheet_text(tr: Translator, sheet: Worksheet) -> str:
    return {"text": _text, "html": _html, "anki": _anki}[sheet.form](tr, sheet)


def _title(tr: Translator, sheet: Worksheet) -> str:
    title = tr("report.sheet.title")
    return f"{title}: {tr.pick(sheet.title)}" if sheet.title else title


def _task(tr: Translator, rules: Ruleset) -> list[str]:
    task = [tr("report.sheet.task")]
    if rules != STANDARD:
        task.append(tr("game.page.in-use", name=rules.name))
    if rules.can_draw:
        task.append(tr("report.sheet.draw"))
    return [*task, tr("quiz.options.step", options=", ".join(step_names(tr, rules)))]


def _key(tr: Translator, problem: Problem, rules: Ruleset) -> list[Line]:
    return Explanation(tr, problem.table, rules, problem.names).answer_key()


def _text(tr: Translator, sheet: Worksheet) -> str:
    seed = tr("report.seed", seed=sheet.seed)
    value, winner, step = (tr(f"report.sheet.{name}") for name in ("value", "winner", "step"))
    lines = list(map(prose, _task(tr, sheet.rules)))
    for number, (table, names) in enumerate(sheet.problems, 1):
        lines += [[], prose(tr("quiz.deal", number=number)), *seat_lines(tr, table, names=names)]
        lines.append(prose(f"{value}: {', '.join('__' for _ in table.hands)}"))
        if table.contested:
            lines.append(prose(f"{winner}: __   {step}: __"))
    lines += [[Span("\f")], prose(f"{tr('report.sheet.key')} ({seed})")]  # A form feed: a new page.
    for number, problem in enumerate(sheet.problems, 1):
        lines += [
            [],
            prose(tr("report.sheet.answer", number=number)),
            *_key(tr, problem, sheet.rules),
        ]
    header = f"{_title(tr, sheet)} ({seed})\n{escape_controls(sheet.command)}\n"  # Never wrapped.
    return header + "".join(f"{plain(line)}\n" for line in wrap(lines, 79))


def _paragraphs(lines: Sequence[Line]) -> str:
    def marked(line: Line) -> str:
        text = escape(re.sub(r"(?<=\S)  +", ": ", plain(line)).strip())
        return f"<b>{text}</b>" if line[0].style == "strong" else text

    return "".join(f"<div>{marked(line)}</div>" for line in lines)


def _svg(tile: Tile) -> str:
    """Draw a tile in full, as an Anki card cannot share a style sheet or symbols with others."""
    dots = "".join(
        f"M{8 + at % 3 * 9} {top + at // 3 * 9}h0"
        for top, pips in ((8, tile.low), (42, tile.high))
        for at, dot in enumerate(PIPS[pips])
        if dot == "1"
    )
    return (
        f"<svg width='30' height='60' viewBox='0 0 34 68' role='img' aria-label='{tile}'>"
        "<rect x='.5' y='.5' width='33' height='67' rx='4' fill='white' stroke='black'/>"
        "<path d='M4 34h26' stroke='black'/>"
        f"<path d='{dots}' stroke='crimson' stroke-width='7' stroke-linecap='round'/></svg>"
    )


def _seats(tr: Translator, problem: Problem, below: str) -> Iterator[str]:
    for seat, hand in enumerate(problem.table.seats, 1):
        name = f" ({escape(problem.names[seat])})" if seat in problem.names else ""
        held = " ".join(map(_svg, hand)) + below if hand else f"<i>{tr('game.sits-out')}</i>"
        yield (
            "<div style='display:inline-block;vertical-align:top;width:66px;margin:0 20px 0 0'>"
            f"{tr('game.seat', seat=seat)}{name}<br>{held}</div>"
        )


def _html(tr: Translator, sheet: Worksheet) -> str:
    value, winner, step = (
        f"{tr(f'report.sheet.{n}')} <u></u>" for n in ("value", "winner", "step")
    )
    questions, answers = [], []
    for number, problem in enumerate(sheet.problems, 1):
        table = problem.table
        title = f"<h2>{tr('quiz.deal', number=number)}</h2>"
        blanks = f"{winner} {step}" if table.contested else ""
        seats = "".join(_seats(tr, problem, f"<br>{value}"))
        questions.append(f"<section><header>{title}{blanks}</header>{seats}</section>")
        key = _paragraphs(_key(tr, problem, sheet.rules))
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
    """
    steps = () if rules == STANDARD else rules.ids
    hands = item_of(table.hands.values()).split()
    return "-".join(["aduq", *hands, *steps, *([] if language == "en" else [language])])


def _anki(tr: Translator, sheet: Worksheet) -> str:
    rows = [*_ANKI_HEADER, f"# {escape_controls(sheet.command)}"]
    rules = sheet.rules
    badge = "" if rules == STANDARD else f" {escape(tr('game.page.in-use', name=rules.name))}"
    notes = {_guid(each.table, rules, tr.language): each for each in sheet.problems}
    for guid, problem in notes.items():
        table = problem.table
        # Anki sorts and finds duplicates by a front's text, which drawings do not give it.
        label = f"<div hidden>{table}</div>"
        ask = tr("report.sheet.anki-ask" if table.contested else "report.sheet.anki-value")
        front = f"{label}<p>{ask}{badge}</p>{''.join(_seats(tr, problem, ''))}"
        back = f"<div style='text-align:left'>{_paragraphs(_key(tr, problem, rules))}</div>"
        rows.append(f"{guid}\t{front}\t{back}")
    return "\n".join(rows) + "\n"
