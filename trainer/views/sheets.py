"""Worksheets: as text, as a page to print, and as cards for Anki."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from random import Random
from string import Template

from trainer.engine.dealing import Dealer
from trainer.engine.tiles import Table, Tile
from trainer.quiz.mix import Mix
from trainer.views import explain
from trainer.views.cards import PIPS
from trainer.views.text import Line, Span, plain, prose, wrap
from trainer.words import Words

SUFFIXES = {"text": ".txt", "html": ".html", "anki": ".anki.txt"}


def sheet(words: Words, form: str, mix: Mix, seed: int) -> str:
    """The deals that a drill with this mix and seed would ask."""
    tables = list(mix.tables(Dealer(Random(seed))))
    if form == "anki":
        return _anki(words, tables)
    return (_html if form == "html" else _text)(words, tables, seed)


def _text(words: Words, tables: Sequence[Table], seed: int) -> str:
    def heading(key: str) -> Line:
        return prose(f"{words(key)} ({words('summary.seed', seed=seed)})")

    lines = [heading("sheet.title"), prose(words("sheet.task")), prose(explain.step_menu(words))]
    for number, table in enumerate(tables, 1):
        lines += [[], prose(words("table.deal", number=number)), *explain.seat_lines(words, table)]
        blanks = ", ".join("__" for _ in table.hands)
        lines.append(prose(f"{words('sheet.value')}: {blanks}"))
        lines.append(prose(f"{words('sheet.winner')}: __   {words('sheet.step')}: __"))
    lines += [[Span("\f")], heading("sheet.key")]  # A form feed starts the key on a new page.
    for number, table in enumerate(tables, 1):
        lines += [
            [],
            prose(words("sheet.answer", number=number)),
            *explain.explanation(words, table),
        ]
    return "".join(f"{plain(line)}\n" for line in wrap(lines, 79))


def _paragraphs(lines: Sequence[Line]) -> str:
    def marked(line: Line) -> str:
        text = escape(plain(line).strip())
        return f"<b>{text}</b>" if line[0].style == "strong" else text

    return "".join(f"<div>{marked(line)}</div>" for line in lines)


def _svg(tile: Tile) -> str:
    """Self-contained, since an Anki card cannot share a style sheet or symbols with others."""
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


def _seats(words: Words, table: Table, below: str) -> Iterator[str]:
    for seat, hand in enumerate(table.seats, 1):
        held = " ".join(map(_svg, hand)) + below if hand else f"<i>{words('table.sits-out')}</i>"
        yield (
            "<div style='display:inline-block;vertical-align:top;width:66px;margin:0 20px 0 0'>"
            f"{words('table.seat', seat=seat)}<br>{held}</div>"
        )


def _html(words: Words, tables: Sequence[Table], seed: int) -> str:
    value, winner, step = (f"{words(f'sheet.{n}')} <u></u>" for n in ("value", "winner", "step"))
    questions, answers = [], []
    for number, table in enumerate(tables, 1):
        title = f"<h2>{words('table.deal', number=number)}</h2>"
        seats = "".join(_seats(words, table, f"<br>{value}"))
        questions.append(f"<section><header>{title}{winner} {step}</header>{seats}</section>")
        key = _paragraphs(explain.explanation(words, table))
        answers.append(f"<section>{title}<code>{table}</code>{key}</section>")
    page = Template(Path(__file__).with_name("sheet.html").read_text("utf-8"))
    return page.substitute(
        language=words.language,
        title=words("sheet.title"),
        seed=words("summary.seed", seed=seed),
        task=escape(words("sheet.task")),
        steps=explain.step_menu(words),
        key=words("sheet.key"),
        questions="\n".join(questions),
        answers="\n".join(answers),
    )


def _guid(table: Table) -> str:
    """The same for the same hands, however they are seated."""
    hands = ("".join(f"{t.low}{t.high}" for t in sorted(hand)) for hand in table.hands.values())
    return "-".join(["aduq", *sorted(hands)])


def _anki(words: Words, tables: Sequence[Table]) -> str:
    rows = ["#separator:tab", "#html:true", "#notetype:Basic", "#deck:AduQ", "#guid column:1"]
    for guid, table in {_guid(table): table for table in tables}.items():
        # Anki sorts and finds duplicates by a front's text, which drawings do not give it.
        label = f"<div hidden>{table}</div>"
        front = f"{label}<p>{words('sheet.anki-ask')}</p>{''.join(_seats(words, table, ''))}"
        back = (
            f"<div style='text-align:left'>{_paragraphs(explain.explanation(words, table))}</div>"
        )
        rows.append(f"{guid}\t{front}\t{back}")
    return "\n".join(rows) + "\n"
